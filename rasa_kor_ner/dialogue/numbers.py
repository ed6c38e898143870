"""Numbers in a question: "2010년 이후", "90년대", "3만 원 이하"."""

import datetime
import math
import re
from collections.abc import Iterator

from rasa_kor_ner.dialogue.request import Condition
from rasa_kor_ner.dialogue.settings import Column

_SCALES = {"억": 10**8, "천만": 10**7, "백만": 10**6, "만": 10**4, "천": 10**3, "백": 100, "": 1}
_DIGITS = r"\d[\d,]{0,15}(?:\.\d{1,6})?"
_SCALE = "|".join(filter(None, _SCALES))
_AMOUNT = rf"(?:{_DIGITS}|{_SCALE})(?: ?(?:{_SCALE})(?: ?{_DIGITS})?){{0,3}}"
_PART = re.compile(rf"(?=.)({_DIGITS})? ?({_SCALE})? ?")
_BOUND = (
    r"(?P<at_least>이후|이상|부터|후)|(?P<above>넘\w*|초과)|(?P<at_most>이하|까지|이내|안쪽)"
    r"|(?P<below>이전|전(?!쟁)|미만|아래)"
)
_TWO_DIGIT_YEARS_FROM = 30
_YEARS_AGO = {"재작년": 2, "작년": 1, "지난해": 1, "올해": 0}


def number_in(cell: str) -> float | None:
    found = re.search(rf"-?(?=\d){_AMOUNT}", cell)
    return None if found is None else (-1 if found[0][0] == "-" else 1) * _amount(found[0].lstrip("-"))


def ranges(text: str, column: Column) -> Iterator[tuple[Condition, tuple[int, int]]]:
    """Yield each range of the column's unit that the text states, and where it does."""
    if column.unit == "년":
        for found in re.finditer("|".join(_YEARS_AGO), text):
            year = datetime.date.today().year - _YEARS_AGO[found[0]]
            yield Condition((column.name,), (f"{year}년",), year, year), found.span()
    unit = re.escape(column.unit)
    pattern = (
        rf"(?<![\w,.])(?:(?P<first>{_AMOUNT}) ?(?:{unit})? ?(?:[~-]|에서|부터) ?)?"
        rf"(?P<amount>{_AMOUNT}) ?{unit}(?P<round>대)?도?(?: ?(?:{_BOUND}|사이))?"
    )
    for found in re.finditer(pattern, text):
        low = high = amount = _measure(found["amount"], column)
        if found["round"]:
            step = 10 if column.unit == "년" else 10 ** int(math.log10(max(amount, 1)))
            high = math.nextafter(amount + step, -math.inf)
        bounds: tuple[float | None, float | None] = low, high
        if found["first"]:
            bounds = _measure(found["first"], column), high
        elif found["at_least"] or found["above"]:
            bounds = (low if found["at_least"] else math.nextafter(high, math.inf)), None
        elif found["at_most"] or found["below"]:
            bounds = None, (high if found["at_most"] else math.nextafter(low, -math.inf))
        yield Condition((column.name,), (found[0],), *bounds), found.span()


def _measure(text: str, column: Column) -> float:
    amount = _amount(text)
    if column.unit == "년" and len(text) == 2 and text.isdecimal():  # 94년, 90년대
        return amount + (1900 if amount >= _TWO_DIGIT_YEARS_FROM else 2000)
    return amount


def _amount(text: str) -> float:
    parts = (part for part in _PART.findall(text) if any(part))
    return sum(float(digits.replace(",", "") or 1) * _SCALES[scale] for digits, scale in parts)
