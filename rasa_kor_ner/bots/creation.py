"""A new bot from the packaged template."""

import os
from pathlib import Path

from rasa_kor_ner.errors import KorNerError
from rasa_kor_ner.storage import atomic_path
from rasa_kor_ner.text.files import StrPath

TEMPLATE = Path(__file__).with_name("template")


def create_bot(folder: StrPath) -> list[Path]:
    """Write a small Korean bot with the recommended pipeline, and return its files.

    Nothing is written if one of them exists with other contents.
    """
    root = Path(folder).expanduser()
    files = {root / path.relative_to(TEMPLATE): path.read_bytes() for path in sorted(TEMPLATE.rglob("*.yml"))}
    taken = [
        path
        for path, content in files.items()
        if os.path.lexists(path) and not (path.is_file() and path.read_bytes() == content)
    ]
    taken += [parent for parent in sorted({path.parent for path in files}) if parent.is_file()]
    if taken:
        raise KorNerError(
            f"Nothing was written, because it would replace {', '.join(map(str, taken))}. Name a new folder."
        )
    for path, content in files.items():
        with atomic_path(path) as draft:
            draft.write_bytes(content)
    return list(files)
