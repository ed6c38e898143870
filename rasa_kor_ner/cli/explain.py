from pathlib import Path
from typing import Annotated

import typer

from rasa_kor_ner.cli.needs_rasa import import_rasa_quietly
from rasa_kor_ner.cli.output import JsonFlag, print_json, print_table


def explain(
    model: Annotated[Path, typer.Argument(help="A model archive, or a folder of them.")],
    text: Annotated[str, typer.Argument(help="The sentence to parse.")],
    top: Annotated[int, typer.Option(min=1, help="How many reasons to show for each decision.")] = 8,
    as_json: JsonFlag = False,
) -> None:
    """Show the weights behind a sentence's intent and entities."""
    import_rasa_quietly("explain")
    from rasa_kor_ner.components import explain as explaining
    from rasa_kor_ner.components.model import Model

    result = explaining.explain(Model(model), text)
    if as_json:
        print_json(result)
        return
    decisions = [(f"intent {result.intent} ({result.confidence:.2f})", result.terms)] if result.intent else []
    decisions += [(f"{e.entity} {e.value} ({e.confidence:.2f})", e.reasons) for e in result.entities]
    for title, reasons in decisions:
        print_table(["term", "kind", "weight"], [(r.text, r.kind, r.weight) for r in reasons[:top]], title)
