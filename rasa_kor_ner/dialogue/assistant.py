"""A conversation about a catalogue: questions, look-ups and recommendations, and their follow-ups."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from rasa_kor_ner.dialogue import answers
from rasa_kor_ner.dialogue.reading import Reading, read
from rasa_kor_ner.dialogue.request import Condition, Request
from rasa_kor_ner.dialogue.settings import CatalogSettings
from rasa_kor_ner.dialogue.shelf import Shelf
from rasa_kor_ner.dialogue.wording import MAX_REQUEST_LENGTH, TOO_LONG, Reply, attach, quoted
from rasa_kor_ner.text.spans import Label, Span

MAX_NAMES_ASKED = 20
MAX_CHOICES = 5


@dataclass(frozen=True)
class _Memory:
    """What one conversation has said so far. Items are kept by name."""

    focus: tuple[str, ...] = ()
    """What 그 영화 means."""
    page: tuple[str, ...] = ()
    """What 두 번째 counts in."""
    shown: tuple[str, ...] = ()
    asked: tuple[str, ...] = ()
    listing: Request | None = None
    """What 다른 거 continues."""
    waiting: Request | None = None
    """A request whose first title the user was asked to choose from `page`."""

    def to_json(self) -> dict[str, Any]:
        return {
            name: value.to_json() if isinstance(value, Request) else list(value)
            for name, value in vars(self).items()
            if value
        }

    @classmethod
    def from_json(cls, data: Any) -> _Memory:
        """A context in another shape, such as an older release's, is forgotten."""
        try:
            values: dict[str, Any] = {
                name: Request.from_json(value) if name in ("listing", "waiting") else tuple(map(str, value))
                for name, value in data.items()
            }
            return cls(**values)
        except (AttributeError, KeyError, TypeError):
            return cls()


