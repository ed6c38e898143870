import gc
import logging
import os
import sys
import warnings
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any
from urllib.parse import urlsplit

import typer

from rasa_kor_ner.cli.needs_rasa import import_rasa_quietly, require_rasa
from rasa_kor_ner.cli.output import JsonFlag, print_note
from rasa_kor_ner.errors import KorNerError, StoredDataError

if TYPE_CHECKING:
    from rasa_kor_ner.bots.action_server import ActionServer
    from rasa_kor_ner.bots.conversation import Conversation
    from rasa_kor_ner.bots.project import Project

_INTERRUPTED = 130


def chat(
    folder: Annotated[Path, typer.Argument(metavar="[DIR]", help="The bot's folder.")] = Path(),
    as_json: JsonFlag = False,
) -> None:
    """Talk to a bot: train it if needed, and run its actions, all in one terminal."""
    from rasa_kor_ner.bots.project import Project
    from rasa_kor_ner.bots.terminal import STOP, Terminal

    require_rasa("chat")
    project, terminal = Project(folder), Terminal(as_json)
    os.chdir(project.folder)
    sys.path.insert(0, str(project.folder))  # As Rasa does, for the bot's own components.
    model = project.fresh_model()
    try:
        with ExitStack() as stack:
            # It loads while this process imports Rasa.
            if server := _start_actions(project):
                stack.enter_context(server)
            typer.echo("Loading the bot..." if model else "Training the bot...", err=True)
            conversation = _load(project, model, server.url if server else None, terminal.show)
            if server:
                server.wait_until_ready()
            typer.echo(f"Ready. Type a message, or {STOP} to leave.", err=True)
            for text in terminal.messages():
                conversation.say(text)
    except KeyboardInterrupt:
        typer.echo(err=True)
        raise typer.Exit(_INTERRUPTED) from None


def _start_actions(project: "Project") -> "ActionServer | None":
    """Start the bot's own actions, unless endpoints.yml says that they run on another machine."""
    from rasa_kor_ner.bots.action_server import LOOPBACK, ActionServer, free_port

    if not project.has_actions:
        return None
    try:
        url = urlsplit(project.action_url() or "")
        wanted = url.port or 0
    except ValueError as error:
        raise KorNerError(f"The action_endpoint in '{project.endpoints}' is not a valid URL: {error}.") from error
    if url.hostname not in (None, "localhost", LOOPBACK):
        return None
    port = free_port(wanted)
    if wanted and port != wanted:
        print_note(f"Port {wanted} is in use by another program, so this chat's actions use port {port}.")
    return ActionServer(project.folder, port)


def _load(project: "Project", model: Path | None, action_url: str | None, show: Any) -> "Conversation":
    gc.disable()  # Collecting while Rasa and TensorFlow are imported frees nothing, and takes seconds.
    # Before Rasa's own set-up, which would log to the screen with tracebacks.
    logging.basicConfig(level=logging.ERROR, handlers=[_Notes()])
    logging.getLogger("rasa_kor_ner").setLevel(logging.WARNING)
    os.environ["LOG_LEVEL"] = "ERROR"  # This hides Rasa's progress bars.
    import_rasa_quietly("chat")
    from rasa_kor_ner.bots.conversation import Conversation, train

    warnings.showwarning = _show_our_warning
    conversation = Conversation(project, action_url, show)
    gc.freeze()
    gc.enable()
    if model:
        try:
            conversation.load(model)
            return conversation
        except StoredDataError as error:
            print_note(f"{error} Training a new one...")
    conversation.load(train(project))
    return conversation


class _Notes(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        print_note(record.getMessage())


def _show_our_warning(message: Warning | str, category: type[Warning], filename: str, *rest: Any, **more: Any) -> None:
    if category is UserWarning and Path(filename).is_relative_to(Path(__file__).parents[1]):
        print_note(str(message))
