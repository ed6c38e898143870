"""The recommended pipeline, trained and run by Rasa."""

import io
import json
import subprocess
import sys
import tarfile
import unicodedata
import zipfile

import numpy as np
import pytest
from hypothesis import given

from rasa_kor_ner.components.explain import explain
from rasa_kor_ner.components.model import Model
from rasa_kor_ner.components.tokenizer import MAX_MESSAGE_LENGTH
from rasa_kor_ner.errors import KorNerError
from tests.entity_cases import CASES
from tests.samples import INTENTS, LISTS
from tests.strategies import any_text
from tests.with_rasa.training import entities, nlu_file, recommended, train


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("pipeline")


@pytest.fixture(scope="module")
def model(folder):
    return train(folder, recommended(), nlu_file(INTENTS, LISTS))


@pytest.mark.parametrize(("text", "expected"), CASES, ids=lambda value: ascii(value)[:40])
def test_entities(model, text, expected):
    assert entities(model, text) == expected


@pytest.mark.parametrize(
    ("text", "intent"),
    [
        ("모레 창원 날씨는 어떨까", "weather"),
        ("내일인천날씨알려줘", "weather"),
        ("날쎄 어때", "weather"),
        (unicodedata.normalize("NFD", "햄버거 주문할래"), "order"),
        ("엄마한테 전화 걸어", "call"),
        *[(text, "nlu_fallback") for text in ("", "  ", "👍", "qwzx", "날씨 " * MAX_MESSAGE_LENGTH)],
    ],
    ids=lambda value: ascii(value)[:30],
)
def test_intents(model, text, intent):
    assert model.parse(text)["intent"]["name"] == intent


@given(any_text)
def test_any_message_gets_a_parse_that_is_plain_json(model, text):
    parse = model.parse(text)
    assert json.loads(json.dumps(parse))["entities"] == parse["entities"]
    assert 0 < sum(entry["confidence"] for entry in parse["intent_ranking"] if entry["name"] != "nlu_fallback") <= 1


def test_the_archive_holds_json_and_plain_arrays_only(model):
    with tarfile.open(model.path) as archive:
        files = {member.name: archive.extractfile(member).read() for member in archive if member.isfile()}
    assert {name.rpartition(".")[2] for name in files} <= {"json", "npz", "yml"}
    for bundle in (zipfile.ZipFile(io.BytesIO(content)) for name, content in files.items() if name.endswith(".npz")):
        assert json.loads(bundle.read("header.json").decode("utf-8"))["format"] == 1
        for name in set(bundle.namelist()) - {"header.json"}:
            assert np.load(bundle.open(name), allow_pickle=False).dtype != object


@pytest.mark.parametrize("size", [0, 1000, -2000])
def test_a_truncated_archive_is_refused(model, tmp_path, size):
    (tmp_path / "model.tar.gz").write_bytes(model.path.read_bytes()[:size])
    with pytest.raises(KorNerError, match="cannot be loaded"):
        Model(tmp_path / "model.tar.gz")


def test_another_process_trains_the_same_model_without_false_warnings(model, tmp_path, monkeypatch):
    texts = [text for text, _ in CASES]
    script = (
        "import json, sys; from pathlib import Path; from tests.samples import *;"
        "from tests.with_rasa.training import *;"
        "model = train(Path(sys.argv[1]), recommended(), nlu_file(INTENTS, LISTS));"
        f"print(json.dumps([model.parse(text) for text in reversed({texts!a})]))"
    )
    monkeypatch.setenv("PYTHONHASHSEED", "7")
    monkeypatch.setenv("RASA_CACHE_DIRECTORY", str(tmp_path / "cache"))
    done = subprocess.run([sys.executable, "-c", script, tmp_path], capture_output=True, check=True)
    assert b"You have defined training data" not in done.stderr
    assert json.loads(done.stdout.splitlines()[-1])[::-1] == json.loads(
        json.dumps([model.parse(text) for text in texts])
    )


def test_an_intent_is_explained_by_the_weights_that_chose_it(model):
    result = explain(model, "부산 날씨 어때")
    assert {"name": result.intent, "confidence": pytest.approx(result.confidence)} == model.parse(result.text)["intent"]
    assert sum(term.weight for term in result.terms) == pytest.approx(result.score, abs=1e-3)
    assert result.terms[0].text == "날씨"


def test_an_entity_is_explained_by_its_listing_and_context(model):
    (entity,) = explain(model, "소녀시대 작곡가가 누구야?").entities
    strongest = {reason.kind: reason.text for reason in reversed(entity.reasons) if reason.weight > 0}
    assert (entity.entity, strongest["listed"], strongest["context"]) == ("track", "소녀시대", "작곡가")


def test_evaluate_command(model, tmp_path):
    data = nlu_file({"travel": ["[부산](city)에서 출발해요", "[대구에서](city) 출발해요"]})
    (tmp_path / "test.yml").write_text(data, encoding="utf-8")
    command = [sys.executable, "-m", "rasa_kor_ner", "evaluate", model.path, tmp_path / "test.yml", "--json"]
    done = subprocess.run(command, capture_output=True, check=True)
    result = json.loads(done.stdout)
    assert (result["intent_accuracy"], result["entities"]["f1"], done.stderr) == (1, 0.5, b"")
