"""One self-contained HTML page about a model."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from html import escape
from pathlib import Path
from typing import NamedTuple

from jinja2 import Environment, PackageLoader
from plotly import graph_objects as plots
from plotly.offline import get_plotlyjs

from rasa_kor_ner.evaluation import evaluate, is_right
from rasa_kor_ner.insight.word_map import WordMap
from rasa_kor_ner.keywords.extractor import Keyword
from rasa_kor_ner.storage import atomic_path
from rasa_kor_ner.text.spans import Example, disjoint

MAX_WRONG_PARSES = 500
_LAYOUT = {"template": "plotly_white", "margin": {"l": 10, "r": 10, "t": 30, "b": 10}, "font": {"family": "sans-serif"}}


class Scored(NamedTuple):
    """A lexicon's word, or a context template."""

    text: str
    score: float
    occurrences: int


@dataclass(frozen=True)
class Report:
    title: str
    keywords: Mapping[str, Sequence[Keyword]]
    lexicons: Mapping[str, Sequence[Scored]]
    templates: Mapping[str, Sequence[Scored]]
    word_map: WordMap
    gold: Sequence[Example] = ()
    predicted: Sequence[Example] = ()

    def write(self, path: Path) -> None:
        pairs = list(zip(self.gold, self.predicted, strict=True))
        environment = Environment(loader=PackageLoader(__package__, "."), autoescape=True, trim_blocks=True)
        page = environment.get_template("report.html").render(
            report=self,
            evaluation=evaluate(self.gold, self.predicted) if pairs else None,
            wrong=[pair for pair in pairs if not is_right(*pair)],
            most_wrong=MAX_WRONG_PARSES,
            pieces=_pieces,
            plotly=get_plotlyjs(),
            word_map=_word_map(self.word_map) if self.word_map.words else None,
            confusion=_confusion(pairs) if any(example.intent for example in self.gold) else None,
        )
        with atomic_path(path) as draft:
            draft.write_text(page, encoding="utf-8", errors="replace")


def _pieces(example: Example) -> list[tuple[str, str | None]]:
    """Cut the text into runs, each with its entity type or None."""
    pieces: list[tuple[str, str | None]] = []
    done = 0
    for span in disjoint(example.spans):
        pieces += [(example.text[done : span.start], None), (example.text[span.start : span.end], span.label.entity)]
        done = span.end
    return [*pieces, (example.text[done:], None)]


def _label(text: str) -> str:
    """Plotly reads tags in its labels, so they are escaped here as well as by the template."""
    return escape(text, quote=False)


def _word_map(word_map: WordMap) -> dict:
    figure = plots.Figure(layout={**_LAYOUT, "height": 560, "xaxis": {"visible": False}, "yaxis": {"visible": False}})
    plane = word_map.plane()
    for name in dict.fromkeys(word_map.types):
        own = [at for at, other in enumerate(word_map.types) if other == name]
        x, y = plane[own].round(2).T.tolist()
        words = [word_map.words[at] for at in own]
        figure.add_scatter(
            x=x, y=y, name=_label(name), text=list(map(_label, words)), customdata=words, mode="markers",
            hoverinfo="text+name", textposition="top center", marker={"size": 8},
        )  # fmt: skip
    return figure.to_plotly_json()


def _confusion(pairs: Sequence[tuple[Example, Example]]) -> dict:
    counts = Counter((gold.intent.partition("/")[0], guess.intent or "(none)") for gold, guess in pairs if gold.intent)
    intents = sorted({intent for pair in counts for intent in pair})
    totals = {intent: max(sum(counts[intent, other] for other in intents), 1) for intent in intents}
    names = list(map(_label, intents))
    heatmap = plots.Heatmap(
        x=names,
        y=names,
        z=[[counts[gold, guess] / totals[gold] for guess in intents] for gold in intents],
        text=[[str(counts[gold, guess] or "") for guess in intents] for gold in intents],
        texttemplate="%{text}",
        hovertemplate="%{y} parsed as %{x}: %{text}<extra></extra>",
        colorscale="Blues",
        showscale=False,
    )
    axis = {"type": "category", "dtick": 1, "automargin": True}
    axes = {"xaxis": {**axis, "title": "parsed as"}, "yaxis": {**axis, "title": "true intent", "autorange": "reversed"}}
    return plots.Figure(heatmap, {**_LAYOUT, **axes, "height": 240 + 16 * len(intents)}).to_plotly_json()
