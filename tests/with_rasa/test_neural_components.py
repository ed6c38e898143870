"""LstmCrfEntityExtractor and ContextualFeaturizer, trained and run by Rasa."""

import json
import time

import pytest
from hypothesis import given
from rasa.shared.exceptions import InvalidConfigException

from rasa_kor_ner.components.contextual_featurizer import ContextualFeaturizer
from rasa_kor_ner.components.epochs import full_epochs
from rasa_kor_ner.components.lstm_crf_extractor import LstmCrfEntityExtractor
from rasa_kor_ner.text.examples import parse_annotated
from tests.entity_cases import CASES
from tests.samples import INTENTS, LISTS
from tests.strategies import any_text
from tests.with_rasa.training import entities, nlu_file, train

TRIPS = {
    "trip": [
        f'[{start}]{{"entity": "city", "role": "from"}}에서 [{end}]{{"entity": "city", "role": "to"}}까지 {rest}'
        for start, end, rest in [("강릉", "여수", "가줘"), ("목포", "포항", "얼마야"), ("전주", "춘천", "갈래")]
    ]
}


@pytest.fixture(scope="module")
def ontology(tmp_path_factory):
    path = tmp_path_factory.mktemp("ontology") / "names.yml"
    path.write_text(json.dumps(LISTS, ensure_ascii=False), encoding="utf-8")
    return path


@pytest.fixture(scope="module")
def alone(ontology):
    steps = ["KoreanTokenizer", ("LstmCrfEntityExtractor", {"ontology": str(ontology)})]
    return train(ontology.parent, steps, nlu_file(INTENTS))


@pytest.fixture(scope="module")
def together(tmp_path_factory):
    folder = tmp_path_factory.mktemp("together")
    texts = [parse_annotated(line).text for lines in INTENTS.values() for line in lines]
    (folder / "logs.csv").write_text("\n".join(["id,message", *(f"1,{text}" for text in texts)]), encoding="utf-8")
    steps = [
        "KoreanTokenizer",
        ("ContextualFeaturizer", {"corpus": str(folder / "logs.csv"), "column": "message", "alias": "elmo"}),
        "LinearIntentClassifier",
        ("LstmCrfEntityExtractor", {"featurizers": ["elmo"]}),
        "WindowEntityExtractor",
    ]
    model = train(folder, steps, nlu_file(INTENTS | TRIPS, LISTS))
    (folder / "logs.csv").unlink()
    return model


def test_entities_without_a_featurizer(alone):
    """With a handful of examples a type, which of the hardest cases a network misses depends on its rounding."""
    wrong = [text for text, expected in CASES if entities(alone, text) != expected]
    assert len(wrong) <= 5, wrong


def test_a_name_added_to_the_ontology_is_found(alone, ontology):
    text, expected = "비가 오는 날에는 틀어줘", [("title", 0, 9, "비가 오는 날에는")]
    assert entities(alone, text) != expected
    lists = {**LISTS, "title": [*LISTS["title"], "비가 오는 날에는"]}
    ontology.write_text(json.dumps(lists, ensure_ascii=False), encoding="utf-8")
    deadline = time.monotonic() + 30
    while entities(alone, text) != expected and time.monotonic() < deadline:
        time.sleep(0.1)
    assert entities(alone, text) == expected


def test_two_extractors_give_one_entity(together):
    (entity,) = together.parse("광주 날씨")["entities"]
    assert (entity["value"], entity["extractor"]) == ("광주", "LstmCrfEntityExtractor")


def test_roles(together):
    found = together.parse("서울에서 부산까지 가줘")["entities"]
    assert [(entity["value"], entity["role"]) for entity in found] == [("서울", "from"), ("부산", "to")]


@given(any_text)
def test_any_message_gets_plain_json_with_confidences(together, text):
    found = together.parse(text)["entities"]
    assert json.loads(json.dumps(found)) == found
    assert all(0 < entity["confidence_entity"] <= 1 for entity in found)


def test_contextual_vectors_feed_the_classifier_and_the_extractor(together, tokenizer):
    (featurizer,), (extractor,) = map(together.components, (ContextualFeaturizer, LstmCrfEntityExtractor))
    assert together.parse("모레 창원 날씨는 어떨까")["intent"]["name"] == "weather"
    one, other = (featurizer.token_features(tokenizer.tokenize(text))[0] for text in ("배를 탔다", "배가 고프다"))
    assert one[:256] == pytest.approx(other[:256])
    assert one[256:] != pytest.approx(other[256:], abs=1e-3)
    assert len(extractor.extractor.tagger.weights["projection"]) == 256 + len(one)


def test_contextual_vectors_without_a_corpus_feed_diet(tmp_path):
    diet = {"epochs": 1, "entity_recognition": False, "number_of_transformer_layers": 0}
    intents = {name: INTENTS[name] for name in ("greet", "weather")}
    model = train(tmp_path, ["KoreanTokenizer", "ContextualFeaturizer", ("DIETClassifier", diet)], nlu_file(intents))
    assert model.parse("안녕")["intent"]["name"] in intents


def test_without_annotations_listed_names_are_still_found(tmp_path):
    data = nlu_file({"greet": INTENTS["greet"]}, {"city": ["부산"]})
    model = train(tmp_path, ["KoreanTokenizer", "LstmCrfEntityExtractor"], data)
    assert entities(model, "부산에서") == [("city", 0, 2, "부산")]


@pytest.mark.parametrize(
    ("step", "message"),
    [
        (("LstmCrfEntityExtractor", {"featurizers": ["elmo"]}), "option 'featurizers'.*'elmo'"),
        (("LstmCrfEntityExtractor", {"epochs": 0}), "option 'epochs'"),
        (("ContextualFeaturizer", {"corpus": "없는파일.txt"}), "option 'corpus'.*없는파일"),
    ],
)
def test_bad_options(tmp_path, step, message):
    with pytest.raises(InvalidConfigException, match=message):
        train(tmp_path, ["KoreanTokenizer", step], nlu_file(INTENTS))


def test_fine_tuning_trains_for_all_the_epochs():
    assert full_epochs({"epochs": 6, "finetuning_epoch_fraction": 0.2}) == full_epochs({"epochs": 30}) == 30
