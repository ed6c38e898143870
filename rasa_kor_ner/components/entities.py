"""Entities as Rasa's messages carry them."""

SEED_SPANS = "seed_spans"
"""The message attribute in which SeedLexiconBuilder hands its spans to the extractors."""
