"""How much each word says about an item, and which words of a request describe one."""

from collections.abc import Sequence
from typing import NamedTuple

from rasa_kor_ner.text.corpus import Word
from rasa_kor_ner.text.terms import term_of
from rasa_kor_ner.text.tokens import Token


def _terms(listed: str) -> frozenset[str]:
    return frozenset(listed.split())


_TAG_WEIGHTS = {"VV": 0.8, "VA": 0.8, "SN": 0.6, "MAG": 0.3}
_MUTE_TAGS = frozenset({"VX", "NP", "IC"})
# A catalogue is too small to show by frequency alone that these mean nothing.
_EMPTY = _terms(
    "하다 되다 있다 없다 같다 주다 받다 보다 가다 오다 들다 나다 않다 싶다 위하다 대하다 관하다 통하다 "
    "의하다 인하다 따르다 그렇다 이렇다 어떻다 그러다 자신 때 후 뒤 속 안 못 잘 좀 더 다 또 너무 정말 "
    "진짜 아주 많이 함께 다시"
)
_ASKING = _terms(
    "추천 이야기 얘기 내용 줄거리 스토리 작품 주제 소재 배경 관련 비슷 느낌 등장 주인공 혹시 그냥 요즘 "
    "오늘 나오다 다루다 재밌다 재미있다 괜찮다 볼만하다"
)
# These ask only at the end: 찾아 줘, but 딸을 찾는 아버지.
_CLOSING = _terms("찾다 알리다 보이다 고르다 원하다 틀다 읽다 듣다 좋다 좋아하다 소개 검색 부탁 필요")
# What catalogues are of. Each can also be a subject: 영화 만드는 이야기.
_KINDS = _terms("영화 드라마 책 도서 소설 만화 웹툰 노래 곡 앨범 게임 상품 제품 물건 메뉴 기사 뉴스")
_KIND_WEIGHT = 0.2


class Clue(NamedTuple):
    """A word of a description."""

    term: str
    token: Token
    weight: float
    suffices: bool
    """Whether an item that matches nothing else is worth showing."""


def search_term(word: Word | Token) -> str | None:
    """Return the term of a word that can tell items apart, as the S and the 24 of 갤럭시 S24 do."""
    term = word.lemma if word.pos in ("SN", "SL") else term_of(word)
    return None if word.pos in _MUTE_TAGS or term in _EMPTY else term


def salience(word: Word | Token) -> float:
    """Return 1 for a noun, and less for words that describe less."""
    return _TAG_WEIGHTS.get(word.pos, 1.0)


def clues(tokens: Sequence[Token]) -> list[Clue]:
    """Return 우주 and 살아남다 for 우주에서 살아남는 이야기 없어?"""
    words = [(term, token) for token in tokens if (term := search_term(token)) and term not in _ASKING]
    while len(words) > 1 and words[-1][0] in _CLOSING:
        words.pop()
    # A bare 노래 is a subject. In 노래 추천해줘 it describes nothing.
    is_bare = len(words) == len(tokens) == 1
    found = []
    for term, token in dict(words).items():
        weight = _KIND_WEIGHT if term in _KINDS else salience(token)
        found.append(Clue(term, token, weight, suffices=is_bare or weight > 0.5))
    return found
