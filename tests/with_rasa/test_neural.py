"""The neural models on Rasa's TensorFlow, without a pipeline."""

from dataclasses import replace

import numpy as np
import pytest
import tensorflow as tf

from rasa_kor_ner.errors import KorNerError
from rasa_kor_ner.neural import graph, tagger_network
from rasa_kor_ner.neural.inputs import recurring_keys
from rasa_kor_ner.neural.language_model import LanguageModel
from rasa_kor_ner.neural.layers import Layers, lstm_weights
from rasa_kor_ner.neural.tagger import LstmCrfTagger
from rasa_kor_ner.neural.tagger_batch import Group
from rasa_kor_ner.tagging.tagger import Segment, TaggerInput
from rasa_kor_ner.text.corpus import Corpus
from rasa_kor_ner.text.spans import Label

CITY = Label("city")
CITIES = ["서울", "부산", "대전", "인천", "수원"]
FRAMES = ["{}에서 기차를 탔다", "{}에서 밥을 먹었다", "{}의 날씨가 좋다", "{}에 비가 온다"]


def city_first(tokenizer, text):
    return TaggerInput(tokenizer.tokenize(text), [Segment(0, 0, CITY, 6.0)], gold=[Segment(0, 0, CITY)])


def test_numpy_computes_what_tensorflow_does(tokenizer):
    random = np.random.default_rng(0)
    group = Group([city_first(tokenizer, f"{city}에서 기차를 탔다") for city in CITIES], {CITY: 1}, 4)
    keys = recurring_keys(group.token_keys)
    tokens = sum(len(sentence.tokens) for sentence in group.sentences)
    batch = group.arrays(keys, random.standard_normal((tokens, 8), np.float32))
    weights = tagger_network.initial_weights(len(keys), 8, 2, random)
    assert tagger_network.scores(Layers(), weights, batch).bonuses == pytest.approx(batch["worth"])

    weights = {name: one + random.standard_normal(one.shape, np.float32) / 10 for name, one in weights.items()}
    on_graph = tagger_network.scores(graph.GraphLayers(), tf.nest.map_structure(tf.constant, weights), batch)
    for ours, theirs in zip(tagger_network.scores(Layers(), weights, batch), on_graph, strict=True):
        np.testing.assert_allclose(ours, theirs, atol=1e-4)


def test_the_fused_lstm_has_the_right_gradient():
    random = np.random.default_rng(0)
    values = random.standard_normal((4, 2, 3), np.float32)
    matrix, bias = lstm_weights("lstm", 3, 2, random).values()
    variable = tf.Variable(bias)
    with tf.GradientTape() as tape:
        total = tf.reduce_sum(graph.GraphLayers().lstm(values, matrix, variable))
    slopes = [
        (Layers().lstm(values, matrix, bias + step) - Layers().lstm(values, matrix, bias - step)).sum() / 0.02
        for step in np.eye(len(bias)) * 0.01
    ]
    np.testing.assert_allclose(tape.gradient(total, variable), slopes, atol=1e-3)


def test_the_seed_fixes_the_tagger(tokenizer):
    sentences = [city_first(tokenizer, frame.format(city)) for city in CITIES for frame in FRAMES]
    one, same = (LstmCrfTagger.fit(sentences, seed=1, epochs=3) for _ in range(2))
    assert one.epochs == 3
    assert all(np.array_equal(one.weights[name], same.weights[name]) for name in one.weights)


def test_training_stops_early_when_there_is_nothing_to_learn(tokenizer):
    random = np.random.default_rng(0)
    sentences = [
        replace(city_first(tokenizer, f"{number} 번"), gold=[Segment(0, 0, Label(str(random.integers(5))))])
        for number in np.repeat(np.arange(250), 2)
    ]
    assert LstmCrfTagger.fit(sentences, epochs=200).epochs < 40


@pytest.fixture(scope="module")
def corpus():
    return Corpus.from_texts([frame.format(city) for city in CITIES for frame in FRAMES] * 5 + [""])


@pytest.fixture(scope="module")
def language_model(corpus):
    return LanguageModel.fit(corpus)


def test_both_directions_beat_the_unigram_model_on_a_new_sentence(tokenizer, corpus, language_model):
    tokens = tokenizer.tokenize("광주에서 기차를 탔다")
    counts = np.bincount(language_model.classes(corpus.words), corpus.counts)
    unigram = np.log(counts[language_model.classes(tokens[1:])] / counts.sum()).mean()
    assert language_model.log_probabilities(tokens)[:, 1:].mean(axis=1).min() > unigram + 1


def test_each_direction_sees_its_own_side_only(tokenizer, language_model):
    one, other = (language_model.layers(tokenizer.tokenize(f"서울에서 {food}을 먹었다")) for food in ("밥", "빵"))
    forward, backward = np.split(np.abs(one - other)[-1], 2, axis=1)
    assert (forward.max(axis=1) > 1e-5).tolist() == [False, False, True, True, True, True, True]
    assert (backward.max(axis=1) > 1e-5).tolist() == [True, True, True, False, False, False, False]


def test_the_language_model_is_cached_by_content(corpus, language_model, monkeypatch):
    monkeypatch.delattr(graph, "Trainer")
    again = LanguageModel.fit(Corpus.from_bundle(corpus.to_bundle()))
    assert np.array_equal(again.weights["forward1"], language_model.weights["forward1"])


def test_a_large_corpus_is_sampled_and_long_lines_are_cut(monkeypatch):
    sizes = []
    monkeypatch.setattr(graph.Trainer, "step", lambda self, batch, pace: sizes.append(batch["targets"].shape[:2]))
    LanguageModel.fit(Corpus.from_texts(["서울 부산 " * 200] * 10), max_tokens=1000)
    assert 900 < sum((length - 1) * count for length, count in sizes) <= 1000


def test_a_blank_corpus_is_refused():
    with pytest.raises(KorNerError, match="holds no text"):
        LanguageModel.fit(Corpus.from_texts(["", " "]))
