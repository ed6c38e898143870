"""A conversation about a list to remember."""

import re
from typing import Any

from rasa_kor_ner.dialogue.wording import (
    ASKS_FOR_MORE,
    MAX_REQUEST_LENGTH,
    TOO_LONG,
    Reply,
    numbered,
    one_line,
)
from rasa_kor_ner.errors import KorNerError
from rasa_kor_ner.mnemonic import MAX_KEYWORDS, Mnemonic, MnemonicGenerator, asks_for_order, split_keywords
from rasa_kor_ner.text.tokens import Tokenizer

PAGE_SIZE = 3
# One word is a topic, as in "행성 외우는 거 도와줘", and not the list itself.
MIN_KEYWORDS = 2
_TALK = re.compile(r"다른|딴|더|또|뭐|좀|수|줄|이름|(?:거|것|건|걸|문장)[은는도로]?|.*(?:줘|있어|없어|[세어]요)")
ASK_FOR_KEYWORDS = "외울 단어를 두 개 이상, 쉼표로 나눠서 알려 주세요. 예: 수성, 금성, 지구, 화성"


def keywords_in(message: str | list[str]) -> list[str]:
    """Return the keywords of a message or of a list slot, or none if they are too few to be a list."""
    keywords = split_keywords(message) if isinstance(message, str) else [str(word) for word in message]
    if isinstance(message, str) and " ".join(keywords) in message:
        # With only spaces between them, a few words are more likely a phrase: "조선 왕", "다른 것도 보여줘".
        return keywords if sum(not _TALK.fullmatch(word) for word in keywords) > MIN_KEYWORDS else []
    return keywords if len(keywords) >= MIN_KEYWORDS else []


def is_bare_list(text: str) -> bool:
    """Tell "송강호 이병헌 하정우" from "송강호 나온 영화", which a classifier finds alike."""
    if len(text) > MAX_REQUEST_LENGTH or not keywords_in(text):
        return False
    return not any(token.pos[0] in "VE" for token in Tokenizer().tokenize(text))


def mnemonic_reply(generator: MnemonicGenerator, message: str | list[str], context: Any = None) -> Reply:
    """Offer the best sentences for a message's keywords, or the next ones for the last list.

    `context` is that of the last reply, or `{"ordered": True}` if the order was asked for beforehand.
    """
    before = context if isinstance(context, dict) else {}
    text = message if isinstance(message, str) else ""
    if len(text) > MAX_REQUEST_LENGTH:
        return Reply(TOO_LONG)
    keywords, ordered, shown = keywords_in(message), asks_for_order(text), 0
    if not before.get("keywords"):
        ordered = ordered or bool(before.get("ordered"))
    elif not keywords and (ordered or ASKS_FOR_MORE.search(text)):
        keywords = before["keywords"]
        if before["ordered"] or not ordered:
            ordered, shown = before["ordered"], before["shown"]
    if not keywords:
        return Reply(ASK_FOR_KEYWORDS, context={"ordered": ordered})
    if len(keywords) > MAX_KEYWORDS:
        return Reply(f"한 번에 {MAX_KEYWORDS}개까지 만들 수 있어요. 목록을 나눠서 알려 주세요.")
    try:
        page = generator.generate(keywords, ordered=ordered)[shown : shown + PAGE_SIZE]
    except KorNerError:
        return Reply("글자나 숫자가 없는 단어, 너무 긴 단어는 쓸 수 없어요. " + ASK_FOR_KEYWORDS)
    after = {"keywords": keywords, "ordered": ordered, "shown": shown + len(page)}
    if not page:
        return Reply("제가 만든 문장은 여기까지예요. 단어를 바꿔서 다시 알려 주세요.", context=after)
    head = f"{len(keywords)}개 단어의 첫 글자를 {'순서대로 ' if ordered else ''}넣어 만든 문장이에요."
    return Reply(f"{head}\n{numbered([_explained(mnemonic) for mnemonic in page])}", context=after)


def _explained(mnemonic: Mnemonic) -> str:
    return one_line(f"{mnemonic.marked()} ({', '.join(cue.keyword for cue in mnemonic.cues)})")
