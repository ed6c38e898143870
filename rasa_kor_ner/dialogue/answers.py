"""The answer to a request whose items are known."""

from collections.abc import Sequence
from dataclasses import replace

from rasa_kor_ner.dialogue.request import Condition, Request
from rasa_kor_ner.dialogue.shelf import Shelf
from rasa_kor_ner.dialogue.wording import attach, numbered, quoted

LIST_SIZE = 10
RECOMMENDATIONS = 3
_REASONS = 3

Listing = tuple[str, list[int]]
"""A reply, and the items that it lists."""


def invitation(shelf: Shelf) -> str:
    noun, example = shelf.settings.noun, quoted(f"{shelf.catalog.titles[0]} 같은 {shelf.settings.noun}")
    advice = f"{example}처럼 마음에 든 것을 알려 주시거나, 원하는 내용을 설명해 주세요."
    return f"어떤 {attach(noun, '을')} 찾으세요? {advice}"


def facts(shelf: Shelf, items: Sequence[int], request: Request) -> str:
    """Say what was asked about each item, whether it meets the conditions, or else all that is known."""
    if request.asked:
        return "\n".join(_fact(shelf, item, column) for item in items for column in request.asked)
    if request.conditions:
        return "\n".join(_verdict(shelf, item, request.conditions) for item in items)
    unknown = ["물어보신 내용은 목록에 없어요."] if request.description else []
    return "\n".join([*unknown, *(_summary(shelf, item) for item in items)])


def listing(shelf: Shelf, items: Sequence[int], request: Request, shown: Sequence[int]) -> Listing:
    """List the next items that a request finds. `items` are those that its titles name."""
    for condition in request.conditions:
        if not (condition.is_range or condition.negated or shelf.meeting([condition])):
            return _without_holder(shelf, condition), []
    if request.shared:
        shared = [_shared(shelf, items, column) for column in request.shared]
        if not all(condition.values for condition in shared):
            return facts(shelf, items, Request(asked=request.shared)), []
        request = replace(request, conditions=(*request.conditions, *shared))
    allowed = shelf.meeting(request.conditions).difference(items)
    for title in request.unwanted:
        if (match := shelf.find(title)).exact:
            allowed.difference_update(match.items)
    if not allowed and len(either := _either(request.conditions)) < len(request.conditions):
        text, page = listing(shelf, items, replace(request, conditions=either, shared=()), shown)
        missing = f"{attach(shelf.described(request.conditions), '은')} 목록에 없어요."
        return (text if shown else f"{missing} 대신 {text}") if page or shown else missing, page
    if request.shared or not (items or request.description) or not allowed:
        return _look_up(shelf, allowed, request, shown)
    return _recommend(shelf, items, allowed, request, shown)


def _fact(shelf: Shelf, item: int, column: str) -> str:
    subject, value = f"{quoted(shelf.names[item])}의 {shelf.columns[column].label}", shelf.shown(item, column)
    if column == shelf.detail and shelf.find(title := shelf.catalog.titles[item]).sure is not None:
        subject = f"{quoted(title)}의 {shelf.columns[column].label}"
    if not value:
        return f"{subject} 정보는 목록에 없어요."
    if column in shelf.text_columns:
        return f"{attach(subject, '이에요')}. {value}"
    return f"{attach(subject, '은')} {attach(value, '이에요')}."


def _verdict(shelf: Shelf, item: int, conditions: Sequence[Condition]) -> str:
    conditions = [replace(condition, negated=False) for condition in conditions]
    columns = dict.fromkeys(column for condition in conditions for column in condition.columns)
    verdict = "네, 맞아요." if item in shelf.meeting(conditions) else "목록에는 그렇게 나와 있지 않아요."
    return " ".join([verdict, *(_fact(shelf, item, column) for column in columns)])


def _summary(shelf: Shelf, item: int) -> str:
    values = {column.label: shelf.shown(item, name) for name, column in shelf.columns.items()}
    lines = [f"- {label}: {value}" for label, value in values.items() if value]
    return "\n".join([f"{quoted(shelf.names[item])}에 대해 제가 아는 내용이에요.", *lines])


def _shared(shelf: Shelf, items: Sequence[int], column: str) -> Condition:
    return Condition((column,), tuple(dict.fromkeys(v for item in items for v in shelf.catalog.values(item, column))))