class CatalogAssistant:
    """Answers about one version of a catalogue. It keeps nothing between calls, so threads can share it."""

    def __init__(self, settings: CatalogSettings) -> None:
        self.settings = settings
        self._shelf = Shelf(settings)

    def reply(
        self,
        text: str,
        entities: Iterable[Mapping[str, Any]] = (),
        context: Any = None,
        recommend: bool = False,
        slots: Mapping[str, Any] | None = None,
    ) -> Reply:
        """Answer a message with its Rasa entities. `context` is that of the conversation's last reply.

        `recommend` decides what the words leave open: whether a bare title asks for facts or for its like.
        """
        memory, entities = _Memory.from_json(context), list(entities)
        if len(text) > MAX_REQUEST_LENGTH:
            return _say(TOO_LONG, memory)
        if len(entities) > MAX_NAMES_ASKED:
            return _say(f"이름은 한 번에 {MAX_NAMES_ASKED}개까지 찾을 수 있어요. 나눠서 물어봐 주세요.", memory)
        reading = read(self._shelf, *_with_spans(text, entities), recommend)
        if memory.waiting and (choice := self._choice(reading, text, memory)):
            request = replace(memory.waiting, titles=(choice, *memory.waiting.titles[1:]))
            return self._answer(request, replace(memory, waiting=None))
        if memory.waiting and reading.agrees and reading.request == Request(similar=recommend):
            return _say("그중 어느 쪽인지 번호나 이름으로 알려 주세요.", memory)
        memory = replace(memory, waiting=None)
        request = self._with_title(reading)
        if recommend:
            request = self._with_slots(request, slots or {})
        return self._follow_up(request, reading, memory)

    def _choice(self, reading: Reading, text: str, memory: _Memory) -> str | None:
        """Return the offered item that the message picks, by its title, number or a fact about it."""
        shelf, request, offered = self._shelf, reading.request, memory.page
        if request.asked and not request.conditions:
            return None
        if reading.position is not None:
            return offered[reading.position] if reading.position < len(offered) else None
        if request.titles:
            named = [shelf.names[item] for item in shelf.find(request.titles[0]).items]
            picked = [name for name in offered if name in named]
            if len(picked) < 2:
                return picked[0] if picked else None
        if request.conditions:
            picked = [shelf.names[item] for item in shelf.meeting(request.conditions) & set(shelf.items(offered))]
        else:
            picked = [name for name in offered if reading.agrees or text.strip() in name]
        return picked[0] if len(picked) == 1 else None

    def _with_title(self, reading: Reading) -> Request:
        """Take unexplained words for a title that the extractor missed, where the sentence needs one."""
        request, words = reading.request, reading.possible_title
        if request.titles or not words:
            return request
        match = self._shelf.find(words)
        needs_title = bool(request.asked or request.shared) and not reading.only_verb_asks
        if request.similar:
            is_title = match.exact or (reading.names_something and not self._shelf.is_in_text(words))
        else:
            is_title = not request.conditions and (needs_title or (match.exact and not request.asked))
        if is_title and not reading.points_back and reading.position is None:
            return replace(request, titles=(words,), description="")
        return request

    def _with_slots(self, request: Request, slots: Mapping[str, Any]) -> Request:
        stated = {column for condition in request.conditions for column in condition.columns}
        conditions = [
            Condition((name,), tuple(map(str, value if isinstance(value, list) else [value])))
            for name, column in self._shelf.columns.items()
            if name not in stated and (value := slots.get(column.slot))
        ]
        return replace(request, conditions=(*request.conditions, *conditions))

    def _follow_up(self, request: Request, reading: Reading, memory: _Memory) -> Reply:
        """Fill in what the message leaves to the conversation, then answer."""
        if request.titles:
            if reading.repeats_question and memory.asked:
                request = replace(request, asked=memory.asked, similar=False)
            return self._answer(request, memory)
        if reading.position is not None and memory.page:
            if reading.position >= len(memory.page):
                return _say(f"1번부터 {len(memory.page)}번까지 중에서 골라 주세요.", memory)
            return self._answer(replace(request, titles=(memory.page[reading.position],)), memory)
        if reading.means_person and memory.asked and not request.asked:
            request = replace(request, shared=memory.asked, similar=False)
        listing = memory.listing
        is_bare = not (request.description or request.order or request.shared)
        wants_more = reading.more and is_bare and reading.only_verb_asks
        if listing and wants_more and set(request.conditions) <= set(listing.conditions):
            listing = replace(listing, unwanted=listing.unwanted + request.unwanted)
            return self._answer(listing, memory, continuing=True)
        if listing and reading.narrows and (request.conditions or request.order):
            narrowed = replace(listing, conditions=listing.conditions + request.conditions)
            if request.order:
                narrowed = replace(narrowed, order=request.order, descending=request.descending)
            return self._answer(narrowed, memory)
        is_open = not (request.conditions or request.description or request.order)
        leans = request.shared or (is_open and (request.asked or reading.likens))
        if leans or (reading.points_back and memory.focus):
            if not memory.focus:
                return _say(f"어떤 {attach(self.settings.noun, '이')} 궁금하세요? 이름과 함께 물어봐 주세요.", memory)
            request = replace(request, titles=memory.focus)
            if len(memory.focus) > answers.RECOMMENDATIONS and memory.focus == memory.page:
                question = f"어느 {self.settings.noun} 말씀이세요? 번호나 이름으로 알려 주세요."
                return _say(question, replace(memory, waiting=replace(request, titles=("",))))
            return self._answer(request, memory)
        if is_open and not reading.wants_any:
            return _say(answers.invitation(self._shelf), memory)
        return self._answer(replace(request, asked=() if reading.only_verb_asks else request.asked), memory)

    def _answer(self, request: Request, memory: _Memory, continuing: bool = False) -> Reply:
        shelf = self._shelf
        if any(column not in shelf.columns for column in _columns_in(request)):
            return _say(answers.invitation(shelf), _Memory())
        items = []
        for title in request.titles:
            match = shelf.find(title)
            found = list(match.items)
            if match.exact and len(found) > 1 and not request.similar:
                found = sorted(shelf.meeting(request.conditions).intersection(found)) or found
            if not match.exact or len(found) > 1:
                others = tuple(other for other in request.titles if other != title)
                return self._ask_which(replace(request, titles=(title, *others)), found, match.exact, memory)
            items += found
        names = tuple(shelf.names[item] for item in items)
        if items and not (request.similar or request.shared):
            return _say(answers.facts(shelf, items, request), replace(memory, focus=names, asked=request.asked))
        request, shown = replace(request, titles=names), memory.shown if continuing else ()
        text, listed = answers.listing(shelf, items, request, shelf.items(shown))
        page = tuple(shelf.names[item] for item in listed)
        if not page:
            return _say(text, replace(memory, focus=names or memory.focus))
        return _say(text, _Memory(focus=page, page=page, shown=shown + page, listing=request))

    def _ask_which(self, request: Request, items: Sequence[int], exact: bool, memory: _Memory) -> Reply:
        title, noun = quoted(request.titles[0]), self.settings.noun
        if exact:
            count = f"{len(items)}{self.settings.counter}"
            text = f"{attach(title, '이라는')} {attach(noun, '이')} {count} 있어요. 어느 쪽인가요?"
            if len(items) > MAX_CHOICES:
                text += " 여기에 없으면 조건을 덧붙여 다시 물어봐 주세요."
        elif items:
            text = f"{attach(title, '은')} 목록에 없어요. 혹시 이 중에 찾으시는 {attach(noun, '이')} 있나요?"
        else:
            text = f"{attach(title, '은')} 목록에 없어요. 대신 이런 {attach(noun, '은')} 어떠세요?"
            items = range(min(3, len(self._shelf.names)))
        choices = tuple(self._shelf.names[item] for item in items[:MAX_CHOICES])
        return Reply(text, choices, _Memory(page=choices, asked=memory.asked, waiting=request).to_json())


def _say(text: str, memory: _Memory) -> Reply:
    return Reply(text, context=memory.to_json())


def _columns_in(request: Request) -> list[str]:
    """A remembered request may name a column that the file has since lost."""
    filtered = [column for condition in request.conditions for column in condition.columns]
    return [*filtered, *request.asked, *request.shared, *filter(None, [request.order])]


def _with_spans(text: str, entities: Iterable[Mapping[str, Any]]) -> tuple[str, list[Span]]:
    """The entities of a button's payload have no place in a sentence, so they are put after it."""
    is_payload = text.startswith("/")
    text, spans = "" if is_payload else text, []
    for entity in entities:
        start, end = entity.get("start"), entity.get("end")
        if entity.get("value") in (None, ""):
            continue
        if is_payload or not (isinstance(start, int) and isinstance(end, int) and 0 <= start < end <= len(text)):
            start, end, text = len(text) + 1, len(text) + 2, f"{text} _"
        label = Label(str(entity.get("entity")), entity.get("role"))
        spans.append(Span(start, end, label, value=str(entity["value"])))
    return text, spans
