"""From a message to a request. Its entities say what is named, and the words around them say why."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from rasa_kor_ner.dialogue.names import SEQUEL, names_in
from rasa_kor_ner.dialogue.numbers import ranges
from rasa_kor_ner.dialogue.request import Condition, Request
from rasa_kor_ner.dialogue.shelf import Shelf
from rasa_kor_ner.dialogue.wording import ASKS_FOR_MORE
from rasa_kor_ner.text.hangul import final_consonant
from rasa_kor_ner.text.normalize import clean
from rasa_kor_ner.text.spans import Span
from rasa_kor_ner.text.terms import term_of
from rasa_kor_ner.text.tokens import NO_MORPHEME, Token, Tokenizer

LAST = -1
# Stands in for a name, so that Kiwi reads no verb into 헤어질 결심 and finds the particle after it.
_NAME = "X"
_ORDINALS = ["첫", "두", "세", "네", "다섯", "여섯", "일곱", "여덟", "아홉", "열"]
_POSITION = re.compile(
    rf"(?<!\w)(?:(?P<word>{'|'.join(_ORDINALS)}) ?번 ?째|(?P<digit>\d\d?) ?번(?: ?째)?|^(?P<bare>\d)$"
    r"|마지막(?= ?(?:거|것|건|꺼|은|$)))"
)
_LIKE = re.compile(r"비슷|유사|닮은|같은|처럼|느낌|스타일|분위기|[가-힣X]류의?(?!\w)")
_LIKED = re.compile(r"좋아|좋았|재[밌미]|감명|인상")
_NARROWS = re.compile(r"그 ?중|이 ?중|거기서|여기서|(?<![가-힣])(?:걸|것으|거)로|X ?(?:\w+ )?\w*[으만]로?$")
_NOT = re.compile(r" ?(?:[가-힣]+ ){0,2}?[가-힣]{0,2}?(?:말고|빼|제외|아닌|싫|재미 ?없|별로|안 ?나[오온])")
_OR = re.compile(r"(?:이?나|,? ?(?:또는|혹은|아니면)) *")
_AND = re.compile(r"(?:이?랑|[과와]|하고|,)? *")
_OTHER = re.compile(r"다른|딴|(?<![가-힣])또")
_YES = re.compile(r"(?:응+|어+|네+|넵|예|웅|ㅇㅇ|그래|맞|그거)")
_ANY = re.compile(r"아무|전체|전부|모든|목록|몇 ?[편개권곡]")
# A verb that no column lists still only links a name to its items: 스필버그가 찍은 영화.
_DID = re.compile(r"[이가] ([가-힣]+)(?<!는) ")
_NIEUN = 4
_ELLIPSIS = re.compile(r"(?:그럼|그러면)? *X[은는도]요?\W*")
# Words of asking, which describe no item.
_FILLER_WORDS = """
    추천 부탁 소개 검색 정보 목록 리스트 작품 제목 이름 사람 종류 이야기 얘기 스토리 느낌
    스타일 분위기 비슷 유사 처음 다음 나머지 오늘 내일 주말 지금 요즘 이번 방금 아까 정도
    하나 전부 전체 대표작 대표 필모 필모그래피 설명 관련 제외 재미 감명 인상 최고 인기 명작
    유명 궁금 심심 필요 생각 취향 계열 류 중 편 개 거 것 작 그중 조건 말 때 안 혹시 하다
    되다 있다 없다 보다 주다 알다 알리다 찾다 고르다 뽑다 보이다 싶다 같다 닮다 좋다 좋아하다
    재밌다 재미있다 괜찮다 어떻다 그렇다 이렇다 다르다 대하다 관하다 맞다 나오다 들다 빼다 말다
    싫다 싫어하다 가르치다 다루다 땡기다 당기다 끌리다 원하다 권하다 모르다 아니다 그러다 이다
    찾아보다 알아보다 궁금하다 걸 걸로 페이지 아무 등장 소재 주제 배경 내용
