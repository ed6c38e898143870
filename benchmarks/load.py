"""Send mixed messages from concurrent clients to the example bot: python -m benchmarks.load"""

import argparse
import asyncio
import json
import random
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field
from itertools import count, cycle, islice
from pathlib import Path

import aiohttp
import numpy as np
import psutil
from tqdm import tqdm

from benchmarks.processes import measure
from benchmarks.servers import RASA, action_server, copy_example_bot, rasa_server, server
from rasa_kor_ner.actions.base import UNAVAILABLE
from rasa_kor_ner.bots.action_server import LOOPBACK, free_port
from rasa_kor_ner.recommend import Catalog

REPLICA_CONVERSATIONS = 10
MEMORY_SAMPLES = 10
MNEMONIC_EVERY = 4
MNEMONIC_REQUEST = "외우는 거 도와줘"
WORDS = "서울 부산 대구 인천 광주 대전 울산 수원 전주 청주 포항 제주 강릉 여수 목포 안동".split()  # noqa: SIM905
ODD_MESSAGES = ["👍", "qwzx", "{film} {0[x]}", "/없는의도", "가" * 6000, "오늘 날씨 어때?"]

Turn = tuple[str, str]
"""A message, and words that only a reply to this conversation would hold."""


@dataclass
class Tally:
    seconds: list[float] = field(default_factory=list)
    seconds_without_mnemonics: list[float] = field(default_factory=list)
    errors: int = 0
    wrong_sender: int = 0
    wrong_answer: int = 0
    memory: list[dict[str, int]] = field(default_factory=list)


def conversations(catalog: Catalog) -> Iterator[list[Turn]]:
    """Each is about its own film, so that a follow-up answered from another's state shows."""
    rng = random.Random(0)
    items = [item for item, title in enumerate(catalog.titles) if catalog.titles.count(title) == 1]
    for number in count():
        item, keywords = rng.choice(items), rng.sample(WORDS, 5)
        title, director = catalog.titles[item], catalog.values(item, "director")[0]
        mnemonic = f"{', '.join(keywords)} {MNEMONIC_REQUEST}", keywords[0]
        yield [
            ("안녕하세요", "안녕하세요"),
            (f"{title} 감독 누구야?", director),
            ("그 영화 몇 년도 거야?", title),
            (f"{title} 같은 영화 추천해줘", title),
            ("다른 거는?", title),
            (f"{director} 감독 영화 알려줘", director),
            mnemonic if number % MNEMONIC_EVERY == 0 else (f"{title} 줄거리 알려줘", title),
            (rng.choice(ODD_MESSAGES), ""),
        ]


async def send(session: aiohttp.ClientSession, url: str, sender: str, text: str) -> list[dict]:
    async with session.post(url, json={"sender": sender, "message": text}, raise_for_status=True) as response:
        return await response.json()


