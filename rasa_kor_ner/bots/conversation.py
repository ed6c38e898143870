"""Training and talking to a bot inside this process, which imports Rasa and loads Kiwi only once."""

from __future__ import annotations

import asyncio
import io
import threading
import uuid
from collections.abc import Callable, Coroutine
from contextlib import redirect_stdout
from pathlib import Path
from typing import Any

from rasa.core.agent import Agent, load_agent
from rasa.core.channels.channel import CollectingOutputChannel, UserMessage
from rasa.core.utils import AvailableEndpoints
from rasa.engine.exceptions import GraphComponentException
from rasa.shared.core.domain import Domain
from rasa.shared.exceptions import RasaException
from rasa.utils.endpoints import EndpointConfig

from rasa_kor_ner.bots.project import Project
from rasa_kor_ner.errors import ARCHIVE_DAMAGE, KorNerError, StoredDataError

Message = dict[str, Any]
_RASA_ERRORS = (RasaException, GraphComponentException)


def train(project: Project) -> Path:
    """Do what `rasa train` does. Relative paths in config.yml start from the working directory."""
    from rasa import model_training

    with redirect_stdout(io.StringIO()) as printed:
        try:
            Domain.load(project.domain)  # Rasa would pass over a broken domain with a mere warning.
            model = model_training.train(
                str(project.domain), str(project.config), str(project.data), str(project.models)
            ).model
        except _RASA_ERRORS as error:
            raise KorNerError(f"Training failed: {error} {error.__cause__ or ''}".strip()) from error
        except SystemExit:
            model = None
    if model is None:
        raise KorNerError(f"Training failed: {printed.getvalue().strip()}")
    return Path(model)


class _Screen(CollectingOutputChannel):
    def __init__(self, show: Callable[[Message], None]) -> None:
        super().__init__()
        self._show = show

    @classmethod
    def name(cls) -> str:
        return "cmdline"  # Responses written for `rasa shell` apply.

    async def _persist_message(self, message: Message) -> None:
        self._show(message)


class Conversation:
    """One user's talk with a bot. Rasa runs in a thread, so that reminders fire while the user types."""

    def __init__(self, project: Project, action_url: str | None, show: Callable[[Message], None]) -> None:
        self._screen = _Screen(show)
        self._sender = uuid.uuid4().hex
        self._loop = asyncio.new_event_loop()
        threading.Thread(target=self._loop.run_forever, daemon=True).start()
        try:
            endpoints = AvailableEndpoints.read_endpoints(str(project.endpoints) if project.endpoints.exists() else "")
            endpoints.model = None
            if action_url:
                endpoints.action = endpoints.action or EndpointConfig()
                endpoints.action.url = action_url
            self._agent: Agent = self._run(load_agent(endpoints=endpoints, loop=self._loop))
        except _RASA_ERRORS as error:
            raise KorNerError(f"'{project.endpoints}' cannot be used: {error}") from error

    def load(self, model: Path) -> None:
        try:
            self._agent.load_model(model)
        except (*_RASA_ERRORS, *ARCHIVE_DAMAGE) as error:
            raise StoredDataError(f"The model '{model}' cannot be loaded: {error}") from error

    def say(self, text: str) -> None:
        self._run(self._agent.handle_message(UserMessage(text, self._screen, self._sender, input_channel="cmdline")))

    def _run(self, work: Coroutine[Any, Any, Any]) -> Any:
        return asyncio.run_coroutine_threadsafe(work, self._loop).result()
