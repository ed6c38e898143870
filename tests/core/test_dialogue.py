"""Questions about a catalogue, written with the entities that an extractor would find."""

import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rasa_kor_ner import KorNerError
from rasa_kor_ner.dialogue.assistant import CatalogAssistant
from rasa_kor_ner.dialogue.mnemonics import mnemonic_reply
from rasa_kor_ner.dialogue.settings import read_settings
from rasa_kor_ner.mnemonic import MnemonicGenerator
from rasa_kor_ner.text.examples import parse_annotated

SHOP = """상품명,브랜드,가격,설명
구름 운동화,달려,"59,000",가볍고 푹신해서 오래 달리기 좋은 신발
바위 등산화,산들,129000,비가 와도 젖지 않는 튼튼한 등산 신발
바람막이,산들,89000,등산할 때 바람과 비를 막아 주는 얇은 겉옷
양말,달려,4000,땀을 잘 흡수하는 달리기 양말
양말,산들,6000,두껍고 따뜻한 겨울 양말
"""
SHOP_SETTINGS = """
catalog:
  path: shop.csv
  noun: 상품
  columns:
    브랜드: {entity: brand, slot: brand}
    가격: {unit: 원, words: [얼마], lowest: [싼, 저렴한]}
"""


@pytest.fixture(scope="module")
def films():
    return CatalogAssistant(read_settings(Path(__file__).parents[2] / "example_bot" / "actions.yml").catalog)


def open_shop(folder, table=SHOP, settings=SHOP_SETTINGS):
    (folder / "shop.csv").write_text(table, encoding="utf-8")
    (folder / "actions.yml").write_text(settings, encoding="utf-8")
    return CatalogAssistant(read_settings(folder / "actions.yml").catalog)


def talk(assistant, lines, context=None, **options):
    """Return the reply to each of the messages, which " / " separates."""
    replies = []
    for example in map(parse_annotated, lines.split(" / ")):
        entities = [
            {
                "start": span.start,
                "end": span.end,
                "value": example.text[span.start : span.end],
                **span.label._asdict(),
            }
            for span in example.spans
        ]
        replies.append(assistant.reply(example.text, entities, context, **options))
        context = json.loads(json.dumps(replies[-1].context))
    return replies


def listed(reply):
    return [
        line.split(". ", 1)[1].split(" (")[0].split(" - ")[0]
        for line in reply.text.splitlines()[1:]
        if line[0].isdigit()
    ]


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        ("[괴물](film) 감독 누구야?", "‘괴물 (2006)’의 감독은 봉준호예요."),
        ("[올드보이](film)는 누가 만들었어?", "감독은 박찬욱이에요."),
        ("[아저씨](film)에 누가 나와?", "출연 배우는 원빈, 김새론이에요."),
        ("[기생충](film) 언제 나왔어?", "‘기생충’의 개봉 연도는 2019년이에요."),
        ("[코코](film) 배우는?", "정보는 목록에 없어요"),
        ("[신세계](film)에 [황정민](person) 나와?", "네, 맞아요."),
        ("[신세계](film)에 [원빈](person) 나와?", "그렇게 나와 있지 않아요"),
        ("[송강호](person)가 감독한 영화", "송강호가 감독한 영화는 목록에 없어요. 송강호가 출연한 영화는"),
        ("[송강오](person) 영화", "비슷한 이름으로는 ‘송강호’가 있어요"),
        ("[괴물](person) 감독은?", "봉준호"),
        ("살인의추억 감독은?", "봉준호"),
        ("[기생충의](film) 감독은?", "봉준호"),
        ("[사](film)도 감독은?", "이준익"),
        ("[기생충](film) 평점 어때?", "물어보신 내용은 목록에 없어요."),
        ("[1987](film)년 영화", "1987년에 나온 영화는 목록에 없어요."),
        ("[봉준호](person)랑 [박찬욱](person) 영화", "대신 봉준호나 박찬욱이 감독한 영화는 14편"),
        ("[범죄도시](film)2 감독은?", "이상용"),
        ("[범죄도시](film)3 감독은?", "‘범죄도시3’은 목록에 없어요"),
        ("[센](film)과 [치히로](person) 감독은? / 네", "미야자키 하야오"),
        ("좋은 놈 나쁜 놈 이상한 놈 감독은?", "김지운"),
        ("[괴물](film) 감독 누구야? / 그 영화 몇 년도 거야?", "2006년"),
        ("[괴물](film) 감독 누구야? / 그럼 [타짜](film)는?", "감독은 최동훈이에요."),
        ("[괴물](film) 감독 누구야? / 곤지암 감독은?", "‘곤지암’은 목록에 없어요"),
        ("[나홍진](person) 영화 / 두 번째 거 언제 나왔어?", "‘황해’의 개봉 연도는 2010년이에요."),
        ("[나홍진](person) 영화 / 7번", "1번부터 3번까지"),
        ("[봉준호](person) 영화 / 그 영화 몇 년도 거야?", "어느 영화 말씀이세요?"),
        (
            "[봉준호](person) 영화 / 그 영화 몇 년도 거야? / [마더](film)",
            "‘마더’의 개봉 연도는 2009년이에요.",
        ),
        ("그 영화 감독은?", "어떤 영화가 궁금하세요?"),
        ("[하녀](film) 감독은? / 두 번째", "임상수"),
        ("[하녀](film) 감독은? / 응 / 1", "김기영"),
        ("[하녀](film) 감독은? / 1960년 거", "김기영"),
        ("2010년 [하녀](film) 감독은?", "임상수"),
        ("[토토로](film) 감독은? / 응", "미야자키 하야오"),
    ],
)
def test_questions(films, lines, expected):
    assert expected in talk(films, lines)[-1].text


