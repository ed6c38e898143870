import pytest
from rasa.shared.exceptions import InvalidConfigException

from rasa_kor_ner.components.model import Model
from tests.chat_logs import chat_logs, write_chat_logs
from tests.with_rasa.training import entities, nlu_file, train, train_archive

INTENTS = {"greet": ["안녕", "반가워요"], "order": ["배달해 주세요", "주문할게요"]}
DISHES = {"dish": ["피자", "짜장면"]}


def steps(**options):
    return ["KoreanTokenizer", ("SeedLexiconBuilder", options), "WindowEntityExtractor"]


def test_a_type_without_annotations_is_extracted_once_its_files_are_gone(tmp_path):
    logs, lexicon = write_chat_logs(tmp_path / "logs.txt"), tmp_path / "lexicon.csv"
    lexicon.write_text("entity,name,status\ndish,족발,reject\nshop,엄마손 분식,accept\n", encoding="utf-8")
    pipeline = steps(seeds={**DISHES, "city": ["순천", "울릉도"]}, corpus=str(logs), lexicon=str(lexicon))
    with pytest.warns(UserWarning, match="'울릉도' never occurs"):
        archive = train_archive(tmp_path, pipeline, nlu_file(INTENTS))
    logs.unlink()
    lexicon.unlink()
    model = Model(archive)
    assert entities(model, "목포에서 냉면이랑 족발") == [("city", 0, 2, "목포"), ("dish", 5, 7, "냉면")]
    assert entities(model, "엄마손분식에서") == [("shop", 0, 5, "엄마손 분식")]
    assert entities(model, "안녕하세요") == entities(model, "") == []


def test_each_model_reflects_its_own_corpus(tmp_path):
    path, found = tmp_path / "logs.txt", []
    with_dish = "\n".join(chat_logs())
    for at, text in enumerate([with_dish, with_dish.replace("뿌링클", "족발").replace("쿠폰", "뿌링클"), with_dish]):
        path.write_text(text, encoding="utf-8")
        model = train(tmp_path / str(at), steps(seeds=DISHES, corpus=str(path)), nlu_file(INTENTS))
        found.append(bool(entities(model, "뿌링클 있어요?")))
    assert found == [True, False, True]


def test_seeds_without_a_corpus_add_to_a_few_annotations(tmp_path):
    nlu = nlu_file(
        {**INTENTS, "weather": ["[대구](city) 날씨 어때", "내일 [인천](city) 비 와?", "[광주](city) 기온 알려줘"]}
    )
    model = train(tmp_path, steps(seeds={"city": ["서울", "부산"]}), nlu)
    assert entities(model, "통영까지 얼마나 걸려?") == [("city", 0, 2, "통영")]
    assert entities(model, "내일 날씨 어때") == []


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (
            {"seeds": DISHES, "corpus": "없는파일.txt"},
            "SeedLexiconBuilder, option 'corpus': '없는파일.txt' does not exist",
        ),
        ({"lexicon": "없는파일.csv"}, "SeedLexiconBuilder, option 'lexicon': '없는파일.csv' does not exist"),
        ({"seeds": ["피자"]}, "option 'seeds'.*a list of words for each type"),
        ({"seeds": {"film": [1987]}}, "numbers in quotes"),
        ({"seed": DISHES}, "Did you mean 'seeds'"),
    ],
)
def test_bad_options(tmp_path, options, message):
    with pytest.raises(InvalidConfigException, match=message):
        train_archive(tmp_path, steps(**options), nlu_file(INTENTS))
