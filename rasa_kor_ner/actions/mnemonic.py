"""action_mnemonic, and the validator of the form that asks for its keywords."""

from rasa_sdk import Tracker
from rasa_sdk.events import SlotSet
from rasa_sdk.executor import CollectingDispatcher

from rasa_kor_ner.actions.base import Event, KoreanAction, Shared
from rasa_kor_ner.dialogue.mnemonics import is_bare_list, keywords_in, mnemonic_reply
from rasa_kor_ner.dialogue.settings import read_settings
from rasa_kor_ner.mnemonic import MnemonicGenerator, asks_for_order

KEYWORDS_SLOT = "mnemonic_keywords"
CONTEXT_SLOT = "mnemonic_context"

_generator = Shared(lambda: MnemonicGenerator(read_settings().mnemonic.corpus))


class ActionMnemonic(KoreanAction):
    """Writes mnemonics for the keywords in the form's slot, or else in the last message."""

    def name(self) -> str:
        return "action_mnemonic"

    def warm_up(self) -> None:
        _generator.get().generate(["준비", "완료"], top=1)

    def respond(self, dispatcher: CollectingDispatcher, tracker: Tracker) -> list[Event]:
        message = tracker.slots.get(KEYWORDS_SLOT) or tracker.latest_message.get("text") or ""
        reply = mnemonic_reply(_generator.get(), message, tracker.slots.get(CONTEXT_SLOT))
        dispatcher.utter_message(text=reply.text)
        return _settable(tracker, {KEYWORDS_SLOT: None, CONTEXT_SLOT: reply.context})

    def events_after_failure(self, tracker: Tracker) -> list[Event]:
        return _settable(tracker, {KEYWORDS_SLOT: None})


class ValidateMnemonicForm(KoreanAction):
    """Empties the slot when the message in it holds no list, so that mnemonic_form asks for one."""

    def name(self) -> str:
        return "validate_mnemonic_form"

    def respond(self, dispatcher: CollectingDispatcher, tracker: Tracker) -> list[Event]:
        message, text = tracker.slots.get(KEYWORDS_SLOT), tracker.latest_message.get("text") or ""
        if not message:
            # The slot's mapping passed over this intent. With no slot set, another rule takes the message.
            return [SlotSet(KEYWORDS_SLOT, text)] if is_bare_list(text) else []
        if keywords_in(message):
            return [SlotSet(KEYWORDS_SLOT, message)]
        values: dict[str, object] = {KEYWORDS_SLOT: None}
        if not tracker.slots.get("requested_slot"):  # The request itself: "순서대로 외우고 싶어".
            values[CONTEXT_SLOT] = {"ordered": asks_for_order(text)}
        return _settable(tracker, values)


def _settable(tracker: Tracker, values: dict[str, object]) -> list[Event]:
    """Both slots are optional, and Rasa logs an error for one that the domain lacks."""
    return [SlotSet(slot, value) for slot, value in values.items() if slot in tracker.slots]
