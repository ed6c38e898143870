import math
import os
from pathlib import Path

import pytest

from rasa_kor_ner.errors import KorNerError
from rasa_kor_ner.mnemonic import MnemonicGenerator
from rasa_kor_ner.mnemonic.models import NgramModel


def corpus(folder, *lines, encoding="utf-8"):
    path = folder / "corpus.txt"
    path.write_text("\n".join(lines), encoding=encoding)
    return path


@pytest.mark.parametrize("sentence", ["토끼가 당근을 먹었다.", "토라진 당나귀가 춤췄다."])
def test_the_corpus_decides_the_best_sentence(tmp_path, sentence):
    generator = MnemonicGenerator(corpus(tmp_path, *[sentence] * 5, "비가 온다.", encoding="cp949"))
    assert generator.generate(["토성", "당나라"])[0].sentence == sentence


def test_nouns_of_the_corpus_are_used_but_not_its_slurs(tmp_path):
    path = corpus(tmp_path, *["토끼가 된장찌개를 먹었다.", "토끼가 된장녀를 만났다."] * 5)
    sentences = [mnemonic.sentence for mnemonic in MnemonicGenerator(path).generate(["토성", "된소리"])]
    assert sentences[0] == "토끼가 된장찌개를 먹었다."
    assert not any("된장녀" in sentence for sentence in sentences)


@pytest.mark.parametrize("history", ["", "사과", "사과 포도", "포도 포도", "냉장고"])
def test_probabilities_sum_to_one(tmp_path, history):
    model = NgramModel.from_files(corpus(tmp_path, "사과 포도 수박", "사과 포도 사과", "수박 포도."))
    following = [" 사과", " 포도", " 수박", " 자동차", "."]  # Every word, one unknown word, and the end.
    before, *after = model.log_probabilities([history, *(history + word for word in following)])
    assert sum(math.exp(score - before) for score in after) == pytest.approx(1)


def test_the_model_is_saved_and_a_damaged_one_is_rebuilt(tmp_path, monkeypatch):
    monkeypatch.setenv("RASA_KOR_CACHE", str(tmp_path / "cache"))
    path = corpus(tmp_path, "토끼가 당근을 먹었다.")
    perplexity = NgramModel.from_files(path).perplexity("곰이 먹었다.")
    (saved,) = Path(os.environ["RASA_KOR_CACHE"]).glob("ngrams-*")
    whole = saved.read_bytes()
    saved.write_bytes(whole[:100])
    assert NgramModel.from_files(path).perplexity("곰이 먹었다.") == perplexity
    assert saved.stat().st_size == len(whole)


@pytest.mark.parametrize(("text", "cause"), [("", "no text"), ("only English here", "no Korean"), ("...", "no Korean")])
def test_a_corpus_without_korean_is_refused(tmp_path, text, cause):
    with pytest.raises(KorNerError, match=cause):
        MnemonicGenerator(corpus(tmp_path, text))


def test_a_missing_corpus_is_refused():
    with pytest.raises(KorNerError, match="없는파일"):
        MnemonicGenerator("없는파일.txt")
