from pathlib import Path
from typing import Annotated

import typer

from rasa_kor_ner.cli.output import JsonFlag, print_json, print_note, print_table
from rasa_kor_ner.errors import KorNerError


def lexicon(
    corpus: Annotated[
        list[Path] | None, typer.Argument(help="Raw text: files or folders. Without it, Kiwi's vectors are used.")
    ] = None,
    seed: Annotated[
        list[str] | None, typer.Option(metavar="TYPE=A,B", help="A type and its seeds; repeatable.")
    ] = None,
    column: Annotated[str | None, typer.Option(help="The text column of tables.")] = None,
    file: Annotated[
        Path | None, typer.Option(help="The lexicon file (.csv) to read verdicts from and save to.")
    ] = None,
    lookup: Annotated[Path | None, typer.Option(help="Write Rasa lookup tables to this .yml file.")] = None,
    top: Annotated[int, typer.Option(min=1, help="How many candidates and templates to print for each type.")] = 20,
    as_json: JsonFlag = False,
) -> None:
    """Grow entity types from seed words, and print the names and the contexts found."""
    from rasa_kor_ner.seeds.learning import learn_lexicon
    from rasa_kor_ner.seeds.review import Review, check_lexicon_path, check_lookup_path

    if file:
        check_lexicon_path(file)
    if lookup:
        check_lookup_path(lookup)
    seeds = _parse_seeds(seed or [])
    review = Review.read(file, seeds) if file and file.exists() else None
    learned = learn_lexicon(seeds, corpus or None, column=column, review=review)
    if file:
        learned.save(file)
    if lookup:
        learned.save_lookup_tables(lookup)

    found = {entity: (learned.candidates(entity, top), learned.templates(entity, top)) for entity in learned.types}
    if as_json:
        types = {entity: {"candidates": rows, "templates": contexts} for entity, (rows, contexts) in found.items()}
        print_json({"types": types, "notes": learned.notes})
        return
    for entity, (rows, contexts) in found.items():
        if rows:
            cells = [(row.name, row.score, row.count, row.nearest_seed, row.example) for row in rows]
            print_table(["name", "score", "count", "nearest seed", "example"], cells, f"{entity}: candidates")
        if contexts:
            lines = [(template.text, template.probability, template.count) for template in contexts]
            print_table(["context", "probability", "count"], lines, f"{entity}: templates")
    for note in learned.notes:
        print_note(note)


def _parse_seeds(options: list[str]) -> dict[str, list[str]]:
    seeds: dict[str, list[str]] = {}
    for option in options:
        entity, _, words = (part.strip() for part in option.partition("="))
        if not (entity and words.strip(", ")):
            raise KorNerError(f"--seed '{option}' needs a type and words, as in --seed person=송강호,디카프리오.")
        seeds.setdefault(entity, []).extend(filter(None, map(str.strip, words.split(","))))
    return seeds
