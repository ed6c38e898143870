"""Load one archive in this process, parse the test sets, and write what was measured.

Run by `benchmarks.pipelines`, so that load time and memory are those of a new process.
"""

import asyncio
import json
import sys
import time
from dataclasses import asdict
from pathlib import Path

import numpy as np

from benchmarks.confidence import with_typo, without_spaces
from rasa_kor_ner.evaluation import as_example, evaluate
from rasa_kor_ner.text.examples import read_nlu


async def parse_all(agent, examples):
    parses, seconds = [], []
    for example in examples:
        started = time.perf_counter()
        parses.append(await agent.parse_message(example.text))
        seconds.append(time.perf_counter() - started)
    predicted = [as_example(example, parse) for example, parse in zip(examples, parses, strict=True)]
    rankings = [[e for e in parse.get("intent_ranking", []) if e["name"] != "nlu_fallback"] for parse in parses]
    return {
        **asdict(evaluate(examples, predicted)),
        "confidences": [ranking[0]["confidence"] if ranking else 0.0 for ranking in rankings],
        "right": [gold.intent == guess.intent for gold, guess in zip(examples, predicted, strict=True)],
        "p50_ms": float(np.median(seconds) * 1e3),
        "p99_ms": float(np.quantile(seconds, 0.99) * 1e3),
    }


def main(dev, *spoilings):
    import logging

    import rasa.engine.recipes.default_components  # noqa: F401 - Rasa's imports are no part of the load time.
    from rasa.core.agent import Agent
    from rasa.utils.log_utils import configure_structlog

    configure_structlog(logging.WARNING)
    examples = read_nlu(dev).examples
    started = time.perf_counter()
    agent = Agent.load("model.tar.gz")
    results = {"load_seconds": time.perf_counter() - started, "clean": asyncio.run(parse_all(agent, examples))}
    for name in spoilings:
        spoil = {"no_spaces": without_spaces, "typo": with_typo}[name]
        results[name] = asyncio.run(parse_all(agent, list(map(spoil, examples))))
    Path("parses.json").write_text(json.dumps(results), encoding="utf-8")


if __name__ == "__main__":
    main(*sys.argv[1:])
