"""What is wrong with training data, found before training."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations
from pathlib import Path
from typing import Any

import numpy as np
from scipy.sparse import csr_matrix

from rasa_kor_ner.keywords.features import KeywordFeatures
from rasa_kor_ner.lexicon.matcher import Entry, Matcher
from rasa_kor_ner.lexicon.ontology import parse_sources, read_ontology
from rasa_kor_ner.tagging.trust import is_everyday
from rasa_kor_ner.text.examples import NluData, read_nlu
from rasa_kor_ner.text.files import StrPath, read_yaml
from rasa_kor_ner.text.normalize import name_key
from rasa_kor_ner.text.spans import Example, Span
from rasa_kor_ner.text.tokens import Sentence, Token, Tokenizer
from rasa_kor_ner.text.user_words import read_user_words

LEAST_EXAMPLES = 5
# Two intents are too alike when this share of each one's examples lies nearer to the other.
_CONFUSED_SHARE = 0.3


@dataclass(frozen=True)
class Finding:
    kind: str
    file: str
    sentence: str
    problem: str
    fix: str


_Tokenized = Sequence[tuple[Example, Sentence]]


def check_bot(path: StrPath = ".") -> list[Finding]:
    """Check a bot's folder, with the user words and ontology of its config.yml, or else one data file."""
    folder = Path(path)
    config = read_yaml(folder / "config.yml") if (folder / "config.yml").is_file() else {}
    steps: list[dict[str, Any]] = (config.get("pipeline") or []) if isinstance(config, dict) else []
    options = {name: value for step in steps if isinstance(step, dict) for name, value in step.items() if value}
    words = options.get("user_words", [])
    sources = [source.below(folder) for source in parse_sources(options.get("ontology", []))]
    return check_data(
        read_nlu(folder / "data" if (folder / "data").is_dir() else folder),
        Tokenizer(read_user_words(folder / words if isinstance(words, str) else words)),
        Matcher.of(read_ontology(sources)),
    )


def check_data(data: NluData, tokenizer: Tokenizer, ontology: Matcher) -> list[Finding]:
    examples = list(zip(data.examples, tokenizer.sentences(example.text for example in data.examples), strict=True))
    lookups = Matcher.of(Entry(name, entity) for entity, names in data.lookups.items() for name in names)
    with_intent = [(example, sentence) for example, sentence in examples if example.intent]
    return [
        *_misaligned(examples),
        *_particles(examples, lookups, ontology),
        *_unannotated(examples, lookups, ontology),
        *_conflicts(with_intent),
        *_small_intents(with_intent),
        *_alike_intents(with_intent),
    ]


def _finding(kind: str, example: Example, problem: str, fix: str) -> Finding:
    return Finding(kind, example.source, example.text, problem, fix)


def _within(sentence: Sentence, span: Span) -> list[Token]:
    return [token for token in sentence.tokens if span.start < token.end and token.start < span.end]


def _misaligned(examples: _Tokenized) -> Iterator[Finding]:
    for example, sentence in examples:
        for span in example.spans:
            words, tokens = example.text[span.start : span.end], _within(sentence, span)
            if words != words.strip() or not tokens:
                yield _finding(
                    "misaligned", example, f"'{words}' has a blank at its edge.", "Move the bracket inwards."
                )
            elif cut := [token.text for token in tokens if token.start < span.start or token.end > span.end]:
                problem = (
                    f"'{words}' cuts through the token '{cut[0]}'. Our extractors learn the cut for that word only."
                )
                fix = f"Annotate all of '{cut[0]}', or list '{words}' under user_words."
                yield _finding("misaligned", example, problem, fix)
        for one, other in combinations(example.spans, 2):
            if one.overlaps(other):
                problem = (
                    f"The {one.label.entity} and {other.label.entity} annotations overlap, so only one is learned."
                )
                yield _finding("misaligned", example, problem, "Keep one of them.")


