"""Importing the plugin's actions registers them. actions.yml configures them; add your own below."""

import rasa_kor_ner.actions  # noqa: F401
