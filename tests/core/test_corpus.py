import gzip

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rasa_kor_ner.errors import KorNerError
from rasa_kor_ner.text.corpus import Corpus
from rasa_kor_ner.text.word2vec import word2vec

LINES = ["송강호가 나온 영화", "정말 재밌었다", "서울에서 봤어요"]


def texts(corpus):
    return [corpus.sentence(at).text for at in range(len(corpus))]


@given(st.lists(st.text("송강호가 나온영화ab1.😀", max_size=12), max_size=5))
def test_documents_keep_their_tokens_and_their_places(tokenizer, lines):
    corpus = Corpus.from_texts(lines)
    assert texts(corpus) == [" ".join(line.split()) for line in lines]
    for at, line in enumerate(lines):
        assert [token[3:] for token in corpus.sentence(at).tokens] == [token[3:] for token in tokenizer.tokenize(line)]
    assert corpus.counts.sum() == len(corpus.ids)


@pytest.mark.parametrize(
    ("name", "content", "column"),
    [
        ("a.txt", "\r\n\r\n".join(LINES).encode("cp949"), None),
        ("a.txt.gz", gzip.compress("\n".join(LINES).encode()), None),
        ("a.csv", "\n".join(["제목,리뷰", *(f"긴 제목 하나,{line}" for line in LINES)]).encode("utf-8-sig"), "리뷰"),
        ("a.jsonl", "\n".join(f'{{"text": "{line}"}}' for line in LINES).encode(), None),
    ],
)
def test_every_format_gives_the_same_corpus(tmp_path, name, content, column):
    (tmp_path / name).write_bytes(content)
    assert Corpus.from_files(tmp_path, column).digest == Corpus.from_texts(LINES).digest


def test_the_cache_follows_the_content_and_survives_damage(tmp_path, monkeypatch):
    monkeypatch.setenv("RASA_KOR_CACHE", str(tmp_path / "cache"))
    path = tmp_path / "a.txt"
    for line in (LINES[0], LINES[1], LINES[0]):
        path.write_text(line, encoding="utf-8")
        assert texts(Corpus.from_files(path)) == [line]
    entries = list((tmp_path / "cache").iterdir())
    assert len(entries) == 2
    for entry in entries:
        entry.write_bytes(entry.read_bytes()[:100])
    assert texts(Corpus.from_files(path)) == [LINES[0]]


def test_a_run_that_fails_midway_leaves_no_cache_entry(tmp_path, monkeypatch):
    monkeypatch.setenv("RASA_KOR_CACHE", str(tmp_path / "cache"))
    (tmp_path / "a.txt").write_text("영화\n" * 50 + "가" * 200_000, encoding="utf-8")
    with pytest.raises(KorNerError, match="Line 51"):
        Corpus.from_files(tmp_path / "a.txt")
    assert not list(tmp_path.glob("cache/*"))


def test_word2vec_groups_words_by_use_and_is_repeatable(tmp_path, monkeypatch):
    lines = [f"{city}에서 출발" for city in ("서울", "부산")] + [f"맛있는 {dish} 먹자" for dish in ("피자", "치킨")]
    corpus, tables = Corpus.from_texts(lines * 300), []
    for folder in "ab":
        monkeypatch.setenv("RASA_KOR_CACHE", str(tmp_path / folder))
        tables.append(word2vec(corpus, window=1, epochs=20))
    assert np.array_equal(tables[0].matrix, tables[1].matrix)
    seoul, busan, pizza = (tables[0].matrix[tables[0].words.index(word)] for word in ("서울", "부산", "피자"))
    assert seoul @ busan > seoul @ pizza


def test_word2vec_of_a_tiny_corpus_is_empty():
    assert word2vec(Corpus.from_texts(LINES)).words == []
