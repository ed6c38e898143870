"""Ontology files: tables of names, product tables, YAML and RDF."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain
from pathlib import Path
from typing import Any

from rasa_kor_ner.errors import KorNerError, suggest
from rasa_kor_ner.lexicon.matcher import Entry
from rasa_kor_ner.text.files import StrPath, expand_paths, format_of, read_text, read_yaml
from rasa_kor_ner.text.normalize import usual_spelling
from rasa_kor_ner.text.tables import read_table, split_cell

_RDF_SYNTAX = {"ttl": "turtle", "nt": "nt", "n3": "n3", "rdf": "xml", "owl": "xml"}
_NAME, _ENTITY, _VALUE = ("name", "이름"), ("entity", "type", "유형"), ("value", "대표어")


@dataclass(frozen=True)
class Source:
    """An ontology file. For a product table, `columns` maps its columns to entity types."""

    path: StrPath
    columns: Mapping[str, str] = field(default_factory=dict)
    aliases: Mapping[str, str] = field(default_factory=dict)
    """Maps a column of other names to the column that they stand for."""

    def below(self, folder: Path) -> Source:
        """Return the source with a relative path taken from `folder`."""
        return replace(self, path=folder / Path(self.path).expanduser())


def parse_sources(option: Any) -> list[Source]:
    """Read the `ontology` option: a path, a mapping with the fields of `Source`, or a list of either."""
    sources = []
    for item in option if isinstance(option, list) else [option]:
        fields = item if isinstance(item, dict) else {"path": item}
        for key in fields.keys() - {"path", "columns", "aliases"}:
            raise KorNerError(f"A source has no setting '{key}'. {suggest(str(key), ['path', 'columns', 'aliases'])}")
        mappings = [fields.get("columns", {}), fields.get("aliases", {})]
        if not isinstance(fields.get("path"), str) or not all(map(_maps_text_to_text, mappings)):
            raise KorNerError(f"{item!r} is not a source. Write a path, or {{path: FILE, columns: {{COLUMN: TYPE}}}}.")
        source = Source(**fields)
        for column in set(source.aliases.values()) - set(source.columns):
            raise KorNerError(f"Aliases stand for '{column}', which is not under columns. Add it there.")
        sources.append(source)
    return sources


def read_ontology(sources: Sequence[Source], types: Collection[str] = ()) -> Iterator[Entry]:
    """Yield the names. A type in another letter case is spelt as in `types`, or else as it first appears."""
    spelt = usual_spelling(types)
    for source in sources:
        for path in expand_paths(source.path):
            entries = _entries(path, source)
            first = next(entries, None)
            if first is None:
                raise KorNerError(f"'{path}' lists no names. Add some, or remove it from the ontology.")
            for entry in chain([first], entries):
                yield entry if (entity := spelt(entry.entity)) == entry.entity else entry._replace(entity=entity)


def _maps_text_to_text(mapping: Any) -> bool:
    return isinstance(mapping, dict) and all(isinstance(text, str) for pair in mapping.items() for text in pair)


def _entries(path: Path, source: Source) -> Iterator[Entry]:
    if source.columns:
        return _product_entries(path, source)
    if format_of(path) in ("yml", "yaml"):
        return _yaml_entries(path)
    return _rdf_entries(path) if format_of(path) in _RDF_SYNTAX else _name_entries(path)


def _name_entries(path: Path) -> Iterator[Entry]:
    table = read_table(path, [*_NAME, *_ENTITY])
    name, entity, value = (table.find(*names) for names in (_NAME, _ENTITY, _VALUE))
    if name is None or entity is None:
        raise KorNerError(
            f"'{path}' needs the columns name and entity, but has {', '.join(table.columns)}. For a table of "
            "your own, write {path: FILE, columns: {COLUMN: TYPE}}."
        )
    for row in table.rows:
        if not row[name] or not row[entity]:
            raise KorNerError(f"The row '{','.join(row)}' of '{path}' lacks its name or its entity. Fill it in.")
        canonical = row[value] if value is not None else ""
        yield Entry(row[name], row[entity], canonical or None)
        if canonical:
            yield Entry(canonical, row[entity])


def _product_entries(path: Path, source: Source) -> Iterator[Entry]:
    table = read_table(path, source.columns)
    typed = [(table.index(column), entity) for column, entity in source.columns.items()]
    aliased = [(table.index(a), table.index(of), source.columns[of]) for a, of in source.aliases.items()]
    # The leftmost of these columns names the row's item, whose commas are its own: 좋은 놈, 나쁜 놈, 이상한 놈.
    own = min(position for position, _ in typed)
    has_items = False
    for row in table.rows:
        has_items = has_items or bool(row[own])
        for position, entity in typed:
            names = row[position].split("|") if position == own else split_cell(row[position])
            yield from (Entry(name, entity) for name in names if name)
        for position, of, entity in aliased:
            yield from (Entry(alias, entity, row[of]) for alias in split_cell(row[position]))
    if not has_items:
        raise KorNerError(f"The column '{table.columns[own]}' of '{path}' is empty. Fill it in, or name another.")


def _yaml_entries(path: Path) -> Iterator[Entry]:
    content = read_yaml(path) or {}
    problem = f"'{path}' must map each entity type to a list of names, or of `name: [aliases]`"
    if not isinstance(content, dict):
        raise KorNerError(f"{problem}.")
    for entity, items in content.items():
        for item in items if isinstance(items, list) else [items]:
            if isinstance(item, list):
                raise KorNerError(f"{problem}, but '{entity}' holds {item!r}. Quote a name that begins with [.")
            for name, aliases in (item if isinstance(item, dict) else {item: ""}).items():
                if isinstance(items, list) and isinstance(aliases, str) and aliases:
                    raise KorNerError(
                        f"'{name}: {aliases}' in '{path}' is ambiguous. Quote it if it is one name, or write "
                        f"{name}: [{aliases}] for an alias."
                    )
                names = [name, *(aliases if isinstance(aliases, list) else [aliases])]
                if not all(isinstance(alias, str) for alias in names):
                    raise KorNerError(f"{problem}, but '{entity}' holds {item!r}.")
                yield from (Entry(alias, entity, name) for alias in names if alias)


def _rdf_entries(path: Path) -> Iterator[Entry]:
    """Each labelled individual is an entity of its classes, which are named by the last part of their IRIs."""
    try:
        from rdflib import OWL, RDF, RDFS, SKOS, Graph, URIRef
    except ImportError as error:
        raise KorNerError(f"Reading '{path}' needs rdflib. Install rasa-kor-ner with its [rdf] extra.") from error

    text, syntax = read_text(path), _RDF_SYNTAX[format_of(path)]
    if format_of(path) == "owl" and text.lstrip().startswith(("@", "#", "PREFIX")):
        syntax = "turtle"
    try:
        graph = Graph().parse(data=text, format=syntax)
    except Exception as error:  # Each of rdflib's parsers raises errors of its own.
        raise KorNerError(f"'{path}' is not valid RDF: {error}") from error
    for subject, kind in sorted(graph.subject_objects(RDF.type)):
        if not isinstance(kind, URIRef) or str(kind).startswith((str(OWL), str(RDFS), str(RDF))):
            continue
        preferred, other = (
            sorted(graph.objects(subject, predicates), key=lambda o: (getattr(o, "language", None) != "ko", str(o)))
            for predicates in (SKOS.prefLabel | RDFS.label, SKOS.altLabel)
        )
        labels = [str(label) for label in preferred + other]
        entity = re.split("[#/:]", str(kind))[-1]
        yield from (Entry(label, entity, labels[0]) for label in labels)
