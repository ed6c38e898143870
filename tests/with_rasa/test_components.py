"""Options, external files, and life beside Rasa's own components."""

import asyncio
import shutil
import time

import pytest
from rasa.nlu.test import cross_validate
from rasa.shared.exceptions import InvalidConfigException
from rasa.shared.nlu.training_data.loading import load_data

from rasa_kor_ner.components.model import Model
from rasa_kor_ner.components.vector_featurizer import VectorFeaturizer
from tests.samples import INTENTS, LISTS
from tests.with_rasa.training import entities, nlu_file, recommended, train, train_archive

SOME_INTENTS = {name: INTENTS[name] for name in ("weather", "order", "greet")}
NLU = nlu_file(SOME_INTENTS)
ODD_MESSAGES = ["", "  ", "👍", "qwzx", "유튜브  music\t틀어줘\u200b"]


@pytest.mark.parametrize(
    ("component", "options", "message"),
    [
        ("WindowEntityExtractor", {"ontolgy": "a.csv"}, "'ontolgy'.*a.csv.*Did you mean 'ontology'"),
        ("WindowEntityExtractor", {"ontology": "없는파일.csv"}, "'ontology'.*없는파일.csv' does not exist"),
        ("WindowEntityExtractor", {"ontology": 3}, "'ontology'.*must be a path"),
        ("KoreanTokenizer", {"user_words": "없는파일.txt"}, "'user_words'.*없는파일.txt"),
        ("KeywordFeaturizer", {"min_count": 2}, "'min_count'"),
        ("VectorFeaturizer", {"vectors": __file__}, "'vectors'.*not a word2vec or fastText file"),
        ("LinearIntentClassifier", {"ranking_length": "ten"}, "'ranking_length'.*whole number"),
        ("LinearIntentClassifier", {"featurizers": ["nobody"]}, "'featurizers'.*nobody"),
    ],
)
def test_a_bad_option_is_named(tmp_path, component, options, message):
    with pytest.raises(InvalidConfigException, match=f"{component}.*{message}"):
        train_archive(tmp_path, recommended(**{component: options}), NLU)


def test_an_archive_follows_its_files_and_then_needs_none(tmp_path):
    files = tmp_path / "files"
    files.mkdir()
    steps = recommended(
        KoreanTokenizer={"user_words": str(files / "words.txt")},
        WindowEntityExtractor={"ontology": str(files / "names.csv")},
    )
    archives = []
    for run, word in enumerate(["맛초킹순살", "뿌링클이", "맛초킹순살"]):
        (files / "words.txt").write_text(word, encoding="utf-8")
        (files / "names.csv").write_text(f"name,entity\n{word},menu\n", encoding="utf-8")
        archives.append(shutil.move(train_archive(tmp_path / "bot", steps, NLU), tmp_path / f"{run}.tar.gz"))
    text = "뿌링클이랑 맛초킹순살"
    with_files = Model(archives[2]).parse(text)
    shutil.rmtree(files)
    parses = [Model(archive).parse(text) for archive in archives]
    menus = [[entity["value"] for entity in parse["entities"] if entity["entity"] == "menu"] for parse in parses]
    assert menus == [["맛초킹순살"], ["뿌링클이"], ["맛초킹순살"]]
    assert [parse["text_tokens"][0] for parse in parses] == [(0, 3), (0, 4), (0, 3)]
    assert parses[2] == with_files


def test_the_live_ontology_wins_at_load_and_while_running(tmp_path):
    names = tmp_path / "names.csv"
    names.write_text("name,entity\n통영,city\n초코파이,snack\n", encoding="utf-8")
    archive = train_archive(tmp_path, recommended(WindowEntityExtractor={"ontology": str(names)}), NLU)
    names.write_text("name,entity,value\n꼬북칩,snack,\n충무,city,통영\n", encoding="utf-8")
    model = Model(archive)

    def snacks():
        return [value for entity, *_, value in entities(model, "초코파이랑 꼬북칩이랑 먹태깡") if entity == "snack"]

    assert snacks() == ["꼬북칩"]
    assert entities(model, "충무는 날씨 어때") == [("city", 0, 2, "통영")]
    names.write_text("name,entity\n먹태깡,snack\n", encoding="utf-8")
    deadline = time.monotonic() + 30
    while snacks() != ["먹태깡"] and time.monotonic() < deadline:
        time.sleep(0.1)
    assert snacks() == ["먹태깡"]


def test_roles_groups_and_synonyms(tmp_path):
    trips = [("서울", "부산"), ("대전", "광주"), ("인천", "제주"), ("부산", "서울"), ("수원", "대구")]
    lines = [
        f'[{a}]{{"entity": "도시", "role": "출발"}}에서 [{b}]{{"entity": "도시", "role": "도착"}}까지' for a, b in trips
    ]
    pairs = [("피자", "콜라"), ("치킨", "맥주"), ("김밥", "라면"), ("커피", "빵")]
    orders = [
        f'[{a}]{{"entity": "menu", "group": "1"}} 하나랑 [{b}]{{"entity": "menu", "group": "2"}} 둘' for a, b in pairs
    ]
    nlu = nlu_file({"trip": lines, "order": [*orders, "[아아](menu:아메리카노) 주세요"]}, {"도시": ["통영"]})
    model = train(tmp_path, recommended(), nlu)

    def labels(text, key):
        return [(entity["value"], entity.get(key)) for entity in model.parse(text)["entities"]]

    assert labels("통영에서 강릉까지", "role") == [("통영", "출발"), ("강릉", "도착")]
    assert labels("만두 하나랑 우유 둘", "group") == [("만두", "1"), ("우유", "2")]
    assert labels("아아 주세요", "group") == [("아메리카노", None)]


