"""What a chat message asks for: which keywords, and whether their order matters."""

import math
import re
from collections.abc import Iterator, Sequence

from rasa_kor_ner.mnemonic.dictionary import nouns_by_form
from rasa_kor_ner.text.hangul import particle_after
from rasa_kor_ner.text.normalize import clean

# Longer than the longest list that the generator accepts, so cutting a message here hides nothing from it.
_MAX_LENGTH = 10_000

_ORDER = re.compile(
    r"(?:순서|차례)(?:대로|로|에? ?맞|[를도]? ?(?:지[켜키]|유지|외[우워울]|암기|기억)"
    r"| ?그대로|[가도는]? ?중요)|순으로|차례차례"
)
_ANY_ORDER = re.compile(
    r"(?:순서|차례)\S{0,4} ?(?:상관 ?없|관계 ?없|무관|없이|말고|아니|안 |중요하지|필요 ?없|신경)|아무 ?순서"
)
_ASKING_WORD = (
    r"외[우워울운웠]\w*|암기(?:[하해할법용]\w*|[를가좀])?|기억[하해할]\w*|도와\w*|만들(?:어|고|래)\w*"
    r"|지어\w*|알려\w*|부탁[해합드]\w*|[앞첫] ?글자\w*|두문자\w*|줄임말\w*|연상법\w*|키워드[는를가]?"
    r"|(?:순서|차례)(?:대로|[로를는가도에])?|차례차례|순으로|상관 ?없\w*|해?줘요?|해?주세요|줄래\w*"
    r"|싶[어은다습]\w*|\w{0,12}(?:[는한은]데|시험인데|거든|어야|해야)요?|안녕(?:하세요)?|어떻게|좀"
    r"|이거|이걸|이것들?[을도]?|이렇게|쉽게|빨리|제발|혹시|너무|내가|제가|[ㅋㅎㅠㅜ]+"
)
# Words and marks that belong to the request. The list is the longest stretch between them.
_ASKING = re.compile(rf"\b(?:{_ASKING_WORD})\b|(?<!\d):|[?!]|(?<=[가-힣])[.~](?!\S)")
# These are part of the request only beside it: 수 is also a dynasty, and 게 an animal.
_BEFORE_ASKING = re.compile(r"다|잘|안|못|전부|모두|꼭|나|저|난|뭐|뭘|뭔가|오늘|내일|다시|거|(?:단어|것)들?[을은]?")
_AFTER_ASKING = re.compile(
    r"거|것|게|건|걸|거야|법|방법[을이]?|수|문장\S{0,2}|하나|단어\S{0,2}|있[어게는을나다]\S*|없[어이을]\S*"
    r"|않\S+|[하해할돼되]|해요|돼요|필요[해하]\S*|중요[해하]\S*|힘들\S+|어려[워운]\S*|좋[은아을겠]\S*"
    r"|쉬운|많아요?|맞[게춰]\S*|지켜서?|아니\S+|말고"
)
_SPEAKER = re.compile(r"^(?:나는?|난|저는?) (?:오늘 |내일 |지금 )?(?=\w\w)")
_SEPARATOR = re.compile(r"[,、;|→]|->|(?<!\d)[/·ㆍ]|[/·ㆍ](?!\d)| [->] ")
_NUMBERING = re.compile(r"(?<![^ ,])(?:\d{1,2}[.)](?!\d)|[①-⑳]|[-*•](?= ))")
_QUOTES = "\"'“”‘’「」『』[]<>. "
_CONJUNCTIONS = frozenset({"그리고", "및", "하고", "이랑", "랑", "또"})
_SPOKEN_JOINERS = ("이랑", "랑", "하고")
_JOINERS = (*_SPOKEN_JOINERS, "과", "와")
_SURE_CLOSERS = ("이에요", "인데", "예요", "입니다", "이요", "까지", "을", "를")
_CLOSERS = ("이야", "으로", "은", "는", "로", "요", "야", "이", "가")


def asks_for_order(utterance: str) -> bool:
    """Return whether a message asks to keep the keywords in their order."""
    text = _plain(utterance)
    return bool(_ORDER.search(text)) and not _ANY_ORDER.search(text)


def split_keywords(utterance: str) -> list[str]:
    """Return the keywords of a message: 수성, 금성 and 지구 for "수성이랑 금성하고 지구 외우고 싶어"."""
    stretches = _ASKING.split(_NUMBERING.sub(",", _SPEAKER.sub("", _plain(utterance))))
    last = len(stretches) - 1
    return max((_listed(text, at > 0, at < last) for at, text in enumerate(stretches)), key=len)


def _plain(utterance: str) -> str:
    return " ".join(clean(utterance[:_MAX_LENGTH].strip().replace("\n", ", ")).split())


def _listed(text: str, after_asking: bool, before_asking: bool) -> list[str]:
    items = [words for item in _SEPARATOR.split(text) if (words := item.split())]
    commas = len(items) > 1
    # Between commas, a word that stands alone is a keyword, whatever it looks like.
    while items and after_asking and len(items[0]) > commas and _AFTER_ASKING.fullmatch(items[0][0]):
        del items[0][0]
    while items and before_asking and len(items[-1]) > commas and _BEFORE_ASKING.fullmatch(items[-1][-1]):
        del items[-1][-1]
    keywords = [
        keyword
        for words in items
        for keyword in _joined(words, _JOINERS if words is items[-1] else _SPOKEN_JOINERS, commas)
    ]
    keywords = [keyword for keyword in keywords if any(map(str.isalnum, keyword))]
    if keywords:
        start, space, word = keywords[-1].rpartition(" ")
        bare = _without(word, _SURE_CLOSERS)
        keywords[-1] = start + space + (bare if bare != word else _without(word, _CLOSERS, known_only=True))
    return keywords


def _joined(words: Sequence[str], joiners: Sequence[str], commas: bool) -> Iterator[str]:
    """Yield the keywords of what stood between two commas. If there were none, each word is a keyword."""
    waiting: list[str] = []
    for at, word in enumerate(words, 1):
        bare = "" if word in _CONJUNCTIONS else _without(word, joiners if at < len(words) else _SPOKEN_JOINERS)
        waiting.append(bare)
        if bare != word or not commas or at == len(words):
            yield " ".join(waiting).strip(_QUOTES)
            waiting = []


def _without(word: str, particles: Sequence[str], known_only: bool = False) -> str:
    """Take a particle off a word, unless it is part of it (사랑, 사과, 가을)."""
    stems = [
        stem
        for particle in particles
        if (stem := word.removesuffix(particle)) not in ("", word) and particle_after(stem, particle) == particle
    ]
    if not stems:
        return word
    # 호랑이랑 is 호랑이 + 랑, and 수성이랑 is 수성 + 이랑: the commoner noun decides.
    stem = min(stems, key=_rank)
    nouns = nouns_by_form()
    return word if word in nouns or (known_only and stem not in nouns) else stem


def _rank(word: str) -> float:
    noun = nouns_by_form().get(word)
    return noun.id if noun else math.inf
