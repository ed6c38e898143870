"""The conversation on a terminal or through a pipe."""

import io
import json
import sys
from collections.abc import Iterator
from contextlib import suppress
from importlib import import_module
from typing import Any

STOP = "/stop"
_YOU, _BOT, _INDENT = "나> ", "봇> ", "    "


class Terminal:
    """Shows the bot's messages and reads the user's. A number picks one of the buttons last shown."""

    def __init__(self, as_json: bool = False) -> None:
        self._as_json = as_json
        self._payloads: dict[str, str] = {}

    def show(self, message: dict[str, Any]) -> None:
        buttons = dict(enumerate(message.get("buttons", []), len(self._payloads) + 1))
        self._payloads |= {str(at): button.get("payload") or button["title"] for at, button in buttons.items()}
        if self._as_json:
            print(json.dumps(message, ensure_ascii=False), flush=True)
            return
        lines = message.get("text", "").splitlines()
        lines += [f"[{at}] {button['title']}" for at, button in buttons.items()]
        lines += [f"({kind}) {message[kind]}" for kind in ("image", "attachment", "custom") if kind in message]
        print(_BOT + f"\n{_INDENT}".join(lines), flush=True)

    def messages(self) -> Iterator[str]:
        """Yield what the user says, until /stop or the end of the input."""
        typing = sys.stdin.isatty()
        if typing:
            with suppress(ImportError):  # Without it, a backspace erases a third of a syllable.
                import_module("readline")
        if isinstance(sys.stdin, io.TextIOWrapper):
            sys.stdin.reconfigure(encoding=None if typing else "utf-8-sig", errors="replace")
        with suppress(EOFError):
            while (text := input(_YOU if typing and not self._as_json else "").strip()) != STOP:
                if not text:
                    continue
                if not typing and not self._as_json:
                    print(_YOU + text)
                text, self._payloads = self._payloads.get(text, text), {}
                yield text
