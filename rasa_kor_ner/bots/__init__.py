"""Whole bots: creating one, and running one in a terminal."""

from rasa_kor_ner.bots.creation import create_bot

__all__ = ["create_bot"]
