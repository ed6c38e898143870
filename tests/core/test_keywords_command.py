import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import normalized_mutual_info_score
from typer.testing import CliRunner

from rasa_kor_ner.cli import app
from rasa_kor_ner.errors import KorNerError
from rasa_kor_ner.keywords import extractor as extractor_module
from rasa_kor_ner.keywords.clusters import find_clusters, write_draft_intents
from rasa_kor_ner.keywords.extractor import KeywordExtractor, Selection, keywords_by_label
from rasa_kor_ner.keywords.reading import read_labelled
from rasa_kor_ner.text.corpus import Corpus
from rasa_kor_ner.text.examples import read_nlu
from rasa_kor_ner.text.tables import write_table

EVERYTHING = Selection(top=100, min_count=0, min_score=0)
FRUIT = ["사과 사과 포도", "사과 수박", "포도 수박 수박", "수박 딸기 사과"]
LOGS = {
    "날씨": [
        "내일 날씨 어때",
        "서울 날씨 알려줘",
        "주말 날씨 추워?",
        "오늘 비 오는 날씨야?",
        "부산 기온이랑 날씨",
    ],
    "주문": ["피자 주문할게", "치킨 배달 주문", "짜장면 주문해줘", "피자랑 콜라 배달", "햄버거 주문 부탁해"],
    "음악": ["신나는 음악 틀어줘", "재즈 음악 재생", "조용한 노래 틀어", "음악 볼륨 높여", "다음 노래 재생"],
}
TEXTS = [text for texts in LOGS.values() for text in texts]


def fit(texts):
    return KeywordExtractor(Corpus.from_texts(texts))


def words(keywords):
    return [keyword.word for keyword in keywords]


def test_scores_follow_the_formula():
    """A has 5 words and B has 6. 사과 is 3/5 of A and 1/6 of B, so it scores (3/5) / (3/5 + 1/6)."""
    found = keywords_by_label(FRUIT, ["A", "A", "B", "B"], EVERYTHING)["A"]
    assert [(keyword.word, keyword.count) for keyword in found] == [("사과", 3), ("포도", 1), ("수박", 1)]
    assert [keyword.score for keyword in found] == pytest.approx([18 / 23, 6 / 11, 2 / 7])


@pytest.mark.parametrize(
    ("selection", "kept"),
    [
        (Selection(min_count=2, min_score=0), ["사과"]),
        (Selection(min_score=0.5), ["사과", "포도"]),
        (Selection(top=1, min_score=0), ["사과"]),
        (Selection(min_score=0.8), []),
    ],
)
def test_floors(selection, kept):
    assert words(keywords_by_label(FRUIT, ["A", "A", "B", "B"], selection)["A"]) == kept


@given(st.lists(st.sampled_from("AB"), min_size=4, max_size=4).filter(lambda labels: len(set(labels)) == 2))
def test_a_words_scores_on_two_sides_add_up_to_one(labels):
    totals = dict.fromkeys(["사과", "포도", "수박", "딸기"], 0.0)
    for keywords in keywords_by_label(FRUIT, labels, EVERYTHING).values():
        for keyword in keywords:
            totals[keyword.word] += keyword.score
    assert list(totals.values()) == pytest.approx([1] * 4)


@pytest.mark.parametrize(
    "orders",
    [
        ["피자 주문해 줘", "치킨 주문해 줘", "콜라 주문해 줘", "족발 주문해 줘", "김밥 주문해 줘"],
        ["주문해 줘", "주문해줘", "주문 줘", "피자 줘", "치킨 하나 줘"],
    ],
)
def test_an_ending_shared_by_unbalanced_intents_is_no_keyword(orders):
    weather = [
        f"{day} {time} {city} 날씨랑 기온 좀 알려 줘"
        for day in ["오늘", "내일", "모레", "주말", "월요일"]
        for time in ["아침", "낮", "저녁", "밤"]
        for city in ["서울", "부산", "대구", "인천", "광주", "대전", "울산", "제주", "수원", "강릉"]
    ]
    found = keywords_by_label(weather + orders, ["weather"] * 200 + ["order"] * 5)
    assert words(found["order"]) == ["주문"]
    assert "날씨" in words(found["weather"])
    assert not {"줘", "주다"} & set(words(found["weather"]))


def test_a_document_may_have_several_labels_or_none():
    found = keywords_by_label(FRUIT, [["A", "B"], "B", None, "C"], EVERYTHING)
    assert list(found) == ["A", "B", "C"]
    assert {keyword.word: keyword.score for keyword in found["A"]}["포도"] == 1


