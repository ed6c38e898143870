"""Korean language understanding for Rasa."""

from rasa_kor_ner.errors import KorNerError

__all__ = ["KorNerError"]
