"""Every command, action and component, on a small and a large input.

    python -m benchmarks.speed DATA_DIR [--only commands|actions|components|messages ...]

It reads the archives that `benchmarks.pipelines` leaves in its work folder.
"""

import argparse
import json
import os
import random
import shutil
import statistics
import sys
import tempfile
import time
import tracemalloc
from importlib.metadata import version
from itertools import islice
from pathlib import Path
from urllib.request import urlopen

import yaml

from benchmarks.processes import measure
from benchmarks.servers import action_server, copy_example_bot
from rasa_kor_ner.actions.base import UNAVAILABLE
from rasa_kor_ner.cli.output import print_table
from rasa_kor_ner.recommend import Catalog
from rasa_kor_ner.text.examples import read_nlu
from rasa_kor_ner.text.files import read_lines, read_yaml

BOT = Path(__file__).parents[1] / "example_bot"
KINGS = "태조 정종 태종 세종 문종 단종 세조 예종 성종 연산군 중종 인종 명종 선조 광해군".split()  # noqa: SIM905
QUESTIONS = {
    "action_query_catalog": "{} 몇 년도 거야?",
    "action_recommend": "{} 같은 영화 추천해줘",
}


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
        ("example bot, until it is ready", ["chat", copy_example_bot(scratch / "bot")]),
    ]
    program = [sys.executable, "-m", "rasa_kor_ner"]
    rows = [["init", "", *(measure([*program, "init", name], scratch).seconds for name in ("first", "second"))]]
    for size, arguments in jobs:
        shutil.rmtree(os.environ["RASA_KOR_CACHE"], ignore_errors=True)
        statuses = (0, 1) if "check" in arguments else (0,)
        runs = [measure([*program, *arguments], scratch, statuses=statuses) for _ in range(2)]
        rows.append([arguments[0], size, *(run.seconds for run in runs)])
    print_table(["command", "input", "cold s", "warm s"], rows)


def actions(data, work, scratch):
    """A real action server starts twice on each catalogue, and is then called over HTTP as Rasa calls it."""
    films = {"path": str(data / "kowiki/films.jsonl.gz"), "title": "name", "text": "lead", "entity": "film"}
    large = {"catalog": {**films, "columns": {"year": {"label": "연도", "words": ["몇 년"]}}}}
    rows = []
    for settings, keywords in ((read_yaml(BOT / "actions.yml"), 5), (large, 15)):
        bot = copy_example_bot(scratch / f"actions-{keywords}")
        (bot / "actions.yml").write_text(yaml.safe_dump(settings), encoding="utf-8")
        titles = Catalog.from_file(bot / settings["catalog"]["path"], settings["catalog"]["title"]).titles
        chance, starts = random.Random(0), []
        shutil.rmtree(os.environ["RASA_KOR_CACHE"], ignore_errors=True)
        for _ in range(2):
            started = time.perf_counter()
            with action_server(bot) as server:
                starts.append(time.perf_counter() - started)
                medians = [
                    statistics.median(_call(server.url, action, text.format(t), t) for t in chance.sample(titles, 100))
                    for action, text in QUESTIONS.items()
                ]
                lists = (", ".join(chance.sample(KINGS, keywords)) for _ in range(5))
                medians.append(statistics.median(_call(server.url, "action_mnemonic", text) for text in lists))
        rows.append([len(titles), keywords, *starts, *medians])
    print_table(["films", "keywords", "cold start s", "warm start s", "query ms", "recommend ms", "mnemonic ms"], rows)


def _call(url, action, text, title=None):
    message = {"text": text, "entities": [{"entity": "film", "value": title}] * bool(title), "intent": {"name": "ask"}}
    tracker = {"sender_id": "a", "slots": {}, "latest_message": message, "events": []}
    body = {"next_action": action, "tracker": tracker, "domain": {"slots": {}}, "version": version("rasa")}
    started = time.perf_counter()
    with urlopen(url, json.dumps(body).encode()) as response:
        if json.load(response)["responses"][0]["text"] == UNAVAILABLE:
            raise SystemExit(f"{action} failed on '{text}'.")
    return (time.perf_counter() - started) * 1e3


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


def messages(data, work, scratch):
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
    sections = {section.__name__: section for section in (commands, actions, components, messages)}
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
