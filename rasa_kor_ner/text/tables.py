"""The one reader and writer of users' tables: CSV, TSV, xlsx, JSON and JSON Lines."""

import csv
import datetime
import json
import re
import zipfile
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path
from typing import Any

from rasa_kor_ner.errors import KorNerError, suggest
from rasa_kor_ner.storage import atomic_path
from rasa_kor_ner.text.files import Paths, StrPath, expand_paths, format_of, raw_lines, read_lines, read_text
from rasa_kor_ner.text.normalize import clean, name_key

_JSON_FORMATS = ("json", "jsonl", "ndjson")
TABLE_FORMATS = ("csv", "tsv", "xlsx", "xlsm", "xls", *_JSON_FORMATS)

_SAMPLE_ROWS = 200
_SEPARATORS = "\t,;|"
_FORMULA = re.compile(r"'*[=+\-@\t\r]")
_LIST_SEPARATOR = re.compile(r"[|,;\n]")

_NumberedRow = tuple[int, list[str]]


@dataclass(frozen=True)
class Table:
    """A table being read. `rows` can be consumed once, and each row has a stripped cell for every column."""

    path: StrPath
    columns: list[str]
    sample: list[list[str]]
    """The first rows, which `rows` yields too."""
    rows: Iterator[list[str]]

    def find(self, *names: str) -> int | None:
        """Return the position of the first of these columns that exists, whatever its case or spacing."""
        keys = [_column_key(column) for column in self.columns]
        for name in names:
            if keys.count(_column_key(name)) > 1:
                raise KorNerError(f"'{self.path}' has more than one column '{name}'. Rename one of them.")
            if _column_key(name) in keys:
                return keys.index(_column_key(name))
        return None

    def index(self, name: str) -> int:
        position = self.find(name)
        if position is None:
            raise KorNerError(f"'{self.path}' has no column '{name}'. {suggest(name, self.columns)}")
        return position

    def text_index(self, name: str | None = None) -> int:
        """Return the column `name`, or else the only one that holds running text."""
        if name is not None:
            return self.index(name)
        if (position := self.find("text")) is not None:
            return position
        sizes = [sum(_prose_length(row[column]) for row in self.sample) for column in range(len(self.columns))]
        likely = [column for column, size in enumerate(sizes) if 3 * size >= max(sizes)]
        if len(likely) > 1:
            names = ", ".join(self.columns[column] for column in likely)
            raise KorNerError(f"Several columns of '{self.path}' could hold the text: {names}. Name the one to read.")
        return likely[0]


def read_table(path: StrPath, expected: Iterable[str] = ()) -> Table:
    """Open a table. Naming the columns that are `expected` helps to tell the header from a title above it."""
    kind = format_of(path)
    if kind == "xls":
        raise KorNerError(f"'{path}' is in Excel's old format. Save it as .xlsx or CSV.")
    keys = {_column_key(name) for name in expected}
    if kind in _JSON_FORMATS:
        numbered = _json_rows(path)
    else:
        numbered = _sheet_rows(path) if kind.startswith("xls") else _delimited_rows(path, keys)
    filled = ((number, cells) for number, cells in numbered if any(cells) and not cells[0].startswith("```"))
    head = list(islice(filled, _SAMPLE_ROWS))
    if not head:
        raise KorNerError(f"'{path}' is empty. It needs a header row and rows below it.")
    at = 0 if kind in _JSON_FORMATS else _header_position([cells for _, cells in head], keys)
    columns = [clean(cell).strip() for cell in head[at][1]]
    sample = list(_fitted(path, columns, head[at + 1 :]))
    # Data frames write a column of years as 2019.0 when one is missing.
    floats = [at for at, cells in enumerate(zip(*sample, strict=True)) if _are_whole_floats(cells)]
    rows: Iterator[list[str]] = chain(sample, _fitted(path, columns, filled))
    if floats:
        rows = ([cell.removesuffix(".0") if at in floats else cell for at, cell in enumerate(row)] for row in rows)
    return Table(path, columns, sample, rows)


