"""The names that a lexicon is chosen from, with a sample of each one's mentions."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from rasa_kor_ner.seeds.dictionary import dictionary
from rasa_kor_ner.seeds.hashing import MAX_LENGTH
from rasa_kor_ner.seeds.mentions import EDGE, MARGIN, Mentions, Stream, find_mentions
from rasa_kor_ner.text.corpus import Corpus, Word, count_ids

MAX_CORPUS_TOKENS = 15_000_000
"""Of a longer corpus, documents are taken at even steps."""
_MAX_NAMES = 100_000
_MENTIONS_PER_NAME = 40
_COHESION = 0.1
_INDEX_BITS = np.uint64(26)


@dataclass(frozen=True, eq=False)
class Names:
    words: list[Word]
    stream: Stream
    keys: list[str]
    """Each name without its spaces, case-folded."""
    counts: np.ndarray
    mentions: Mentions
    """At least one for each name, grouped by name."""
    owners: np.ndarray
    """The name of each mention."""
    in_text: np.ndarray
    """Whether a mention has a context. Those of names that only a list gave have none."""

    @classmethod
    def collect(cls, texts: Sequence[Corpus], listed: Sequence[Corpus]) -> Names:
        """Gather the frequent names of `texts`, and those of `listed`, which has one name a document."""
        words, stream, sizes = _concatenate([*texts, *listed])
        found = find_mentions(stream)
        in_text = found.start < sum(sizes[: len(texts)])
        is_whole = ~in_text
        is_whole[~in_text] = ~(stream.ids[found.start[~in_text] - 1] | stream.ids[found.end[~in_text]]).astype(bool)

        # Sorting numbers is several times faster than argsort, so each mention's place rides in the low bits.
        packed = found.hashes >> _INDEX_BITS
        packed <<= _INDEX_BITS
        packed |= np.arange(len(packed), dtype=np.uint32)
        packed = packed[in_text | is_whole]
        packed.sort()
        order = packed.astype(np.int32) & (1 << int(_INDEX_BITS)) - 1
        packed >>= _INDEX_BITS
        firsts = np.flatnonzero(np.concatenate([[True], packed[1:] != packed[:-1]]))
        del packed
        totals = np.diff(firsts, append=len(order))
        counts = np.add.reduceat(in_text[order], firsts, dtype=np.int32)
        unspaced = np.add.reduceat(~found.has_space[order], firsts, dtype=np.int32)

        is_listed = counts < totals
        is_name = unspaced * 4 >= totals
        spaced = np.flatnonzero(~is_name & ((counts > 1) | (len(firsts) < _MAX_NAMES)))
        is_name[spaced] = _is_phrase(stream, found.take(order[firsts[spaced]]), counts[spaced])
        frequent = np.sort(counts[is_name])[::-1]
        least = frequent[_MAX_NAMES] + 1 if len(frequent) > _MAX_NAMES else 1
        kept = np.flatnonzero(is_listed | is_name & (counts >= least))

        # Mentions are in order of size and then of place, so even steps see every reading and every part.
        counts, firsts = counts[kept], firsts[kept]
        taken = np.clip(counts, 1, _MENTIONS_PER_NAME)
        owners = np.repeat(np.arange(len(kept)), taken)
        ranks = np.arange(len(owners)) - (np.cumsum(taken) - taken)[owners]
        chosen = order[firsts[owners] + ranks * totals[kept][owners] // taken[owners]]
        mentions = found.take(chosen)
        keys = _keys(words, stream, mentions.take(ranks == 0))
        return cls(words, stream, keys, counts, mentions, owners, in_text[chosen])

    def __len__(self) -> int:
        return len(self.keys)

    @cached_property
    def index(self) -> dict[str, int]:
        return {key: at for at, key in enumerate(self.keys)}

    @cached_property
    def firsts(self) -> np.ndarray:
        """Each name's first mention, which has the fewest tokens."""
        return np.searchsorted(self.owners, np.arange(len(self)))

    @cached_property
    def hashes(self) -> np.ndarray:
        return self.mentions.hashes[self.firsts]

    @cached_property
    def last_parts(self) -> np.ndarray:
        """For a name of several tokens, the name that its last token is, or else -1."""
        return self._part(lambda key, last: last)

    @cached_property
    def stems(self) -> np.ndarray:
        """For a name of several tokens, the name that is left without its last token, or else -1."""
        return self._part(str.removesuffix)

    def _part(self, cut: Callable[[str, str], str]) -> np.ndarray:
        first = self.mentions.take(self.firsts)
        compounds = np.flatnonzero(first.end - first.start > 1)
        pairs = zip(compounds.tolist(), self.stream.ids[first.end[compounds] - 1].tolist(), strict=True)
        parts = np.full(len(self), -1)
        parts[compounds] = [self.index.get(cut(self.keys[name], self.words[last].norm), -1) for name, last in pairs]
        return parts

    def text(self, start: int, end: int) -> str:
        """Return the text of some tokens of the stream."""
        pairs = zip(self.stream.ids[start:end].tolist(), self.stream.spaced[start:end].tolist(), strict=True)
        return "".join(" " * spaced + self.words[word].text for word, spaced in pairs).strip()


def _concatenate(corpora: Sequence[Corpus]) -> tuple[list[Word], Stream, list[int]]:
    words, ids, spaced = [EDGE], [np.zeros(MARGIN, np.int32)], [np.ones(MARGIN, bool)]
    for corpus in corpora:
        lengths = np.diff(corpus.offsets)
        share = min(MAX_CORPUS_TOKENS / max(len(corpus.ids), 1), 1)
        taken = np.diff(np.floor(np.arange(len(corpus) + 1) * share)) > 0
        tokens = np.repeat(taken, lengths)
        runs = np.column_stack([lengths[taken], np.full(taken.sum(), MARGIN)]).ravel()
        is_token = np.repeat(np.arange(len(runs)) % 2 == 0, runs)
        ids.append(np.zeros(len(is_token), np.int32))
        spaced.append(np.ones(len(is_token), bool))
        ids[-1][is_token], spaced[-1][is_token] = corpus.ids[tokens] + len(words), corpus.spaced[tokens]
        words += corpus.words
    return words, Stream.of(words, np.concatenate(ids), np.concatenate(spaced)), list(map(len, ids[1:]))


def _is_phrase(stream: Stream, mentions: Mentions, counts: np.ndarray) -> np.ndarray:
    """Words with a space between them are one name if Kiwi lists it, or if they are seldom seen apart."""
    _, same_text = np.unique(stream.hashes, return_inverse=True)
    uses = np.bincount(same_text, count_ids(stream.ids, len(same_text)))[same_text]
    apart = np.sqrt(uses[stream.ids[mentions.start]] * uses[stream.ids[mentions.end - 1]])
    return dictionary().has_name(mentions.hashes) | (counts - 1 >= _COHESION * apart)


def _keys(words: list[Word], stream: Stream, mentions: Mentions) -> list[str]:
    norms = np.array([word.norm.replace(" ", "")[:MAX_LENGTH] for word in words], object)
    keys = norms[stream.ids[mentions.start]]
    for offset in range(1, int((mentions.end - mentions.start).max())):
        longer = np.flatnonzero(mentions.start + offset < mentions.end)
        keys[longer] += norms[stream.ids[mentions.start[longer] + offset]]
    return keys.tolist()
