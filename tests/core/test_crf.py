"""BILOU tags, and the CRF against brute force."""

from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given, strategies
from scipy.special import logsumexp

from rasa_kor_ner.neural.crf import Lattice, Spans
from rasa_kor_ner.neural.tagger_training import has_stalled
from rasa_kor_ner.tagging.tags import BEGIN, INSIDE, LAST, OUTSIDE, UNIT, Run, to_runs, to_tags

LABELS = 3
SENTENCES = 2


def test_tags():
    tags = to_tags([Run(1, 3, 2), Run(4, 4, 2)], 5)
    assert tags.tolist() == [[UNIT, OUTSIDE], [BEGIN, 2], [INSIDE, 2], [LAST, 2], [UNIT, 2]]


@given(strategies.lists(strategies.tuples(strategies.integers(1, 4), strategies.integers(0, 2))))
def test_runs_survive_the_round_trip(pieces):
    runs, length = [], 0
    for size, label in pieces:
        runs.append(Run(length, length + (0 if label == OUTSIDE else size - 1), label))
        length = runs[-1].last + 1
    assert to_runs(to_tags([run for run in runs if run.label != OUTSIDE], length)) == runs


@strategies.composite
def problems(draw):
    """Every single token is a candidate, and some of the longer spans are."""
    length, spread = draw(strategies.integers(1, 4)), draw(strategies.sampled_from([1, 20]))
    random = np.random.default_rng(draw(strategies.integers(0, 1000)))
    rows = [
        (sentence, first, last)
        for sentence in range(SENTENCES)
        for first in range(length)
        for last in range(first, length)
        if first == last or random.random() < 0.7
    ]
    scores = random.normal(0, spread, (len(rows), LABELS))
    return Spans(*np.array(rows).T), scores, random.normal(size=(LABELS, LABELS))


def paths(spans, sentence, start=0):
    if start > spans.last.max():
        return [[]]
    return [
        [(span, label), *rest]
        for span in np.flatnonzero((spans.sentence == sentence) & (spans.first == start))
        for label in range(int(spans.last[span] > start), LABELS)
        for rest in paths(spans, sentence, spans.last[span] + 1)
    ]


def counts(path, scores):
    """How often a path takes each score and each transition."""
    by_score, by_transition = np.zeros_like(scores), np.zeros((LABELS, LABELS))
    by_score[tuple(zip(*path, strict=True))] = 1
    for step in pairwise([OUTSIDE, *(label for _, label in path), OUTSIDE]):
        by_transition[step] += 1
    return np.concatenate([by_score.ravel(), by_transition.ravel()])


@given(problems())
def test_the_lattice_equals_brute_force(problem):
    spans, scores, transitions = problem
    lattice, chosen, logs, gradient = Lattice(*problem), [], [], 0
    for sentence in range(SENTENCES):
        every = paths(spans, sentence)
        taken = np.array([counts(path, scores) for path in every])
        totals = taken @ np.concatenate([scores.ravel(), transitions.ravel()])
        assert lattice.log_partition[sentence] == pytest.approx(logsumexp(totals))
        assert lattice.viterbi(sentence) == every[totals.argmax()]

        expected = np.exp(totals - logsumexp(totals)) @ taken
        own = spans.sentence == sentence
        assert lattice.marginals[own] == pytest.approx(expected[: scores.size].reshape(scores.shape)[own])
        chosen += every[-1]
        logs.append(totals[-1] - logsumexp(totals))
        gradient += expected - taken[-1]
    assert lattice.log_probability(np.array(chosen)) == pytest.approx(logs, abs=1e-9)
    assert np.concatenate(lattice.gradients(np.array(chosen)), axis=None) == pytest.approx(gradient, abs=1e-9)


@pytest.mark.parametrize("size", [-1e4, 1e4])
def test_extreme_scores_in_a_long_sentence_stay_probabilities(size):
    spans = Spans(
        *np.array([(0, first, last) for first in range(500) for last in range(first, min(first + 30, 500))]).T
    )
    scores = np.full((len(spans.first), LABELS), size)
    marginals = Lattice(spans, scores, np.zeros((LABELS, LABELS))).marginals
    assert marginals.sum(axis=1) @ (spans.last - spans.first + 1) == pytest.approx(500)


@pytest.mark.parametrize(
    ("history", "stalled"),
    [([], False), ([-9, -9], False), ([-9, -5, -6], False), ([-9, -5, -6, -4], False), ([-9, -5, -6, -5], True)],
)
def test_training_stops_after_two_epochs_without_a_gain(history, stalled):
    assert has_stalled(history) == stalled
