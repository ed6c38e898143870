from pathlib import Path
from typing import Annotated

import typer

from rasa_kor_ner.cli.output import JsonFlag, print_json


def init(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="The folder for the new bot.")],
    as_json: JsonFlag = False,
) -> None:
    """Create a small Korean bot with the recommended pipeline."""
    from rasa_kor_ner.bots import create_bot

    files = [str(path) for path in create_bot(folder)]
    if as_json:
        print_json(files)
        return
    typer.echo("\n".join(f"Wrote {file}" for file in files))
    typer.echo(f'Talk to it: rasa-kor chat "{folder}"')
