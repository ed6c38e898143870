"""A bot's action server as a child process that listens on loopback and never outlives its parent."""

from __future__ import annotations

import os
import runpy
import signal
import socket
import subprocess
import sys
import threading
import time
import warnings
from contextlib import suppress
from pathlib import Path

from rasa_kor_ner.errors import KorNerError

LOOPBACK = "127.0.0.1"


def free_port(wanted: int = 0) -> int:
    """Return `wanted` if nothing listens on it, and otherwise a port that is free."""
    try:
        with socket.create_server((LOOPBACK, wanted)) as probe:
            return probe.getsockname()[1]
    except OSError:
        if not wanted:
            raise
        return free_port()


def is_listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex((LOOPBACK, port)) == 0


class ActionServer:
    """Starts at once and loads in the background. Its warnings and errors go to this process's stderr."""

    def __init__(self, folder: Path, port: int) -> None:
        self.port = port
        self.url = f"http://{LOOPBACK}:{port}/webhook"
        environment = {"SANIC_HOST": LOOPBACK, "ACTION_SERVER_SANIC_WORKERS": "1", "PYTHONUTF8": "1"}
        self.process = subprocess.Popen(
            [
                sys.executable,
                "-um",
                __name__,
                "--actions",
                "actions",
                "--port",
                str(port),
                "--quiet",
            ],
            cwd=folder,
            env={**os.environ, **environment},
            stdin=subprocess.PIPE,
            stdout=sys.__stderr__,
            start_new_session=True,  # Ctrl-C is for the parent, which then stops the child.
        )

    def wait_until_ready(self) -> None:
        while not is_listening(self.port):
            if self.process.poll() is not None:
                raise KorNerError(
                    "The action server stopped while starting; its error is above. Fix the bot's actions."
                )
            time.sleep(0.05)

    def __enter__(self) -> ActionServer:
        return self

    def __exit__(self, *error: object) -> None:
        _kill_with_children(self.process.pid)
        self.process.communicate()


def _kill_with_children(pid: int) -> None:
    """The server leads a process group, which holds Sanic's workers and whatever the actions start."""
    with suppress(ProcessLookupError, PermissionError):  # It has ended already.
        if sys.platform == "win32":
            os.kill(pid, signal.SIGTERM)
        else:
            os.killpg(pid, signal.SIGKILL)


def _serve() -> None:
    """Run rasa_sdk until the pipe from the parent closes, which even a killed parent's does."""

    def end_with_parent() -> None:
        os.read(sys.stdin.fileno(), 1)
        _kill_with_children(os.getpid())

    warnings.showwarning = lambda *arguments, **more: None  # Sanic resets the filters.
    threading.Thread(target=end_with_parent, daemon=True).start()
    runpy.run_module("rasa_sdk", run_name="__main__")


if __name__ == "__main__":
    _serve()
