"""Our pipeline beside Rasa's, each trained by `rasa train nlu` on MASSIVE and scored on its dev split.

    python -m benchmarks.pipelines DATA_DIR [--diet] [--work DIR] [--only SECTION...]

A run that is found in the work folder is not repeated, so DIET can be run once and apart.
"""

import argparse
import json
import random
import sys
from collections import defaultdict
from dataclasses import asdict
from pathlib import Path

import yaml

from benchmarks.confidence import calibration_error, left_out_intents, out_of_scope_auroc
from benchmarks.processes import measure, train_nlu
from rasa_kor_ner.cli.output import print_table
from rasa_kor_ner.text.examples import read_nlu

ROOT = Path(__file__).parents[1]
CONFIGS = {
    "ours": ROOT / "rasa_kor_ner/bots/template/config.yml",
    **{path.stem: path for path in (ROOT / "benchmarks/configs").glob("*.yml")},
}
CURVE_SIZES = [5, 10, 20, 50]
NAMES = {"ours": "rasa_kor_ner", "lr_crf": "Rasa: LogisticRegression + CRF"}


class Runs:
    def __init__(self, data, work):
        self.massive, self.work = data.resolve() / "massive", work.resolve()
        self.dev = read_nlu(self.massive / "dev.jsonl").examples

    def run(self, pipeline, training, spoilings=()):
        folder = self.work / f"{pipeline}-{training.stem}"
        costs, parses = folder / "train.json", folder / "parses.json"
        if not costs.exists():
            print(f"Training {folder.name}", file=sys.stderr)
            cost = train_nlu(CONFIGS[pipeline], training, folder)
            costs.write_text(json.dumps(asdict(cost)), encoding="utf-8")
        if not parses.exists():
            command = [sys.executable, "-m", "benchmarks.parse_dev", self.massive / "dev.jsonl", *spoilings]
            measure(command, folder, "parse-log.txt")
        size = (folder / "model.tar.gz").stat().st_size / 1e6
        return {"archive_mb": size, **json.loads(costs.read_bytes()), **json.loads(parses.read_bytes())}

    def subset(self, name, examples):
        """Write examples as Rasa data."""
        lines = defaultdict(str)
        for example in examples:
            text = example.text
            for span in sorted(example.spans, key=lambda span: -span.start):
                text = f"{text[: span.start]}[{text[span.start : span.end]}]({span.label.entity}){text[span.end :]}"
            lines[example.intent] += f"- {text}\n"
        nlu = [{"intent": intent, "examples": block} for intent, block in lines.items()]
        path = self.work / f"{name}.yml"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(yaml.safe_dump({"version": "3.1", "nlu": nlu}, allow_unicode=True), encoding="utf-8")
        return path


def compare(runs, diet):
    quality, speed, robustness = [], [], []
    for size in ("small", "train"):
        for pipeline in [
            "ours",
            "lr_crf",
            *(["diet", "default"] if diet and size == "small" else []),
            "tokenizer_only",
        ]:
            learns = pipeline != "tokenizer_only"
            result = runs.run(pipeline, runs.massive / f"{size}.yml", ["no_spaces", "typo"] * learns)
            clean = result["clean"]
            costs = [result[key] for key in ("seconds", "cpu_seconds", "peak_mb", "archive_mb", "load_seconds")]
            speed.append([size, pipeline, *costs, clean["p50_ms"], clean["p99_ms"]])
            if learns:
                error = calibration_error(clean["confidences"], clean["right"])
                quality.append([size, pipeline, *_scores(clean), clean["frame_accuracy"], error])
                robustness.append([size, pipeline, *_scores(result["no_spaces"]), *_scores(result["typo"])])
    print_table(["data", "pipeline", "intent", "entity F1", "frame", "ECE"], quality)
    print_table(["data", "pipeline", "train s", "CPU s", "peak MB", "archive MB", "load s", "p50 ms", "p99 ms"], speed)
    print_table(["data", "pipeline", "no spaces: intent", "F1", "typo: intent", "F1"], robustness)


def out_of_scope(runs, diet):
    unknown, rows = left_out_intents(runs.dev), []
    for size in ("small", "train"):
        # Entities play no part in this, and Rasa's CRF would take minutes over them.
        kept = [e for e in read_nlu(runs.massive / f"{size}.jsonl").examples if e.intent not in unknown]
        training = runs.subset(f"{size}_known", [type(e)(e.text, e.intent) for e in kept])
        for pipeline in ("ours", "lr_crf"):
            confidences = runs.run(pipeline, training)["clean"]["confidences"]
            rows.append([size, pipeline, out_of_scope_auroc(confidences, [e.intent not in unknown for e in runs.dev])])
    print_table(["data", "pipeline", "out-of-scope AUROC"], rows)


def learning_curve(runs, diet):
    examples = read_nlu(runs.massive / "train.jsonl").examples
    random.Random(0).shuffle(examples)
    by_intent = defaultdict(list)
    for example in examples:
        by_intent[example.intent].append(example)
    files = [runs.subset(f"each{n}", [e for own in by_intent.values() for e in own[:n]]) for n in CURVE_SIZES]
    files.append(runs.massive / "train.yml")
    curves = {name: [_scores(runs.run(name, file)["clean"]) for file in files] for name in NAMES}
    sizes = [*map(str, CURVE_SIZES), "all"]
    rows = [[size, name, *curve[at]] for at, size in enumerate(sizes) for name, curve in curves.items()]
    print_table(["examples an intent", "pipeline", "intent", "entity F1"], rows)
    _draw(sizes, curves, runs.work / "learning-curve.png")


def _scores(result):
    return result["intent_accuracy"], result["entities"]["f1"]


def _draw(sizes, curves, path):
    from matplotlib.figure import Figure

    figure = Figure(figsize=(8, 3), tight_layout=True)
    for at, (axes, title) in enumerate(zip(figure.subplots(1, 2), ["Intent accuracy", "Entity F1"], strict=True)):
        for name, curve in curves.items():
            axes.plot(sizes, [scores[at] for scores in curve], marker="o", label=NAMES[name])
        axes.set(title=title, xlabel="examples per intent")
        axes.grid(alpha=0.3)
    axes.legend(loc="lower right", fontsize=8)
    figure.savefig(path, dpi=110)
    print(f"Drew {path}")


def main():
    sections = {"compare": compare, "scope": out_of_scope, "curve": learning_curve}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--work", type=Path, default=Path("build/benchmarks"))
    parser.add_argument("--diet", action="store_true", help="also train the two DIET pipelines, which is slow")
    parser.add_argument("--only", nargs="+", choices=sections, default=list(sections))
    arguments = parser.parse_args()
    runs = Runs(arguments.data, arguments.work)
    for name in arguments.only:
        sections[name](runs, arguments.diet)


if __name__ == "__main__":
    main()
