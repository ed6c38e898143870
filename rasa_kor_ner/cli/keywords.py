from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from rasa_kor_ner.cli.output import JsonFlag, print_json, print_note, print_table
from rasa_kor_ner.errors import KorNerError

if TYPE_CHECKING:
    from rasa_kor_ner.keywords.clusters import Cluster
    from rasa_kor_ner.keywords.extractor import Keyword


def keywords(
    docs: Annotated[list[Path], typer.Argument(help="Text files, tables, Rasa NLU data, or folders of them.")],
    by: Annotated[str | None, typer.Option(metavar="COLUMN", help="Keywords per label. [default: per intent]")] = None,
    word: Annotated[str | None, typer.Option(help="Words related to this one.")] = None,
    clusters: Annotated[int | None, typer.Option(metavar="K", min=2, help="Group the texts by subject.")] = None,
    text: Annotated[
        str | None, typer.Option(metavar="COLUMN", help="A table's text. [default: the one with prose]")
    ] = None,
    top: Annotated[int, typer.Option(min=1, help="How many keywords to show.")] = 10,
    min_count: Annotated[
        int | None, typer.Option(min=0, help="The frequency floor. [default: grows with the target]")
    ] = None,
    min_score: Annotated[
        float | None, typer.Option(min=0, max=1, help="The score floor. [default: twice as common]")
    ] = None,
    out: Annotated[Path | None, typer.Option(help="Write the clusters to this new .yml file as draft intents.")] = None,
    examples: Annotated[int, typer.Option(min=1, help="How many typical texts each cluster keeps.")] = 50,
    as_json: JsonFlag = False,
) -> None:
    """Show keywords per intent or label, words related to a word, or clusters of unlabelled texts."""
    from rasa_kor_ner.keywords.extractor import KeywordExtractor, Selection
    from rasa_kor_ner.keywords.reading import read_corpus, read_labelled

    if sum(mode is not None for mode in (by, word, clusters)) > 1:
        raise KorNerError("Give only one of --by, --word and --clusters.")
    if out and not clusters:
        raise KorNerError("--out writes clusters as draft intents. Add --clusters K.")
    selection = Selection(top, min_count, min_score)
    if clusters:
        from rasa_kor_ner.keywords.clusters import find_clusters, require_new_file, write_draft_intents

        if out:
            require_new_file(out)
        found = find_clusters(KeywordExtractor(read_corpus(docs, text)), clusters, selection, examples)
        if out:
            write_draft_intents(found, out)
            print_note(f"Wrote {len(found)} draft intents to {out}. Rename them and weed their examples.")
        (print_json if as_json else _print_clusters)(found)
    elif word is not None:
        related = KeywordExtractor(read_corpus(docs, text)).related(word, selection)
        (print_json if as_json else _print_related)(related)
    else:
        corpus, labels = read_labelled(docs, by, text)
        (print_json if as_json else _print_labels)(KeywordExtractor(corpus).by_label(labels, selection))


def _print_clusters(clusters: list[Cluster]) -> None:
    print_table(
        ["texts", "keywords", "most typical"],
        [
            (
                len(cluster.documents),
                ", ".join(keyword.word for keyword in cluster.keywords),
                cluster.examples[0],
            )
            for cluster in clusters
        ],
    )


def _print_related(related: list[Keyword]) -> None:
    if related:
        print_table(["word", "score", "count"], [(found.word, found.score, found.count) for found in related])
    else:
        print_note("No word stands out. Lower --min-count or --min-score.")


def _print_labels(by_label: dict[str, list[Keyword]]) -> None:
    print_table(
        ["label", "keywords"],
        [
            (label, ", ".join(f"{keyword.word} {keyword.score:.2f}" for keyword in found))
            for label, found in by_label.items()
        ],
    )
