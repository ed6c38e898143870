"""A trained Rasa archive, loaded for parsing outside a server."""

from pathlib import Path
from typing import Any, TypeVar

from rasa.core.agent import Agent
from rasa.core.channels.channel import UserMessage
from rasa.engine.constants import PLACEHOLDER_MESSAGE, PLACEHOLDER_TRACKER
from rasa.engine.exceptions import GraphComponentException
from rasa.model import get_latest_model
from rasa.shared.exceptions import RasaException
from rasa.shared.nlu.training_data.message import Message

from rasa_kor_ner.errors import ARCHIVE_DAMAGE, KorNerError
from rasa_kor_ner.text.files import StrPath

Kind = TypeVar("Kind")


class Model:
    """A model archive, or the newest one in a folder."""

    def __init__(self, path: StrPath) -> None:
        archive = get_latest_model(str(path)) if Path(path).is_dir() else str(path)
        if not archive or not Path(archive).is_file():
            raise KorNerError(f"There is no model at '{path}'. Run `rasa train` first.")
        try:
            self._processor = Agent.load(archive).processor
        except (RasaException, GraphComponentException, *ARCHIVE_DAMAGE) as error:
            raise KorNerError(f"The model '{archive}' cannot be loaded: {error}") from error
        self.path = Path(archive)

    def parse(self, text: str) -> dict[str, Any]:
        """Return what Rasa's /model/parse returns. Offsets refer to the stripped text."""
        return self._processor._parse_message_with_graph(UserMessage(text), None, True)

    def process(self, text: str) -> Message:
        """Return the message itself, with its tokens and features."""
        target = self._processor.model_metadata.nlu_target
        inputs = {PLACEHOLDER_MESSAGE: [UserMessage(text)], PLACEHOLDER_TRACKER: None}
        return self._processor.graph_runner.run(inputs, [target])[target][0]

    def components(self, kind: type[Kind]) -> list[Kind]:
        """Return the loaded components of a class, in pipeline order."""
        nodes = self._processor.graph_runner._instantiated_nodes.values()
        return [node._component for node in nodes if isinstance(node._component, kind)]
