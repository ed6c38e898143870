"""The one way that models, indexes and caches are saved: JSON and plain arrays in a zip file."""

from __future__ import annotations

import hashlib
import json
import os
import shutil
import uuid
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from platformdirs import user_cache_path

from rasa_kor_ner.errors import StoredDataError
from rasa_kor_ner.text.kiwi import model_version

FORMAT_VERSION = 1
_CACHED_PER_KIND = 16
_HEADER = "header.json"


@dataclass(frozen=True)
class Bundle:
    """What an object stores: JSON data, arrays, and the bundles of the objects inside it."""

    data: dict[str, Any] = field(default_factory=dict)
    arrays: dict[str, np.ndarray] = field(default_factory=dict)
    parts: dict[str, Bundle] = field(default_factory=dict)

    def save(self, path: Path, kind: str, compress: bool = False) -> None:
        method = zipfile.ZIP_DEFLATED if compress else zipfile.ZIP_STORED
        with atomic_path(path) as draft, zipfile.ZipFile(draft, "w", method, compresslevel=1) as archive:
            header = {"format": FORMAT_VERSION, "kind": kind, "kiwi_model": model_version()}
            text = json.dumps({**header, **self._write(archive, "")}, ensure_ascii=False)
            # Unlike writestr, this records no time, so equal models are equal files.
            with archive.open(_HEADER, "w", force_zip64=True) as member:
                member.write(text.encode("utf-8", "backslashreplace"))

    @classmethod
    def load(cls, path: Path, kind: str) -> Bundle:
        try:
            with zipfile.ZipFile(path) as archive:
                header = json.loads(archive.read(_HEADER))
                _check_header(header, path, kind)
                return cls._read(archive, header, "")
        except (OSError, zipfile.BadZipFile, zlib.error, KeyError, ValueError, EOFError) as error:
            raise StoredDataError(
                f"The {kind} file '{path}' is missing or damaged ({error}). Restore it or build it again."
            ) from error

    def _write(self, archive: zipfile.ZipFile, prefix: str) -> dict[str, Any]:
        for name, array in self.arrays.items():
            with archive.open(f"{prefix}{name}.npy", "w", force_zip64=True) as member:
                np.lib.format.write_array(member, array, allow_pickle=False)
        parts = {name: part._write(archive, f"{prefix}{name}/") for name, part in self.parts.items()}
        return {"data": self.data, "arrays": list(self.arrays), "parts": parts}

    @classmethod
    def _read(cls, archive: zipfile.ZipFile, entry: dict[str, Any], prefix: str) -> Bundle:
        arrays = {}
        for name in entry["arrays"]:
            with archive.open(f"{prefix}{name}.npy") as member:
                arrays[name] = np.lib.format.read_array(member, allow_pickle=False)
        parts = {name: cls._read(archive, part, f"{prefix}{name}/") for name, part in entry["parts"].items()}
        return cls(entry["data"], arrays, parts)


def _check_header(header: dict[str, Any], path: Path, kind: str) -> None:
    if header["kind"] != kind:
        raise StoredDataError(f"'{path}' holds a {header['kind']}, not a {kind}.")
    if header["format"] > FORMAT_VERSION:
        raise StoredDataError(
            f"The {kind} was saved in format {header['format']}, and this release reads up to format "
            f"{FORMAT_VERSION}. Upgrade rasa-kor-ner, or train again."
        )
    if header["kiwi_model"] != model_version():
        raise StoredDataError(
            f"The {kind} was built with Kiwi model {header['kiwi_model']}, whose morpheme ids differ from "
            f"those of the installed {model_version()}. Install kiwipiepy_model=={header['kiwi_model']}, "
            "or train again."
        )


@contextmanager
def atomic_path(path: Path) -> Iterator[Path]:
    """Yield a file to write, which replaces `path` only when the block finishes."""
    path = path.resolve()
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{uuid.uuid4().hex}.tmp")
    try:
        yield draft
        if path.exists():
            shutil.copymode(path, draft)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def cached(kind: str, key: object, build: Callable[[], Bundle]) -> Bundle:
    """Return the bundle cached under `key`, building it if it is absent, damaged or outdated.

    `key` is JSON data that covers every input. Put a number in it, and raise that when `build` changes.
    """
    folder = Path(os.environ.get("RASA_KOR_CACHE") or user_cache_path("rasa-kor-ner"))
    path = folder / f"{kind}-{hashlib.sha256(json.dumps(key).encode()).hexdigest()[:32]}.npz"
    # A read-only home folder costs time, not the result.
    with suppress(StoredDataError):
        bundle = Bundle.load(path, kind)
        with suppress(OSError):
            path.touch()
        return bundle
    bundle = build()
    with suppress(OSError):
        bundle.save(path, kind)
        entries = sorted(folder.glob(f"{kind}-{'?' * 32}.npz"), key=lambda entry: entry.stat().st_mtime)
        for unused in entries[:-_CACHED_PER_KIND]:
            unused.unlink()
    return bundle


def file_digest(paths: Iterable[Path]) -> str:
    """Return a hash of the files' contents."""
    digest = hashlib.sha256()
    for path in paths:
        with path.open("rb") as file:
            while block := file.read(1 << 20):
                digest.update(block)
        digest.update(b"\0")
    return digest.hexdigest()


@cache
def source_digest() -> str:
    """Return a hash of this package's code, which changes with every upgrade."""
    return file_digest(sorted(Path(__file__).parent.rglob("*.py")))
