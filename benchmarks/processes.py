"""Run a command and measure it."""

import os
import subprocess
import sys
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Cost:
    seconds: float
    cpu_seconds: float
    peak_mb: float


def measure(command: Sequence[object], folder: Path, log: str = "log.txt", statuses: Sequence[int] = (0,)) -> Cost:
    """Run `command` in `folder`, with its output in the file `log` there."""
    folder.mkdir(parents=True, exist_ok=True)
    environment = {
        **os.environ,
        "RASA_TELEMETRY_ENABLED": "false",
        "PYTHONPATH": str(Path(__file__).parents[1]),
    }
    with (folder / log).open("wb") as output:
        started = time.perf_counter()
        streams = {"stdin": subprocess.DEVNULL, "stdout": output, "stderr": output}
        child = subprocess.Popen(list(map(str, command)), cwd=folder, env=environment, **streams)
        _, status, usage = os.wait4(child.pid, 0)
        seconds = time.perf_counter() - started
    if os.waitstatus_to_exitcode(status) not in statuses:
        raise SystemExit(f"{' '.join(map(str, command))} failed; see {folder / log}")
    return Cost(seconds, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)


def train_nlu(config: Path, data: Path, folder: Path) -> Cost:
    """Run `rasa train nlu`, which leaves `folder`/model.tar.gz."""
    arguments = [
        "--config",
        config.resolve(),
        "--nlu",
        data.resolve(),
        "--out",
        ".",
        "--fixed-model-name",
        "model",
    ]
    return measure([sys.executable, "-m", "rasa", "train", "nlu", *arguments], folder)
