"""Replies, and the pieces of Korean sentences that must agree with a word put into them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from rasa_kor_ner.text.hangul import particle_after
from rasa_kor_ner.text.normalize import clean

MAX_REQUEST_LENGTH = 1_000
TOO_LONG = f"메시지가 너무 길어요. {MAX_REQUEST_LENGTH:,}자 안으로 줄여서 다시 말씀해 주세요."
ASKS_FOR_MORE = re.compile(r"(?<![가-힣])(?:다른|딴|더|또|다음|계속|나머지|말고|별로|이미|봤)")

_ECHO_LENGTH = 60
_PLACEHOLDER = re.compile(r"\{\}([가-힣]*)")


@dataclass(frozen=True)
class Reply:
    text: str
    choices: tuple[str, ...] = ()
    """What to offer as buttons."""
    context: dict[str, Any] = field(default_factory=dict)
    """JSON data to hand back with this conversation's next message."""


def one_line(text: str) -> str:
    """Remove line breaks and control characters, which could forge a message or drive a terminal."""
    return " ".join(clean(text).split())


def quoted(text: str) -> str:
    text = one_line(text)
    return f"‘{text[:_ECHO_LENGTH]}…’" if len(text) > _ECHO_LENGTH else f"‘{text}’"


def attach(word: str, particle: str) -> str:
    """Return 영화를 for (영화, 을). A remark in brackets is not read out, so the word before it decides."""
    return word + particle_after(re.sub(r"(?<=\S) ?\([^()]*\)(?=’?$)", "", word), particle)


def fill(phrase: str, value: str) -> str:
    """Return "봉준호가 감독한" for ("{}이 감독한", 봉준호). Braces in the value stay as they are."""
    return _PLACEHOLDER.sub(lambda found: attach(value, found[1]), phrase)


def joined(words: Sequence[str], particle: str = "과") -> str:
    """Return "송강호와 배두나", or a list with commas for more than two."""
    return f"{attach(words[0], particle)} {words[1]}" if len(words) == 2 else ", ".join(words)


def numbered(lines: Sequence[str]) -> str:
    return "\n".join(f"{number}. {line}" for number, line in enumerate(lines, 1))
