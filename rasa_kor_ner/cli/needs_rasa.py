"""What the commands that drive Rasa do first."""

import logging
import os
import sys
import warnings
from importlib.util import find_spec

from rasa_kor_ner.errors import KorNerError

QUIET_ENVIRONMENT = {
    "RASA_TELEMETRY_ENABLED": "false",
    "TF_CPP_MIN_LOG_LEVEL": "3",
    "SQLALCHEMY_SILENCE_UBER_WARNING": "1",
}


def require_rasa(command: str) -> None:
    if find_spec("rasa") is None:
        raise KorNerError(
            f"`rasa-kor {command}` needs Rasa 3.6, which does not install on Python 3.11 or later (this is "
            f"{sys.version_info.major}.{sys.version_info.minor}). Install rasa-kor-ner in a Python 3.10 environment."
        )


def import_rasa_quietly(command: str) -> None:
    """Import Rasa so that the screen shows the command's result and nothing else."""
    require_rasa(command)
    os.environ.update(QUIET_ENVIRONMENT)
    warnings.showwarning = lambda *arguments: None  # Filters do not last: Rasa's imports reset them.
    from rasa.utils.log_utils import configure_structlog

    configure_structlog(logging.ERROR)
