from pathlib import Path
from typing import Annotated

import typer

from rasa_kor_ner.cli.output import JsonFlag, print_json, print_note, print_table
from rasa_kor_ner.errors import KorNerError


def recommend(
    catalog: Annotated[Path, typer.Argument(help="A table of items: CSV, TSV, JSON Lines or xlsx.")],
    like: Annotated[
        list[str] | None,
        typer.Option(metavar="TITLE", help="An item to find the like of. Repeat it for several."),
    ] = None,
    item: Annotated[
        list[int] | None, typer.Option(metavar="NUMBER", help="Like --like, for items that share a title.")
    ] = None,
    query: Annotated[str | None, typer.Option(help="A description of what is wanted.")] = None,
    title: Annotated[
        str | None,
        typer.Option(metavar="COLUMN", help="The column of titles. [default: title, name or 제목]"),
    ] = None,
    text: Annotated[
        list[str] | None,
        typer.Option(metavar="COLUMN", help="A column to compare. Repeatable. [default: the one with prose]"),
    ] = None,
    where: Annotated[
        list[str] | None,
        typer.Option(metavar="COLUMN=VALUE", help="A value that hits must hold. Repeatable."),
    ] = None,
    top: Annotated[int, typer.Option(min=1, help="How many items to show.")] = 10,
    vectors: Annotated[str, typer.Option(help="pretrained, word2vec, or a word2vec or fastText file.")] = "pretrained",
    as_json: JsonFlag = False,
) -> None:
    """Recommend items like a given one, or items that fit a description."""
    from rasa_kor_ner.recommend import Catalog, Recommender

    if bool(like or item) == (query is not None):
        raise KorNerError("Give either --like TITLE or --query TEXT.")
    conditions = _conditions(where or [])
    items = Catalog.from_file(catalog, title)
    # A wrong title or column is reported before the index is built.
    liked = [items.item(one) for one in (like or []) + (item or [])]
    items.where(conditions)
    recommender = Recommender(items, text, vectors)
    hits = recommender.similar(liked, top, conditions) if query is None else recommender.search(query, top, conditions)
    if as_json:
        print_json(hits)
    elif hits:
        print_table(["title", "score", "why"], [(hit.title, hit.score, ", ".join(hit.keywords)) for hit in hits])
    else:
        print_note("Nothing found. Try other words" + (", or fewer --where conditions." if where else "."))


def _conditions(options: list[str]) -> dict[str, list[str]]:
    conditions: dict[str, list[str]] = {}
    for option in options:
        column, equals, value = option.partition("=")
        if not equals:
            raise KorNerError(f"--where {option} names no column. Write it as --where genres={option}.")
        conditions.setdefault(column, []).append(value)
    return conditions
