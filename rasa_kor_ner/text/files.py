"""The one reader of users' text files, whatever their encoding."""

import gzip
import io
import os
import unicodedata
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TextIO

import chardet
import yaml

from rasa_kor_ner.errors import KorNerError

StrPath = str | os.PathLike[str]
Paths = StrPath | Iterable[StrPath]

MAX_LINE_LENGTH = 100_000
_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp949"]
_SAMPLE_BYTES = 200_000


def expand_paths(paths: Paths) -> list[Path]:
    """Return the files named, with each folder replaced by the visible files below it, in order."""
    files = []
    for given in [paths] if isinstance(paths, str | os.PathLike) else paths:
        path = Path(given).expanduser()
        if not os.path.exists(path):  # noqa: PTH110 - Path.exists raises for a name that is too long.
            raise KorNerError(f"'{given}' does not exist. Check the path; a relative one starts from {Path.cwd()}.")
        if not path.is_dir():
            files.append(path)
            continue
        below = [
            file
            for file in sorted(path.rglob("*"))
            if file.is_file() and not any(part.startswith((".", "~$")) for part in file.relative_to(path).parts)
        ]
        if not below:
            raise KorNerError(f"The folder '{given}' holds no files.")
        files += below
    return files


def format_of(path: StrPath) -> str:
    """Return the extension that says what a file holds: "csv" for Reviews.CSV.gz."""
    return Path(Path(path).name.lower().removesuffix(".gz")).suffix.lstrip(".")


@contextmanager
def open_text(path: StrPath) -> Iterator[TextIO]:
    """Open a text file, gzipped or not, as a stream."""
    try:
        with (gzip.open if Path(path).suffix.lower() == ".gz" else open)(Path(path).expanduser(), "rb") as raw:
            sample = raw.read(_SAMPLE_BYTES)
            raw.seek(0)
            encoding = chardet.detect(
                sample, include_encodings=_ENCODINGS, no_match_encoding="utf-8", compat_names=False
            )["encoding"]
            if encoding is None:
                raise KorNerError(f"'{path}' is not a text file. Save it as UTF-8 text.")
            yield io.TextIOWrapper(raw, encoding)
    except UnicodeError as error:
        raise KorNerError(f"'{path}' is not valid UTF-8, UTF-16 or CP949 ({error}). Save it as UTF-8.") from error
    except (OSError, EOFError, zlib.error) as error:
        raise KorNerError(f"'{path}' cannot be read: {getattr(error, 'strerror', None) or error}.") from error


def raw_lines(path: StrPath) -> Iterator[str]:
    """Yield every line with its line end, composed (NFC)."""
    with open_text(path) as file:
        for number, line in enumerate(iter(lambda: file.readline(MAX_LINE_LENGTH + 2), ""), 1):
            if len(line) > MAX_LINE_LENGTH + 1:
                raise KorNerError(
                    f"Line {number} of '{path}' is longer than {MAX_LINE_LENGTH:,} characters. Split it into lines."
                )
            yield unicodedata.normalize("NFC", line)


def read_lines(path: StrPath) -> Iterator[str]:
    """Yield the lines that hold something, stripped."""
    return filter(None, map(str.strip, raw_lines(path)))


def read_text(path: StrPath) -> str:
    with open_text(path) as file:
        return unicodedata.normalize("NFC", file.read())


def read_yaml(path: StrPath) -> Any:
    """Read YAML with every scalar kept as text, so that the film 1987 and the band NO stay names."""
    try:
        return yaml.load(read_text(path), getattr(yaml, "CBaseLoader", yaml.BaseLoader))
    except yaml.YAMLError as error:
        raise KorNerError(f"'{path}' is not valid YAML: {error}") from error
