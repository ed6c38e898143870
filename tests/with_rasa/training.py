"""Train real Rasa NLU models in the test process, which pays for Rasa's imports once."""

from pathlib import Path

import yaml
from rasa.model_training import train_nlu

from rasa_kor_ner import components
from rasa_kor_ner.components.model import Model


def pipeline(*steps):
    """Each step is a name, or a (name, options) pair; our components need no prefix."""
    pairs = [(step, {}) if isinstance(step, str) else step for step in steps]
    return [
        {"name": f"rasa_kor_ner.components.{name}" if name in components.__all__ else name, **options}
        for name, options in pairs
    ]


def train_archive(folder, steps, nlu, **arguments):
    """Train on `nlu`, the text of a Rasa data file, and return the archive's path."""
    folder.mkdir(parents=True, exist_ok=True)
    config = {"recipe": "default.v1", "assistant_id": "test", "language": "ko", "pipeline": pipeline(*steps)}
    (folder / "config.yml").write_text(yaml.safe_dump(config, allow_unicode=True), encoding="utf-8")
    (folder / "nlu.yml").write_text(nlu, encoding="utf-8")
    return train_nlu(str(folder / "config.yml"), str(folder / "nlu.yml"), str(folder / "models"), **arguments)


def train(folder, steps, nlu):
    return Model(train_archive(folder, steps, nlu))


def nlu_file(intents, lookups=None):
    blocks = [("intent", intents), ("lookup", lookups or {})]
    items = [
        {kind: name, "examples": "".join(f"- {line}\n" for line in lines)}
        for kind, block in blocks
        for name, lines in block.items()
    ]
    return yaml.safe_dump({"version": "3.1", "nlu": items}, allow_unicode=True, sort_keys=False)


def entities(model, text):
    return [(e["entity"], e["start"], e["end"], e["value"]) for e in model.parse(text)["entities"]]


def recommended(**options):
    """The pipeline that `rasa-kor init` writes, with options by component name."""
    config = yaml.safe_load((Path(components.__file__).parents[1] / "bots/template/config.yml").read_bytes())
    names = [(step.pop("name").rpartition(".")[2], step) for step in config["pipeline"]]
    return [(name, {**own, **options.get(name, {})}) for name, own in names]
