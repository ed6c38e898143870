"""Every command and component, on a small and a large input.

    python -m benchmarks.speed DATA_DIR [--only commands|components|limits ...]

It reads the archives that `benchmarks.pipelines` leaves in its work folder.
"""

import argparse
import os
import random
import shutil
import statistics
import sys
import tempfile
import time
import tracemalloc
from itertools import islice
from pathlib import Path

from benchmarks.processes import measure
from rasa_kor_ner.cli.output import print_table
from rasa_kor_ner.text.examples import read_nlu
from rasa_kor_ner.text.files import read_lines

BOT = Path(__file__).parents[1] / "example_bot"
KINGS = [
    "태조",
    "정종",
    "태종",
    "세종",
    "문종",
    "단종",
    "세조",
    "예종",
    "성종",
    "연산군",
    "중종",
    "인종",
    "명종",
    "선조",
    "광해군",
]


def commands(data, work, scratch):
    """Each command runs twice in a new process: with an empty cache, and again."""
    reviews = scratch / "reviews.txt"
    reviews.write_text("\n".join(islice(read_lines(data / "nsmc/reviews.txt.gz"), 30_000)), encoding="utf-8")
    films, many_films, dev = BOT / "films.csv", data / "kowiki/films.jsonl.gz", data / "massive/dev.jsonl"
    small, large = work / "ours-small/model.tar.gz", work / "ours-train/model.tar.gz"
    jobs = [
        ("", ["--help"]),
        ("example bot", ["check", BOT]),
        ("11,514 examples", ["check", data / "massive/train.yml"]),
        ("2,033 examples", ["evaluate", large, dev]),
        ("one sentence", ["explain", small, "내일 날씨 어때"]),
        ("60 intents, 2,033 tests", ["report", large, "--test", dev]),
        ("30,000 reviews", ["lexicon", reviews, "--seed", "person=송강호,하정우"]),
        ("example bot", ["keywords", BOT / "data/nlu.yml"]),
        ("30,000 reviews", ["keywords", reviews, "--word", "음악"]),
        ("example bot", ["recommend", films, "--title", "title", "--text", "synopsis", "--like", "기생충"]),
        ("21,717 films", ["recommend", many_films, "--title", "name", "--text", "lead", "--query", "우주 탐사"]),
        ("5 keywords", ["mnemonic", *KINGS[:5]]),
        ("15 keywords", ["mnemonic", *KINGS]),
    ]
    rows = []
    for size, arguments in jobs:
        shutil.rmtree(os.environ["RASA_KOR_CACHE"], ignore_errors=True)
        command = [sys.executable, "-m", "rasa_kor_ner", *arguments]
        cold, warm = (measure(command, scratch, statuses=(0, 1) if "check" in arguments else (0,)) for _ in range(2))
        rows.append([arguments[0], size, cold.cpu_seconds, warm.cpu_seconds])
    print_table(["command", "input", "cold CPU s", "warm CPU s"], rows)


def components(data, work, scratch):
    """Lazy features are charged to the component that first reads them."""
    from rasa_kor_ner.components.base import Component
    from rasa_kor_ner.components.model import Model

    model = Model(work / "ours-train/model.tar.gz")
    spent = {}

    def timed(component):
        process, times = component.process, spent.setdefault(type(component).__name__, [])

        def run(messages):
            started = time.process_time()
            process(messages)
            times.append(time.process_time() - started)
            return messages

        return run

    from rasa.shared.nlu.training_data.message import Message

    steps = list(map(timed, model.components(Component)))
    sizes = {
        "utterance": [example.text for example in read_nlu(data / "massive/dev.jsonl").examples],
        "news sentence": [example.text for example in read_nlu(data / "klue/news.jsonl").examples],
    }
    columns = []
    for texts in sizes.values():
        for text in texts:
            messages = [Message({"text": text})]
            for step in steps:
                step(messages)
        columns.append([statistics.median(times[-len(texts) :]) * 1e3 for times in spent.values()])
    print_table(["component", *(f"{size}, ms" for size in sizes)], zip(spent, *columns, strict=True))


def limits(data, work, scratch):
    from rasa_kor_ner.components.model import Model

    model = Model(work / "ours-train/model.tar.gz")
    prose = " ".join(islice(read_lines(data / "kowiki/text.txt.gz"), 200))
    noise = "".join(map(chr, random.Random(0).choices(range(ord("가"), ord("힣")), k=5000)))
    texts = {
        "prose": [prose[:50], prose[:500], prose[:5000], prose * 300],
        "one syllable repeated": ["가" * 5000],
        "random syllables": [noise],
        "one name repeated": ["서울 " * 1666],
    }
    rows = []
    for kind, text in ((kind, text) for kind, own in texts.items() for text in own):
        started = time.process_time()
        model.parse(text)
        seconds = time.process_time() - started
        tracemalloc.start()
        model.parse(text)
        rows.append([kind, len(text), seconds * 1e3, tracemalloc.get_traced_memory()[1] / 1e6])
        tracemalloc.stop()
    print_table(["message", "characters", "ms", "MB allocated"], rows)


def main():
    sections = {"commands": commands, "components": components, "limits": limits}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--work", type=Path, default=Path("build/benchmarks"))
    parser.add_argument("--only", nargs="+", choices=sections, default=list(sections))
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["RASA_KOR_CACHE"] = str(Path(scratch) / "cache")
        for name in arguments.only:
            sections[name](arguments.data.resolve(), arguments.work.resolve(), Path(scratch))


if __name__ == "__main__":
    main()
