"""The lexicon file: a table of candidates in which the user accepts and rejects words."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import astuple, dataclass, field, fields, replace
from pathlib import Path

import yaml

from rasa_kor_ner.errors import KorNerError, suggest
from rasa_kor_ner.storage import atomic_path
from rasa_kor_ner.text.files import StrPath, expand_paths, format_of, read_yaml
from rasa_kor_ner.text.normalize import name_key, usual_spelling
from rasa_kor_ner.text.tables import read_table, write_table

SEED, ACCEPTED, REJECTED = "seed", "accept", "reject"
_STATUSES = {
    "": "",
    SEED: SEED,
    **dict.fromkeys([ACCEPTED, "accepted", "yes", "y", "o"], ACCEPTED),
    **dict.fromkeys([REJECTED, "rejected", "no", "n", "x"], REJECTED),
}


@dataclass(frozen=True)
class Row:
    """A line of the file."""

    entity: str
    name: str
    status: str
    score: float | None = None
    count: int | None = None
    nearest_seed: str = ""
    example: str = ""


_COLUMNS = [column.name for column in fields(Row)]


@dataclass(frozen=True)
class Review:
    """What the user wrote in a lexicon file."""

    rows: Sequence[Row] = ()
    extra_columns: Sequence[str] = ()
    extra_cells: Mapping[tuple[str, str], Sequence[str]] = field(default_factory=dict)
    """The cells of the user's own columns, by type and name key."""

    @classmethod
    def read(cls, path: StrPath, types: Iterable[str] = ()) -> Review:
        """A type in another letter case is spelt as in `types`, or else as it first appears."""
        table = read_table(expand_paths(path)[0], _COLUMNS)
        positions = [table.index(column) for column in _COLUMNS[:3]]
        ours = {table.find(column) for column in _COLUMNS}
        extra = [at for at in range(len(table.columns)) if at not in ours]
        rows: dict[tuple[str, str], Row] = {}
        cells, spelt = {}, usual_spelling(types)
        for line in table.rows:
            entity, name, status = (line[at] for at in positions)
            row = _checked(path, spelt(entity), name, status)
            key = row.entity, name_key(row.name)
            if any(line[at] for at in extra):
                cells[key] = [line[at] for at in extra]
            earlier = rows.get(key, row)
            if earlier.status and row.status and (earlier.status == REJECTED) != (row.status == REJECTED):
                raise KorNerError(f"'{path}' both accepts and rejects '{row.name}' as {row.entity}. Delete one line.")
            if row.status or key in cells:
                rows[key] = row if row.status else earlier
        return cls(list(rows.values()), [table.columns[at] for at in extra], cells)

    @property
    def has_members(self) -> bool:
        return any(row.status in (SEED, ACCEPTED) for row in self.rows)

    def words(self, status: str) -> dict[str, list[str]]:
        """Return the words that have a status, by type."""
        found: dict[str, list[str]] = {}
        for row in self.rows:
            if row.status == status:
                found.setdefault(row.entity, []).append(row.name)
        return found

    def write(self, path: StrPath, candidates: Iterable[Row]) -> None:
        """Save the candidates, and after them each line of this review that is not among them."""
        check_lexicon_path(path)
        rows = {(row.entity, name_key(row.name)): row for row in candidates}
        for row in self.rows:
            key = row.entity, name_key(row.name)
            if row.status != SEED or key in self.extra_cells:
                rows.setdefault(key, row if row.status != SEED else replace(row, status=""))
        blank = [""] * len(self.extra_columns)
        lines = ([*astuple(row), *self.extra_cells.get(key, blank)] for key, row in rows.items())
        write_table(path, [*_COLUMNS, *self.extra_columns], lines)


def check_lexicon_path(path: StrPath) -> None:
    if format_of(path) not in ("csv", "tsv") or str(path).lower().endswith(".gz"):
        raise KorNerError(f"The lexicon cannot be saved as '{path}'. End its name with .csv or .tsv.")


def check_lookup_path(path: StrPath) -> None:
    """Refuse to replace anything but lookup tables, such as the bot's nlu.yml."""
    if Path(path).suffix.lower() not in (".yml", ".yaml"):
        raise KorNerError(f"The lookup tables cannot be saved as '{path}'. End its name with .yml.")
    if not Path(path).exists() or not (content := read_yaml(path)):
        return
    blocks = content.get("nlu") if isinstance(content, dict) and set(content) <= {"version", "nlu"} else None
    if not isinstance(blocks, list) or not all(isinstance(block, dict) and "lookup" in block for block in blocks):
        raise KorNerError(f"'{path}' holds more than lookup tables, which would be lost. Name a new file.")


def write_lookup_tables(path: StrPath, names: Mapping[str, Sequence[str]]) -> None:
    """Write Rasa training data with a lookup table for each type."""
    check_lookup_path(path)
    tables = [
        {"lookup": entity, "examples": _Block("".join(f"- {word}\n" for word in words))}
        for entity, words in names.items()
    ]
    text = yaml.dump({"version": "3.1", "nlu": tables}, Dumper=_Dumper, allow_unicode=True, sort_keys=False)
    with atomic_path(Path(path)) as draft:
        draft.write_text(text, encoding="utf-8")


class _Block(str):
    """Text that YAML writes line by line, as Rasa's files do."""


class _Dumper(yaml.SafeDumper):
    pass


_Dumper.add_representer(_Block, lambda dumper, text: dumper.represent_scalar("tag:yaml.org,2002:str", str(text), "|"))


def _checked(path: StrPath, entity: str, name: str, status: str) -> Row:
    if not (entity and name):
        raise KorNerError(f"'{path}' has a line with only '{entity or name or status}'. Give its entity and its name.")
    if status.casefold() not in _STATUSES:
        raise KorNerError(
            f"'{path}' gives '{name}' the unknown status '{status}'. {suggest(status, [ACCEPTED, REJECTED, SEED])}"
        )
    return Row(entity, name, _STATUSES[status.casefold()])
