"""The phrases that can stand for a set of cues, and what each is worth before its context is known."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from rasa_kor_ner.mnemonic.dictionary import with_kinds
from rasa_kor_ner.mnemonic.grammar import VERB_ROLES, Role
from rasa_kor_ner.mnemonic.models import LanguageModel
from rasa_kor_ner.mnemonic.wordlists import (
    UNUSABLE,
    Form,
    is_blocked,
    listed_forms,
    noun_forms,
    nouns_by_kind,
    plain_verbs,
)
from rasa_kor_ner.text.hangul import is_syllable
from rasa_kor_ner.text.tokens import Tokenizer

# Costs are in nats. They add to the surprise of each word, by which one word for several cues beats several.
_STRAY_COST = 1.5
_MISLEADING_COST = 6.0
_UNLISTED_COST = 2.0
_INVENTED_COST = 12.0
_KEYWORD_COST = 40.0
_ROLE_COSTS = {Role.WHEN: 1.5, Role.HOW: 1.5, Role.SURNAME: 2.0}
_KIND_COSTS = {"wish": 1.5, "trouble": 1.5, "secret": 1.5, "subject": 1.0, "region": 1.0}
_RECALLING_COST = 1.5  # -던 suits only actions that last.

# Perplexity is a mean, not a sum: each token beyond a word's usual two earns some cost back.
_TOKEN_CREDIT = 2.5
_USUAL_TOKENS = 2

_CORPUS_NOUNS = 30
_LONGEST_NAME = 12
# What makes a noun of a digit, and of a letter or syllable that begins no word.
_COUNTED = [
    ("층", "place"),
    ("살 꼬마", "person"),
    ("번 버스", "vehicle"),
    ("번 선수", "person"),
    ("등 상품", "thing"),
]
_NAMED = [(" 박사", "person"), (" 선생", "person"), (" 마을", "outdoors"), (" 마트", "place")]


class Phrase(NamedTuple):
    form: Form
    cues: str
    """The leading syllables that stand for keywords."""
    score: float


def candidate_phrases(keywords: Sequence[str], ordered: bool, model: LanguageModel) -> list[Phrase]:
    """Return the phrases for these keywords, each of which begins with its cue."""
    cues = "".join(keyword[0] for keyword in keywords)
    offers = [(form, "", 0.0) for form in plain_verbs()]
    for form, cost in dict(_forms(keywords, cues, model)).items():
        # Particles and endings stand for nothing, or the student could not tell which ones count.
        stem = form.text if form.slot.role in VERB_ROLES else form.word
        for length in range(1, _covered(stem, cues, ordered) + 1):
            offers.append((form, stem[:length], cost))
    offers = [offer for offer in offers if not is_blocked(offer[0].text)]
    scores = model.log_probabilities([form.text for form, _, _ in offers])
    return [
        Phrase(form, covered, score - cost - _form_cost(form, len(covered), cues))
        for (form, covered, cost), score in zip(offers, scores, strict=True)
    ]


def without(cues: str, used: str, ordered: bool) -> str | None:
    """Return the cues that are left after these are used, or None if they cannot be used now."""
    if ordered:
        return cues[len(used) :] if cues.startswith(used) else None
    for cue in used:
        if cue not in cues:
            return None
        cues = cues.replace(cue, "", 1)
    return cues


def _covered(word: str, cues: str, ordered: bool) -> int:
    """Return how many leading syllables of a word can be cues."""
    length = 0
    while length < len(word):
        start = word[: length + 1]
        if (start not in cues) if ordered else (without(cues, start, ordered) is None):
            break
        length += 1
    return length


def _forms(keywords: Sequence[str], cues: str, model: LanguageModel) -> Iterator[tuple[Form, float]]:
    """Yield forms with their costs. Where a form comes twice, the later cost holds."""
    for keyword in keywords:
        yield from _as_name(keyword)
    for cue in dict.fromkeys(cues):
        for suffix, kind in _COUNTED if cue.isdigit() else _NAMED:
            cost = _INVENTED_COST if is_syllable(cue) else 0
            yield from ((form, cost) for form in noun_forms(cue + suffix, kind))
        for noun, kind in with_kinds(model.nouns.get(cue, [])[:_CORPUS_NOUNS]):
            yield from ((form, _UNLISTED_COST) for form in noun_forms(noun.form, kind))
        yield from ((form, 0) for form in listed_forms().get(cue, []))


def _as_name(keyword: str) -> Iterator[tuple[Form, float]]:
    """The last resort, which makes sure of an answer: the keyword itself, as the name of anything."""
    name = keyword if len(keyword) <= _LONGEST_NAME else keyword.split()[0][:_LONGEST_NAME]
    if is_blocked(name) or any(is_blocked(form.text) for form in noun_forms(name, "person")):
        name = keyword[0]
    for kind in nouns_by_kind():
        if kind != UNUSABLE:
            yield from ((form, _KEYWORD_COST) for form in noun_forms(name, kind))


@lru_cache(maxsize=50_000)
def _token_count(text: str) -> int:
    return len(Tokenizer().tokenize(text))


def _form_cost(form: Form, covered: int, cues: str) -> float:
    role, kinds, _ = form.slot
    cost = _ROLE_COSTS.get(role, 0) - _TOKEN_CREDIT * (_token_count(form.text) - _USUAL_TOKENS)
    if len(kinds) == 1 and role not in VERB_ROLES:
        cost += _KIND_COSTS.get(min(kinds), 0)
    cost += _RECALLING_COST * (role is Role.RELATIVE and form.text.endswith("던"))
    # A cue syllable that stands for nothing would send the student looking for one more keyword.
    cost += _STRAY_COST * sum(syllable in cues for syllable in form.text[covered:])
    return cost + (_MISLEADING_COST if not covered and form.text[0] in cues else 0)
