"""Morpheme tokens that are ordered, non-empty, disjoint slices of the text."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from rasa_kor_ner.text.kiwi import UserWords, shared_kiwi
from rasa_kor_ner.text.normalize import clean_with_offsets

NO_MORPHEME = -1
NOUN_TAGS = frozenset({"NNG", "NNP", "SL", "SH"})
CONTENT_TAGS = NOUN_TAGS | {"VV", "VA", "XR", "MAG", "SN"}

# Kiwi's URL, EMAIL, SERIAL and EMOJI patterns. Hashtags and mentions would swallow their particles.
_PATTERNS = 1 | 2 | 16 | 32


class Token(NamedTuple):
    """One morpheme, or several that share a syllable (했 is 하 + 었)."""

    text: str
    """The slice `[start:end]` of the text as it was given."""
    start: int
    end: int
    norm: str
    """The slice, composed and case-folded."""
    lemma: str
    """The case-folded form of the first morpheme: 걷 for the 걸 of 걸었다."""
    pos: str
    """The Sejong tag of the first morpheme."""
    last_pos: str
    """The Sejong tag of the last morpheme."""
    morpheme: int
    """Kiwi's id of the first morpheme, or `NO_MORPHEME` for a word outside its dictionary."""


class Sentence(NamedTuple):
    """A text and its tokens."""

    text: str
    tokens: Sequence[Token]


class Tokenizer:
    """Splits Korean into morphemes with Kiwi."""

    def __init__(self, user_words: UserWords = ()) -> None:
        self.user_words = user_words
        self._kiwi = shared_kiwi(user_words)

    def tokenize(self, text: str) -> list[Token]:
        return self.analyze(text)[0]

    def analyze(self, text: str) -> tuple[list[Token], float]:
        """Return the tokens, and their log-probability under Kiwi's language model."""
        cleaned, offsets = clean_with_offsets(text)
        morphemes, score = self._kiwi.analyze(cleaned, 1, _PATTERNS)[0]
        return _align(text, cleaned, offsets, morphemes), score

    def sentence(self, text: str) -> Sentence:
        return Sentence(text, self.tokenize(text))

    def sentences(self, texts: Iterable[str]) -> Iterator[Sentence]:
        """Tokenize a stream of texts on all cores, in order."""
        waiting: deque[tuple[str, str, Sequence[int]]] = deque()

        def cleaned_texts() -> Iterator[str]:
            for text in texts:
                waiting.append((text, *clean_with_offsets(text)))
                yield waiting[-1][1]

        for morphemes in self._kiwi.tokenize(cleaned_texts(), _PATTERNS):
            text, cleaned, offsets = waiting.popleft()
            yield Sentence(text, _align(text, cleaned, offsets, morphemes))


def is_bound(token: Token) -> bool:
    """Tell whether the token is a particle, an ending, a suffix or the copula, none of which begins a word."""
    return token.pos.startswith(("J", "E", "XS", "VCP"))


def cut_offset(token: Token, length: int) -> int:
    """Return the offset in the text that lies `length` composed characters into the token."""
    offsets = clean_with_offsets(token.text)[1]
    return token.start + offsets[min(length, len(offsets) - 1)]


def _align(text: str, cleaned: str, offsets: Sequence[int], morphemes: Any) -> list[Token]:
    """Merge morphemes that overlap, and drop those that take no room (the copula of 커피다)."""
    tokens: list[Token] = []
    token_start = 0
    for morpheme in morphemes:
        start, end = morpheme.span
        if offsets[start] == offsets[end]:
            continue
        pos = morpheme.tag.partition("-")[0]
        if tokens and offsets[start] < tokens[-1].end:
            head = tokens[-1]
            if offsets[end] > head.end:
                norm = cleaned[token_start:end].casefold()
                head = head._replace(text=text[head.start : offsets[end]], end=offsets[end], norm=norm)
            tokens[-1] = head._replace(last_pos=pos)
        elif not (surface := cleaned[start:end]).isspace():
            token_start, start, end = start, offsets[start], offsets[end]
            known = NO_MORPHEME if morpheme.oov or pos[0] in "SW" else morpheme.id
            lemma = morpheme.form.casefold()
            tokens.append(Token(text[start:end], start, end, surface.casefold(), lemma, pos, pos, known))
    return tokens
