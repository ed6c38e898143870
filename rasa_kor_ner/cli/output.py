"""Printing results, as tables or as JSON."""

import dataclasses
import json
from collections.abc import Iterable, Sequence
from typing import Annotated, Any

import typer

JsonFlag = Annotated[bool, typer.Option("--json", help="Print JSON instead of text.")]


def print_json(result: Any) -> None:
    """Print JSON data, which may hold dataclasses."""
    typer.echo(json.dumps(result, ensure_ascii=False, indent=2, default=dataclasses.asdict))


def print_table(columns: Sequence[str], rows: Iterable[Sequence[object]], title: str | None = None) -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Column, Table

    table = Table(*(Column(name, overflow="fold") for name in columns), box=box.SIMPLE_HEAD)
    for row in rows:
        table.add_row(*(f"{cell:.3f}" if isinstance(cell, float) else str(cell) for cell in row))
    # Without markup, the user's "[서울](city)" stays text.
    console = Console(markup=False, emoji=False, highlight=False)
    if not console.is_terminal:
        console.width = 200
    if title:
        console.print(title, style="bold")
    console.print(table)


def print_note(message: str) -> None:
    typer.echo(f"Note: {message}", err=True)
