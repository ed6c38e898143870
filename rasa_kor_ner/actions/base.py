"""What the actions share: they load before the server listens, work off its event loop, and always answer."""

import asyncio
import logging
import os
import threading
from abc import ABC, abstractmethod
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from typing import Any, Generic, TypeVar

from rasa_sdk import Action, Tracker
from rasa_sdk.executor import CollectingDispatcher

from rasa_kor_ner.errors import KorNerError

logger = logging.getLogger(__name__)

Event = dict[str, Any]
Value = TypeVar("Value")

UNAVAILABLE = "죄송해요, 지금은 이 기능을 쓸 수 없어요. 잠시 뒤에 다시 말씀해 주세요."


class Shared(Generic[Value]):
    """Something costly that a process builds once. A build that fails is tried again at the next use."""

    def __init__(self, build: Callable[[], Value]) -> None:
        self._build = build
        self._lock = threading.Lock()
        self._value: Value | None = None

    def get(self) -> Value:
        with self._lock:
            if self._value is None:
                self._value = self._build()
            return self._value


@cache
def _threads(action: str) -> ThreadPoolExecutor:
    """Each action has its own, so that queued mnemonics hold up no question. Under the GIL, two suffice."""
    return ThreadPoolExecutor(2, action)


class KoreanAction(Action, ABC):
    def __init__(self) -> None:
        # Workers are forked after this, and threads (the file watcher, Kiwi's) do not survive a fork.
        if os.environ.get("ACTION_SERVER_SANIC_WORKERS", "1") == "1":
            try:
                self.warm_up()
            except KorNerError as error:
                logger.error("%s cannot work yet: %s", self.name(), error)

    def warm_up(self) -> None:
        """Load whatever the first user would otherwise wait for."""

    @abstractmethod
    def respond(self, dispatcher: CollectingDispatcher, tracker: Tracker) -> list[Event]:
        """Runs in a thread. Send plain `text`, which Rasa never searches for {placeholders}."""

    async def run(self, dispatcher: CollectingDispatcher, tracker: Tracker, domain: dict[str, Any]) -> list[Event]:
        try:
            loop = asyncio.get_running_loop()
            return await loop.run_in_executor(_threads(self.name()), self.respond, dispatcher, tracker)
        except KorNerError as error:
            logger.error("%s failed: %s", self.name(), error)
        except Exception:  # An HTTP 500 would leave the user with silence.
            logger.exception("%s failed.", self.name())
        dispatcher.utter_message(text=UNAVAILABLE)
        return self.events_after_failure(tracker)

    def events_after_failure(self, tracker: Tracker) -> list[Event]:
        return []
