"""The Kiwi analyser, shared because each instance costs a second and hundreds of megabytes."""

from __future__ import annotations

import threading
from importlib.metadata import version
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from kiwipiepy import Kiwi

UserWords = tuple[tuple[str, str], ...]
"""Pairs of a word and its Sejong part-of-speech tag."""

_lock = threading.Lock()
_instances: dict[UserWords, Kiwi] = {}


def shared_kiwi(user_words: UserWords = ()) -> Kiwi:
    """Return this process's warmed analyser for these user words."""
    with _lock:
        if user_words not in _instances:
            # A server that reloads models must not keep an analyser for every dictionary it has seen.
            for stale in [words for words in _instances if words]:
                del _instances[stale]
            _instances[user_words] = _build(user_words)
        return _instances[user_words]


def any_kiwi() -> Kiwi:
    """Return whichever analyser is loaded, for jobs that user words do not affect."""
    with _lock:
        loaded = next(iter(_instances.values()), None)
    return loaded or shared_kiwi()


def model_version() -> str:
    """Return the version of the Kiwi model, which fixes the morpheme ids and their vectors."""
    return version("kiwipiepy_model")


def _build(user_words: UserWords) -> Kiwi:
    from kiwipiepy import Kiwi

    # The multi-word dictionary reads everyday phrases as one title, and doubles the start-up time.
    kiwi = Kiwi(num_workers=-1, load_multi_dict=False)
    for word, tag in user_words:
        kiwi.add_user_word(word, tag)
    kiwi.tokenize("준비")  # Kiwi builds its tables during the first analysis.
    return kiwi
