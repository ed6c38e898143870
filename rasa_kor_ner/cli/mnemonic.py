from pathlib import Path
from typing import Annotated

import typer

from rasa_kor_ner.cli.output import JsonFlag, print_json, print_table


def mnemonic(
    words: Annotated[list[str], typer.Argument(help="The keywords. Quote one that holds a space, or use commas.")],
    ordered: Annotated[bool, typer.Option("--ordered", help="Keep the keywords in their order.")] = False,
    corpus: Annotated[
        list[Path] | None, typer.Option(help="Score sentences by a model of this text: a file or a folder.")
    ] = None,
    top: Annotated[int, typer.Option(help="How many mnemonics to give.")] = 10,
    as_json: JsonFlag = False,
) -> None:
    """Write sentences that spell out the first syllables of a study list."""
    from rasa_kor_ner.mnemonic import MnemonicGenerator

    line = " ".join(words)
    keywords = line.split(",") if "," in line else words
    mnemonics = MnemonicGenerator(corpus or None).generate(keywords, ordered, top)
    if as_json:
        print_json(mnemonics)
        return
    print_table(
        ["mnemonic", "perplexity", "keywords"],
        [
            (found.marked(), round(found.perplexity), ", ".join(cue.keyword for cue in found.cues))
            for found in mnemonics
        ],
    )