@pytest.mark.parametrize(
    ("lines", "titles"),
    [
        ("[송강호](person)랑 [배두나](person) 같이 나온 영화", ["괴물", "복수는 나의 것", "브로커"]),
        ("[하정우](person)가 감독한 영화는?", ["허삼관"]),
        ('[하정우]{"entity": "person", "role": "director"} 영화', ["허삼관"]),
        ("감독 [이병헌](person)의 영화", ["극한직업", "스물"]),
        ("[박찬욱](person) 감독 영화 중에 [하정우](person) 나온 거", ["아가씨"]),
        ("[김혜자](person)나 [탕웨이](person) 나오는 영화", ["마더", "헤어질 결심"]),
        ("[나홍진](person) 영화 중에 [범죄](genre) 말고", ["곡성"]),
        ("놀란 감독 [전쟁](genre) 영화", ["덩케르크"]),
        ("[왕가위](person)가 찍은 영화", ["화양연화", "중경삼림"]),
        ("[곡성](film) 감독은? / 그 사람 다른 영화는?", ["추격자", "황해"]),
        ("[왕가위](person) 영화 읊어줘", ["화양연화", "중경삼림"]),
        ("70년대 영화", ["에이리언", "죠스", "대부"]),
        ("1975년 이전 영화", ["하녀", "대부"]),
        ("1982년부터 1985년까지 나온 영화", ["블레이드 러너", "백 투 더 퓨처"]),
        ("[나홍진](person) 최신 영화", ["곡성", "황해", "추격자"]),
        ("[봉준호](person) 영화 / 그중에 [SF](genre)는?", ["괴물", "설국열차"]),
        ("[곡성](film) 줄거리 / 그 감독 다른 영화는?", ["추격자", "황해"]),
    ],
)
def test_look_ups(films, lines, titles):
    assert listed(talk(films, lines)[-1]) == titles


@pytest.mark.parametrize(
    ("lines", "title"),
    [
        ("[마션](film) 같은 영화 추천해줘", "그래비티"),
        ("마션 같은 영화 추천해줘", "그래비티"),
        ("우주에서 살아남는 이야기 없어?", "마션"),
        ("[좀비](genre) 영화 추천해줘", "부산행"),
        ("외계 [괴물](film) 나오는 영화", "에이리언"),
        ("로봇이 주인공인 [애니메이션](genre)", "월-E"),
        ("[신세계](film) 같은 영화 중에 [하정우](person) 나오는 거", "범죄와의 전쟁"),
        ("[하녀](film) 같은 영화 / 2번", "기생충"),
        ("[마션](film) 줄거리 / 그거랑 비슷한 영화", "그래비티"),
    ],
)
def test_recommendations(films, lines, title):
    reply = talk(films, lines, recommend=True)[-1]
    assert title in listed(reply)
    assert "공통 키워드" in reply.text


@pytest.mark.parametrize("first", ["[기생충](film) 같은 영화", "복수하는 이야기", "[액션](genre) 영화"])
def test_more_never_repeats(films, first):
    pages = [reply.context["page"] for reply in talk(films, f"{first} / 다른 거는? / 더 보여줘", recommend=True)]
    names = [name for page in pages for name in page]
    assert all(pages) and len(set(names)) == len(names)


def test_an_unclear_title_is_asked_about(films):
    assert talk(films, "[하녀](film) 같은 영화", recommend=True)[0].choices == ("하녀 (1960)", "하녀 (2010)")
    reply = talk(films, "[해리 포터](film) 같은 영화", recommend=True)[0]
    assert "목록에 없어요" in reply.text and reply.choices[0] == "해리 포터와 마법사의 돌 (2001)"