def _particles(examples: _Tokenized, *lists: Matcher) -> Iterator[Finding]:
    inside, outside = [], set()
    for example, sentence in examples:
        listed = {(name.start, name.end) for names in lists for name in names.matches(sentence)}
        for span in example.spans:
            last = _within(sentence, span)[-1:]
            if last and last[0].pos[0] == "J" and (span.start, span.end) not in listed:
                inside.append((example, span, last[0].text))
            else:
                outside.add(span.label.entity)
    for example, span, particle in inside:
        if span.label.entity in outside:
            words = example.text[span.start : span.end]
            problem = (
                f"'{words}' includes the particle '{particle}', but other {span.label.entity} annotations have none."
            )
            fix = f"Write [{words.removesuffix(particle)}]{particle}. If it is one name, put it in a lookup table."
            yield _finding("particle", example, problem, fix)


def _unannotated(examples: _Tokenized, lookups: Matcher, ontology: Matcher) -> Iterator[Finding]:
    annotated = {span.label.entity for example, _ in examples for span in example.spans}
    for example, sentence in examples:
        # A catalogue lists everyday words too, and examples without the annotation teach that they are no titles.
        names = [name for name in ontology.longest(sentence) if not is_everyday(_within(sentence, name))]
        for name in {(name.start, name.end): name for name in [*names, *lookups.longest(sentence)]}.values():
            if name.label.entity in annotated and not any(map(name.overlaps, example.spans)):
                words, entity = example.text[name.start : name.end], name.label.entity
                problem = f"'{words}' is a listed {entity} but is not annotated, which teaches the model to pass it by."
                yield _finding("unannotated", example, problem, f"Write [{words}]({entity}).")


def _conflicts(examples: _Tokenized) -> Iterator[Finding]:
    first: dict[str, Example] = {}
    for example, _ in examples:
        other = first.setdefault(name_key(example.text).rstrip(".!~"), example)
        if other.intent != example.intent:
            problem = f"It stands under both {other.intent} (in {other.source}) and {example.intent}."
            yield _finding("conflict", example, problem, "Keep it under one intent.")


def _small_intents(examples: _Tokenized) -> Iterator[Finding]:
    groups = defaultdict(list)
    for example, _ in examples:
        groups[(example.intent or "").partition("/")[0]].append(example)
    for intent, group in groups.items():
        if (count := len({example.text for example in group})) < LEAST_EXAMPLES:
            fix = f"Write at least {LEAST_EXAMPLES} different ones."
            yield _finding("small_intent", group[0], f"The intent {intent} has {count} example(s).", fix)


def _alike_intents(examples: _Tokenized) -> Iterator[Finding]:
    """Give each example to the intent whose other examples it is most like on average."""
    if not examples:
        return
    labels, tokens = [example.intent or "" for example, _ in examples], [sentence.tokens for _, sentence in examples]
    intents, truth, sizes = np.unique(labels, return_inverse=True, return_counts=True)
    rows = KeywordFeatures.fit(tokens, labels, ratio_power=0).transform(tokens)
    own = (np.arange(len(truth)), truth)
    sums = csr_matrix((np.ones(len(truth), np.float32), own[::-1])) @ rows
    likeness = (rows @ sums.T).toarray()
    likeness[own] -= np.asarray(rows.multiply(rows).sum(axis=1)).ravel()
    others = np.tile(sizes, (len(truth), 1))
    others[own] -= 1
    nearest = (likeness / np.maximum(others, 1)).argmax(axis=1)
    confused = Counter(zip(truth.tolist(), nearest.tolist(), strict=True))
    for one, other in sorted(pair for pair in confused if pair[0] < pair[1]):
        if min(confused[one, other] / sizes[one], confused[other, one] / sizes[other]) >= _CONFUSED_SHARE:
            example = examples[int(np.flatnonzero((truth == one) & (nearest == other))[0])][0]
            count = confused[one, other] + confused[other, one]
            problem = f"{count} examples of {intents[one]} and {intents[other]} are nearer to the other intent."
            yield _finding("alike_intents", example, problem, "Merge the two, and tell them apart by an entity.")
