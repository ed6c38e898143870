"""actions.yml: which catalogue the actions serve, and the Korean words for its columns."""

from __future__ import annotations

import os
from dataclasses import MISSING, dataclass, fields
from pathlib import Path
from typing import Any

from rasa_kor_ner.errors import KorNerError, suggest
from rasa_kor_ner.text.files import StrPath, read_yaml

SETTINGS_FILE = "actions.yml"
SETTINGS_VARIABLE = "RASA_KOR_ACTIONS"


@dataclass(frozen=True)
class Column:
    """How people talk about one column."""

    name: str
    label: str = ""
    entity: str = ""
    """The entity type whose values this column holds."""
    words: tuple[str, ...] = ()
    """What asks for this column, or ties a name to it. Verbs are in their dictionary form."""
    phrase: str = ""
    """Describes the items that hold a value: "{}이 감독한"."""
    unit: str = ""
    highest: tuple[str, ...] = ()
    lowest: tuple[str, ...] = ()
    slot: str = ""


@dataclass(frozen=True)
class CatalogSettings:
    path: Path
    title: str = ""
    text: tuple[str, ...] = ()
    vectors: Path | str | None = None
    entity: str = "item"
    noun: str = "항목"
    counter: str = "개"
    detail: str = ""
    """The column shown in brackets after a title."""
    columns: tuple[Column, ...] = ()


@dataclass(frozen=True)
class MnemonicSettings:
    corpus: Path | None = None


@dataclass(frozen=True)
class Settings:
    catalog: CatalogSettings | None = None
    mnemonic: MnemonicSettings = MnemonicSettings()


def read_settings(path: StrPath | None = None) -> Settings:
    """Read `path`, or else the file that RASA_KOR_ACTIONS names, or else ./actions.yml if there is one."""
    path = path or os.environ.get(SETTINGS_VARIABLE)
    if not path and not Path(SETTINGS_FILE).exists():
        return Settings()
    file = Path(path or SETTINGS_FILE).expanduser().absolute()
    return _section(Settings, read_yaml(file), file, "the top level")


def _section(kind: Any, given: Any, file: Path, place: str, **known: str) -> Any:
    """Build the dataclass `kind`, whose fields are the options that the section may have."""
    given = _mapping(given, file, place)
    options = {field.name: field for field in fields(kind) if field.name not in known}
    for name in given:
        if name not in options:
            raise KorNerError(f"'{file}' has an unknown option '{name}' in {place}. {suggest(name, options)}")
    for name, field in options.items():
        if field.default is MISSING and not given.get(name):
            raise KorNerError(f"'{file}' needs the option '{name}' in {place}.")
    values = {name: _value(name, str(options[name].type), raw, file) for name, raw in given.items() if raw}
    return kind(**known, **values)


def _value(name: str, annotation: str, given: Any, file: Path) -> Any:
    if name in ("catalog", "mnemonic"):
        return _section(CatalogSettings if name == "catalog" else MnemonicSettings, given, file, f"'{name}'")
    if name == "columns":
        columns = _mapping(given, file, "'columns'").items()
        return tuple(_section(Column, body, file, f"column '{key}'", name=key) for key, body in columns)
    if annotation.startswith("tuple"):
        words = given if isinstance(given, list) else [given]
        return tuple(_value(name, "str", word, file) for word in words)
    if not isinstance(given, str) or not given.strip():
        raise KorNerError(f"In '{file}', the option '{name}' must be text, not {given!r}. Put it in quotes.")
    if name == "vectors" and given in ("pretrained", "word2vec"):
        return given
    if name == "phrase" and given.count("{}") != 1:
        raise KorNerError(f"In '{file}', the phrase '{given}' needs one {{}} where the value goes.")
    return file.parent / Path(given).expanduser() if annotation.startswith("Path") else given


def _mapping(given: Any, file: Path, place: str) -> dict[str, Any]:
    if given and not isinstance(given, dict):
        raise KorNerError(f"In '{file}', {place} must hold `name: value` lines, not {given!r}.")
    return given or {}
