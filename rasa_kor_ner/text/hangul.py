"""Syllables, and the particles that must agree with them."""

import re
import unicodedata

_FIRST, _LAST = ord("가"), ord("힣")
_RIEUL = 8
# The final consonant of each digit, and of each Latin letter that has one, as Koreans read them out.
_READ_ALOUD = {"0": 21, "1": 8, "3": 16, "6": 1, "7": 8, "8": 8, "l": 8, "m": 16, "n": 4}
# Each particle after a consonant, and after a vowel.
_PAIRS = [
    ("이", "가"), ("은", "는"), ("을", "를"), ("과", "와"), ("으로", "로"), ("이랑", "랑"), ("이나", "나"),
    ("이야", "야"), ("이요", "요"), ("이에요", "예요"), ("이라는", "라는"), ("이라고", "라고"), ("이란", "란"),
]  # fmt: skip
_PAIR_OF = {form: pair for pair in _PAIRS for form in pair}
_INVARIANT = "에서 에게 한테 께서 께 에 의 도 만 하고 까지 부터 보다 처럼 입니다 인데 인가 님 씨 아"
_TAIL = re.compile(f"(?:{'|'.join([*_PAIR_OF, *_INVARIANT.split()])}){{1,3}}")


def is_syllable(character: str) -> bool:
    return _FIRST <= ord(character) <= _LAST


def final_consonant(word: str) -> int:
    """Return the index (1-27) of the consonant that ends the word when read aloud, or 0 for a vowel."""
    last = next((character for character in reversed(word) if character.isalnum()), "가")
    return (ord(last) - _FIRST) % 28 if is_syllable(last) else _READ_ALOUD.get(last.lower(), 0)


def particle_after(word: str, particle: str) -> str:
    """Return the form of `particle` that follows `word`: 를 for (영화, 을), 로 for (서울, 으로)."""
    after_consonant, after_vowel = _PAIR_OF.get(particle, (particle, particle))
    final = final_consonant(word)
    return after_vowel if final == 0 or (final == _RIEUL and after_vowel == "로") else after_consonant


def jamo(text: str) -> str:
    """Spell syllables out as their letters, so that a typo changes one character of several."""
    return unicodedata.normalize("NFD", text)


def is_particles(word: str, tail: str) -> bool:
    """Tell whether `tail` can be nothing but particles, a name suffix or a copula after `word`."""
    if not _TAIL.fullmatch(tail):
        return False
    first = max((form for form in _PAIR_OF if tail.startswith(form)), key=len, default="")
    # The reading of a foreign word cannot be told from its spelling.
    return not is_syllable(word[-1]) or particle_after(word, first) == first