def read_documents(paths: Paths, column: str | None = None) -> Iterator[str]:
    """Stream a corpus: each line of its text files, and the text column of its tables."""
    files = expand_paths(paths)
    documents = (document for path in files for document in _documents(path, column))
    first = next(documents, None)
    if first is None:
        raise KorNerError(f"There is no text in {', '.join(map(str, files))}. Check the export.")
    yield first
    yield from documents


def _documents(path: Path, column: str | None) -> Iterator[str]:
    if format_of(path) not in TABLE_FORMATS:
        return read_lines(path)
    table = read_table(path, [column or "text"])
    position = table.text_index(column)
    return (row[position] for row in table.rows if row[position])


def read_records(path: StrPath) -> Iterator[tuple[int, dict[str, Any]]]:
    """Yield the objects of a JSON list or a JSON Lines file, each with its position or line number."""
    number = 0
    try:
        if format_of(path) == "json" and (text := read_text(path)).lstrip().startswith("["):
            records: Iterable[tuple[int, Any]] = enumerate(json.loads(text), 1)
        else:
            lines = enumerate(raw_lines(path), 1)
            records = (((number := at), json.loads(line)) for at, line in lines if line.strip())
        for position, record in records:
            if not isinstance(record, dict):
                raise KorNerError(f'Record {position} of \'{path}\' is not an object such as {{"text": "..."}}.')
            yield position, record
    except json.JSONDecodeError as error:
        raise KorNerError(f"Line {number or error.lineno} of '{path}' is not valid JSON: {error.msg}.") from error


def split_cell(cell: str) -> list[str]:
    """Return the values of a cell that lists several: "송강호, 배두나" or "송강호|배두나"."""
    return [value for value in map(str.strip, _LIST_SEPARATOR.split(cell)) if value]


