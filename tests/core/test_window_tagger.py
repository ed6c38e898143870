from itertools import combinations, pairwise

import numpy as np
import pytest
from hypothesis import given, strategies

from rasa_kor_ner.evaluation import evaluate
from rasa_kor_ner.lexicon.matcher import Entry, Matcher
from rasa_kor_ner.storage import Bundle
from rasa_kor_ner.tagging.extractor import Evidence, Extractor
from rasa_kor_ner.tagging.segments import span_probabilities
from rasa_kor_ner.tagging.window import WindowTagger
from rasa_kor_ner.text.examples import parse_annotated, read_nlu
from rasa_kor_ner.text.spans import Example, Label, Span
from tests.samples import INTENTS, LISTS
from tests.strategies import any_text

LISTED = Matcher.of(Entry(name, entity) for entity, names in LISTS.items() for name in names)


def evidence(tokenizer, text, matcher=LISTED, seeded=()):
    sentence = tokenizer.sentence(text)
    return Evidence(sentence, matcher.matches(sentence), seeded)


def fit(tokenizer, examples, matcher=LISTED, **options):
    given = [evidence(tokenizer, example.text, matcher) for example in examples]
    return Extractor.fit(given, [example.spans for example in examples], WindowTagger.fit, **options)


@pytest.fixture(scope="module")
def extractor(tokenizer):
    return fit(tokenizer, [parse_annotated(line) for lines in INTENTS.values() for line in lines])


@pytest.fixture(scope="module")
def reloaded(extractor, tmp_path_factory):
    path = tmp_path_factory.mktemp("tagger") / "model.npz"
    extractor.to_bundle().save(path, "model")
    return Extractor.from_bundle(Bundle.load(path, "model"), WindowTagger.from_bundle)


@given(any_text)
def test_entities_are_disjoint_slices_and_survive_saving(tokenizer, extractor, reloaded, text):
    spans = extractor.extract(evidence(tokenizer, text))
    assert all(0 <= span.start < span.end <= len(text) and 0 < span.confidence <= 1 for span in spans)
    assert all(before.end <= after.start for before, after in pairwise(spans))
    assert reloaded.extract(evidence(tokenizer, text)) == spans


@given(strategies.lists(strategies.floats(-8, 8), min_size=10, max_size=10))
def test_span_probabilities_equal_enumeration(scores):
    spans = [(first, last) for first in range(4) for last in range(first, 4)]
    total, with_span = 0.0, np.zeros(len(spans))
    for chosen in (list(one) for size in range(5) for one in combinations(range(len(spans)), size)):
        if all(spans[a][1] < spans[b][0] for a, b in pairwise(chosen)):
            weight = np.exp(sum(scores[at] for at in chosen))
            total += weight
            with_span[chosen] += weight
    first, last = np.array(spans).T
    assert span_probabilities(first, last, np.array(scores), 4) == pytest.approx(with_span / total)


@pytest.mark.parametrize("lines", [["[서울](city)역에서 만나", "[부산](city)역으로 와"], ["[ 서울](city)역에서 만나"]])
def test_an_annotation_inside_a_token_is_learned(tokenizer, lines):
    extractor = fit(tokenizer, list(map(parse_annotated, lines)), Matcher())
    assert [span.value for span in extractor.extract(evidence(tokenizer, "서울역에서 만나", Matcher()))] == ["서울"]


def test_an_annotation_that_cannot_be_learned_is_reported(tokenizer):
    problems = []
    fit(tokenizer, [parse_annotated('[서울][{"entity": "city"}, {"entity": "team"}] 경기')], report=problems.append)
    assert len(problems) == 1 and "서울 경기" in problems[0]


def test_context_overrules_an_everyday_title(tokenizer):
    films = Matcher.of(Entry(name, "film") for name in ["괴물", "친구", "기생충", "올드보이", "아가씨", "시간"])
    lines = [
        "[기생충](film) 감독 누구야",
        "[올드보이](film) 감독 알려줘",
        "[친구](film) 감독 누구야",
        "[아가씨](film) 줄거리 알려줘",
    ]
    lines += [
        "친구가 나오는 영화 찾아줘",
        "외계인이 나오는 영화",
        "귀신이 나오는 영화 추천",
        "시간이 없어",
        "좀비가 나오는 거",
    ]
    extractor = fit(tokenizer, list(map(parse_annotated, lines)), films)
    found = [extractor.extract(evidence(tokenizer, text, films)) for text in ("괴물 감독 누구야", "괴물이 나오는 영화")]
    assert [[span.value for span in spans] for spans in found] == [["괴물"], []]


@pytest.mark.parametrize("entity", ["person", "never_annotated"])
def test_seed_spans_are_kept_in_contexts_that_the_tagger_never_saw(tokenizer, extractor, entity):
    seeded = [Span(7, 10, Label(entity), 0.9)]
    spans = extractor.extract(evidence(tokenizer, "연기력만큼은 송강호 따라올 자 없다", seeded=seeded))
    assert ("송강호", entity) in [(span.value, span.label.entity) for span in spans]


@pytest.mark.parametrize(("names", "is_led"), [(20, False), (20_000, True)])
def test_seeds_lead_only_where_their_lexicon_far_outweighs_the_annotations(tokenizer, names, is_led):
    examples = [parse_annotated(line) for line in INTENTS["weather"]]
    given = [Evidence(tokenizer.sentence(example.text), lexicon_sizes={"city": names}) for example in examples]
    extractor = Extractor.fit(given, [example.spans for example in examples], WindowTagger.fit)
    assert ("city" in extractor.led_by_seeds) == is_led


def test_accuracy_floor(tokenizer, public_data):
    train, dev = (read_nlu(public_data / f"massive/{name}.jsonl").examples for name in ("small", "dev"))
    extractor = fit(tokenizer, train, Matcher())
    predicted = [Example(e.text, None, tuple(extractor.extract(evidence(tokenizer, e.text, Matcher())))) for e in dev]
    assert evaluate(dev, predicted).entities.f1 >= 0.61
