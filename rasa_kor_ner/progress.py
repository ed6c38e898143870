"""Progress bars, shown on a terminal once a job has run for a second."""

from collections.abc import Iterable
from typing import TypeVar

from tqdm import tqdm

Item = TypeVar("Item")


def progress(items: Iterable[Item], label: str, unit: str = "it", total: int | None = None) -> Iterable[Item]:
    return tqdm(items, desc=label, unit=unit, total=total, delay=1, disable=None, leave=False)
