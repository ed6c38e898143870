import pytest

from rasa_kor_ner.mnemonic.grammar import END, START, advance
from rasa_kor_ner.mnemonic.models import KiwiModel
from rasa_kor_ner.mnemonic.phrases import candidate_phrases
from rasa_kor_ner.mnemonic.search import Search
from rasa_kor_ner.mnemonic.wordlists import is_blocked, listed_forms, nouns_by_kind


def every_sentence(search):
    drafts = [search.start]
    while drafts:
        drafts = [draft for with_cues in (True, False) for draft in search.extended(drafts, None, with_cues)]
        yield from (draft for draft in drafts if draft.state == END)
        drafts = [draft for draft in drafts if draft.state != END]


@pytest.mark.parametrize(
    ("keywords", "ordered", "thinning"),
    [
        (["수성"], False, 1),
        (["헬륨", "붕소"], True, 3),
        (["김천", "캄차카"], False, 2),
        (["염소", "플루오린", "브로민"], True, 5),
        (["뷰테인", "펜테인", "헥세인"], False, 7),
    ],
)
def test_the_beam_finds_the_best_score_of_all_sentences(keywords, ordered, thinning):
    model = KiwiModel()
    cues = "".join(keyword[0] for keyword in keywords)
    # A few cues make millions of sentences, so only some of their phrases are used.
    phrases = candidate_phrases(keywords, ordered, model)[::thinning]
    scores = [draft.score for draft in every_sentence(Search(phrases, cues, ordered, model))]
    assert len(scores) > 100
    assert next(Search(phrases, cues, ordered, model).sentences()).score == pytest.approx(max(scores))


def is_sentence(text):
    states = {START}
    for word in text.split():
        slots = [form.slot for form in listed_forms().get(word[0], []) if form.text == word]
        assert slots, f"{word} is not listed"
        states = {move[0] for state in states for slot in slots if (move := advance(state, slot))}
    return END in states


@pytest.mark.parametrize(
    ("text", "allowed"),
    [
        ("배고픈 곰이 숲에서 몰래 꿀을 훔쳤다", True),
        ("어제 김 박사와 왕이 서울로 떠났다", True),
        ("왕이 웃자 노래를 들은 신하가 고구마를 구웠다", True),
        ("곰이 꿀을", False),
        ("곰이 토끼가 웃었다", False),
        ("곰이 냉장고를 마셨다", False),
        ("배고픈 냉장고를 샀다", False),
        ("김 토끼가 웃었다", False),
        ("곰이 웃었다 토끼가 웃었다", False),
    ],
)
def test_grammar(text, allowed):
    assert is_sentence(text) is allowed


def test_no_listed_noun_is_blocked():
    nouns = [noun for kind, nouns in nouns_by_kind().items() if kind != "unusable" for noun in nouns]
    assert list(filter(is_blocked, nouns)) == []