@pytest.mark.parametrize("more", [[], ["CountVectorsFeaturizer"]])
def test_rasas_linear_components_use_our_tokens_and_features(tmp_path, more):
    steps = ["KoreanTokenizer", "KeywordFeaturizer", "VectorFeaturizer", *more, "LogisticRegressionClassifier"]
    model = train(tmp_path, [*steps, "CRFEntityExtractor", "WindowEntityExtractor"], NLU)
    assert model.parse("대전 날씨 알려줘")["intent"]["name"] == "weather"
    assert entities(model, "대전 날씨 어때") == [("city", 0, 2, "대전")]
    assert all(model.parse(text)["intent"]["name"] for text in ODD_MESSAGES)


def test_our_classifier_uses_rasas_features(tmp_path):
    counts = ("CountVectorsFeaturizer", {"analyzer": "char_wb", "max_ngram": 3})
    model = train(tmp_path, ["KoreanTokenizer", "LexicalSyntacticFeaturizer", counts, "LinearIntentClassifier"], NLU)
    assert model.parse("날씨 알려줘")["intent"]["name"] == "weather"
    assert model.parse("")["intent"]["confidence"] < 0.1


def test_diet_and_the_response_selector_train_on_our_features(tmp_path):
    quick = {"epochs": 25, "learning_rate": 0.01, "number_of_transformer_layers": 0, "random_seed": 1}
    neural = [("DIETClassifier", {**quick, "entity_recognition": False}), ("ResponseSelector", quick)]
    questions = {"faq/hours": ["몇 시에 열어요", "영업 시간 알려줘"], "faq/place": ["가게 어디예요", "주소 알려줘"]}
    nlu = nlu_file({"weather": INTENTS["weather"], **questions})
    nlu += "responses:\n  utter_faq/hours: [{text: 아홉 시요.}]\n  utter_faq/place: [{text: 역 앞이요.}]\n"
    model = train(tmp_path, ["KoreanTokenizer", "KeywordFeaturizer", "VectorFeaturizer", *neural], nlu)
    parse = model.parse("가게 주소 알려줘")
    assert parse["intent"]["name"] == "faq"
    assert parse["response_selector"]["default"]["response"]["intent_response_key"] == "faq/place"
    assert [model.parse(text)["entities"] for text in ODD_MESSAGES] == [[]] * len(ODD_MESSAGES)


def test_the_users_vectors_and_a_corpus_travel_in_the_archive(tmp_path, tokenizer):
    files = tmp_path / "files"
    files.mkdir()
    (files / "words.vec").write_text("3 2\n날씨/NNG 1 0\n주문 0 3\n기상 1 0.1\n", encoding="utf-8")
    (files / "log.txt").write_text("내일 날씨 어때\n피자 주문해줘\n" * 5, encoding="utf-8")
    own = ("VectorFeaturizer", {"vectors": str(files / "words.vec"), "alias": "own"})
    learned = ("VectorFeaturizer", {"corpus": str(files / "log.txt")})
    steps = ["KoreanTokenizer", own, learned, ("LinearIntentClassifier", {"featurizers": ["own"]})]
    archive = train_archive(tmp_path, steps, NLU)
    shutil.rmtree(files)
    model = Model(archive)
    assert model.parse("기상")["intent"]["name"] == "weather"
    rows = model.components(VectorFeaturizer)[1].token_features(tokenizer.tokenize("피자 기차"))
    assert rows.any(axis=1).tolist() == [True, False]


def test_finetuning_learns_new_examples(tmp_path):
    first = train_archive(tmp_path / "first", recommended(), NLU)
    more = nlu_file({**SOME_INTENTS, "greet": [*INTENTS["greet"], "봉주르"]})
    tuned = train_archive(tmp_path / "second", recommended(), more, model_to_finetune=first)
    assert [Model(path).parse("봉주르")["intent"]["name"] for path in (first, tuned)] == ["nlu_fallback", "greet"]


def test_cross_validation(tmp_path):
    train_archive(tmp_path, recommended(), nlu_file(INTENTS, LISTS))
    data = load_data(str(tmp_path / "nlu.yml"))
    work = cross_validate(data, 2, str(tmp_path / "config.yml"), str(tmp_path), disable_plotting=True)
    intents, found, _ = asyncio.run(work)
    assert min(intents.test["Accuracy"]) > 0.4
    assert min(found.train["WindowEntityExtractor"]["F1-score"]) > 0.9
