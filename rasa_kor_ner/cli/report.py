from pathlib import Path
from typing import Annotated

import typer

from rasa_kor_ner.cli.needs_rasa import import_rasa_quietly


def report(
    model: Annotated[Path, typer.Argument(help="A model archive, or a folder of them.")],
    test: Annotated[Path | None, typer.Option(help="Labelled examples, for the confusions and wrong parses.")] = None,
    out: Annotated[Path, typer.Option(help="The page to write.")] = Path("report.html"),
    projector: Annotated[Path | None, typer.Option(help="A folder for the Embedding Projector's TSV files.")] = None,
) -> None:
    """Write one self-contained HTML page about a model."""
    from rasa_kor_ner.text.examples import read_nlu

    examples = read_nlu(test).examples if test else []
    import_rasa_quietly("report")
    from rasa_kor_ner.components.model import Model
    from rasa_kor_ner.components.report import build_report

    result = build_report(Model(model), examples)
    result.write(out)
    typer.echo(f"Wrote {out}")
    if projector:
        result.word_map.write_projector_files(projector)
        typer.echo(f"Wrote vectors.tsv and metadata.tsv in {projector}")
