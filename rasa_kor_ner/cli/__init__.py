"""The rasa-kor command. Each command imports the core inside its function, which keeps --help quick."""

import io
import sys
from importlib import import_module

import typer

from rasa_kor_ner.errors import KorNerError

COMMANDS = [
    "init",
    "chat",
    "check",
    "evaluate",
    "explain",
    "lexicon",
    "keywords",
    "recommend",
    "mnemonic",
    "report",
]

app = typer.Typer(
    help="Korean language understanding for Rasa.",
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
for name in COMMANDS:
    app.command(name)(getattr(import_module(f"{__name__}.{name}"), name))


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        app(prog_name="rasa-kor")
    except (KorNerError, OSError) as error:
        typer.echo(f"Error: {error}", err=True)
        sys.exit(2)
