"""Models that find entities."""
