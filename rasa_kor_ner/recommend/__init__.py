"""Catalogues, and recommendations from their text."""

from typing import TYPE_CHECKING, Any

from rasa_kor_ner.recommend.catalog import Catalog
from rasa_kor_ner.recommend.titles import TitleMatch, UnclearTitle

if TYPE_CHECKING:
    from rasa_kor_ner.recommend.recommender import Hit, Recommender

__all__ = ["Catalog", "Hit", "Recommender", "TitleMatch", "UnclearTitle"]


def __getattr__(name: str) -> Any:
    """Import the ranking code on first use: questions about a catalogue do not need it."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from rasa_kor_ner.recommend import recommender

    return getattr(recommender, name)
