"""Custom actions. A bot's actions.py imports this package to register them; actions.yml configures them."""

from rasa_kor_ner.actions.catalog import ActionQueryCatalog, ActionRecommend
from rasa_kor_ner.actions.mnemonic import ActionMnemonic, ValidateMnemonicForm

__all__ = ["ActionMnemonic", "ActionQueryCatalog", "ActionRecommend", "ValidateMnemonicForm"]
