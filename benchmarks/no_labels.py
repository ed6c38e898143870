"""Entity types from seeds alone: `python -m benchmarks.no_labels DATA_DIR [SECTION...]`."""

import argparse
import json
import random
import tempfile
from pathlib import Path
from statistics import fmean

import yaml

from benchmarks import no_labels_costs as costs
from benchmarks import no_labels_original as original
from benchmarks.no_labels_costs import PEOPLE, REVIEWS
from benchmarks.processes import train_nlu
from rasa_kor_ner.cli.output import print_table
from rasa_kor_ner.evaluation import Score, evaluate, predict
from rasa_kor_ner.lexicon.matcher import Entry, Matcher
from rasa_kor_ner.seeds.learning import corpus_vectors, learn_lexicon
from rasa_kor_ner.tagging.extractor import Evidence, Extractor
from rasa_kor_ner.tagging.window import WindowTagger
from rasa_kor_ner.text.corpus import Corpus
from rasa_kor_ner.text.examples import read_nlu
from rasa_kor_ner.text.spans import Example, Label, Span
from rasa_kor_ner.text.tokens import Tokenizer

OTHER_PAIRS = ["전지현 김혜수", "봉준호 스필버그", "하정우 톰크루즈", "최민식 이병헌", "성룡 안젤리나졸리"]
NEWS_SEEDS = [
    {"PS": "김대중 손흥민 아이유", "LC": "서울 프랑스 경기도", "OG": "삼성전자 국방부 민주당"},
    {"PS": "김대중 손흥민 아이유", "LC": "서울 프랑스 경기도", "OG": "연합뉴스 현대자동차 교육부"},
    {"PS": "박근혜 오바마 유재석", "LC": "부산 미국 강남구", "OG": "청와대 구글 검찰"},
]
ASSISTANT_SEEDS = {
    "place_name": "서울 뉴욕",
    "person": "문재인 진수",
    "business_name": "네이버 맥도날드",
    "food_type": "피자 짜장면",
    "music_genre": "재즈 트로트",
    "house_place": "거실 주방",
    "color_type": "파란색 빨간색",
}
SCORES = ["precision", "recall", "F1"]


class Gold:
    """Labelled sentences, tokenized."""

    def __init__(self, path):
        self.examples = read_nlu(path).examples
        self.sentences = list(Tokenizer().sentences(example.text for example in self.examples))

    def scores(self, tag, entities, part=slice(None)):
        predicted = [Example(sentence.text, None, tuple(tag(sentence))) for sentence in self.sentences[part]]
        scores = evaluate(self.examples[part], predicted).entity_types
        return [scores.get(entity, Score.of(0, 0, 0)) for entity in entities]

    def score(self, tag, entity, part=slice(None)):
        (score,) = self.scores(tag, [entity], part)
        return score.precision, score.recall, score.f1


def every_proper_noun(entity):
    return lambda sentence: [Span(t.start, t.end, Label(entity)) for t in sentence.tokens if t.pos == "NNP"]


def grown_words(lexicon, seeds):
    """Our lexicon as a plain list, without the window model."""
    names = {entity: [*own, *(row.name for row in lexicon.candidates(entity))] for entity, own in seeds.items()}
    return Matcher.of(Entry(name, entity) for entity, own in names.items() for name in own).longest


def nearest_words(corpus, seeds):
    """The original's lexicon, the 100 nearest words of each seed, in our vectors."""
    from gensim.models import KeyedVectors

    table = corpus_vectors(corpus)
    vectors = KeyedVectors(table.dimensions)
    vectors.add_vectors(table.words, table.matrix.astype("float32"))
    return {entity: original.nearest_words(vectors, own) for entity, own in seeds.items()}


def reviews(data):
    corpus, gold = Corpus.from_files(data / REVIEWS), Gold(data / "klue/reviews.jsonl")
    lexicon = learn_lexicon(PEOPLE, corpus)
    rows = [
        ("every proper noun", *gold.score(every_proper_noun("PS"), "PS")),
        ("our lexicon as a plain list", *gold.score(grown_words(lexicon, PEOPLE), "PS")),
        ("ours", *gold.score(lexicon.tagger.tag, "PS")),
        ("ours, the half not tuned on", *gold.score(lexicon.tagger.tag, "PS", slice(1, None, 2))),
        ("ours without a corpus", *gold.score(learn_lexicon(PEOPLE).tagger.tag, "PS")),
    ]
    for pair in OTHER_PAIRS:
        rows.append((pair, *gold.score(learn_lexicon({"PS": pair.split()}, corpus).tagger.tag, "PS")))
    print_table(["method", *SCORES], rows, "People in film reviews")


def news(data):
    corpus, gold = Corpus.from_files(data / "kowiki/text.txt.gz"), Gold(data / "klue/news.jsonl")
    rows = []
    for texts in NEWS_SEEDS:
        seeds = {entity: words.split() for entity, words in texts.items()}
        lexicon, nearest = learn_lexicon(seeds, corpus), nearest_words(corpus, seeds)
        listed = grown_words(lexicon, seeds)
        for entity in seeds:
            baselines = [every_proper_noun(entity), lambda s, e=entity, n=nearest: original.tag(s, e, n[e]), listed]
            ours, unseen = (gold.score(lexicon.tagger.tag, entity, slice(at, None, at + 1)) for at in (0, 1))
            rows.append((entity, texts[entity], *(gold.score(tag, entity)[2] for tag in baselines), *ours, unseen[2]))
    columns = ["type", "seeds", "proper nouns", "nearest 100", "our list", *SCORES, "F1, half not tuned on"]
    print_table(columns, rows, "News, from Wikipedia text")


