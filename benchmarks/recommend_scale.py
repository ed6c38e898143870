"""Time and memory of the recommender over 100,000 items: python -m benchmarks.recommend_scale DATA_DIR"""

import multiprocessing
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from itertools import chain, islice
from pathlib import Path

import numpy as np
import psutil

from rasa_kor_ner.cli.output import print_table
from rasa_kor_ner.recommend import Recommender
from rasa_kor_ner.text.tables import read_documents, read_table, write_table
from rasa_kor_ner.text.tokens import Tokenizer

ITEMS = 100_000


def write_catalog(data: Path, path: Path) -> None:
    """Encyclopedia paragraphs and then headlines, named after films and albums."""
    texts = chain(
        read_documents(data / "kowiki" / "text.txt.gz"),
        read_documents(data / "klue" / "headlines.csv", "title"),
    )
    names = [
        name for kind in ("films", "albums") for name in read_documents(data / "kowiki" / f"{kind}.jsonl.gz", "name")
    ]
    rows = (
        (f"{names[item % len(names)]} {item // len(names) + 1}", item % 5, text)
        for item, text in enumerate(islice(texts, ITEMS))
    )
    write_table(path, ["title", "group", "text"], rows)


def build(path: Path) -> None:
    started = time.perf_counter()
    Recommender.from_file(path)
    print(f"Built, or found in the cache, in {time.perf_counter() - started:.0f} s")


def milliseconds(call: Callable, queries: Sequence) -> list[str]:
    call(queries[0])
    times = []
    for query in queries:
        started = time.perf_counter()
        call(query)
        times.append(1000 * (time.perf_counter() - started))
    return [f"{figure:.1f}" for figure in np.percentile(times, [50, 95])]


def serve(path: Path) -> None:
    Tokenizer().tokenize("준비")
    before, started = psutil.Process().memory_info().rss, time.perf_counter()
    recommender = Recommender.from_file(path)
    seconds = time.perf_counter() - started
    catalog = recommender.catalog
    titles = [title for title in catalog.titles[::500] if catalog.find_title(title).sure is not None]
    descriptions = [text for _, text in read_table(Path(__file__).with_name("recommend_descriptions.csv")).rows]
    rows = [
        ("similar", *milliseconds(recommender.similar, titles)),
        (
            "similar, filtered",
            *milliseconds(lambda title: recommender.similar(title, where={"group": "1"}), titles),
        ),
        ("search", *milliseconds(recommender.search, descriptions)),
        ("a mistyped title", *milliseconds(catalog.find_title, [f"흐{title[1:]}" for title in titles])),
    ]
    megabytes = (psutil.Process().memory_info().rss - before) / 2**20
    title = f"{len(catalog):,} items, loaded in {seconds:.1f} s, {megabytes:.0f} MB beyond Kiwi"
    print_table(["query", "median, ms", "95th percentile, ms"], rows, title)


def main(data: Path) -> None:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "items.csv"
        write_catalog(data, path)
        for step in (build, serve):  # A process each, so that building leaves nothing in the memory measured.
            process = multiprocessing.get_context("spawn").Process(target=step, args=(path,))
            process.start()
            process.join()
            if process.exitcode:
                raise SystemExit(process.exitcode)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
