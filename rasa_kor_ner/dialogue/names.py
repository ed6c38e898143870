"""The names in a message: the extractor's entities, corrected by what the catalogue holds."""

import re
from collections.abc import Iterable
from dataclasses import replace

from rasa_kor_ner.dialogue.shelf import Shelf
from rasa_kor_ner.text.hangul import is_particles
from rasa_kor_ner.text.spans import Label, Span, disjoint
from rasa_kor_ner.text.tokens import Tokenizer

SEQUEL = re.compile(r" ?\d\d?(?=[은는이가을를의도랑와과에]? |\W*$|[은는]\W)")
_WORD = re.compile(r"\w+")
_LONGEST_PARTICLE = 3


def names_in(shelf: Shelf, text: str, spans: Iterable[Span]) -> list[Span]:
    """Return the titles and column values in the text, in order. Of two that overlap, the longer stays."""
    checked = filter(None, (_checked(shelf, span, text) for span in _whole_titles(shelf, text, spans)))
    # Listed names count even if the extractor missed them, unless they may be ordinary words.
    missed = [
        span
        for span in shelf.matcher.longest(Tokenizer().sentence(text))
        if span.label.entity == shelf.settings.entity or not shelf.is_in_text(str(span.value))
    ]
    return disjoint(sorted([*checked, *missed], key=lambda span: span.start - span.end))


def _whole_titles(shelf: Shelf, text: str, spans: Iterable[Span]) -> list[Span]:
    """Mend titles that were found in pieces: 센 and 치히로, or 범죄도시 without the 3 of its sequel."""
    whole: list[Span] = []
    for span in disjoint(spans):
        if whole and span.start < whole[-1].end:
            continue
        start, end = span.start, span.end
        if whole and shelf.begins_a_title(text[whole[-1].start : end]):
            start = whole.pop().start
        if span.label.entity == shelf.settings.entity and (sequel := SEQUEL.match(text, end)):
            end = sequel.end()
        is_same = (start, end) == (span.start, span.end)
        whole.append(span if is_same else Span(start, end, Label(shelf.settings.entity), value=text[start:end]))
    return whole


def _checked(shelf: Shelf, span: Span, text: str) -> Span | None:
    """Correct an entity's type or end. Drop it if it is a quantity (1987년) or a word of the items' texts."""
    value, title = str(span.value), Label(shelf.settings.entity)
    if span.label.entity != title.entity and not shelf.columns_of(span.label):
        return None
    if value.isdecimal() and any(one.unit and text.startswith(one.unit, span.end) for one in shelf.columns.values()):
        return None
    labels = [
        span.label,
        *(Label(column.entity) for column in shelf.settings.columns if column.entity),
        title,
    ]
    for cut in range(min(_LONGEST_PARTICLE + 1, len(value), span.end - span.start)):
        stem = value[: len(value) - cut]
        if not cut or is_particles(stem, value[-cut:]):
            for label in labels:
                if _is_listed(shelf, stem, label):
                    return replace(span, end=span.end - cut, label=label, value=stem)
    whole_word = _WORD.match(text, span.end)
    if whole_word and _is_listed(shelf, value + whole_word[0], title):  # The 도 of 사도 is no particle.
        return replace(span, end=whole_word.end(), label=title, value=value + whole_word[0])
    return None if shelf.is_in_text(value) else span


def _is_listed(shelf: Shelf, name: str, label: Label) -> bool:
    if label.entity == shelf.settings.entity:
        return shelf.find(name).exact
    return bool(shelf.listed_as(name, shelf.columns_of(label)))
