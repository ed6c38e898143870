from hypothesis import strategies

_KOREAN = [
    "서울",
    "부산",
    "에서",
    "이",
    "야",
    "했",
    "난",
    "날씨",
    "C++",
    "해리",
    "포터",
    " ",
    "  ",
    "\u200b",
    "\ud83d",
    "😀",
]
_JAMO = ["\u1109\u1165", "\u110b\u116e\u11af", "\u11ab", "\u0301", "ß", "İ"]

any_text = strategies.lists(
    strategies.sampled_from(_KOREAN + _JAMO) | strategies.characters(exclude_categories=()), max_size=14
).map("".join)
