"""Unicode clean-up that remembers where each character came from."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from functools import cache

_INVISIBLE = [*range(0x20), *range(0x7F, 0xA1), 0xAD, 0x200B, 0x200C, 0x200E, 0x200F, 0x2060, 0x3164, 0xFEFF]
_BLANKS = [0x1680, *range(0x2000, 0x200B), 0x2028, 0x2029, 0x202F, 0x205F, 0x3000]
_ONE_FOR_ONE = {
    **dict.fromkeys([*_INVISIBLE, *_BLANKS], ord(" ")),
    **dict.fromkeys(range(0xD800, 0xE000), 0xFFFD),  # Lone surrogates cannot be encoded.
    **{code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)},  # Full-width ASCII.
}
_UNUSUAL = re.compile(r"[^ -~가-힣ㄱ-ㅣ]")
# A letter with the vowel and final jamo, or the accents, that compose with it.
_CLUSTER = re.compile(r".[\u1160-\u11ff\u0300-\u036f\u3099\u309a]*", re.DOTALL)


def clean(text: str) -> str:
    """Return composed (NFC) text with plain blanks and half-width ASCII."""
    if not _UNUSUAL.search(text):
        return text
    return unicodedata.normalize("NFC", text.translate(_ONE_FOR_ONE))


def clean_with_offsets(text: str) -> tuple[str, Sequence[int]]:
    """Return clean text, and the offset in `text` of each of its positions, the end included."""
    if not _UNUSUAL.search(text):
        return text, range(len(text) + 1)
    text = text.translate(_ONE_FOR_ONE)
    if unicodedata.is_normalized("NFC", text):
        return text, range(len(text) + 1)
    pieces, offsets = [], []
    for cluster in _CLUSTER.finditer(text):
        composed = unicodedata.normalize("NFC", cluster.group())
        pieces.append(composed)
        offsets += [cluster.start()] * len(composed)
    return "".join(pieces), [*offsets, len(text)]


def name_key(name: str) -> str:
    """Return what is left of a name when spacing, letter case and Unicode form are ignored."""
    return clean(name).replace(" ", "").casefold()


def usual_spelling(known: Iterable[str] = ()) -> Callable[[str], str]:
    """Return a function that spells a name as `known` does, or else as it was first given: City and city are one."""
    exact = set(known)
    spellings = {name_key(name): name for name in sorted(exact)}
    return cache(lambda name: name if name in exact else spellings.setdefault(name_key(name), name))
