"""The manual's configs, Python examples and links work."""

import re
from pathlib import Path

import pytest
import yaml
from rasa.engine.recipes.default_recipe import DefaultV1Recipe

from rasa_kor_ner.components.base import Component
from rasa_kor_ner.lexicon.ontology import parse_sources
from tests.with_rasa.bot_fixtures import copy_bot, trained_example_bot  # noqa: F401

ROOT = Path(__file__).parents[2]
PAGES = sorted([*ROOT.glob("README*.md"), *ROOT.glob("docs/**/*.md"), ROOT / "example_bot/README.md"])


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(encoding="utf-8"), re.DOTALL | re.MULTILINE)


def pages_with(language):
    chosen = [page for page in PAGES if blocks(page, language)]
    return pytest.mark.parametrize("page", chosen, ids=lambda page: page.relative_to(ROOT).as_posix())


@pages_with("yaml")
def test_configs(page):
    for content in map(yaml.safe_load, blocks(page, "yaml")):
        assert content
        for step in content.get("pipeline", []) if isinstance(content, dict) else []:
            component = DefaultV1Recipe._from_registry(step.pop("name")).clazz
            if issubclass(component, Component):
                component.check_options(step)
                parse_sources(step.get("ontology", []))


@pages_with("python")
def test_python_examples(page, trained_example_bot, tmp_path, monkeypatch):  # noqa: F811
    monkeypatch.chdir(copy_bot(trained_example_bot, tmp_path / "bot"))
    namespace = {"__name__": "example"}
    for code in blocks(page, "python"):
        exec(compile(code, str(page), "exec"), namespace)


def test_links():
    links = [(page, link) for page in PAGES for link in re.findall(r"\]\(([\w./-]+\.\w+)[#)]", page.read_text("utf-8"))]
    assert links
    assert [(page.name, link) for page, link in links if not (page.parent / link).exists()] == []
