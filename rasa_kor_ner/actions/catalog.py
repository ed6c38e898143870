"""action_query_catalog and action_recommend."""

import json

from rasa_sdk import Tracker
from rasa_sdk.events import SlotSet
from rasa_sdk.executor import CollectingDispatcher

from rasa_kor_ner.actions.base import Event, KoreanAction, Shared
from rasa_kor_ner.dialogue.assistant import CatalogAssistant
from rasa_kor_ner.dialogue.settings import SETTINGS_FILE, read_settings
from rasa_kor_ner.errors import KorNerError
from rasa_kor_ner.live import Live

CONTEXT_SLOT = "catalog_context"


def _follow_catalog() -> Live[CatalogAssistant]:
    settings = read_settings().catalog
    if settings is None:
        raise KorNerError(f"No catalogue is set. Put `catalog: {{path: items.csv}}` in {SETTINGS_FILE}.")
    return Live([settings.path], lambda: CatalogAssistant(settings))


_assistant = Shared(_follow_catalog)


class ActionQueryCatalog(KoreanAction):
    """Answers questions about the catalogue's items, and lists the items that meet conditions."""

    recommends = False

    def name(self) -> str:
        return "action_query_catalog"

    def warm_up(self) -> None:
        if read_settings().catalog:  # A bot may want only the mnemonics.
            _assistant.get()

    def respond(self, dispatcher: CollectingDispatcher, tracker: Tracker) -> list[Event]:
        assistant, message = _assistant.get().value, tracker.latest_message
        reply = assistant.reply(
            message.get("text") or "",
            message.get("entities") or [],
            tracker.slots.get(CONTEXT_SLOT),
            recommend=self.recommends,
            slots=tracker.slots,
        )
        intent = (message.get("intent") or {}).get("name")
        buttons = [
            {
                "title": name,
                "payload": f"/{intent}{json.dumps({assistant.settings.entity: name}, ensure_ascii=False)}",
            }
            for name in reply.choices
        ]
        dispatcher.utter_message(text=reply.text, buttons=buttons)
        return [SlotSet(CONTEXT_SLOT, reply.context)]


class ActionRecommend(ActionQueryCatalog):
    """Recommends items like the ones that the user names, or that fit a description."""

    recommends = True

    def name(self) -> str:
        return "action_recommend"

    def warm_up(self) -> None:
        """action_query_catalog loads the catalogue for both."""