def test_unknown_words_find_nothing(films):
    assert "찾지 못했어요" in talk(films, "qwzx 추천해줘", recommend=True)[0].text


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        ("[바람막이](item) 얼마예요?", "‘바람막이’의 가격은 89000원이에요."),
        ("[구름 운동화](item) 브랜드가 뭐야", "브랜드는 달려예요."),
        ("[산들](brand) 상품 중에 10만 원 넘는 거", "1개 있어요.\n1. 바위 등산화"),
        ("5만 9천 원 이하 [달려](brand) 상품", "2개 있어요."),
        ("8만원대 상품", "1개 있어요.\n1. 바람막이"),
        ("제일 싼 상품", "1. 양말 (달려) - 4000원"),
        ("[양말](item) 얼마야 / [산들](brand) 거", "6000원"),
    ],
)
def test_another_kind_of_catalogue(tmp_path, lines, expected):
    assert expected in talk(open_shop(tmp_path), lines)[-1].text


def test_a_slot_narrows_recommendations(tmp_path):
    reply = talk(open_shop(tmp_path), "신발 추천해줘", recommend=True, slots={"brand": "산들"})[0]
    assert listed(reply)[0] == "바위 등산화" and "구름 운동화" not in reply.text


def test_a_conversation_outlasts_an_edit(tmp_path):
    context = talk(open_shop(tmp_path), "[바람막이](item) 브랜드는?")[0].context
    header, *rows = SHOP.splitlines()
    edited = open_shop(tmp_path, "\n".join([header, *rows[1:]]).replace("89000", "79000"))
    assert "79000원" in talk(edited, "그거 얼마야?", context)[0].text


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ("catalog: {path: shop.csv, colums: {}}", "Did you mean 'columns'"),
        ("catalog: {noun: 상품}", "needs the option 'path'"),
        ("catalog: shop.csv", "name: value"),
        ("catalog: {path: shop.csv, noun: [a]}", "'noun' must be text"),
        ("catalog: {path: shop.csv, columns: {색상: {}}}", "no column '색상'"),
        ("catalog: {path: shop.csv, columns: {가격: {phrase: 짜리}}}", "where the value goes"),
        ("catalog: {path: 없는파일.csv}", "없는파일.csv"),
    ],
)
def test_bad_settings_are_explained(tmp_path, settings, message):
    with pytest.raises(KorNerError, match=message):
        open_shop(tmp_path, settings=settings)


PIECES = "그 영화 / 감독 / 다른 거 / 두 번째 / 2010년 이후 / 같은 / 말고 / 봉준호 / 하녀 / 그중에 / 최신 / 응 / X"
MESSAGES = st.lists(st.sampled_from(PIECES.split(" / ")) | st.text(max_size=5), max_size=5).map(" ".join)
ENTITIES = st.fixed_dictionaries(
    {
        "entity": st.sampled_from(["film", "person", "genre", "other"]),
        "value": st.sampled_from(["하녀", "괴물", "송강호", "SF", "", " ", 7, None, ["a"]]),
        "start": st.integers(-1, 9),
        "end": st.integers(-1, 12),
    }
)


@given(st.lists(st.tuples(MESSAGES, st.lists(ENTITIES, max_size=3), st.booleans()), min_size=1, max_size=5))
def test_every_message_gets_a_reply(films, turns):
    context = "not a context"
    for text, entities, recommend in turns:
        reply = films.reply(text, entities, context, recommend)
        context = json.loads(json.dumps(reply.context, allow_nan=False))
        assert reply.text.strip()


@pytest.fixture(scope="module")
def generator():
    return MnemonicGenerator()


def test_more_mnemonics_are_new_and_keep_the_order(generator):
    first = mnemonic_reply(generator, "수성, 금성, 지구", {"ordered": True})
    second = mnemonic_reply(generator, "다른 거는?", first.context)
    lines = [line[3:] for reply in (first, second) for line in reply.text.splitlines()[1:]]
    assert len(set(lines)) == 6
    assert all(line.endswith("(수성, 금성, 지구)") for line in lines)


@pytest.mark.parametrize(
    ("message", "expected"),
    [
        ("외우는 거 도와줘", "두 개 이상"),
        (", ".join(f"단어{number}" for number in range(41)), "40개까지"),
        (["수성", "?!"], "글자나 숫자가 없는"),
        ("가 " * 1000, "너무 길어요"),
    ],
    ids=["no list", "too many", "no letter", "too long"],
)
def test_a_list_that_cannot_be_used(generator, message, expected):
    assert expected in mnemonic_reply(generator, message).text
