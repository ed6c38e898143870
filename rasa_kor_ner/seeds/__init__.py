"""An entity type from a few seed words and raw text."""
