"""From keywords to mnemonics."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import islice

from rasa_kor_ner.errors import KorNerError
from rasa_kor_ner.mnemonic.models import KiwiModel, LanguageModel, NgramModel
from rasa_kor_ner.mnemonic.phrases import candidate_phrases
from rasa_kor_ner.mnemonic.search import Search
from rasa_kor_ner.mnemonic.wordlists import is_obscene
from rasa_kor_ner.text.files import Paths
from rasa_kor_ner.text.normalize import clean

MAX_KEYWORDS = 40
MAX_KEYWORD_LENGTH = 200
MAX_TOP = 100
_CUES_PER_SENTENCE = 8
_USUAL_TOP = 10


@dataclass(frozen=True)
class Cue:
    keyword: str
    start: int
    """The offset in the sentence of the character that stands for the keyword."""


@dataclass(frozen=True)
class Mnemonic:
    sentence: str
    perplexity: float
    cues: tuple[Cue, ...]
    """One for each keyword, in the order of the sentence."""

    def marked(self) -> str:
        """Return the sentence with its cues in brackets: "[김] [대][원]이 웃었다."."""
        starts = {cue.start for cue in self.cues}
        return "".join(f"[{text}]" if at in starts else text for at, text in enumerate(self.sentence))


class MnemonicGenerator:
    """Writes mnemonics, scored by Kiwi's language model or one trained on `corpus`. Thread-safe."""

    def __init__(self, corpus: Paths | None = None) -> None:
        self._model: LanguageModel = KiwiModel() if corpus is None else NgramModel.from_files(corpus)

    def generate(self, keywords: Iterable[str], ordered: bool = False, top: int = _USUAL_TOP) -> list[Mnemonic]:
        """Return `top` different mnemonics, by rising perplexity. `ordered` keeps the keywords' order."""
        checked = _checked(keywords)
        if not 1 <= top <= MAX_TOP:
            raise KorNerError(f"Cannot give {top} mnemonics. Ask for 1 to {MAX_TOP}.")
        # Asking for fewer gives the first of the usual ten, not other sentences.
        columns = [self._sentences(group, ordered, max(top, _USUAL_TOP)) for group in _groups(checked)]
        mnemonics = [self._joined(parts) for parts in zip(*columns, strict=False)]
        return sorted(mnemonics, key=lambda mnemonic: mnemonic.perplexity)[:top]

    def _sentences(self, keywords: Sequence[str], ordered: bool, count: int) -> list[Mnemonic]:
        names = [_from_cue(keyword) for keyword in keywords]
        cues = "".join(name[0] for name in names)
        search = Search(candidate_phrases(names, ordered, self._model), cues, ordered, self._model)
        found = []
        for draft in islice(search.sentences(), count):
            waiting = list(zip(cues, keywords, strict=True))
            placed, start = [], 0
            for phrase in (search.phrases[number] for number in draft.phrases):
                for offset, cue in enumerate(phrase.cues):
                    first = next(at for at, (syllable, _) in enumerate(waiting) if syllable == cue)
                    placed.append(Cue(waiting.pop(first)[1], start + offset))
                start += len(phrase.form.text) + 1
            text = search.text(draft)
            found.append(Mnemonic(text, self._model.perplexity(text), tuple(placed)))
        return sorted(found, key=lambda mnemonic: mnemonic.perplexity)

    def _joined(self, parts: Sequence[Mnemonic]) -> Mnemonic:
        cues, start = [], 0
        for part in parts:
            cues += [Cue(cue.keyword, start + cue.start) for cue in part.cues]
            start += len(part.sentence) + 1
        text = " ".join(part.sentence for part in parts)
        return Mnemonic(text, self._model.perplexity(text), tuple(cues))


def _checked(keywords: Iterable[str]) -> list[str]:
    if isinstance(keywords, str):
        raise KorNerError("Keywords must be a list, not one string. split_keywords() makes the list.")
    given = list(islice(filter(str.strip, keywords), MAX_KEYWORDS + 1))
    if not given:
        raise KorNerError("There are no keywords to remember. Give at least one, such as 수성 금성 지구.")
    if len(given) > MAX_KEYWORDS:
        raise KorNerError(f"More than {MAX_KEYWORDS} keywords make a mnemonic too long to remember. Split the list.")
    for keyword in given:
        if len(keyword) > MAX_KEYWORD_LENGTH:
            raise KorNerError(
                f"The keyword '{keyword[:20]}…' is longer than {MAX_KEYWORD_LENGTH} characters. Shorten it."
            )
        if is_obscene(_from_cue(keyword)[:1]):
            raise KorNerError(f"No decent word begins like the keyword {keyword!r}. Leave it out.")
        if not _from_cue(keyword):
            raise KorNerError(f"The keyword {keyword!r} has no letter or digit to stand for it. Spell it out.")
    return [keyword.strip() for keyword in given]


def _from_cue(keyword: str) -> str:
    """Return the keyword from its first letter or digit to its last: 홍길동전 for 「홍길동전」."""
    text = " ".join(clean(keyword).split())
    letters = [at for at, character in enumerate(text) if character.isalnum()]
    return text[letters[0] : letters[-1] + 1] if letters else ""


def _groups(keywords: Sequence[str]) -> list[Sequence[str]]:
    """Cut a long list into sentences of about equal length."""
    total = len(keywords)
    count = -(-total // _CUES_PER_SENTENCE)
    return [keywords[total * part // count : total * (part + 1) // count] for part in range(count)]
