"""What the user has said about each type: seeds, reviewed words and annotated examples."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from rasa_kor_ner.errors import KorNerError
from rasa_kor_ner.seeds.growth import Verdicts
from rasa_kor_ner.seeds.mentions import MARGIN, Stream, find_mentions
from rasa_kor_ner.seeds.names import Names
from rasa_kor_ner.seeds.review import ACCEPTED, REJECTED, SEED, Review
from rasa_kor_ner.text.corpus import Corpus
from rasa_kor_ner.text.normalize import clean, name_key
from rasa_kor_ner.text.spans import Span
from rasa_kor_ner.text.tokens import NO_MORPHEME, NOUN_TAGS, Sentence, Token, Tokenizer

MAX_TYPES = 50

Seeds = Mapping[str, Sequence[str]]
Annotated = tuple[Sentence, Sequence[Span]]


@dataclass(frozen=True)
class Evidence:
    entity: str
    seeds: list[str]
    accepted: list[str]
    rejected: list[str]
    annotated: list[str]
    passed_over: list[str]
    """The nouns left unmarked in the examples that mark this type."""

    def verdicts(self, names: Names) -> Verdicts:
        def find(*lists: list[str]) -> np.ndarray:
            keys = (name_key(word) for words in lists for word in words)
            return np.unique(np.array([names.index[key] for key in keys if key in names.index], int))

        seeds, rejected = find(self.seeds, self.accepted), find(self.rejected)
        right = np.setdiff1d(np.union1d(seeds, find(self.annotated)), rejected)
        return Verdicts(seeds, right, np.setdiff1d(np.union1d(rejected, find(self.passed_over)), right))


def gather(seeds: Seeds, review: Review, examples: Sequence[Annotated]) -> list[Evidence]:
    """The file's own seeds stand in for the types that `seeds` leaves out."""
    for entity, words in seeds.items():
        if isinstance(words, str) or not entity.strip() or not words or not all(map(name_key, words)):
            raise KorNerError(
                f"The seeds {words!r} of the type '{entity}' cannot be used. Give a type and a list of words, "
                "such as person: [송강호, 디카프리오]."
            )
    accepted, rejected, seeds = review.words(ACCEPTED), review.words(REJECTED), {**review.words(SEED), **seeds}
    types = list(dict.fromkeys([*seeds, *accepted]))
    if not 0 < len(types) <= MAX_TYPES:
        raise KorNerError(
            f"There are seeds for {len(types)} entity types. Give two or three words for each of 1 to {MAX_TYPES}."
        )
    gathered = []
    for entity in types:
        own, refused = [clean(word).strip() for word in seeds.get(entity, [])], rejected.get(entity, [])
        if both := set(map(name_key, own)) & set(map(name_key, refused)):
            raise KorNerError(
                f"'{min(both)}' is a seed of {entity}, but the lexicon file rejects it. Remove one of the two."
            )
        gathered.append(Evidence(entity, own, accepted.get(entity, []), refused, *_in_examples(entity, examples)))
    return gathered


def listed_names(evidence: Sequence[Evidence], tokenizer: Tokenizer) -> Corpus:
    """Return the user's words, one a document, each as a single mention."""
    lists = (words for own in evidence for words in (own.seeds, own.accepted, own.rejected, own.annotated))
    return Corpus.from_sentences(map(_as_mention, tokenizer.sentences(sorted(set().union(*lists)))))


def _as_mention(sentence: Sentence) -> Sentence:
    """Keep Kiwi's tokens where they form a mention, as their last one hints at the type. 나의 아저씨 forms none."""
    mentions = find_mentions(Stream.of_tokens(sentence.tokens))
    if ((mentions.start == MARGIN) & (mentions.end == MARGIN + len(sentence.tokens))).any():
        return sentence
    text, key = sentence.text, name_key(sentence.text)
    return Sentence(text, [Token(text, 0, len(text), key, key, "NNP", "NNP", NO_MORPHEME)])


def _in_examples(entity: str, examples: Iterable[Annotated]) -> tuple[list[str], list[str]]:
    annotated: list[str] = []
    passed_over = []
    for (text, tokens), spans in examples:
        if own := [text[span.start : span.end] for span in spans if span.label.entity == entity]:
            annotated += filter(name_key, own)
            passed_over += [
                token.norm
                for token in tokens
                if token.pos in NOUN_TAGS and not any(s.start < token.end and token.start < s.end for s in spans)
            ]
    return annotated, passed_over
