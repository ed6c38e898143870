"""Signs that a growing lexicon has run past the edge of its type.

Vectors cannot tell: each new word is close to the last. A verdict on a round's newcomers is positive
while they still belong, negative once they do not, and 0 where there is too little to go by.
"""

import numpy as np

from rasa_kor_ner.seeds.profiles import Profiles

_PARTICLE_LIKENESS, _CLASS_LIKENESS = 0.5, 0.47
_CAUTION = 0.06
"""What a large round loses by having no text to show how its words are used."""
_ENOUGH = 15
_NEIGHBOURS = 10


def particle_verdict(profiles: Profiles, members: np.ndarray, newcomers: np.ndarray) -> float:
    """Do the newcomers take the members' particles and suffixes? People take 한테 and 씨, places 에서 and 로."""
    trust = profiles.sampled / (profiles.sampled + 5)
    groups = [members * trust, newcomers * trust, profiles.has_vector * trust]
    if min(trust[members > 0].sum(), groups[1].sum()) < _ENOUGH / 3:
        return -_CAUTION * (newcomers.sum() > 200)
    own, new, usual = (profiles.suffixes.T @ group / group.sum() for group in groups)
    telling = (own - usual) / (own + usual + 0.003)
    return float((new - usual) @ telling / max((own - usual) @ telling, 1e-9)) - _PARTICLE_LIKENESS


def class_verdict(profiles: Profiles, members: np.ndarray, newcomers: np.ndarray) -> float:
    """Do the newcomers occur in the same classes of Kiwi's dictionary of names as the members?"""
    classes = profiles.classes
    listed = classes > 0
    count = int((listed & (members > 0)).sum())
    if min(count, (listed & newcomers).sum()) < _ENOUGH:
        return 0.0
    usual = np.bincount(classes[listed & profiles.has_vector & (profiles.proper > 0.5)], minlength=256) + 0.5
    own = np.bincount(classes[listed], members[listed], minlength=256)
    usual /= usual.sum()
    own = (count * own / own.sum() + 2 * usual) / (count + 2)
    return 2 * (float((own / (own + usual))[classes[listed & newcomers]].mean()) - _CLASS_LIKENESS)


def purity(profiles: Profiles, members: np.ndarray, near: np.ndarray) -> float:
    """Return the share of the members' nearest neighbours that are members. It peaks at a natural class."""
    rows = np.flatnonzero(members)
    sample, near = rows[np.argsort(profiles.lot[rows])[:100]], np.union1d(rows, near)
    cosines = profiles.joint(sample) @ profiles.joint(near).T
    cosines[sample[:, None] == near] = -np.inf
    return float((members[near[np.argpartition(-cosines, _NEIGHBOURS)[:, :_NEIGHBOURS]]] > 0).mean())