def write_table(path: StrPath, columns: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Write CSV (TSV for .tsv) atomically, so that Excel shows Hangul and runs no cell as a formula."""
    with atomic_path(Path(path)) as draft, draft.open("w", encoding="utf-8-sig", newline="") as file:
        writer = csv.writer(file, delimiter="\t" if format_of(path) == "tsv" else ",")
        for row in chain([columns], rows):
            writer.writerow(as_text_cell(cell) if isinstance(cell, str) else cell for cell in row)


def as_text_cell(text: str) -> str:
    """Keep a spreadsheet from running the text as a formula. `read_table` takes the apostrophe off again."""
    return f"'{text}" if _FORMULA.match(text) else text


def _column_key(name: str) -> str:
    return name_key(name).replace("_", "").replace("-", "")


def _are_whole_floats(cells: Sequence[str]) -> bool:
    return any(cells) and all(re.fullmatch(r"\d+\.0", cell) for cell in cells if cell)


def _prose_length(cell: str) -> int:
    return sum(map(str.isalpha, cell)) if " " in cell or not cell.isascii() else 0


def _header_position(rows: list[list[str]], keys: set[str]) -> int:
    """A title fills fewer cells than the rows below it; the header is the first row that does not."""
    usual = Counter(sum(map(bool, row)) for row in reversed(rows)).most_common(1)[0][0]
    top = range(min(len(rows), 20))
    named = [len(keys.intersection(map(_column_key, rows[at]))) for at in top]
    full = [sum(map(bool, rows[at])) >= max(min(usual, 2), usual // 2 + 1) for at in top]
    return max(top, key=lambda at: (named[at], full[at], -at))


def _fitted(path: StrPath, columns: list[str], rows: Iterable[_NumberedRow]) -> Iterator[list[str]]:
    width = len(columns)
    for number, cells in rows:
        if len(cells) != width:
            if any(cells[width:]):
                raise KorNerError(
                    f"Row {number} of '{path}' has {len(cells)} cells, but the header has {width}. "
                    "Put quotes around a value that holds the separator."
                )
            cells = (cells + [""] * width)[:width]
        if cells != columns:  # Files that were joined together repeat their header.
            yield cells


def _delimited_rows(path: StrPath, keys: set[str]) -> Iterator[_NumberedRow]:
    lines = raw_lines(path)
    head = list(islice(lines, _SAMPLE_ROWS))
    if head and re.fullmatch(r"sep=.\s*", head[0]):  # Excel's own hint.
        separator, head[0] = head[0][4], "\n"
    else:
        separator = _separator(head, keys)
    # Tab-separated exports seldom quote, and a sentence in them may well begin with a quotation mark.
    literal = separator in "\t\x1f" and not _quotes_pair_up(head, separator)
    reader = csv.reader(
        chain(head, lines), delimiter=separator, quotechar=None if literal else '"', skipinitialspace=True
    )
    number = 0
    try:
        for cells in reader:
            if reader.line_num > number + 1 and any(cell.count(separator) and cell[-1:] == "\n" for cell in cells[-1:]):
                raise csv.Error("a quotation mark is never closed")
            number = reader.line_num
            yield (
                number,
                [cell[1:].strip() if cell[:1] == "'" and _FORMULA.match(cell) else cell.strip() for cell in cells],
            )
    except csv.Error as error:
        raise KorNerError(f"Row {number + 1} of '{path}' cannot be read: {error}. Check its quotes.") from error


def _quotes_pair_up(lines: list[str], separator: str) -> bool:
    try:
        return any('"' in line for line in lines) and all(
            csv.reader(filter(str.strip, lines), delimiter=separator, strict=True)
        )
    except csv.Error:
        return False


def _separator(lines: list[str], keys: set[str]) -> str:
    """Return the separator that shows the expected columns, or else gives most rows the same width."""

    def fit(separator: str) -> tuple[int, int, int]:
        try:
            rows = [row for row in csv.reader(lines, delimiter=separator, skipinitialspace=True) if any(row)]
        except csv.Error:
            return 0, 0, 0
        named = max((len(keys.intersection(map(_column_key, row))) for row in rows[:20] if len(row) > 1), default=0)
        width, count = Counter(map(len, reversed(rows))).most_common(1)[0] if rows else (0, 0)
        return named, count * (width > 1), width

    best = max(_SEPARATORS, key=fit)
    return best if any(fit(best)[:2]) else "\x1f"  # A single column: its commas are part of the text.


def _sheet_rows(path: StrPath) -> Iterator[_NumberedRow]:
    import openpyxl

    try:
        with Path(path).expanduser().open("rb") as file:
            for sheet in openpyxl.load_workbook(file, read_only=True, data_only=True).worksheets:
                sheet.reset_dimensions()  # Some exporters record a wrong size.
                rows = [list(map(_cell_text, row)) for row in sheet.iter_rows(values_only=True)]
                if sheet.sheet_state == "visible" and any(map(any, rows)):
                    width = max(map(len, rows))
                    return enumerate((row + [""] * (width - len(row)) for row in rows), 1)
    except (OSError, zipfile.BadZipFile, KeyError, SyntaxError) as error:
        raise KorNerError(f"'{path}' cannot be read as an Excel workbook: {error}.") from error
    return iter(())


def _json_rows(path: StrPath) -> Iterator[_NumberedRow]:
    # A key may be absent from the first records, so the columns take a pass of their own.
    columns = list(dict.fromkeys(key for _, record in read_records(path) for key in record))
    yield 0, columns
    for number, record in read_records(path):
        yield number, [_cell_text(record.get(column)) for column in columns]


def _cell_text(value: Any) -> str:
    if isinstance(value, list):
        return "|".join(map(_cell_text, value))
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, datetime.datetime):
        return value.isoformat(" ").removesuffix(" 00:00:00")
    return "" if value is None else clean(str(value)).strip()
