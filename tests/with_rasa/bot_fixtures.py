"""The example bot, trained once for every test module that imports `trained_example_bot`."""

import os
import shutil
import subprocess
from functools import cache

import pytest

from benchmarks.servers import RASA, copy_example_bot


def run(command, folder, typed=""):
    """Run a command that must succeed, with `typed` on its standard input."""
    environment = {**os.environ, "PYTHONUTF8": "1"}
    done = subprocess.run(
        command, cwd=folder, env=environment, input=typed, capture_output=True, encoding="utf-8", timeout=600
    )
    assert done.returncode == 0, done.stdout[-3000:] + done.stderr[-3000:]
    return done


@cache  # Pytest makes a new fixture for each module that imports one.
def _trained(folder):
    bot = copy_example_bot(folder / "example_bot")
    run([*RASA, "train"], bot)
    return bot


@pytest.fixture(scope="session")
def trained_example_bot(tmp_path_factory):
    """The folder of a copy of example_bot/ after `rasa train`. Use `copy_bot` before changing it."""
    return _trained(tmp_path_factory.getbasetemp())


def copy_bot(bot, folder):
    shutil.copytree(bot, folder)
    for model in (folder / "models").iterdir():
        model.touch()  # It is as fresh as the original's.
    return folder
