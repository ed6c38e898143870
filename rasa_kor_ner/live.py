"""A value that follows its files while a server runs."""

from __future__ import annotations

import logging
import threading
import time
import weakref
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Generic, TypeVar

from rasa_kor_ner.errors import KorNerError

logger = logging.getLogger(__name__)

Value = TypeVar("Value")
_Stamp = tuple[tuple[int, int, int] | None, ...]

POLL_SECONDS = 0.5


class Live(Generic[Value]):
    """Holds the last good `value`, which a background thread rebuilds when the files change.

    Without a `fallback`, an error in the first build is raised.
    """

    def __init__(
        self, paths: Sequence[Path], build: Callable[[], Value], fallback: Callable[[], Value] | None = None
    ) -> None:
        self._paths = list(paths)
        self._build = build
        self._failing = False
        self._contents: list[bytes] = []
        self._seen = self._built = self._stamp()
        try:
            self._contents, self.value = self._read()
        except Exception as error:
            if fallback is None:
                raise
            self._report(error)
            self.value = fallback()
        if paths:
            threading.Thread(target=_watch, args=(weakref.ref(self),), daemon=True, name="rasa-kor-live").start()

    def poll(self) -> None:
        """Rebuild if the files have changed and then stood still since the last call."""
        stamp, before = self._stamp(), self._seen
        self._seen = stamp
        # A file that is being written is often valid so far, so only its standing still shows that it is whole.
        if stamp != before or stamp == self._built:
            return
        self._built = stamp
        try:
            contents, value = self._read()
        except Exception as error:  # noqa: BLE001 - no state of the user's file may end the watch.
            self._report(error)
            return
        if self._stamp() == stamp:
            self._contents, self.value, self._failing = contents, value, False

    def _read(self) -> tuple[list[bytes], Value]:
        contents = [path.read_bytes() if path.is_file() else b"" for path in self._paths]
        for path, new, old in zip(self._paths, contents, self._contents, strict=False):
            if len(new) < len(old) and old.startswith(new) and not _is_line_end(old, len(new)):
                raise KorNerError(f"'{path}' breaks off in the middle of a line.")
        return contents, self._build()

    def _stamp(self) -> _Stamp:
        return tuple(map(_file_stamp, self._paths))

    def _report(self, error: Exception) -> None:
        if not self._failing:
            logger.warning("Keeping the last good copy of %s: %s", ", ".join(map(str, self._paths)), error)
        self._failing = True


def _is_line_end(content: bytes, at: int) -> bool:
    return content[:at].rstrip(b"\0").endswith(b"\n") or content[at:].lstrip(b"\0").startswith((b"\r", b"\n"))


def _file_stamp(path: Path) -> tuple[int, int, int] | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size, status.st_ino


def _watch(reference: weakref.ref[Live[Value]]) -> None:
    """Hold the value weakly, so that a model that Rasa has replaced is freed, and its thread ends."""
    while True:
        time.sleep(POLL_SECONDS)
        if (live := reference()) is None:
            return
        live.poll()
        del live
