"""Beam search for the sentences that use every cue once.

Drafts that have used equally many cues compete, and those with the same future (cues left, grammar state and
last phrase) are merged. Asking the language model is costly, so only the likeliest steps are put to it,
and its answers are kept for the later sentences.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from typing import NamedTuple, TypeVar

import numpy as np

from rasa_kor_ner.mnemonic.grammar import END, START, VERB_ROLES, Role, State, advance
from rasa_kor_ner.mnemonic.models import LanguageModel
from rasa_kor_ner.mnemonic.phrases import Phrase, without

Key = TypeVar("Key", bound=Hashable)

_WIDTH = 12
_FIRST_WIDTH = 40
_STEPS_PER_DRAFT = 5
# A word's fit is how much likelier it is after its neighbour than after this word, which suits any.
_NEUTRAL = "또"
_FIT_RANGE = (-4.0, 5.0)
_HOPED_FIT = 2.5
_USUAL_FIT = 2.0
_ADVERBIAL_FIT = 0.7
_LOOSE_FIT = 0.4
_REPEAT_COST = 25.0
_REUSE_COST = 2.5


class Draft(NamedTuple):
    score: float
    left: str
    """The cues still to be used."""
    state: State
    phrases: tuple[int, ...] = ()
    context: str = ""
    """The phrase that the next one must fit."""
    adverbial: str = ""
    """The last "how" or "where" of the clause, which its verb must fit too."""


class Search:
    """The sentences that some phrases can make of some cues."""

    def __init__(self, phrases: Sequence[Phrase], cues: str, ordered: bool, model: LanguageModel) -> None:
        self.phrases = phrases
        self.start = Draft(0, cues, START)
        self._ordered = ordered
        self._model = model
        self._slots, self._slot_of = _numbered([phrase.form.slot for phrase in phrases])
        self._covers, self._cover_of = _numbered([phrase.cues for phrase in phrases])
        self._heads, self._head_of = _numbered([phrase.form.head for phrase in phrases])
        words, self._word_of = _numbered([phrase.form.word for phrase in phrases])
        self._lengths = np.array([len(phrase.cues) for phrase in phrases])
        self._scores = _over_par(phrases)
        self._reuse = np.zeros(len(words))
        self._moves: dict[State, tuple[list[State], np.ndarray]] = {}
        self._allowed: dict[str, np.ndarray] = {}
        self._fits: dict[str, np.ndarray] = defaultdict(lambda: np.full(len(self._heads), _HOPED_FIT))
        self._fits[""][:] = 0
        self._asked: set[tuple[str, int]] = set()
        self._is_verb = np.array([slot.role in VERB_ROLES for slot in self._slots])[self._slot_of]
        self._is_adverb = np.array([slot.role is Role.HOW for slot in self._slots])[self._slot_of]
        self._known: dict[str, float] = {}

    def sentences(self) -> Iterator[Draft]:
        """Yield the best sentence, and then again and again the best that avoids the words used so far."""
        seen: set[str] = set()
        while True:
            finished = self._beam(_WIDTH if seen else _FIRST_WIDTH)
            best = next((draft for draft in finished if self.text(draft) not in seen), None)
            if best is None:
                return
            seen.add(self.text(best))
            for phrase in best.phrases:
                self._reuse[self._word_of[phrase]] += _REUSE_COST * max(1, self._lengths[phrase])
            yield best

    def text(self, draft: Draft) -> str:
        return " ".join(self.phrases[phrase].form.text for phrase in draft.phrases) + "."

    def extended(self, drafts: Sequence[Draft], most: int | None, with_cues: bool) -> list[Draft]:
        """Return the `most` likeliest continuations, by phrases that hold cues or by those that hold none."""
        if not drafts:
            return []
        scores = self._scores - self._reuse[self._word_of]
        scores[(self._lengths > 0) != with_cues] = -np.inf
        steps = [self._steps(draft, scores) for draft in drafts]
        rows = np.repeat(np.arange(len(drafts)), [len(phrases) for phrases, _, _ in steps])
        phrases, totals, hopes = map(np.concatenate, zip(*steps, strict=True))
        chosen = np.argsort(-hopes, kind="stable")[:most]
        pairs = [(drafts[row], phrase) for row, phrase in zip(rows[chosen], phrases[chosen].tolist(), strict=True)]
        self._learn_fits(pairs)
        return [self._after(*pair, total) for pair, total in zip(pairs, totals[chosen].tolist(), strict=True)]

    def _beam(self, width: int) -> list[Draft]:
        steps = width * _STEPS_PER_DRAFT
        layers: list[list[Draft]] = [[] for _ in range(len(self.start.left) + 1)]
        layers[-1].append(self.start)
        for layer in reversed(layers[1:]):
            drafts = _best(layer, width)
            drafts += _best(self.extended(drafts, steps // 3, with_cues=False), width // 3)
            for draft in self.extended(drafts, steps, with_cues=True):
                layers[len(draft.left)].append(draft)
        finished = [draft for draft in layers[0] if draft.state == END]
        unfinished = [draft for draft in layers[0] if draft.state != END]
        finished += self.extended(_best(unfinished, width), steps, with_cues=False)
        return sorted(finished, key=lambda draft: -draft.score)

    def _steps(self, draft: Draft, scores: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Return the phrases that can come next, with the total after each: without its fit, and as hoped."""
        totals = scores + self._allowed_with(draft.left)
        totals += self._moves_from(draft.state, len(draft.left))
        phrases = np.flatnonzero(totals > -np.inf)
        totals = totals[phrases] + draft.score
        words = self._word_of[phrases]
        for used in draft.phrases:
            totals[words == self._word_of[used]] -= _REPEAT_COST
        return phrases, totals, totals + self._fit(draft, phrases)

    def _fit(self, draft: Draft, phrases: np.ndarray | int) -> np.ndarray:
        """Return how well phrases suit a draft, hoping for the best where the model has not been asked."""
        heads = self._head_of[phrases]
        fits = self._fits[draft.context][heads]
        if draft.state.wanted or draft.state.argument:
            # A modifier and its noun, or a noun and its verb, lose unless they really go together.
            fits = np.where(self._is_adverb[phrases], 0, fits - _USUAL_FIT)
        else:
            fits = fits * _LOOSE_FIT
        if draft.adverbial:
            fits = fits + self._is_verb[phrases] * (self._fits[draft.adverbial][heads] - _USUAL_FIT) * _ADVERBIAL_FIT
        return fits

    def _after(self, draft: Draft, number: int, total: float) -> Draft:
        form, cues, _ = self.phrases[number]
        total += float(self._fit(draft, number))
        state = self._moves[draft.state][0][self._slot_of[number]]
        # An adverb does not part a verb from its object.
        context = draft.context if form.slot.role is Role.HOW else form.text
        adverbial = draft.adverbial if state.adverb or state.setting else ""
        if form.slot.role in (Role.HOW, Role.SETTING):
            adverbial = form.text
        left = without(draft.left, cues, self._ordered) or ""
        return Draft(total, left, state, (*draft.phrases, number), context, adverbial)

    def _allowed_with(self, left: str) -> np.ndarray:
        if left not in self._allowed:
            usable = [0 if without(left, cover, self._ordered) is not None else -np.inf for cover in self._covers]
            self._allowed[left] = np.array(usable)[self._cover_of]
        return self._allowed[left]

    def _moves_from(self, state: State, left: int) -> np.ndarray:
        """Return the grammar's score for each phrase. Only the last cue lets a sentence end."""
        if state not in self._moves:
            moves = [advance(state, slot) or (END, np.inf) for slot in self._slots]
            self._moves[state] = (
                [after for after, _ in moves],
                np.array(
                    [
                        [np.inf if after == END else cost for after, cost in moves],
                        [np.inf if after.wanted else cost for after, cost in moves],
                        [cost if after == END else np.inf for after, cost in moves],
                    ]
                )[:, self._slot_of],
            )
        going_on, last_cue, closing = self._moves[state][1]
        return -np.where(self._lengths < left, going_on, last_cue if left else closing)

    def _learn_fits(self, steps: Sequence[tuple[Draft, int]]) -> None:
        pairs = {(draft.context, self._head_of[phrase]) for draft, phrase in steps}
        pairs |= {(draft.adverbial, self._head_of[phrase]) for draft, phrase in steps if self._is_verb[phrase]}
        unknown = [pair for pair in pairs - self._asked if pair[0]]
        self._asked.update(unknown)
        questions = [
            (f"{context} {self._heads[head]}", context, f"{_NEUTRAL} {self._heads[head]}", _NEUTRAL)
            for context, head in unknown
        ]
        known = self._known
        texts = [text for text in dict.fromkeys(text for row in questions for text in row) if text not in known]
        known.update(zip(texts, self._model.log_probabilities(texts), strict=True))
        for (context, head), (pair, first, neutral_pair, neutral) in zip(unknown, questions, strict=True):
            fit = (known[pair] - known[first]) - (known[neutral_pair] - known[neutral])
            self._fits[context][head] = min(max(fit, _FIT_RANGE[0]), _FIT_RANGE[1])


def _numbered(keys: Sequence[Key]) -> tuple[list[Key], np.ndarray]:
    numbers = {key: number for number, key in enumerate(dict.fromkeys(keys))}
    return list(numbers), np.array([numbers[key] for key in keys])


def _over_par(phrases: Sequence[Phrase]) -> np.ndarray:
    """Score phrases against the best for their cues, so that putting off a hard cue gains nothing."""
    par: dict[str, float] = {}
    for phrase in phrases:
        par[phrase.cues] = max(phrase.score, par.get(phrase.cues, -np.inf))
    return np.array([phrase.score - sum(par[cue] for cue in phrase.cues) for phrase in phrases])


def _best(drafts: Sequence[Draft], width: int) -> list[Draft]:
    """Return the best drafts that have different futures."""
    kept: dict[tuple[str, State, str, str], Draft] = {}
    for draft in sorted(drafts, key=lambda draft: -draft.score):
        kept.setdefault((draft.left, draft.state, draft.context, draft.adverbial), draft)
    return list(kept.values())[:width]
