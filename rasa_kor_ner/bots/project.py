"""A bot's folder, inspected without importing Rasa."""

from __future__ import annotations

import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from rasa_kor_ner.errors import KorNerError
from rasa_kor_ner.text.files import StrPath, read_yaml

_PACKAGE = Path(__file__).parents[1]


class Project:
    """A folder in Rasa's default layout."""

    def __init__(self, folder: StrPath) -> None:
        self.folder = Path(folder).expanduser().resolve()
        self.config = self.folder / "config.yml"
        self.domain = self.folder / ("domain" if (self.folder / "domain").is_dir() else "domain.yml")
        self.data = self.folder / "data"
        self.models = self.folder / "models"
        self.endpoints = self.folder / "endpoints.yml"
        for path in (self.config, self.domain, self.data):
            if not path.exists():
                raise KorNerError(
                    f"'{self.folder}' has no {path.name}, so it is not a Rasa bot. Name the bot's folder, "
                    "or create one with `rasa-kor init DIR`."
                )

    @property
    def has_actions(self) -> bool:
        return (self.folder / "actions.py").is_file() or (self.folder / "actions").is_dir()

    def action_url(self) -> str | None:
        endpoints = read_yaml(self.endpoints) if self.endpoints.is_file() else None
        action = endpoints.get("action_endpoint") if isinstance(endpoints, dict) else None
        url = action.get("url") if isinstance(action, dict) else None
        return os.path.expandvars(url) if isinstance(url, str) else None

    def fresh_model(self) -> Path | None:
        """Return the newest whole model, unless something that it was trained from has changed since."""
        models = [path for path in self.models.glob("*.tar.gz") if not path.name.startswith(("nlu-", "core-"))]
        if not models:
            return None
        newest = max(models, key=lambda path: path.stat().st_mtime_ns)
        trained = newest.stat().st_mtime_ns
        return None if any(_changed_at(path) > trained for path in self._inputs()) else newest

    def _inputs(self) -> Iterator[Path]:
        yield from _PACKAGE.rglob("*.py")
        for path in (self.config, self.domain, self.data, *self._named_files(read_yaml(self.config))):
            yield path  # A folder's own time tells of deleted files.
            yield from (below for below in path.rglob("*") if below.exists())

    def _named_files(self, option: Any) -> Iterator[Path]:
        """Yield the corpora, dictionaries and custom components that a part of config.yml names."""
        if isinstance(option, dict):
            # Extractors read the live ontology when they load, so editing it calls for no training.
            option = [value for key, value in option.items() if key not in ("ontology", "assistant_id")]
        if isinstance(option, list):
            for value in option:
                yield from self._named_files(value)
        elif option:
            module = option.rpartition(".")[0].replace(".", "/") + ".py"
            for path in (self.folder / os.path.expanduser(option), self.folder / module):  # noqa: PTH111
                if os.path.exists(path) and not self.folder.is_relative_to(path.resolve()):  # noqa: PTH110
                    yield path


def _changed_at(path: Path) -> int:
    """A file that was moved back from a backup keeps its old modification time, but not its change time."""
    status = path.stat()
    return max(status.st_mtime_ns, status.st_ctime_ns)
