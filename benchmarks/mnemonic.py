"""Mnemonics against the permutation method: python -m benchmarks.mnemonic DATA_DIR [--only quality|speed]"""

import argparse
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from statistics import geometric_mean, median

from benchmarks.mnemonic_lists import STUDY_LISTS, StudyList
from benchmarks.mnemonic_permutations import PermutationMethod
from benchmarks.processes import measure
from rasa_kor_ner.mnemonic import Mnemonic, MnemonicGenerator
from rasa_kor_ner.mnemonic.models import NgramModel
from rasa_kor_ner.text.corpus import Corpus
from rasa_kor_ner.text.files import read_lines

_PATIENCE_SECONDS = 10
_SIZES = (4, 6, 7, 8, 10, 15, 40)
_TIMED_LISTS = 3


def is_valid(mnemonic: Mnemonic, study: StudyList) -> bool:
    keywords = [cue.keyword for cue in mnemonic.cues]
    starts = [cue.start for cue in mnemonic.cues]
    return (
        (keywords == study.keywords if study.ordered else Counter(keywords) == Counter(study.keywords))
        and starts == sorted(set(starts))
        and all(mnemonic.sentence[cue.start] == cue.keyword[0] for cue in mnemonic.cues)
    )


def report_quality(training: Path, judges: dict[str, NgramModel], baseline: PermutationMethod) -> None:
    theirs = {}
    for study in STUDY_LISTS:
        try:
            theirs[study.name] = baseline.best(study.keywords, _PATIENCE_SECONDS)
        except TimeoutError:
            print(f"{study.name}: the permutation method did not finish")
    answered = {name: sentence for name, sentence in theirs.items() if sentence}
    print(f"The permutation method finished {len(theirs)} lists, and found a sentence for {len(answered)}.")
    for label, corpus in [("Kiwi's model", None), ("--corpus", training)]:
        generator = MnemonicGenerator(corpus)
        answers = {study.name: generator.generate(study.keywords, study.ordered) for study in STUDY_LISTS}
        print(f"\n## {label}")
        for name, found in answers.items():
            print(f"{name}: {found[0].marked()} | {theirs.get(name) or '-'}")
        valid = sum(is_valid(found, study) for study in STUDY_LISTS for found in answers[study.name])
        print(f"Valid answers: {valid} of {sum(map(len, answers.values()))}")
        # The permutation method cannot keep an order, so ours need not either.
        rivals = [generator.generate(study.keywords, top=1)[0] for study in STUDY_LISTS if study.name in answered]
        for judge_name, judge in judges.items():
            ours = [judge.perplexity(rival.sentence) for rival in rivals]
            others = [judge.perplexity(f"{sentence}.") for sentence in answered.values()]
            wins = sum(our < other for our, other in zip(ours, others, strict=True))
            print(
                f"Judged by {judge_name}: lower perplexity on {wins} of {len(answered)}; "
                f"geometric mean {geometric_mean(ours):.0f} against {geometric_mean(others):.0f}"
            )


def report_speed(baseline: PermutationMethod, folder: Path) -> None:
    pool = [keyword for study in STUDY_LISTS for keyword in study.keywords]
    generator = MnemonicGenerator()
    generator.generate(["준비"])
    print("\n| Keywords | Median s | Slowest s | Permutations, median s |\n| --- | --- | --- | --- |")
    finishing = True
    for size in _SIZES:
        lists = [pool[at : at + size] for at in range(0, 50 * _TIMED_LISTS, 50)]
        ours = [_seconds(generator.generate, keywords, ordered) for keywords in lists for ordered in (False, True)]
        try:
            times = [_seconds(baseline.best, keywords, _PATIENCE_SECONDS) for keywords in lists if finishing]
        except TimeoutError:
            finishing = False
        theirs = f"{median(times):.2f}" if finishing else f"over {_PATIENCE_SECONDS}"
        print(f"| {size} | {median(ours):.2f} | {max(ours):.2f} | {theirs} |")
    cold = measure([sys.executable, "-m", "rasa_kor_ner", "mnemonic", *pool[:10]], folder)
    print(f"\nThe whole command, ten keywords: {cold.seconds:.1f} s")


def _seconds(call, *arguments) -> float:
    started = time.perf_counter()
    call(*arguments)
    return time.perf_counter() - started


def _write(path: Path, lines: Sequence[str]) -> Path:
    path.write_text("\n".join(lines), encoding="utf-8")
    return path


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--only", choices=["quality", "speed"])
    arguments = parser.parse_args()
    paragraphs = list(read_lines(arguments.data / "kowiki" / "text.txt.gz"))
    half = len(paragraphs) // 2
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        training = _write(folder / "training.txt", paragraphs[:half])
        baseline = PermutationMethod(Corpus.from_files(training))
        if arguments.only != "speed":
            judges = {
                "other Wikipedia text": NgramModel.from_files(_write(folder / "judge.txt", paragraphs[half:])),
                "film reviews": NgramModel.from_files(arguments.data / "nsmc" / "reviews.txt.gz"),
            }
            report_quality(training, judges, baseline)
        if arguments.only != "quality":
            report_speed(baseline, folder)


if __name__ == "__main__":
    main()
