"""Each archive is the example bot as a release trained it. None may ever be replaced."""

from pathlib import Path

import pytest

from rasa_kor_ner.components.model import Model
from rasa_kor_ner.storage import FORMAT_VERSION
from tests.with_rasa.training import entities


@pytest.mark.parametrize("version", range(1, FORMAT_VERSION + 1))
def test_a_released_archive_parses_without_its_files(version, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    model = Model(Path(__file__).parent / "archives" / f"format-{version}.tar.gz")
    intent = model.parse("살인의추억 같은 영화 추천해줘")["intent"]
    assert intent["name"] == "recommend" and intent["confidence"] > 0.9
    assert entities(model, "살인의추억 같은 영화 추천해줘") == [("film", 0, 5, "살인의 추억")]
    # The name is in no list, so only the tagger's stored weights can find it.
    assert entities(model, "홍길동이 나온 영화") == [("person", 0, 3, "홍길동")]
