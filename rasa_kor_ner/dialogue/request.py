"""What a message asks of a catalogue."""

from __future__ import annotations

from dataclasses import asdict, dataclass
from typing import Any


@dataclass(frozen=True)
class Condition:
    """Met by an item that holds one of `values` in one of `columns`, or a number from `low` to `high`."""

    columns: tuple[str, ...]
    values: tuple[str, ...]
    """For a range, the user's own words for it."""
    low: float | None = None
    high: float | None = None
    negated: bool = False

    @property
    def is_range(self) -> bool:
        return self.low is not None or self.high is not None


@dataclass(frozen=True)
class Request:
    titles: tuple[str, ...] = ()
    unwanted: tuple[str, ...] = ()
    """Titles to leave out."""
    conditions: tuple[Condition, ...] = ()
    asked: tuple[str, ...] = ()
    """The columns whose values the user wants to know."""
    description: str = ""
    similar: bool = False
    """The user wants other items like `titles`."""
    shared: tuple[str, ...] = ()
    """The user wants other items that agree with `titles` in these columns."""
    order: str = ""
    descending: bool = False

    def to_json(self) -> dict[str, Any]:
        return asdict(self)

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> Request:
        conditions = [Condition(**_with_tuples(condition)) for condition in data["conditions"]]
        return cls(**_with_tuples({**data, "conditions": conditions}))


def _with_tuples(data: dict[str, Any]) -> dict[str, Any]:
    return {name: tuple(value) if isinstance(value, list) else value for name, value in data.items()}
