"""Which phrase may follow which, so that every sentence is grammatical and can be pictured.

A sentence is a chain of clauses, `[when] [who] [where] [how] [what] verb`, and any noun may have a modifier,
an owner or a partner before it. Modifiers and verbs name the kinds of noun that they suit.
"""

from enum import Enum, auto
from typing import NamedTuple

Kinds = frozenset[str]

PEOPLE = frozenset({"person", "title"})
BEINGS = PEOPLE | {"animal"}
PLACES = frozenset({"place", "outdoors", "region"})
_GOODS = frozenset({"thing", "machine", "food", "drink", "clothes", "hat", "shoes", "vehicle", "instrument", "text"})
_ONE_AT_A_TIME = PLACES | {"vehicle", "hat", "shoes"}
_OWNS = {
    **dict.fromkeys(PEOPLE, _GOODS | {"animal", "place", "song", "money", "secret", "wish"}),
    "animal": frozenset({"thing", "food", "hat", "shoes", "song"}),
    "place": PEOPLE | {"thing", "machine"},
    "outdoors": BEINGS | {"plant", "place"},
    "region": BEINGS | {"place", "sight", "food"},
}

# Costs are in nats, like the language model's scores.
_LINK_COST = 0.7
_CHAIN_COST = 4.5
_NO_SUBJECT_COST = 6.0
_CLAUSE_COSTS = (0.0, 4.5, 10.0)


class Role(Enum):
    WHEN = auto()  # 어제
    HOW = auto()  # 몰래
    MODIFIER = auto()  # 배고픈
    SURNAME = auto()  # 김
    OWNER = auto()  # 왕의
    PARTNER = auto()  # 토끼와
    SUBJECT = auto()  # 곰이
    SETTING = auto()  # 숲에서
    ARGUMENT = auto()  # 꿀을
    RELATIVE = auto()  # 훔친
    AND_THEN = auto()  # 훔치고
    WHEREUPON = auto()  # 훔치자
    FINAL = auto()  # 훔쳤다


class Slot(NamedTuple):
    """All that the grammar knows of a phrase."""

    role: Role
    kinds: Kinds = frozenset()
    """A noun's own kind, or the kinds that a modifier or verb suits."""
    particle: str = ""
    """The particle on an argument, or the one that a verb asks for."""


class State(NamedTuple):
    """What the phrases so far demand of the rest."""

    last: Role | None = None
    wanted: Kinds = frozenset()
    """The kinds that the next noun may have. Empty if no noun is due."""
    argument: Slot | None = None
    """The noun that is waiting for its verb."""
    linked: bool = False
    subject: bool = False
    setting: bool = False
    adverb: bool = False
    clauses: int = 0


Move = tuple[State, float]
START = State()
END = State(Role.FINAL)
VERB_ROLES = frozenset({Role.RELATIVE, Role.AND_THEN, Role.WHEREUPON, Role.FINAL})


def noun_roles(kind: str) -> list[tuple[Role, str]]:
    """Return the roles that a noun can have without a verb's say, each with its particle."""
    roles = [
        (Role.PARTNER, "과", True),
        (Role.OWNER, "의", kind in _OWNS),
        (Role.SUBJECT, "이", kind in BEINGS),
        (Role.SETTING, "에서", kind in PLACES),
    ]
    return [(role, particle) for role, particle, allowed in roles if allowed]


def advance(state: State, slot: Slot) -> Move | None:
    """Return the state after a phrase and what the step costs, or None if the phrase cannot come next."""
    if state.last is Role.FINAL:
        return None
    if slot.role in VERB_ROLES:
        return _verb(state, slot)
    if slot.role is Role.WHEN:
        return (State(Role.WHEN), 0) if state.last is None else None
    if slot.role is Role.HOW:
        if state.wanted or state.adverb or state.last is Role.WHEREUPON:
            return None
        return state._replace(last=Role.HOW, adverb=True), 0
    kinds = slot.kinds & state.wanted if state.wanted else slot.kinds
    if state.argument or not kinds:
        return None
    if slot.role in (Role.MODIFIER, Role.SURNAME):
        if state.last is Role.SURNAME or state.last is slot.role:
            return None
        return state._replace(last=slot.role, wanted=kinds), 0
    return _noun(state, slot)


def _noun(state: State, slot: Slot) -> Move | None:
    (kind,) = slot.kinds
    if slot.role in (Role.OWNER, Role.PARTNER):
        partners = BEINGS if kind == "animal" else PEOPLE if kind in PEOPLE else slot.kinds
        wanted = _OWNS[kind] if slot.role is Role.OWNER else partners
        too_many = (kind in PLACES and state.setting) or (slot.role is Role.PARTNER and kind in _ONE_AT_A_TIME)
        cost = _CHAIN_COST if state.linked or too_many else _LINK_COST
        return state._replace(last=slot.role, wanted=wanted, linked=True), cost
    after = state._replace(last=slot.role, wanted=frozenset(), linked=False)
    if slot.role is Role.SUBJECT:
        return None if state.subject or state.adverb else (after._replace(subject=True), 0)
    if state.setting and kind in PLACES:
        return None
    if slot.role is Role.SETTING:
        return after._replace(setting=True), 0
    return after._replace(argument=slot), _CHAIN_COST if slot.particle == "과" and state.linked else 0


def _verb(state: State, slot: Slot) -> Move | None:
    argument = state.argument
    if state.wanted or slot.particle != (argument.particle if argument else ""):
        return None
    if argument and not argument.kinds <= slot.kinds:
        return None
    # A clause of a lone verb adds nothing to picture, and a run of them would never end.
    bare = state.last in VERB_ROLES
    cost = _CHAIN_COST if bare else 0
    if slot.role is Role.FINAL:
        return END, cost + (0 if state.subject else _NO_SUBJECT_COST)
    if bare:
        return None
    cost = _CLAUSE_COSTS[state.clauses]
    after = State(slot.role, clauses=min(state.clauses + 1, len(_CLAUSE_COSTS) - 1))
    if slot.role is Role.RELATIVE:
        return None if state.subject else (after._replace(wanted=BEINGS, linked=True), cost)
    if slot.role is Role.WHEREUPON:
        return (after, cost) if state.subject and not state.clauses else None
    return after._replace(subject=True), cost + (0 if state.subject else _NO_SUBJECT_COST)
