"""Cutting tokens where a name begins or ends inside one, as 서울 does in 서울역."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import pairwise

from rasa_kor_ner.text.normalize import clean
from rasa_kor_ner.text.spans import Span
from rasa_kor_ner.text.tokens import NO_MORPHEME, Sentence, Token, cut_offset

Cuts = dict[str, list[int]]
"""For a token's normal form, the numbers of characters after which annotations have cut it."""


def learn_cuts(sentences: Iterable[Sentence], annotations: Iterable[Sequence[Span]]) -> Cuts:
    cuts: dict[str, set[int]] = {}
    for sentence, spans in zip(sentences, annotations, strict=True):
        for edge in (edge for span in spans for edge in (span.start, span.end)):
            for token in sentence.tokens:
                if token.start < edge < token.end:
                    cuts.setdefault(token.norm, set()).add(len(clean(token.text[: edge - token.start])))
    return {norm: sorted(lengths) for norm, lengths in cuts.items()}


def cut_tokens(tokens: Sequence[Token], cuts: Cuts, names: Iterable[Span]) -> tuple[list[Token], list[int]]:
    """Cut at the learned places and at the names' edges. Also return the token that each piece came from."""
    wanted = {edge for name in names for edge in (name.start, name.end)}
    if not wanted and cuts.keys().isdisjoint([token.norm for token in tokens]):
        return list(tokens), list(range(len(tokens)))
    pieces, parents = [], []
    for parent, token in enumerate(tokens):
        inner = wanted.intersection(range(token.start + 1, token.end))
        inner.update(cut_offset(token, length) for length in cuts.get(token.norm, ()))
        for start, end in pairwise(sorted({token.start, *inner, token.end})):
            pieces.append(_piece(token, start, end) if inner else token)
            parents.append(parent)
    return pieces, parents


def _piece(token: Token, start: int, end: int) -> Token:
    text = token.text[start - token.start : end - token.start]
    norm = clean(text).casefold()
    # The first piece keeps the vector: 서울 means much the same as 서울역.
    morpheme = token.morpheme if start == token.start else NO_MORPHEME
    return Token(text, start, end, norm, norm, token.pos, token.last_pos, morpheme)
