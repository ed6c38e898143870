import io
import os
import subprocess
import sys
import time

import psutil
import pytest

from rasa_kor_ner import KorNerError
from rasa_kor_ner.bots import create_bot
from rasa_kor_ner.bots.action_server import ActionServer, free_port
from rasa_kor_ner.bots.project import Project
from rasa_kor_ner.bots.terminal import Terminal


def test_init_keeps_other_files_and_can_be_repeated(tmp_path):
    (tmp_path / "notes.txt").write_bytes(b"mine")
    assert create_bot(tmp_path) == create_bot(tmp_path)
    assert (tmp_path / "notes.txt").read_bytes() == b"mine"
    assert b"WindowEntityExtractor" in (tmp_path / "config.yml").read_bytes()


@pytest.mark.parametrize("name", ["domain.yml", "data"])
def test_init_writes_nothing_over_a_users_file(tmp_path, name):
    (tmp_path / name).write_bytes(b"mine")
    with pytest.raises(KorNerError, match=name):
        create_bot(tmp_path)
    assert [(path.name, path.read_bytes()) for path in tmp_path.iterdir()] == [(name, b"mine")]


def test_a_folder_that_is_no_bot(tmp_path):
    with pytest.raises(KorNerError, match="rasa-kor init"):
        Project(tmp_path)


@pytest.mark.parametrize(
    ("changed", "stale"),
    [
        ("config.yml", True),
        ("domain.yml", True),
        ("data/nlu.yml", True),
        ("data", True),
        ("reviews.txt", True),
        ("mine.py", True),
        ("names.csv", False),
        ("actions.py", False),
        ("models/nlu-1.tar.gz", False),
    ],
)
def test_which_changes_call_for_training(tmp_path, changed, stale):
    create_bot(tmp_path)
    config = "pipeline: [{name: mine.Component, corpus: [reviews.txt], ontology: names.csv}]"
    (tmp_path / "config.yml").write_text(config, encoding="utf-8")
    (tmp_path / "models").mkdir()
    assert Project(tmp_path).fresh_model() is None
    for name in (
        "reviews.txt",
        "mine.py",
        "names.csv",
        "actions.py",
        "models/nlu-1.tar.gz",
        "models/1.tar.gz",
    ):
        (tmp_path / name).touch()
    model, later = tmp_path / "models" / "1.tar.gz", time.time() + 100
    os.utime(model, (later, later))
    os.utime(tmp_path / changed, (later + 1, later + 1))
    assert Project(tmp_path).fresh_model() == (None if stale else model)


def test_a_number_picks_a_button_only_right_after_it(monkeypatch, capsys):
    monkeypatch.setattr(sys, "stdin", io.StringIO("1\n1\n/stop\n안녕\n"))
    terminal = Terminal()
    terminal.show({"text": "고르세요", "buttons": [{"title": "네", "payload": "/affirm"}]})
    assert list(terminal.messages()) == ["/affirm", "1"]
    assert capsys.readouterr().out.startswith("봇> 고르세요\n    [1] 네\n")


def test_actions_that_cannot_start_are_reported(tmp_path):
    (tmp_path / "actions.py").write_bytes(b"import a_module_that_is_missing")
    with (
        ActionServer(tmp_path, free_port()) as server,
        pytest.raises(KorNerError, match="stopped while starting"),
    ):
        server.wait_until_ready()


def test_the_action_server_ends_with_a_killed_parent(tmp_path):
    (tmp_path / "actions.py").touch()
    script = (
        "from rasa_kor_ner.bots.action_server import *; server = ActionServer('.', free_port()); "
        "server.wait_until_ready(); print(server.process.pid, flush=True); time.sleep(60)"
    )
    with subprocess.Popen([sys.executable, "-c", script], cwd=tmp_path, stdout=subprocess.PIPE) as parent:
        child = psutil.Process(int(parent.stdout.readline()))
        family = [child, *child.children(recursive=True)]
        parent.kill()
    _, alive = psutil.wait_procs(family, timeout=5)
    assert [process for process in alive if process.status() != psutil.STATUS_ZOMBIE] == []
