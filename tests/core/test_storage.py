import logging

import numpy as np
import pytest

from rasa_kor_ner import live, storage
from rasa_kor_ner.errors import StoredDataError
from rasa_kor_ner.lexicon.matcher import Matcher
from rasa_kor_ner.lexicon.ontology import Source, read_ontology
from rasa_kor_ner.storage import Bundle, atomic_path, cached

BUNDLE = Bundle({"word": "서울"}, {"weights": np.arange(500.0)}, {"inner": Bundle({"n": 1})})


@pytest.fixture
def saved(tmp_path):
    BUNDLE.save(tmp_path / "model.npz", "model")
    return tmp_path / "model.npz"


def test_a_bundle_loads_as_saved(saved):
    loaded = Bundle.load(saved, "model")
    assert (loaded.data, loaded.parts) == (BUNDLE.data, BUNDLE.parts)
    assert loaded.arrays["weights"].tolist() == list(range(500))


@pytest.mark.parametrize("damage", [lambda b: b[:1000], lambda b: b[:2000] + b"xx" + b[2002:], lambda b: b""])
def test_a_damaged_file_is_refused(saved, damage):
    saved.write_bytes(damage(saved.read_bytes()))
    with pytest.raises(StoredDataError, match="damaged"):
        Bundle.load(saved, "model")


@pytest.mark.parametrize(
    ("name", "value", "advice"),
    [("FORMAT_VERSION", 99, "Upgrade"), ("model_version", lambda: "0.1.0", "kiwipiepy_model==0.1.0")],
)
def test_a_file_from_another_release_is_refused(tmp_path, monkeypatch, name, value, advice):
    with monkeypatch.context() as other_release:
        other_release.setattr(storage, name, value)
        BUNDLE.save(tmp_path / "model.npz", "model")
    with pytest.raises(StoredDataError, match=advice):
        Bundle.load(tmp_path / "model.npz", "model")


def test_an_interrupted_write_leaves_the_old_file(saved):
    before = saved.read_bytes()
    with pytest.raises(KeyboardInterrupt), atomic_path(saved) as draft:
        draft.write_bytes(b"half")
        raise KeyboardInterrupt
    assert saved.read_bytes() == before
    assert list(saved.parent.iterdir()) == [saved]


def test_the_cache_rebuilds_what_is_damaged_and_stays_bounded(tmp_path, monkeypatch):
    monkeypatch.setenv("RASA_KOR_CACHE", str(tmp_path))
    assert cached("thing", 0, lambda: Bundle({"build": 1})).data == {"build": 1}
    assert cached("thing", 0, lambda: Bundle({"build": 2})).data == {"build": 1}
    next(tmp_path.iterdir()).write_bytes(b"junk")
    assert cached("thing", 0, lambda: Bundle({"build": 3})).data == {"build": 3}
    for key in range(40):
        cached("thing", key, Bundle)
    assert len(list(tmp_path.iterdir())) == 16


def test_a_live_file_keeps_its_last_good_copy_and_logs_once(tmp_path, monkeypatch, caplog):
    monkeypatch.setattr(live, "POLL_SECONDS", 1000)  # The test does the polling.
    path = tmp_path / "names.csv"
    whole = "name,entity\n괴물,film\n마더,film\n"
    path.write_text(whole, encoding="utf-8")
    names = live.Live([path], lambda: Matcher.of(read_ontology([Source(path)])))

    def after(content):
        path.unlink(missing_ok=True)
        if content is not None:
            path.write_text(content, encoding="utf-8")
        names.poll()
        names.poll()
        return [(entry.name, entry.entity) for entry in names.value.entries()]

    with caplog.at_level(logging.WARNING):
        for broken in (whole[:-3], whole[:-6], "", "name,entity\n", "nonsense", None):
            assert after(broken) == [("괴물", "film"), ("마더", "film")]
    assert len(caplog.records) == 1
    assert after("name,entity\n괴물,film\n") == [("괴물", "film")]
    assert after("name,entity\n옥자,film") == [("옥자", "film")]
