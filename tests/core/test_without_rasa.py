import subprocess
import sys
from importlib.util import find_spec

import pytest


def rasa_kor(*arguments, **options):
    return subprocess.run([sys.executable, *arguments], capture_output=True, encoding="utf-8", **options)


def test_help_imports_nothing_heavy():
    done = rasa_kor("-X", "importtime", "-m", "rasa_kor_ner", "--help")
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "evaluate" in done.stdout
    assert not imported & {"numpy", "kiwipiepy", "rasa", "rasa_sdk", "sklearn"}


@pytest.mark.skipif(find_spec("rasa") is not None, reason="Rasa is installed")
@pytest.mark.parametrize("command", [["report", "models"], ["explain", "models", "안녕"]])
def test_a_command_that_needs_rasa_says_what_to_do(command):
    done = rasa_kor("-m", "rasa_kor_ner", *command)
    assert done.returncode == 2
    assert "Python 3.10 environment" in done.stderr


def test_korean_is_read_and_printed_in_an_ascii_locale(tmp_path, monkeypatch):
    for name, value in {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}.items():
        monkeypatch.setenv(name, value)
    (tmp_path / "nlu.yml").write_text("nlu:\n- intent: greet\n  examples: |\n    - 안녕\n", encoding="utf-8")
    assert "안녕" in rasa_kor("-m", "rasa_kor_ner", "check", tmp_path / "nlu.yml").stdout
