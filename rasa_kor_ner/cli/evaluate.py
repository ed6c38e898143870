from pathlib import Path
from typing import Annotated

import typer

from rasa_kor_ner.cli.needs_rasa import import_rasa_quietly
from rasa_kor_ner.cli.output import JsonFlag, print_json, print_table


def evaluate(
    model: Annotated[Path, typer.Argument(help="A model archive, or a folder of them.")],
    data: Annotated[Path, typer.Argument(help="Labelled examples: Rasa YAML, JSON Lines, or a folder.")],
    as_json: JsonFlag = False,
) -> None:
    """Score a model's intents and exact entity spans."""
    from rasa_kor_ner import evaluation
    from rasa_kor_ner.text.examples import read_nlu

    examples = read_nlu(data).examples
    import_rasa_quietly("evaluate")
    from rasa_kor_ner.components.model import Model

    result = evaluation.evaluate(examples, evaluation.predict(Model(model).parse, examples))
    if as_json:
        print_json(result)
        return
    scores = [*result.entity_types.items(), ("(all)", result.entities)]
    print_table(
        ["entity", "precision", "recall", "F1", "support"],
        [(name, score.precision, score.recall, score.f1, score.support) for name, score in scores],
    )
    if result.intent_accuracy is not None:
        typer.echo(f"Intent accuracy: {result.intent_accuracy:.3f}")
    typer.echo(f"Entirely right: {result.frame_accuracy:.3f} of {result.examples} examples")