def _either(conditions: Sequence[Condition]) -> tuple[Condition, ...]:
    """Read "봉준호랑 박찬욱 영화" as either's, for when no item has both."""
    values: dict[tuple[str, ...], tuple[str, ...]] = {}
    kept = [condition for condition in conditions if condition.negated or condition.is_range]
    for condition in conditions:
        if condition not in kept:
            values[condition.columns] = values.get(condition.columns, ()) + condition.values
    return (*kept, *(Condition(*pair) for pair in values.items()))


def _without_holder(shelf: Shelf, condition: Condition) -> str:
    """Say that a name finds nothing, and where it would: 송강호 directs nothing, but acts."""
    value, entity = condition.values[0], shelf.columns[condition.columns[0]].entity
    elsewhere = shelf.holding(value, [name for name, column in shelf.columns.items() if column.entity == entity])
    if not elsewhere:
        near = ", ".join(map(quoted, shelf.values_near(value)))
        hint = f" 비슷한 이름으로는 {attach(near, '이')} 있어요." if near else ""
        return f"{quoted(value)}에 해당하는 {attach(shelf.settings.noun, '은')} 목록에 없어요.{hint}"
    other = [Condition(elsewhere, (value,))]
    count = f"{len(shelf.meeting(other)):,}{shelf.settings.counter}"
    missing, present = (attach(shelf.described(one), "은") for one in ([condition], other))
    return f"{missing} 목록에 없어요. {present} {count} 있어요."


def _look_up(shelf: Shelf, allowed: set[int], request: Request, shown: Sequence[int]) -> Listing:
    subject = shelf.described(request.conditions)
    if request.shared:
        subject = f"그 밖에 {subject}"
    if not allowed:
        return f"{attach(subject, '은')} 목록에 없어요.", []
    rest = allowed.difference(shown)
    if not rest:
        return f"{attach(subject, '은')} 모두 보여 드렸어요.", []
    page = (shelf.sorted_by(rest, request.order, request.descending) if request.order else sorted(rest))[:LIST_SIZE]
    if shown:
        head = f"{attach(subject, '을')} 더 보여 드릴게요."
    else:
        head = f"{attach(subject, '은')} {len(allowed):,}{shelf.settings.counter} 있어요."
    if request.order and not shown:
        column = shelf.columns[request.order]
        head += f" {(column.highest if request.descending else column.lowest)[0]} 순으로 보여 드릴게요."
    columns = dict.fromkeys([*request.asked, *filter(None, [request.order])])
    lines = [_line(shelf, item, [column for column in columns if column != shelf.detail]) for item in page]
    more = ["더 보시려면 ‘더 보여 줘’라고 해 주세요."] if len(rest) > len(page) else []
    return "\n".join([head, numbered(lines), *more]), page


def _line(shelf: Shelf, item: int, columns: Sequence[str]) -> str:
    return " - ".join([shelf.names[item], *filter(None, (shelf.shown(item, column) for column in columns))])


def _recommend(
    shelf: Shelf, liked: Sequence[int], allowed: set[int], request: Request, shown: Sequence[int]
) -> Listing:
    exclude = [*set(range(len(shelf.names))).difference(allowed), *shown]
    among, noun = (
        f"{shelf.described(request.conditions)} 중 " if request.conditions else "",
        shelf.settings.noun,
    )
    if liked:
        hits = shelf.recommender.similar(liked, RECOMMENDATIONS, exclude=exclude)
        titles = ", ".join(quoted(shelf.names[item]) for item in liked)
        subject = f"{among}{attach(titles, '과')} 비슷한 {noun}"
    else:
        hits = shelf.recommender.search(request.description, RECOMMENDATIONS, exclude=exclude)
        subject = f"{among}말씀하신 내용에 가까운 {noun}"
    if hits:
        lines = [
            shelf.names[hit.item] + (f" - 공통 키워드: {', '.join(hit.keywords[:_REASONS])}" if hit.keywords else "")
            for hit in hits
        ]
        head = f"{attach(subject, '을')} 더 골랐어요." if shown else f"{attach(subject, '이에요')}."
        return f"{head}\n{numbered(lines)}", [hit.item for hit in hits]
    if request.conditions and not liked:
        text, page = _look_up(shelf, allowed, request, shown)
        return (
            text if shown else f"{quoted(request.description)}에 맞는 것은 찾지 못했어요. 대신 {text}",
            page,
        )
    if shown:
        return f"{attach(subject, '은')} 더 없어요. 다른 조건으로 물어봐 주세요.", []
    return f"{attach(subject, '을')} 찾지 못했어요. 다른 말로 설명해 주시겠어요?", []