@pytest.mark.parametrize("counted_ahead_from", [0, 100])
def test_related_words_follow_the_formula(monkeypatch, counted_ahead_from):
    """The documents with 포도 have 6 words, the others 5; both 사과 and 수박 occur twice on each side."""
    monkeypatch.setattr(extractor_module, "_COMMON_DOCUMENTS", counted_ahead_from)
    scores = {keyword.word: keyword.score for keyword in fit(FRUIT).related("포도", EVERYTHING)}
    assert scores == pytest.approx({"사과": 5 / 11, "수박": 5 / 11})


@pytest.mark.parametrize(("word", "related"), [("피자", "콜라"), ("틀어줘", "음악"), ("치킨 배달", "주문")])
def test_a_word_may_be_inflected_or_a_phrase(word, related):
    assert related in words(fit(TEXTS).related(word))


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: fit(FRUIT).related("망고"), "No document holds '망고'"),
        (lambda: fit(FRUIT).related(""), "No document holds"),
        (lambda: fit(FRUIT).by_label(["A"]), "1 labels for 4 texts"),
        (lambda: fit(["👍", ""]), "no words"),
        (lambda: Selection(min_score=70), "between 0 and 1"),
        (lambda: find_clusters(fit(["날씨", "날씨!", "주문"]), 3), "Only 2 documents"),
        (lambda: find_clusters(fit(FRUIT), 1), "from 2 to"),
    ],
)
def test_bad_requests_are_explained(call, message):
    with pytest.raises(KorNerError, match=message):
        call()


def test_clusters_are_the_subjects_and_are_named_for_them():
    clusters = find_clusters(fit([*TEXTS, "👍", *["내일 날씨 어때"] * 50]), 3)
    assert len(clusters) == 3
    for subject, texts in LOGS.items():
        assert [set(cluster.examples) for cluster in clusters if subject in cluster.name] == [set(texts)]
    assert [len(cluster.documents) for cluster in clusters] == [55, 5, 5]
    assert len(clusters[0].examples) == 5


def test_drafts_keep_the_users_text_as_text(tmp_path):
    odd = ["[서울](city) 날씨", "날씨: #맑음 😀", "피자\n- intent: 주문", "주문\x00\t취소"]
    clusters = find_clusters(fit([*TEXTS, *odd]), 3)
    write_draft_intents(clusters, tmp_path / "drafts.yml")
    examples = read_nlu(tmp_path / "drafts.yml").examples
    assert {example.intent for example in examples} == {cluster.name for cluster in clusters}
    assert {example.text for example in examples} == {
        *TEXTS, "［서울］(city) 날씨", "날씨: #맑음 😀", "피자 - intent: 주문", "주문 취소",
    }  # fmt: skip


def run(*arguments):
    return CliRunner().invoke(app, ["keywords", *map(str, arguments)])


@pytest.fixture
def table(tmp_path):
    rows = [(f"{subject} 관련 문의", text) for subject, texts in LOGS.items() for text in ["", *texts]]
    write_table(tmp_path / "logs.csv", ["분류", "문장"], rows)
    return tmp_path / "logs.csv"


def test_command_by_column_finds_the_text(table):
    found = json.loads(run(table, "--by", "분류", "--json").stdout)
    assert [keywords[0]["word"] for keywords in found.values()] == list(LOGS)
    assert "날씨 1.00" in run(table, "--by", "분류").stdout


def test_command_from_logs_to_drafts_to_keywords_per_intent(table, tmp_path):
    drafts = tmp_path / "data" / "drafts.yml"
    assert "날씨" in run(table, "--text", "문장", "--clusters", 3, "--out", drafts).stdout
    found = json.loads(run(drafts.parent, "--json").stdout)
    assert {keywords[0]["word"] for keywords in found.values()} == set(LOGS)
    assert "콜라" in run(drafts, "--word", "피자").stdout
    written = drafts.read_bytes()
    assert "exists" in str(run(table, "--text", "문장", "--clusters", 2, "--out", drafts).exception)
    assert drafts.read_bytes() == written


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ([], "--by"),
        (["--by", "분류함"], "Did you mean '분류'"),
        (["--word", "피자"], "Several columns"),
        (["--word", "피자", "--clusters", 2], "only one"),
        (["--out", "drafts.yml"], "Add --clusters"),
    ],
)
def test_command_explains_bad_options(table, options, message):
    assert message in str(run(table, *options).exception)


def test_clusters_of_public_headlines_agree_with_their_topics(public_data):
    corpus, labels = read_labelled(public_data / "klue" / "headlines.csv", "topic")
    clusters = find_clusters(KeywordExtractor(corpus), 7)
    pairs = [(labels[document][0], cluster.name) for cluster in clusters for document in cluster.documents]
    assert normalized_mutual_info_score(*zip(*pairs, strict=True)) >= 0.45
