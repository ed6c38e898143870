"""Input at and far past each stated limit, under a cap on memory and time: python -m benchmarks.limits MODEL

Each case is a process of its own, which the system kills at the caps. This needs Linux.
"""

import gzip
import resource
import signal
import sys
import tempfile
from itertools import repeat
from pathlib import Path

from benchmarks.processes import measure
from rasa_kor_ner.cli.output import print_table
from rasa_kor_ner.errors import KorNerError

CAP_BYTES, CAP_SECONDS = 3 << 30, 120
FILMS = Path(__file__).parents[1] / "example_bot/films.csv"
PHRASE = "내일 서울 날씨가 어떤지 알려줘. "


def prose(length):
    return (PHRASE * (length // len(PHRASE) + 1))[:length]


def written(name, pieces):
    with gzip.open(name, "wt", encoding="utf-8", compresslevel=1) as file:
        file.writelines(pieces)
    return name


def message(length, model):
    from rasa_kor_ner.components.model import Model

    parse = Model(model).parse(prose(length))
    return f"{parse['intent']['name']}, {len(parse['entities'])} entities"


def line(length, model):
    from rasa_kor_ner.text.corpus import Corpus
    from rasa_kor_ner.text.files import read_lines

    path = written("line.txt.gz", repeat(prose(10_000), length // 10_000))
    return f"{len(Corpus.from_texts(read_lines(path)).ids):,} tokens"


def _ontology(rows):
    from rasa_kor_ner.lexicon.matcher import Matcher
    from rasa_kor_ner.lexicon.ontology import Source, read_ontology

    path = written("names.csv.gz", (f"{row},item\n" if at else "name,entity\n" for at, row in enumerate(rows)))
    return f"{sum(1 for _ in Matcher.of(read_ontology([Source(path)])).entries()):,} names"


def name_length(length, model):
    return _ontology(["", "가" * length])


def names(count, model):
    return _ontology(f"상품 {number}호" for number in range(count + 1))


def keywords(count, model):
    from rasa_kor_ner.mnemonic import MnemonicGenerator

    words = [f"{chr(ord('가') + 28 * (number % 399))}문{number}" for number in range(count)]
    return f"{len(MnemonicGenerator().generate(words))} mnemonics"


def query(length, model):
    from rasa_kor_ner.recommend import Recommender

    return f"{len(Recommender.from_file(FILMS, title='title', text='synopsis').search(prose(length), 5))} hits"


CASES = {
    message: (5_000, 50_000_000),
    line: (100_000, 200_000_000),
    name_length: (300, 90_000),
    names: (5_000_000, 6_000_000),
    keywords: (40, 1_000_000),
    query: (10_000, 50_000_000),
}


def run_capped(case, size, model):
    resource.setrlimit(resource.RLIMIT_DATA, (CAP_BYTES, CAP_BYTES))
    signal.alarm(CAP_SECONDS)
    try:
        result = {case.__name__: case for case in CASES}[case](int(size), model)
    except KorNerError as error:
        result = str(error)
    Path("result.txt").write_text(result, encoding="utf-8")


def main(model):
    rows = []
    with tempfile.TemporaryDirectory() as name:
        for case, size in ((case.__name__, size) for case, sizes in CASES.items() for size in sizes):
            cost = measure([sys.executable, "-m", "benchmarks.limits", case, size, Path(model).resolve()], Path(name))
            result = (Path(name) / "result.txt").read_text(encoding="utf-8")
            rows.append([case, f"{size:,}", cost.seconds, round(cost.peak_mb), result])
    print_table(["limit", "size", "whole process s", "peak MB", "result"], rows)


if __name__ == "__main__":
    (main if len(sys.argv) == 2 else run_capped)(*sys.argv[1:])
