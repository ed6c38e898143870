"""A bot's servers on loopback, for as long as a `with` block lasts."""

import os
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import yaml

from rasa_kor_ner.bots.action_server import LOOPBACK, ActionServer, free_port, is_listening
from rasa_kor_ner.cli.needs_rasa import QUIET_ENVIRONMENT

EXAMPLE_BOT = Path(__file__).parents[1] / "example_bot"
RASA = [sys.executable, "-m", "rasa"]
_START_SECONDS = 300


def copy_example_bot(folder: Path) -> Path:
    ignored = shutil.ignore_patterns("models", "results", ".rasa", "__pycache__")
    return Path(shutil.copytree(EXAMPLE_BOT, folder, ignore=ignored))


def update_endpoints(bot: Path, action_port: int, **sections: object) -> None:
    path = bot / "endpoints.yml"
    endpoints = yaml.safe_load(path.read_text(encoding="utf-8"))
    endpoints["action_endpoint"]["url"] = f"http://{LOOPBACK}:{action_port}/webhook"
    path.write_text(yaml.safe_dump({**endpoints, **sections}), encoding="utf-8")


@contextmanager
def action_server(bot: Path, **sections: object) -> Iterator[ActionServer]:
    """Start the bot's actions on a free port, and write that and any `sections` to its endpoints.yml."""
    with ActionServer(bot, free_port()) as server:
        update_endpoints(bot, server.port, **sections)
        server.wait_until_ready()
        yield server


@contextmanager
def server(command: Sequence[str], port: int, folder: Path) -> Iterator[subprocess.Popen]:
    """Run a command until it listens on `port`. Its output goes to a log in `folder`."""
    log = folder / f"server-{port}.log"
    with log.open("wb") as output:
        environment = {**os.environ, **QUIET_ENVIRONMENT}
        process = subprocess.Popen(command, cwd=folder, env=environment, stdout=output, stderr=output)
    try:
        deadline = time.monotonic() + _START_SECONDS
        while not is_listening(port):
            if process.poll() is not None or time.monotonic() > deadline:
                raise RuntimeError(f"{command} did not start:\n{log.read_text(encoding='utf-8')[-2000:]}")
            time.sleep(0.1)
        yield process
    finally:
        process.kill()
        process.wait()


@contextmanager
def rasa_server(bot: Path, *options: str) -> Iterator[tuple[str, subprocess.Popen]]:
    """Yield the REST webhook of `rasa run`, and its process."""
    port = free_port()
    with server([*RASA, "run", "-i", LOOPBACK, "-p", str(port), *options], port, bot) as process:
        yield f"http://{LOOPBACK}:{port}/webhooks/rest/webhook", process
