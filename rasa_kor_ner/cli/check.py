from pathlib import Path
from typing import Annotated

import typer

from rasa_kor_ner.cli.output import JsonFlag, print_json


def check(
    folder: Annotated[Path, typer.Argument(metavar="[DIR]", help="A bot's folder, or one data file.")] = Path(),
    as_json: JsonFlag = False,
) -> None:
    """Find faults in the training data. Exits with 1 if there are any."""
    from rasa_kor_ner.insight.checks import check_bot

    findings = check_bot(folder)
    if as_json:
        print_json(findings)
    else:
        for finding in findings:
            typer.echo(f"{finding.file}: {finding.sentence}\n  {finding.kind}: {finding.problem}\n  Fix: {finding.fix}")
        typer.echo(f"{len(findings)} finding(s)." if findings else "No findings.")
    raise typer.Exit(1 if findings else 0)
