import json
import os
import subprocess
import sys
import unicodedata
from itertools import islice, pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rasa_kor_ner.errors import KorNerError
from rasa_kor_ner.evaluation import evaluate
from rasa_kor_ner.seeds.learning import learn_lexicon
from rasa_kor_ner.seeds.review import Review, Row
from rasa_kor_ner.seeds.tagger import WeakTagger
from rasa_kor_ner.storage import Bundle
from rasa_kor_ner.text.corpus import Corpus
from rasa_kor_ner.text.examples import parse_annotated, read_nlu
from rasa_kor_ner.text.files import read_lines
from rasa_kor_ner.text.spans import Example
from tests.chat_logs import CITIES, DISHES, OTHERS, PEOPLE, chat_logs, write_chat_logs

SEEDS = {"city": ["순천", "부산", "울릉도"], "dish": ["피자", "짜장면"], "person": ["송강호", "디카프리오"]}


@pytest.fixture(scope="module")
def corpus():
    return Corpus.from_texts(chat_logs())


@pytest.fixture(scope="module")
def lexicon(corpus):
    return learn_lexicon(SEEDS, corpus)


def marked(lexicon, text):
    for span in reversed(lexicon.tag(text)):
        text = f"{text[: span.start]}[{text[span.start : span.end]}]({span.label.entity}){text[span.end :]}"
    return text


def names(lexicon, entity):
    return {row.name for row in lexicon.candidates(entity)}


@pytest.mark.parametrize(
    "expected",
    [
        "[순천](city)은 배달 돼요?",  # A seed that the corpus has only with particles.
        "[울릉도](city)까지 오나요",  # A seed that it lacks.
        "[목포](city)에서 [탕수육](dish) 시킬게요",
        "[안동](city)에 살아요",  # Not in the corpus.
        "[뿌링클](dish) 하나 주세요",  # Not in Kiwi's vectors.
        "[치즈피자](dish) 주세요",
        "[김도윤](person) 씨가 받을 거예요",  # In no list at all.
        "[히스 레저](person)한테 전해 주세요",
        "[레오나르도 디카프리오](person)의 팬이에요",
        "[송강호](person) [전지현](person) 나오는 광고",
        "[부산](city) [순천](city) 둘 다 돼요?",
        "😀 [여수](city)요",
        "쿠폰 확인해 주세요",
        "메뉴 보여줘",
        "안녕하세요 ㅋㅋㅋ",
        "",
    ],
)
def test_tagging(lexicon, expected):
    assert marked(lexicon, parse_annotated(expected).text) == expected


def test_types_compete_for_the_words_of_the_corpus(lexicon):
    for entity, words in (("city", CITIES), ("dish", DISHES), ("person", PEOPLE)):
        found = (names(lexicon, entity) | set(SEEDS[entity])) & {*CITIES, *DISHES, *PEOPLE, *OTHERS}
        assert found <= set(words)
        assert len(found) >= 0.9 * len(words)


def test_no_verb_or_particle_joins(lexicon):
    everything = set().union(*(names(lexicon, entity) for entity in SEEDS))
    assert not everything & {"주문한다", "주문", "에서", "까지", "한테", "씨", "주세요", "순천에서"}


def test_only_seeds_are_certain(lexicon):
    seed, other = lexicon.tag("부산에서 목포까지")
    assert seed.confidence == 1
    assert 0.5 < other.confidence < 1


def test_offsets_refer_to_decomposed_text(lexicon):
    assert [(span.start, span.end) for span in lexicon.tag(unicodedata.normalize("NFD", "목포에서 출발"))] == [(0, 5)]


@given(st.text("송강호부산피자이가에서 뿌링클A1ㅋ.😀\u200b", max_size=30))
def test_spans_are_ordered_disjoint_and_inside_the_text(lexicon, text):
    spans = lexicon.tag(text)
    assert all(0 <= span.start < span.end <= len(text) for span in spans)
    assert all(left.end <= right.start for left, right in pairwise(spans))


def test_a_stored_tagger_tags_the_same(lexicon, tokenizer, tmp_path):
    lexicon.tagger.to_bundle().save(tmp_path / "tagger.npz", "tagger")
    loaded = WeakTagger.from_bundle(Bundle.load(tmp_path / "tagger.npz", "tagger"))
    sentences = list(tokenizer.sentences(chat_logs(50)))
    assert list(map(loaded.tag, sentences)) == list(map(lexicon.tagger.tag, sentences))


def test_the_stored_layout_is_that_of_format_1(lexicon):
    """The released archive has no seeds. A change here needs a new FORMAT_VERSION and a migration."""
    bundle = lexicon.tagger.to_bundle()
    assert (set(bundle.data), set(bundle.parts)) == ({"sizes", "rejected"}, {"given"})
    assert " ".join(sorted(bundle.arrays)) == "head_odds heads intercepts known leads nests odds pars used weights"


