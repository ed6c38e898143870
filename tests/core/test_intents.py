import numpy as np
import pytest
from scipy.sparse import csr_matrix

from benchmarks.confidence import calibration_error, left_out_intents, out_of_scope_auroc
from rasa_kor_ner.evaluation import evaluate
from rasa_kor_ner.intents.linear import LinearClassifier
from rasa_kor_ner.intents.tallies import term_weights
from rasa_kor_ner.keywords.features import KeywordFeatures
from rasa_kor_ner.keywords.ratio import proportion_ratio
from rasa_kor_ner.text.examples import parse_annotated, read_nlu
from rasa_kor_ner.text.pooling import sentence_vector
from rasa_kor_ner.text.pretrained import pretrained_vectors


def classifier(tokenizer, texts, labels):
    """Return a function from texts to their intents and confidences."""
    features = KeywordFeatures.fit([tokenizer.tokenize(text) for text in texts], labels)

    def blocks(texts):
        sentences = [tokenizer.tokenize(text) for text in texts]
        vectors = [sentence_vector(tokens, pretrained_vectors().of_tokens(tokens)) for tokens in sentences]
        return [features.transform(sentences), np.vstack(vectors)]

    model = LinearClassifier.fit(blocks(texts), labels)

    def classify(texts):
        confidences = model.confidences(blocks(texts))
        return [model.intents[at] for at in confidences.argmax(axis=1)], confidences.max(axis=1)

    return classify


def test_the_ratio_on_a_worked_example():
    # Shares of 0.3 against 0.1, 0.1 against 0.1, 0.2 against none, and none against 0.05.
    assert proportion_ratio([3, 1, 2, 0], 10, [2, 2, 0, 1], 20).tolist() == pytest.approx([0.75, 0.5, 1, 0])


def test_a_small_intent_keeps_its_keywords_beside_a_large_one(tokenizer):
    cities = ["서울", "부산", "대구", "인천", "광주", "대전", "울산", "제주", "수원", "전주"]
    texts = [f"{day}일 {city} 날씨 알려줘" for city in cities for day in range(1, 21)]
    texts += [f"{food} 주문해줘" for food in ["피자", "치킨", "김밥", "커피", "라면"]]
    labels = ["weather"] * 200 + ["order"] * 5
    sentences = [tokenizer.tokenize(text) for text in texts]
    ratio, plain = KeywordFeatures.fit(sentences, labels), KeywordFeatures.fit(sentences, labels, ratio_power=0)
    gain = {ratio.describe(at): weight for at, weight in enumerate(ratio.weights / plain.weights)}
    assert gain["morpheme", "주문/N"] > 0.9 > 0.7 > gain["morpheme", "주/V"]
    assert classifier(tokenizer, texts, labels)(["햄버거 주문해줘", "포항 날씨 알려줘"])[0] == ["order", "weather"]


@pytest.mark.parametrize("labels", [["a", "a", "a"], ["a", "b", "b"], ["a", "b", "c"]])
def test_three_examples_are_enough_to_train(tokenizer, labels):
    classify = classifier(tokenizer, ["안녕하세요", "날씨 알려줘", "내일 비 와"], labels)
    intents, confidences = classify(["안녕하세요", "날씨 알려줘", "qwzx"])
    assert intents[:2] == labels[:2]
    assert min(confidences[:2]) > 0.4 > 0.1 > confidences[2]


def test_a_term_counts_against_the_intents_that_never_use_it():
    rows = [[1, 1, 0]] * 20 + [[1, 0, 1]] * 19 + [[1, 1, 1]]
    everywhere, seldom, never = term_weights(csr_matrix(rows, dtype=np.float32), np.repeat([0, 1], 20), 2)
    assert everywhere[0] == pytest.approx(everywhere[1], rel=0.1)
    assert never[0] < seldom[1] < 0 < seldom[0]


def test_pretrained_vectors_know_related_words(tokenizer):
    coffee, latte, train = pretrained_vectors().of_tokens(tokenizer.tokenize("아메리카노 에스프레소 기차"))
    assert coffee @ latte > 0.3 > coffee @ train


def test_scores_count_exact_spans_only():
    gold = [parse_annotated("[서울](city)에서 [부산](city)까지", "go"), parse_annotated("안녕", "greet")]
    guess = [parse_annotated("[서울에서](city) [부산](city)까지", "go"), parse_annotated("안녕", "greet")]
    result = evaluate(gold, guess)
    assert (result.intent_accuracy, result.entities.f1, result.frame_accuracy) == (1, 0.5, 0.5)


def test_accuracy_and_calibration_floors(tokenizer, public_data):
    train, dev = (read_nlu(public_data / f"massive/{name}.jsonl").examples for name in ("small", "dev"))
    intents, confidences = classifier(tokenizer, [e.text for e in train], [e.intent for e in train])(
        [e.text for e in dev]
    )
    right = [intent == example.intent for intent, example in zip(intents, dev, strict=True)]
    assert np.mean(right) >= 0.74
    assert calibration_error(confidences, right) <= 0.05


def test_out_of_scope_floor(tokenizer, public_data):
    train, dev = (read_nlu(public_data / f"massive/{name}.jsonl").examples for name in ("train", "dev"))
    unknown = left_out_intents(dev)
    kept = [example for example in train if example.intent not in unknown]
    _, confidences = classifier(tokenizer, [e.text for e in kept], [e.intent for e in kept])([e.text for e in dev])
    assert out_of_scope_auroc(confidences, [example.intent not in unknown for example in dev]) >= 0.85