"""
_FILLERS = frozenset(_FILLER_WORDS.split())
_PLAIN_TAGS = frozenset({"MAG", "IC", "NP"})


class _Cue(NamedTuple):
    """A word that stands for a column."""

    start: int
    end: int
    column: str
    is_verb: bool


@dataclass(frozen=True)
class Reading:
    """A request, and how the message leans on what was said before."""

    request: Request
    possible_title: str = ""
    """Words that no entity covers, in the place where a title would stand."""
    names_something: bool = False
    """Those words are not ordinary ones."""
    only_verb_asks: bool = False
    likens: bool = False
    position: int | None = None
    """An index into the last list."""
    points_back: bool = False
    more: bool = False
    narrows: bool = False
    agrees: bool = False
    wants_any: bool = False
    means_person: bool = False
    repeats_question: bool = False


def read(shelf: Shelf, text: str, spans: Iterable[Span], recommend: bool) -> Reading:
    names = names_in(shelf, text, spans)
    reading = _Reader(shelf, text, names, recommend).reading()
    request = reading.request
    if recommend and request.titles and request.asked and reading.only_verb_asks and not re.search("누[가구]", text):
        # In "클래식 음악 나오는 영화", the title is an ordinary word.
        others = [name for name in names if name.label.entity != shelf.settings.entity]
        return _Reader(shelf, text, others, recommend).reading()
    return reading


class _Reader:
    """Each step explains some stretches of the text. The words left over are a description."""

    def __init__(self, shelf: Shelf, text: str, spans: Iterable[Span], recommend: bool) -> None:
        self._shelf = shelf
        self._recommend = recommend
        self._text = ""
        self._names: list[Span] = []
        done = 0
        for span in spans:
            self._text += clean(text[done : span.start])
            self._text += " " if self._text[-1:].strip() else ""
            self._names.append(replace(span, start=len(self._text), end=len(self._text) + 1))
            self._text += _NAME
            done = span.end
        self._text += clean(text[done:]).rstrip()
        self._tokens = Tokenizer().tokenize(self._text)
        self._explained = {name.start for name in self._names}

    def reading(self) -> Reading:
        text, settings = self._text, self._shelf.settings
        conditions = self._ranges()
        position = self._position()
        order, descending = self._order()
        cues = self._cues()
        conditions += self._value_conditions(cues)
        titles = [name for name in self._names if name.label.entity == settings.entity]
        wanted = tuple(str(name.value) for name in titles if not self._is_negated(name))
        filtered = {column for one in conditions if one.is_range or not wanted for column in one.columns}
        free = [cue for cue in cues if cue.column not in filtered]
        asking = [cue for cue in free if not cue.is_verb] or free
        shared = [cue for cue in asking if self._asks_for_others(cue)]
        things = "|".join([re.escape(settings.noun), "작품", "거", "건", "것", "게", "걸"])
        pointer = re.search(rf"(?<![가-힣])(?:(?:그|이|저|그런|이런) ?(?:{things})|거기|여기|방금|아까)", text)
        left = self._left_over()
        like = _LIKE.search(text)
        ends = [found.start for found in asking] + ([like.start()] if like else [])
        head = [token for token in left if token.start < min(ends, default=len(text))]
        request = Request(
            titles=wanted,
            unwanted=tuple(str(name.value) for name in titles if self._is_negated(name)),
            conditions=tuple(conditions),
            asked=tuple(dict.fromkeys(cue.column for cue in asking if not shared)),
            description=self._stretch([token for token in left if term_of(token)]),
            similar=not shared and bool(like or (self._recommend and (_LIKED.search(text) or not asking))),
            shared=tuple(dict.fromkeys(cue.column for cue in shared)),
            order=order,
            descending=descending,
        )
        return Reading(
            request,
            possible_title=self._title_before(head) if ends or not self._recommend else "",
            names_something=any(token.pos == "NNP" or token.morpheme == NO_MORPHEME for token in head),
            only_verb_asks=all(cue.is_verb for cue in asking),
            likens=bool(like),
            position=position,
            points_back=bool(pointer),
            more=bool(ASKS_FOR_MORE.search(text)),
            narrows=bool(_NARROWS.search(text)) or (bool(conditions) and all(one.negated for one in conditions)),
            agrees=bool(_YES.match(text)),
            wants_any=bool(_ANY.search(text)),
            means_person=bool(re.search("그 ?(?:사람|분)", text)),
            repeats_question=bool(_ELLIPSIS.fullmatch(text)),
        )

    def _explain(self, start: int, end: int) -> bool:
        """Claim a stretch, unless an earlier step has."""
        if not self._explained.isdisjoint(range(start, end)):
            return False
        self._explained.update(range(start, end))
        return True

    def _ranges(self) -> list[Condition]:
        columns = [column for column in self._shelf.columns.values() if column.unit]
        return [one for column in columns for one, span in ranges(self._text, column) if self._explain(*span)]

    def _position(self) -> int | None:
        found = _POSITION.search(self._text)
        if not found or not self._explain(*found.span()):
            return None
        if found["word"]:
            return _ORDINALS.index(found["word"])
        digits = found["digit"] or found["bare"]
        return max(int(digits) - 1, 0) if digits else LAST

    def _order(self) -> tuple[str, bool]:
        for column in self._shelf.columns.values():
            for word in (*column.highest, *column.lowest):
                if any(self._explain(*span) for span in self._places(word)):
                    return column.name, word in column.highest
        return "", False

    def _cues(self) -> list[_Cue]:
        words = [(word, column.name) for column in self._shelf.columns.values() for word in column.words]
        return sorted(
            _Cue(start, end, column, word.endswith("다") or self._modifies(end))
            for word, column in sorted(words, key=lambda pair: -len(pair[0]))
            for start, end in self._places(word)
            if self._explain(start, end)
        )

    def _modifies(self, end: int) -> bool:
        """Tell 출연한 and 주인공인 from 출연 and 주인공."""
        return bool(re.match("인 |으?로 ", self._text[end:])) or any(
            token.start == end and token.pos == "XSV" for token in self._tokens
        )

    def _places(self, word: str) -> Iterator[tuple[int, int]]:
        """Yield where a word stands: a verb in any form, anything else with any spacing."""
        spelling = re.compile(" ?".join(map(re.escape, word.replace(" ", ""))), re.IGNORECASE)
        for token in self._tokens:
            if found := spelling.match(self._text, token.start):
                yield found.span()
            elif term_of(token) == word:
                yield token.start, token.end

    def _value_conditions(self, cues: list[_Cue]) -> list[Condition]:
        """Turn names into conditions, and take from `cues` the ones that only tie a name to its column."""
        conditions: list[Condition] = []
        ties: set[_Cue | None] = set()
        before = None
        for name in self._names:
            if name.label.entity == self._shelf.settings.entity:
                continue
            columns = self._shelf.columns_of(name.label)
            values = self._shelf.listed_as(str(name.value), columns) or (str(name.value),)
            holding = tuple(dict.fromkeys(one for value in values for one in self._shelf.holding(value, columns)))
            tie = self._tie(name, [cue for cue in cues if cue.column in columns], holding, ties)
            ties.add(tie)
            if not tie and (verb := _DID.match(self._text, name.end)) and final_consonant(verb[1]) == _NIEUN:
                self._explain(*verb.span(1))
            condition = Condition((tie.column,) if tie else holding or columns, values, negated=self._is_negated(name))
            if before and before.label == name.label and _OR.fullmatch(self._text, before.end, name.start):
                other = conditions.pop()
                either = tuple(dict.fromkeys(other.columns + condition.columns))
                condition = replace(condition, columns=either, values=other.values + condition.values)
            conditions.append(condition)
            before = name
        cues[:] = [cue for cue in cues if cue not in ties]
        return conditions

    def _tie(self, name: Span, cues: Sequence[_Cue], holding: Sequence[str], taken: set[_Cue | None]) -> _Cue | None:
        """Find the word that says in which column a name is meant: "배우 하정우", "하정우가 감독한"."""
        after = [cue for cue in cues if cue.start >= name.end]
        for cue in after[:1]:
            if re.fullmatch(r"[이가은는도]? ?(?:직접 )?", self._text[name.end : cue.start]):
                return cue
        leading = [cue for cue in cues if cue not in taken and 0 <= name.start - cue.end <= 2 and not cue.is_verb]
        return next((cue for cue in [*leading, *after[:1]] if cue.column in holding), None)

    def _is_negated(self, name: Span) -> bool:
        """In "공포랑 스릴러 말고", both are."""
        for following in self._names:
            if following.start > name.start and any(
                joint.fullmatch(self._text, name.end, following.start) for joint in (_AND, _OR)
            ):
                if following.label != name.label:
                    break
                name = following
        return bool(_NOT.match(self._text, name.end))

    def _asks_for_others(self, cue: _Cue) -> bool:
        """Recognise "그 감독의 다른 영화" and "같은 장르 영화"."""
        if cue.column in self._shelf.text_columns:
            return False
        before, after = self._text[: cue.start].rstrip(), self._text[cue.end :]
        if before.endswith(("같은", "그")) and self._shelf.settings.noun in after:
            return True
        return bool(_OTHER.search(after) or re.match(r"[이가]? ?같은", after))

    def _left_over(self) -> list[Token]:
        last_word = self._text.rstrip(" ?!.~").rfind(" ") + 1
        for start, end in list(self._places(self._shelf.settings.noun)):
            self._explain(start, end)
            # After the noun, a closing verb asks rather than describes: 영화 찾아봐, 영화 읊어줘.
            verbs = (token for token in self._tokens if token.pos == "VV")
            self._explained.update(token.start for token in verbs if token.start >= max(end, last_word))
        return [
            token
            for token in self._tokens
            if token.start not in self._explained
            and token.pos not in _PLAIN_TAGS
            and (term := term_of(token))
            and term not in _FILLERS
        ]

    def _stretch(self, tokens: Sequence[Token]) -> str:
        """Return the space-separated words that hold these tokens."""
        starts = {token.start for token in tokens}
        words = re.finditer(r"\S+", self._text)
        return " ".join(word[0] for word in words if not starts.isdisjoint(range(*word.span())))

    def _title_before(self, head: Sequence[Token]) -> str:
        """Return the text from the first unexplained word to the last, with a sequel's number."""
        if not head:
            return ""
        stop = head[-1].end
        sequel = SEQUEL.match(self._text, stop)
        return self._text[head[0].start : sequel.end() if sequel else stop]