def test_candidates_and_templates_explain_a_type(lexicon):
    row = next(row for row in lexicon.candidates("city") if row.name == "목포")
    assert row.count == sum("목포" in line for line in chat_logs())
    assert row.nearest_seed in SEEDS["city"]
    assert "[목포]" in row.example
    best = lexicon.templates("person", 5)
    assert any("[ ]한테" in template.text for template in best)
    assert all(template.probability > 0.5 and template.count > 50 for template in best)


def test_an_absent_seed_is_reported(lexicon):
    assert [note.split("'")[1] for note in lexicon.notes] == ["울릉도", "디카프리오"]


def test_a_tiny_corpus_keeps_the_seeds_and_says_what_is_missing():
    learned = learn_lexicon(
        {"city": ["순천"], "show": ["나의 아저씨"], "code": ["qwzx"]},
        Corpus.from_texts(["순천에서 왔다", "순천은 좋다", "나의 아저씨"]),
    )
    assert marked(learned, "순천에서 나의 아저씨 qwzx") == "[순천](city)에서 [나의 아저씨](show) [qwzx](code)"
    notes = " ".join(learned.notes)
    assert "only 3 lines" in notes
    assert "No word is like the seeds of code" in notes
    assert "'나의 아저씨' never" not in notes


def test_a_corpus_about_something_else_is_reported(corpus):
    assert "too seldom" in learn_lexicon({"color": ["빨간색", "파란색"]}, corpus).notes[-1]


def test_without_a_corpus_kiwis_vectors_are_used():
    learned = learn_lexicon({"city": ["서울", "부산"], "color": ["빨간색", "파란색"]})
    assert marked(learned, "통영에서 산 보라색 가방") == "[통영](city)에서 산 [보라색](color) 가방"
    assert learned.notes == []


def test_verdicts_and_annotations_are_evidence(corpus, tokenizer):
    review = Review([Row("dish", "족발", "reject"), Row("dish", "엄마손 파이", "accept")])
    example = parse_annotated("[콜라](dish)랑 단무지 주세요")
    examples = [(tokenizer.sentence(example.text), example.spans)]
    learned = learn_lexicon({"dish": SEEDS["dish"]}, corpus, review=review, examples=examples)
    assert (
        marked(learned, "족발 두 개, 엄마손파이 하나, 콜라 주세요")
        == "족발 두 개, [엄마손파이](dish) 하나, [콜라](dish) 주세요"
    )
    assert not names(learned, "dish") & {"족발", "단무지"}


@pytest.mark.parametrize(
    ("seeds", "message"),
    [
        ({}, "seeds for 0 entity types"),
        ({"city": []}, "of the type 'city' cannot be used"),
        ({"city": "서울"}, "a list of words"),
        ({"city": [" "]}, "cannot be used"),
        ({"dish": ["족발"]}, "the lexicon file rejects it"),
    ],
)
def test_bad_seeds(seeds, message):
    with pytest.raises(KorNerError, match=message):
        learn_lexicon(seeds, review=Review([Row("dish", "족발", "reject")]))


def test_two_processes_learn_the_same(tmp_path):
    path = write_chat_logs(tmp_path / "logs.txt")
    command = [
        sys.executable,
        "-m",
        "rasa_kor_ner",
        "lexicon",
        path,
        "--seed",
        "city=서울,부산",
        "--top",
        "500",
        "--json",
    ]
    first, second = (
        subprocess.run(command, env={**os.environ, "PYTHONHASHSEED": seed}, capture_output=True, check=True).stdout
        for seed in "12"
    )
    assert first == second
    assert "목포" in [row["name"] for row in json.loads(first)["types"]["city"]["candidates"]]


def test_accuracy_floor_on_places_in_assistant_requests(public_data):
    corpus = Corpus.from_texts(example.text for example in read_nlu(public_data / "massive/train.jsonl").examples)
    learned = learn_lexicon({"place_name": ["서울", "뉴욕"]}, corpus)
    gold = read_nlu(public_data / "massive/dev.jsonl").examples
    scores = evaluate(gold, [Example(example.text, None, learned.tag(example.text)) for example in gold])
    assert scores.entity_types["place_name"].f1 > 0.4


def test_organisations_in_encyclopedia_text_take_heads_and_no_titles(public_data):
    corpus = Corpus.from_texts(islice(read_lines(public_data / "kowiki/text.txt.gz"), 20_000))
    seeds = {
        "person": ["김대중", "손흥민", "아이유"],
        "place": ["서울", "프랑스", "경기도"],
        "group": ["연합뉴스", "현대자동차", "교육부"],
    }
    learned = learn_lexicon(seeds, corpus)
    assert {"법무부", "외교부"} <= names(learned, "group")
    assert not names(learned, "group") & {"대통령", "의원", "위원장", "총리", "총선", "text", "ketchup"}
    for expected in (
        "[프랑스 국방부](group)가 밝혔다",
        "[손흥민](person) [연합뉴스](group) 인터뷰를 봤다",
        "[캐나다 은행](group)에서 일했다",
    ):
        assert marked(learned, parse_annotated(expected).text) == expected