def assistant(data):
    corpus = Corpus.from_texts(example.text for example in read_nlu(data / "massive/train.jsonl").examples)
    gold, rows = Gold(data / "massive/dev.jsonl"), []
    for entity, words in ASSISTANT_SEEDS.items():
        alone = Matcher.of(Entry(word, entity) for word in words.split()).longest
        taggers = [alone, *(learn_lexicon({entity: words.split()}, text).tagger.tag for text in (None, corpus))]
        rows.append((entity, words, *(gold.score(tag, entity)[2] for tag in taggers)))
    print_table(["type", "seeds", "seeds alone", "no corpus", "11,514 raw lines"], rows, "F1 in assistant requests")


def labels(data):
    """Two folds: train on some of one half of the sentences, and score on the other half."""
    gold = Gold(data / "klue/reviews.jsonl")
    corpus = Corpus.from_files(data / REVIEWS)
    seeded = learn_lexicon(PEOPLE, corpus).tagger.tag
    halves = [slice(0, None, 2), slice(1, None, 2)]
    rows = [(0, 0.0, sum(gold.score(seeded, "PS", half)[2] for half in halves) / 2)]
    for size in (10, 30, 100, 300, 616):
        totals = [0.0, 0.0]
        for train, test in (halves, halves[::-1]):
            pairs = random.Random(0).sample(list(zip(gold.sentences[train], gold.examples[train], strict=True)), size)
            examples = [(sentence, [s for s in e.spans if s.label.entity == "PS"]) for sentence, e in pairs]
            for column, weak in enumerate([None, learn_lexicon(PEOPLE, corpus, examples=examples).tagger]):
                totals[column] += gold.score(supervised(examples, weak), "PS", test)[2] / 2
        rows.append((size, *totals))
    print_table(["labelled sentences", "labels alone", "labels and two seeds"], rows, "Person F1")


def labels_in_a_bot(data):
    """Seeds for seven types at once, beside the annotations of some of MASSIVE small."""
    gold, small, rows = Gold(data / "massive/dev.jsonl"), Gold(data / "massive/small.jsonl"), []
    corpus = Corpus.from_texts(example.text for example in read_nlu(data / "massive/train.jsonl").examples)
    seeds = {entity: words.split() for entity, words in ASSISTANT_SEEDS.items()}
    pairs = [(sentence, example.spans) for sentence, example in zip(small.sentences, small.examples, strict=True)]
    for size in (0, 250, len(pairs)):
        examples = random.Random(0).sample(pairs, size)
        taggers = [None, *(learn_lexicon(seeds, text, examples=examples).tagger for text in (None, corpus))]
        extractors = [supervised(examples, weak) for weak in taggers]
        rows.append((size, *(fmean(score.f1 for score in gold.scores(tag, seeds)) for tag in extractors)))
    print_table(["labelled utterances", "labels alone", "with seeds", "and raw lines"], rows, "Mean F1")


def supervised(examples, weak):
    def evidence(sentence):
        return Evidence(sentence, seeded=weak.tag(sentence), lexicon_sizes=weak.sizes) if weak else Evidence(sentence)

    extractor = Extractor.fit([evidence(s) for s, _ in examples], [spans for _, spans in examples], WindowTagger.fit)
    return lambda sentence: extractor.extract(evidence(sentence))


def rasa(data):
    from rasa_kor_ner.cli.needs_rasa import import_rasa_quietly

    steps = {
        "KoreanTokenizer": {},
        "SeedLexiconBuilder": {"seeds": PEOPLE, "corpus": str((data / REVIEWS).resolve())},
        **{name: {} for name in ("KeywordFeaturizer", "WindowEntityExtractor", "LinearIntentClassifier")},
    }
    pipeline = [{"name": f"rasa_kor_ner.components.{name}", **options} for name, options in steps.items()]
    intents = [
        {"intent": "greet", "examples": "- 안녕\n- 반가워\n"},
        {"intent": "bye", "examples": "- 잘 가\n- 또 봐\n"},
    ]
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        config = {"recipe": "default.v1", "assistant_id": "benchmark", "language": "ko", "pipeline": pipeline}
        (folder / "config.yml").write_text(json.dumps(config), encoding="utf-8")
        (folder / "nlu.yml").write_text(yaml.safe_dump({"version": "3.1", "nlu": intents}), encoding="utf-8")
        cost = train_nlu(folder / "config.yml", folder / "nlu.yml", folder)
        import_rasa_quietly("evaluate")
        from rasa_kor_ner.components.model import Model

        examples = read_nlu(data / "klue/reviews.jsonl").examples
        score = evaluate(examples, predict(Model(folder).parse, examples)).entity_types["PS"]
    row = (score.precision, score.recall, score.f1, cost.seconds, round(cost.peak_mb))
    print_table([*SCORES, "seconds", "peak MB"], [row], "Through rasa train nlu")


def main():
    accuracy = {section.__name__: section for section in (reviews, news, assistant, labels, labels_in_a_bot, rasa)}
    timed = {"timing": costs.timing, "scale": costs.scale}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("sections", nargs="*", help=f"of {', '.join([*accuracy, *timed])}; all by default")
    parser.add_argument("--lines", type=int, help="time only this many reviews")
    arguments = parser.parse_args()
    for name in arguments.sections or [*accuracy, *timed]:
        if name in timed:
            timed[name](arguments.data, arguments.lines)
        else:
            accuracy[name](arguments.data)


if __name__ == "__main__":
    main()
