"""A catalogue that grows after training: python -m benchmarks.ontology DATA_DIR [SECTION ...]"""

import argparse
import random
import tempfile
import time
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

import psutil

from benchmarks.processes import train_nlu
from rasa_kor_ner.cli.output import print_table
from rasa_kor_ner.evaluation import evaluate
from rasa_kor_ner.lexicon.matcher import Matcher
from rasa_kor_ner.lexicon.ontology import Source, read_ontology
from rasa_kor_ner.neural.tagger import LstmCrfTagger
from rasa_kor_ner.tagging.extractor import Evidence, Extractor
from rasa_kor_ner.tagging.window import WindowTagger
from rasa_kor_ner.text.examples import read_nlu
from rasa_kor_ner.text.spans import Example, Span
from rasa_kor_ner.text.tokens import Sentence, Tokenizer

TAGGERS = {"window": WindowTagger.fit, "lstm": LstmCrfTagger.fit}
SECTIONS = ["million", "rasa", "longest", *TAGGERS]
MILLION = 1_000_000


def read_matcher(path: Path) -> Matcher:
    return Matcher.of(read_ontology([Source(path)]))


def read_split(data: Path, name: str) -> tuple[list[Example], list[Sentence]]:
    examples = read_nlu(data / "massive" / f"{name}.jsonl").examples
    return examples, list(Tokenizer().sentences(example.text for example in examples))


def fit(examples: Sequence[Example], sentences: Sequence[Sentence], names: Matcher, tagger: str) -> Extractor:
    evidence = [Evidence(sentence, names.matches(sentence)) for sentence in sentences]
    return Extractor.fit(evidence, [example.spans for example in examples], TAGGERS[tagger])


def extract(extractor: Extractor, names: Matcher, sentence: Sentence) -> list[Span]:
    return extractor.extract(Evidence(sentence, names.matches(sentence)))


def timed(find: Callable[[Sentence], list[Span]], sentences: Sequence[Sentence]) -> tuple[list[list[Span]], float]:
    """Return each sentence's spans, and the CPU milliseconds a sentence."""
    started = time.process_time()
    found = list(map(find, sentences))
    return found, 1000 * (time.process_time() - started) / len(sentences)


def accuracy(data: Path, split: str, methods: Sequence[str]) -> None:
    (examples, sentences), (gold, dev) = read_split(data, split), read_split(data, "dev")
    lists = {name: read_matcher(data / "massive" / f"ontology-{name}.csv") for name in ("before", "after")}
    seen = {example.text[span.start : span.end] for example in examples for span in example.spans}
    unseen, homonyms = set(), set()
    for at, (example, sentence) in enumerate(zip(gold, dev, strict=True)):
        listed = [(name.start, name.end) for name in lists["after"].matches(sentence)]
        for span in example.spans:
            if example.text[span.start : span.end] not in seen:
                unseen.add((at, span.start, span.end, span.label.entity))
            if listed.count((span.start, span.end)) > 1:
                homonyms.add((at, span.start, span.end, span.label.entity))

    def scores(find: Callable[[Sentence], list[Span]]) -> list[object]:
        found, milliseconds = timed(find, dev)
        f1 = evaluate(gold, [Example("", None, tuple(spans)) for spans in found]).entities.f1
        exact = {(at, span.start, span.end, span.label.entity) for at, spans in enumerate(found) for span in spans}
        return [f1, *(len(exact & wanted) / len(wanted) for wanted in (unseen, homonyms)), f"{milliseconds:.2f}"]

    rows = []
    for method in methods:
        if method == "longest":
            rows += [("longest match", name, *scores(names.longest), "") for name, names in lists.items()]
            continue
        started = time.process_time()
        extractor = fit(examples, sentences, lists["before"], method)
        seconds = f"{time.process_time() - started:.0f}"
        for name, names in {"none": Matcher(), **lists}.items():
            rows.append((method, name, *scores(partial(extract, extractor, names)), seconds))
    recalls = [f"unseen recall ({len(unseen)})", f"homonym recall ({len(homonyms)})"]
    columns = ["method", "ontology", "F1", *recalls, "parse, CPU ms", "training, CPU s"]
    print_table(columns, rows, f"Trained on massive/{split}, scored on massive/dev")


def million(data: Path) -> None:
    """Names of one to three words of the training text, so that they collide with real messages."""
    (examples, sentences), (_, dev) = read_split(data, "small"), read_split(data, "dev")
    words = sorted(
        {word for example in read_split(data, "train")[0] for word in example.text.split() if word.isalnum()}
    )
    types = sorted({span.label.entity for example in examples for span in example.spans})
    extractor, draw = fit(examples, sentences, Matcher(), "window"), random.Random(0)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "names.csv"
        with path.open("w", encoding="utf-8") as file:
            file.write("name,entity\n")
            for size in draw.choices([1, 2, 3], [1, 500, 500], k=MILLION + 5_000):
                file.write(f"{' '.join(draw.choices(words, k=size))},{draw.choice(types)}\n")
        memory, started = psutil.Process().memory_info().rss, time.process_time()
        names = read_matcher(path)
        seconds, grown = time.process_time() - started, psutil.Process().memory_info().rss - memory
    # The first pass fills the caches of word vectors.
    _, plain, listed = (timed(partial(extract, extractor, own), dev)[1] for own in (names, Matcher(), names))
    row = [f"{len(names):,}", f"{seconds:.1f}", f"{grown / 1e6:.0f}", f"{listed - plain:.2f}"]
    print_table(["names", "load, CPU s", "memory, MB", "added to a parse, CPU ms"], [row], "A large catalogue")


def through_rasa(data: Path) -> None:
    with tempfile.TemporaryDirectory() as folder:
        cost = train_nlu(
            Path(__file__).parent / "configs" / "lstm_crf.yml", data / "massive" / "small.yml", Path(folder)
        )
    row = [f"{figure:.0f}" for figure in (cost.seconds, cost.cpu_seconds, cost.peak_mb)]
    print_table(["seconds", "CPU seconds", "peak MB"], [row], "rasa train nlu on massive/small, with the BiLSTM-CRF")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("sections", nargs="*", default=SECTIONS, metavar="SECTION", help=" ".join(SECTIONS))
    parser.add_argument("--split", choices=["train", "small"], default="train")
    arguments = parser.parse_args()
    for section in set(arguments.sections) - set(SECTIONS):
        parser.error(f"there is no section '{section}'; choose from {', '.join(SECTIONS)}")
    if "million" in arguments.sections:
        million(arguments.data)
    if "rasa" in arguments.sections:
        through_rasa(arguments.data)
    if methods := [section for section in arguments.sections if section not in ("million", "rasa")]:
        accuracy(arguments.data, arguments.split, methods)


if __name__ == "__main__":
    main()
