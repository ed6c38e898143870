"""Lists of names: grown from seeds, read from ontologies, and found in text."""