async def load(url: str, talks: Iterator[list[Turn]], options: argparse.Namespace, processes: dict[str, int]) -> Tally:
    tally, numbered, started = Tally(), enumerate(talks), 0
    deadline = time.monotonic() + options.minutes * 60

    async def client(session: aiohttp.ClientSession, bar: tqdm) -> None:
        nonlocal started
        for number, turns in numbered:
            for text, expected in turns:
                if started >= options.messages or time.monotonic() > deadline:
                    return
                started += 1
                await _timed(session, url, f"user-{number}", (text, expected), tally)
                bar.update()
                if len(tally.seconds) % max(options.messages // MEMORY_SAMPLES, 1) == 0:
                    sizes = {name: psutil.Process(pid).memory_info().rss >> 20 for name, pid in processes.items()}
                    tally.memory.append(sizes)

    async with aiohttp.ClientSession(timeout=aiohttp.ClientTimeout(60)) as session:
        with tqdm(total=options.messages, unit="message", disable=None) as bar:
            await asyncio.gather(*(client(session, bar) for _ in range(options.clients)))
    return tally


async def _timed(session: aiohttp.ClientSession, url: str, sender: str, turn: Turn, tally: Tally) -> None:
    started = time.perf_counter()
    try:
        replies = await send(session, url, sender, turn[0])
    except (aiohttp.ClientError, asyncio.TimeoutError):
        replies = []
    tally.seconds.append(time.perf_counter() - started)
    if MNEMONIC_REQUEST not in turn[0]:
        tally.seconds_without_mnemonics.append(tally.seconds[-1])
    said = " ".join(reply.get("text", "") for reply in replies)
    if not replies or UNAVAILABLE in said:  # Rasa answers a failed action with an empty list.
        tally.errors += 1
    elif any(reply["recipient_id"] != sender for reply in replies):
        tally.wrong_sender += 1
    elif turn[1] not in said:
        tally.wrong_answer += 1
        tqdm.write(f"Unexpected: {turn[0][:60]} -> {said[:60]}")


async def replicas_agree(urls: Sequence[str], talks: Sequence[list[Turn]]) -> int:
    """Count the conversations that go alike on either replica alone and on both in turn."""
    alike = 0
    async with aiohttp.ClientSession() as session:
        for number, turns in enumerate(talks):
            transcripts = []
            for route in ([urls[0]], [urls[1]], urls):
                sender = f"replica-{number}-{len(transcripts)}"
                replies = [await send(session, url, sender, text) for url, (text, _) in zip(cycle(route), turns)]
                transcripts.append([[(one.get("text"), one.get("buttons")) for one in turn] for turn in replies])
            alike += transcripts[0] == transcripts[1] == transcripts[2]
    return alike


def stores(kind: str, folder: Path, stack: ExitStack) -> dict[str, object]:
    """Rasa's default store keeps every conversation in the server's memory: neither flat nor shared."""
    if kind == "sqlite":
        return {"tracker_store": {"type": "SQL", "dialect": "sqlite", "db": str(folder / "trackers.db")}}
    port = free_port()
    stack.enter_context(server(["redis-server", "--bind", LOOPBACK, "--port", str(port), "--save", ""], port, folder))
    redis = {"type": "redis", "url": LOOPBACK, "port": port}
    return {"tracker_store": {**redis, "db": 0}, "lock_store": {**redis, "db": 1}}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--messages", type=int, default=20_000)
    parser.add_argument("--clients", type=int, default=16)
    parser.add_argument("--minutes", type=float, default=30, help="stop sending after this long")
    parser.add_argument("--store", choices=["sqlite", "redis"], default="sqlite", help="redis needs redis-server")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:
        bot = copy_example_bot(Path(folder) / "bot")
        measure([*RASA, "train"], bot)
        talks = conversations(Catalog.from_file(bot / "films.csv"))
        actions = stack.enter_context(action_server(bot, **stores(options.store, bot, stack)))
        url, rasa = stack.enter_context(rasa_server(bot))
        started = time.perf_counter()
        tally = asyncio.run(load(url, talks, options, {"rasa": rasa.pid, "actions": actions.process.pid}))
        seconds = time.perf_counter() - started
        cpu = {
            name: round(sum(psutil.Process(process.pid).cpu_times()[:2]), 1)
            for name, process in [("rasa", rasa), ("actions", actions.process)]
        }
        second_url, _ = stack.enter_context(rasa_server(bot))
        alike = asyncio.run(replicas_agree([url, second_url], list(islice(talks, REPLICA_CONVERSATIONS))))
    result = {
        "messages": len(tally.seconds),
        "errors": tally.errors,
        "wrong_sender": tally.wrong_sender,
        "wrong_answer": tally.wrong_answer,
        "messages_per_second": round(len(tally.seconds) / seconds, 1),
        "p50_ms": round(np.percentile(tally.seconds, 50) * 1000),
        "p99_ms": round(np.percentile(tally.seconds, 99) * 1000),
        "p99_ms_without_mnemonics": round(np.percentile(tally.seconds_without_mnemonics, 99) * 1000),
        "cpu_seconds_with_start_up": cpu,
        "memory_mb_by_tenth": {name: [sample[name] for sample in tally.memory] for name in cpu},
        "replicas_alike": f"{alike} of {REPLICA_CONVERSATIONS}",
    }
    for name, value in result.items():
        print(f"{name}: {json.dumps(value)}")
    if tally.errors or tally.wrong_sender or alike < REPLICA_CONVERSATIONS:
        raise SystemExit(1)


if __name__ == "__main__":
    main()
