"""Intent classification."""
