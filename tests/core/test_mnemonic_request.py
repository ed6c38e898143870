import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rasa_kor_ner.mnemonic import MAX_KEYWORDS, asks_for_order, split_keywords


@pytest.mark.parametrize(
    ("utterance", "keywords"),
    [
        ("김천, 대구, 부산, 서귀포, 원주, 진천 외우는 거 도와줘", "김천|대구|부산|서귀포|원주|진천"),
        ("수성이랑 금성하고 지구 순서대로 외우고 싶어", "수성|금성|지구"),
        ("태조 정종 태종 세종", "태조|정종|태종|세종"),
        ("나 김천 대구 부산 외워야 되는데 도와줘", "김천|대구|부산"),
        ("태조,정종,태종", "태조|정종|태종"),
        ("강화도 조약, 갑신정변, 동학 농민 운동을 외워야 해", "강화도 조약|갑신정변|동학 농민 운동"),
        ("견제와 균형, 국민 주권, 법치주의", "견제와 균형|국민 주권|법치주의"),
        ("김천, 대구와 부산 암기법 알려줘", "김천|대구|부산"),
        ("사랑 호랑이 화랑", "사랑|호랑이|화랑"),
        ("사랑이랑 호랑이랑 화랑하고 아리랑 외울래", "사랑|호랑이|화랑|아리랑"),
        ("고양이랑 곰이랑 소랑 원숭이", "고양이|곰|소|원숭이"),
        ("사과 기와 효과 가을", "사과|기와|효과|가을"),
        ("수소와 헬륨과 리튬 그리고 베릴륨을 쉽게 외우는 방법 있어?", "수소|헬륨|리튬|베릴륨"),
        ("구리 납 수은 외워줘", "구리|납|수은"),
        ("병인양요, 신미양요", "병인양요|신미양요"),
        ("부여 고구려 옥저요", "부여|고구려|옥저"),
        ("부여, 고구려, 동예입니다.", "부여|고구려|동예"),
        ("암기 도와줘: 하, 상, 주, 진, 한, 수", "하|상|주|진|한|수"),
        ("외우고 싶은 게 있는데 수성 금성 지구", "수성|금성|지구"),
        ("안녕하세요! 내일 시험인데 열대 건조 온대 냉대 좀 외우게 도와주세요", "열대|건조|온대|냉대"),
        ("간기 전기 중기가 잘 안 외워져", "간기|전기|중기"),
        ("감각 기억, 단기 기억, 장기 기억 암기 문장 만들어줘", "감각 기억|단기 기억|장기 기억"),
        ("3·1 운동, 6.25 전쟁, DNA 앞 글자로 문장 만들어 줘", "3·1 운동|6.25 전쟁|DNA"),
        ("1. 간기\n2. 전기\n3. 중기", "간기|전기|중기"),
        ("입 → 식도 → 위", "입|식도|위"),
        ("'열대', '건조' 순서 상관없이 외울래", "열대|건조"),
        (unicodedata.normalize("NFD", "수성이랑 금성 외워줘"), "수성|금성"),
    ],
)
def test_keywords_of_a_message(utterance, keywords):
    assert split_keywords(utterance) == keywords.split("|")


@pytest.mark.parametrize(
    "utterance",
    [
        "암기 도와줘",
        "외우는 거 도와줘",
        "나 암기 좀 도와줄래?",
        "순서대로 외우고 싶어",
        "암기 문장 하나 만들어 주세요",
        "단어 외우는 게 너무 힘들어",
        "외울 게 있어",
        "",
        " , 👍",
    ],
)
def test_a_request_without_a_list_has_no_keywords(utterance):
    assert split_keywords(utterance) == []


@pytest.mark.parametrize(
    ("utterance", "ordered"),
    [
        ("수성 금성 지구 순서대로 외우고 싶어", True),
        ("태조 정종 태종 차례로 외울래", True),
        ("간기 전기 중기 순서 지켜서", True),
        ("입 식도 위 순으로 암기", True),
        ("김천 대구 부산 외우는 거 도와줘", False),
        ("순서 상관없이 열대 건조", False),
        ("순서대로 아니어도 돼", False),
        ("순서는 중요하지 않아", False),
        ("설날, 차례, 성묘", False),
    ],
)
def test_asking_for_order(utterance, ordered):
    assert asks_for_order(utterance) is ordered


def test_a_huge_message_still_shows_that_it_is_too_long():
    assert MAX_KEYWORDS < len(split_keywords("수성이랑 " * 1_000_000)) < 10_000


@given(st.text() | st.text("수성이랑하고와, .:?1외워줘\n\ud83d"))
def test_any_text_gives_keywords_that_have_a_cue(text):
    assert all(any(map(str.isalnum, keyword)) for keyword in split_keywords(text))
