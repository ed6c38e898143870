"""The kinds of value that a component's options take."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from rasa_kor_ner.text.files import expand_paths


@dataclass(frozen=True)
class Option:
    default: Any
    accepts: Callable[[Any], bool]
    expected: str
    """Completes the sentence "It must be ..."."""
    files: Callable[[Any], list[Path]] = lambda value: []
    """The files that a value names; their contents are part of the training fingerprint."""


def is_text(value: Any) -> bool:
    return isinstance(value, str) and bool(value.strip())


def is_texts(value: Any) -> bool:
    return isinstance(value, list) and all(map(is_text, value))


def text(default: str | None = None) -> Option:
    return Option(default, lambda value: isinstance(value, str) and value != "", "text")


def names() -> Option:
    return Option(None, is_texts, "a list of names")


def flag(default: bool) -> Option:
    return Option(default, lambda value: isinstance(value, bool), "true or false")


def count(default: int | None, least: int = 1) -> Option:
    def accepts(value: Any) -> bool:
        return type(value) is int and value >= least

    return Option(default, accepts, f"a whole number of at least {least}")


def share(default: float | None) -> Option:
    def accepts(value: Any) -> bool:
        return type(value) in (int, float) and 0 <= value <= 1

    return Option(default, accepts, "a number from 0 to 1")


def path() -> Option:
    return Option(None, is_text, "the path of a file", expand_paths)


def paths() -> Option:
    return Option(None, lambda value: is_text(value) or is_texts(value), "a path or a list of paths", expand_paths)
