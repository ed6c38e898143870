"""The `epochs` option of the neural components."""

from typing import Any


def full_epochs(config: dict[str, Any]) -> int:
    """Undo `--epoch-fraction`: fine-tuning trains these models afresh, and fewer epochs would only make them worse."""
    return max(1, round(config["epochs"] / (config.get("finetuning_epoch_fraction") or 1)))
