"""A catalogue as people talk about it: named items, worded columns and conditions."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace

from rasa_kor_ner.dialogue.numbers import number_in
from rasa_kor_ner.dialogue.request import Condition
from rasa_kor_ner.dialogue.settings import CatalogSettings, Column
from rasa_kor_ner.dialogue.wording import attach, fill, joined, one_line
from rasa_kor_ner.errors import KorNerError, suggest
from rasa_kor_ner.lexicon.matcher import MAX_NAME_LENGTH, Entry, Matcher
from rasa_kor_ner.recommend import Recommender, TitleMatch
from rasa_kor_ner.recommend.titles import TitleIndex
from rasa_kor_ner.text.normalize import name_key
from rasa_kor_ner.text.spans import Label

_CLAUSE = re.compile(r"[이가에] ")
_NEAR_VALUES = 3
# A shorter title is often an ordinary word, which only the extractor can tell from the title.
_DISTINCT_TITLE = 5


class Shelf:
    """One version of the file. Conversations remember items by `names`, which outlast edits to it."""

    def __init__(self, settings: CatalogSettings) -> None:
        self.settings = settings
        self.recommender = Recommender.from_file(
            settings.path, title=settings.title or None, text=settings.text or None, vectors=settings.vectors
        )
        self.catalog = self.recommender.catalog

        self.detail = settings.detail and self._real(settings.detail)
        given = {self._real(column.name): column for column in settings.columns}
        compared = map(self._real, settings.text or [self.catalog.text_column()])
        self.text_columns = [name for name in compared if name not in given or not given[name].entity]
        self.columns = {
            name: _completed(given.get(name, Column(name)), name)
            for name in [*given, *self.catalog.columns]
            if name and name != self.catalog.title_column
        }
        self.names = self._distinct_names()
        self._items = {name: item for item, name in enumerate(self.names)}
        self._all_text = "\n".join(
            self.catalog.cell(item, column) for column in self.text_columns for item in range(len(self.names))
        )
        self._index_values()
        self._numbers = {
            name: [number_in(self.catalog.cell(item, name)) for item in range(len(self.catalog))]
            for name, column in self.columns.items()
            if column.unit or column.highest or column.lowest
        }

    def _index_values(self) -> None:
        """Index long titles, the names in columns that have an entity type, and their last words: 놀란."""
        entries = {
            Entry(value, column.entity): None
            for column in self.settings.columns
            if column.entity
            for item in range(len(self.names))
            for value in self.catalog.values(item, column.name)
            if len(value) <= MAX_NAME_LENGTH
        }
        self._values = list(dict.fromkeys(entry.name for entry in entries))
        self._value_index = TitleIndex(self._values)
        self._full_names: dict[str, list[str]] = defaultdict(list)
        for name, entity, _ in list(entries):
            if len(last := name.rpartition(" ")[2]) > 1 and last != name:
                self._full_names[name_key(last)].append(name)
                entries[Entry(last, entity)] = None
        titles = [title for title in self.catalog.titles if _DISTINCT_TITLE <= len(title) <= MAX_NAME_LENGTH]
        spellings = ((spelling, title) for title in titles for spelling in {title, re.sub(r"[,.:!]", "", title)})
        self.matcher = Matcher.of([*entries, *(Entry(one, self.settings.entity, title) for one, title in spellings)])

    def listed_as(self, value: str, columns: Sequence[str]) -> tuple[str, ...]:
        """Return the values of these columns that a name means: itself, or those that end in it."""
        if self.holding(value, columns):
            return (value,)
        return tuple(name for name in self._full_names.get(name_key(value), ()) if self.holding(name, columns))

    def values_near(self, value: str) -> list[str]:
        match = self._value_index.find(value)
        return [self._values[at] for at in match.items[:_NEAR_VALUES]] if match.exact else []

    def find(self, title: str) -> TitleMatch:
        return TitleMatch((self._items[title],), True) if title in self._items else self.catalog.find_title(title)

    def begins_a_title(self, text: str) -> bool:
        titles = (self.catalog.titles[item] for item in self.find(text).items)
        return any(name_key(title).startswith(name_key(text)) for title in titles)

    def items(self, names: Iterable[str]) -> list[int]:
        """Return the items that are still in the file."""
        return [self._items[name] for name in names if name in self._items]

    def columns_of(self, label: Label) -> tuple[str, ...]:
        """Return the columns of an entity type, or the one that its role names."""
        columns = tuple(name for name, column in self.columns.items() if column.entity == label.entity)
        return (label.role,) if label.role in columns else columns

    def holding(self, value: str, columns: Iterable[str]) -> tuple[str, ...]:
        return tuple(column for column in columns if self.catalog.where({column: [value]}))

    def is_in_text(self, word: str) -> bool:
        return word in self._all_text

    def meeting(self, conditions: Iterable[Condition]) -> set[int]:
        items = set(range(len(self.names)))
        for condition in conditions:
            items = items - self._matches(condition) if condition.negated else items & self._matches(condition)
        return items

    def sorted_by(self, items: Iterable[int], column: str, descending: bool) -> list[int]:
        """Items without a number come last."""
        numbers, sign = self._numbers[column], -1 if descending else 1
        return sorted(items, key=lambda item: (numbers[item] is None, sign * (numbers[item] or 0), item))

    def shown(self, item: int, column: str) -> str:
        """Return a cell as it is said: with commas between its values, and with its unit."""
        cell, unit = self.catalog.cell(item, column), self.columns[column].unit
        if column in self.text_columns:
            return one_line(cell)
        cell = one_line(", ".join(filter(None, map(str.strip, cell.split("|")))))
        return cell + unit if cell[-1:].isdigit() else cell

    def described(self, conditions: Sequence[Condition]) -> str:
        """Return a noun phrase such as "송강호와 배두나가 나온 코미디 영화"."""
        groups: dict[tuple[str, ...], list[str]] = defaultdict(list)
        order = list(self.columns)
        for condition in sorted(conditions, key=lambda condition: order.index(condition.columns[0])):
            if not condition.negated:
                groups[condition.columns].append(joined(list(map(one_line, condition.values)), "이나"))
        phrases = [self._phrase(columns, values) for columns, values in groups.items()]
        for at in range(len(phrases) - 1):
            if " " in phrases[at] and _CLAUSE.search(phrases[at + 1]):
                phrases[at] += ","
        left_out = [one_line(value) for one in conditions if one.negated for value in one.values]
        if left_out:
            phrases.insert(0, f"{attach(joined(left_out), '을')} 뺀")
        return " ".join([*phrases, self.settings.noun])

    def _phrase(self, columns: tuple[str, ...], values: list[str]) -> str:
        if len(columns) > 1:
            return f"{joined(values)}의"
        column = self.columns[columns[0]]
        return fill(column.phrase, " ".join(values) if column.phrase == "{}" or column.unit else joined(values))

    def _matches(self, condition: Condition) -> set[int]:
        if not condition.is_range:
            pairs = [(column, value) for column in condition.columns for value in condition.values]
            return {item for column, value in pairs for item in self.catalog.where({column: [value]})}
        low, high = condition.low, condition.high
        return {
            item
            for item, number in enumerate(self._numbers[condition.columns[0]])
            if number is not None and (low is None or low <= number) and (high is None or number <= high)
        }

    def _real(self, name: str) -> str:
        for column in self.catalog.columns:
            if name_key(column) == name_key(name):
                return column
        raise KorNerError(f"'{self.settings.path}' has no column '{name}'. {suggest(name, self.catalog.columns)}")

    def _distinct_names(self) -> list[str]:
        """Name each item by its title and detail; tell namesakes apart by another column, or by a number."""
        cell = self.catalog.cell
        names = [
            _with_remark(title, self.detail and cell(item, self.detail))
            for item, title in enumerate(self.catalog.titles)
        ]
        bearers = defaultdict(list)
        for item, name in enumerate(names):
            bearers[name].append(item)
        columns = [column for column in self.columns if column not in self.text_columns]
        for items in (items for items in bearers.values() if len(items) > 1):
            options = ([self.shown(item, column) for item in items] for column in columns)
            numbers = [str(number) for number in range(1, len(items) + 1)]
            remarks = next((option for option in options if len(set(option)) == len(items)), numbers)
            for item, remark in zip(items, remarks, strict=True):
                names[item] = _with_remark(names[item], remark)
        return names


def _with_remark(title: str, remark: str) -> str:
    return one_line(f"{title} ({remark})" if remark else title)


def _completed(column: Column, name: str) -> Column:
    label = column.label or name
    return replace(
        column,
        name=name,
        label=label,
        entity=column.entity or name,
        words=(label, *column.words),
        phrase=column.phrase or f"{attach(label, '이')} {{}}인",
    )
