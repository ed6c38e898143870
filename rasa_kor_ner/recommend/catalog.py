"""A table of items that can be looked up by title and filtered by any column."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import cached_property
from itertools import islice

from rasa_kor_ner.errors import KorNerError
from rasa_kor_ner.recommend.titles import TitleIndex, TitleMatch, UnclearTitle
from rasa_kor_ner.text.files import StrPath
from rasa_kor_ner.text.normalize import name_key
from rasa_kor_ner.text.tables import Table, read_table, split_cell

MAX_ITEMS = 2_000_000
_TITLE_COLUMNS = ("title", "name", "제목", "이름", "상품명")

Conditions = Mapping[str, str | Iterable[str]]
"""The value, or all the values, that each column must hold."""


class Catalog:
    """Items are numbered from 0 in the file's order. Rows without a title are left out."""

    def __init__(self, table: Table, title: str | None = None) -> None:
        self._table = table
        self.columns = table.columns
        position = table.find(*_TITLE_COLUMNS) if title is None else table.index(title)
        if position is None:
            raise KorNerError(
                f"Name the column of '{table.path}' that holds the titles: one of {', '.join(self.columns)}."
            )
        self.title_column = self.columns[position]
        self._rows = list(islice((row for row in table.rows if row[position]), MAX_ITEMS + 1))
        if not self._rows:
            raise KorNerError(f"'{table.path}' has no row with a '{self.title_column}'. Add some items.")
        if len(self._rows) > MAX_ITEMS:
            raise KorNerError(f"'{table.path}' has more than {MAX_ITEMS:,} items. Split it into catalogues.")
        self.titles = [row[position] for row in self._rows]
        self._positions: dict[str, int] = {}
        self._holders: dict[int, dict[str, list[int]]] = {}

    @classmethod
    def from_file(cls, path: StrPath, title: str | None = None) -> Catalog:
        """Read CSV, TSV, JSON, JSON Lines or xlsx. `title` defaults to title, name or 제목."""
        return cls(read_table(path, [title] if title else _TITLE_COLUMNS), title)

    def __len__(self) -> int:
        return len(self._rows)

    def cell(self, item: int, column: str) -> str:
        return self._rows[item][self._position(column)]

    def values(self, item: int, column: str) -> list[str]:
        """Return what a cell lists: both actors of "송강호, 배두나"."""
        if self.columns[self._position(column)] == self.title_column:
            return [self.titles[item]]
        return split_cell(self.cell(item, column))

    def text_column(self) -> str:
        """Return the only column that holds running text."""
        return self.columns[self._table.text_index()]

    def where(self, conditions: Conditions) -> list[int]:
        """Return the items that hold every one of the values, whatever their spacing and case."""
        holders = [
            self._holders_in(column).get(name_key(str(value)), [])
            for column, values in conditions.items()
            for value in ([values] if isinstance(values, str | int) else values)
        ]
        if not holders:
            return list(range(len(self)))
        fewest, *others = sorted(holders, key=len)
        return sorted(set(fewest).intersection(*others)) if others else list(fewest)

    def find_title(self, text: str) -> TitleMatch:
        return self._title_index.find(text)

    def item(self, title: str | int) -> int:
        """Return the item that a title or number names, or raise `UnclearTitle`."""
        if not isinstance(title, str):
            if not 0 <= title < len(self):
                raise KorNerError(f"There is no item {title}. They are numbered from 0 to {len(self) - 1}.")
            return title
        match = self.find_title(title)
        if match.sure is None:
            raise UnclearTitle(title, [self.titles[item] for item in match.items], match)
        return match.sure

    @cached_property
    def _title_index(self) -> TitleIndex:
        return TitleIndex(self.titles)

    def _position(self, column: str) -> int:
        if column not in self._positions:
            self._positions[column] = self._table.index(column)
        return self._positions[column]

    def _holders_in(self, column: str) -> dict[str, list[int]]:
        """Index a column on first use. It is published whole, so threads need no lock."""
        position = self._position(column)
        if position not in self._holders:
            holders = defaultdict(list)
            for item, row in enumerate(self._rows):
                # The whole cell counts too: 12,000 is one price.
                for key in set(map(name_key, {row[position], *self.values(item, column)})):
                    holders[key].append(item)
            self._holders[position] = dict(holders)
        return self._holders[position]
