"""The timed sections of `benchmarks.no_labels`. Each run is a new process, with a cache folder of its own."""

import json
import os
import sys
import tempfile
import time
from contextlib import contextmanager
from itertools import chain, islice, repeat
from pathlib import Path

from benchmarks.processes import measure
from rasa_kor_ner.cli.output import print_table
from rasa_kor_ner.text.files import read_lines

REVIEWS = "nsmc/reviews.txt.gz"
PEOPLE = {"PS": ["송강호", "디카프리오"]}
STAGES = ["tokenize", "Word2Vec", "window model"]
SCALE = 4_000_000 / 711_016


@contextmanager
def stopwatch(facts, stage):
    started = time.perf_counter()
    yield
    facts[stage] = time.perf_counter() - started


def run_ours(facts, *seeds):
    from rasa_kor_ner.seeds.learning import corpus_vectors, learn_lexicon
    from rasa_kor_ner.text.corpus import Corpus
    from rasa_kor_ner.text.tokens import Tokenizer

    with stopwatch(facts, "tokenize"):
        Tokenizer()
        corpus = Corpus.from_files("corpus.txt")
    with stopwatch(facts, "Word2Vec"):
        corpus_vectors(corpus)
    with stopwatch(facts, "window model"):
        return learn_lexicon({"PS": list(seeds)}, corpus).tagger.tag


def run_original(facts, *seeds):
    from benchmarks import no_labels_original as original
    from rasa_kor_ner.text.tokens import Tokenizer

    with stopwatch(facts, "tokenize"):
        sentences = Tokenizer().sentences(read_lines("corpus.txt"))
        documents = [[sys.intern(token.lemma) for token in sentence.tokens] for sentence in sentences]
    with stopwatch(facts, "Word2Vec"):
        vectors = original.train_vectors(documents)
    with stopwatch(facts, "window model"):
        words = original.learn(documents, vectors, seeds)
    return lambda sentence: original.tag(sentence, "PS", words)


def run(folder, label, method, data, seeds):
    """Return a table row: the stages' seconds, the process's seconds and peak memory, and person F1."""
    cost = measure([sys.executable, "-m", __name__, method, data.resolve(), *seeds], folder)
    facts = json.loads((folder / "facts.json").read_text(encoding="utf-8"))
    seconds = [*(facts[stage] for stage in STAGES), cost.seconds - facts["scoring"], cost.cpu_seconds]
    return label, *(f"{value:.1f}" for value in seconds), round(cost.peak_mb), facts["F1"]


@contextmanager
def workspace(lines):
    """Yield a folder with the corpus, and a cache of nothing but what Kiwi's own files give once per machine."""
    with tempfile.TemporaryDirectory() as name, (Path(name) / "corpus.txt").open("w", encoding="utf-8") as file:
        file.writelines(f"{line}\n" for line in lines)
        file.flush()
        previous = os.environ.get("RASA_KOR_CACHE", "")
        os.environ["RASA_KOR_CACHE"] = str(Path(name) / "cache")
        measure([sys.executable, "-m", "rasa_kor_ner", "lexicon", "--seed", "city=서울"], Path(name))
        yield Path(name)
        os.environ["RASA_KOR_CACHE"] = previous


def show(rows, title):
    print_table(["run", *STAGES, "whole process", "its CPU time", "peak MB", "F1"], rows, title)


def timing(data, lines):
    with workspace(islice(read_lines(data / REVIEWS), lines)) as folder:
        rows = [
            run(folder, "ours, cold", "ours", data, PEOPLE["PS"]),
            run(folder, "ours, other seeds", "ours", data, ["전지현", "김혜수"]),
            run(folder, "the original", "original", data, PEOPLE["PS"]),
        ]
    show(rows, "Seconds")


def scale(data, lines):
    """The reviews over and over, up to 4 million lines. Compare with the cold run of `timing`."""
    reviews = list(islice(read_lines(data / REVIEWS), lines))
    count = round(len(reviews) * SCALE)
    with workspace(islice(chain.from_iterable(repeat(reviews)), count)) as folder:
        show([run(folder, f"ours, {count:,} lines", "ours", data, PEOPLE["PS"])], "Seconds")


def main(method, data, *seeds):
    facts = {}
    tag = {"ours": run_ours, "original": run_original}[method](facts, *seeds)
    with stopwatch(facts, "scoring"):
        from benchmarks.no_labels import Gold

        facts["F1"] = Gold(Path(data) / "klue/reviews.jsonl").score(tag, "PS")[2]
    Path("facts.json").write_text(json.dumps(facts), encoding="utf-8")


if __name__ == "__main__":
    main(*sys.argv[1:])
