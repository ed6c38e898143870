"""rasa-kor init and rasa-kor chat, as a user runs them."""

import signal
import socket
import subprocess
import sys
from functools import partial

import psutil
import pytest

from benchmarks.servers import update_endpoints
from rasa_kor_ner.bots.action_server import LOOPBACK
from tests.with_rasa.bot_fixtures import copy_bot, run, trained_example_bot  # noqa: F401

RASA_KOR = [sys.executable, "-m", "rasa_kor_ner"]


def processes_in(folder):
    return [process for process in psutil.process_iter(["cwd"]) if process.info["cwd"] == str(folder)]


def test_a_new_bot_trains_and_talks_through_a_pipe(tmp_path):
    run([*RASA_KOR, "init", "카페 봇"], tmp_path)
    bot = tmp_path / "카페 봇"
    (bot / "actions.py").touch()
    (bot / "endpoints.yml").unlink()
    done = run([*RASA_KOR, "chat", "카페 봇"], tmp_path, "라떼 하나 주세요\n\n주문할래요\n유자차요\n")
    assert done.stdout.splitlines() == [
        "나> 라떼 하나 주세요",
        "봇> 카페라떼 주문 받았어요. 금방 준비해 드릴게요.",
        "나> 주문할래요",
        "봇> 어떤 음료로 드릴까요?",
        "나> 유자차요",
        "봇> 유자차 주문 받았어요. 금방 준비해 드릴게요.",
    ]
    assert done.stderr.splitlines() == ["Training the bot...", "Ready. Type a message, or /stop to leave."]
    assert processes_in(bot) == []


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send Ctrl-C to one process")
def test_a_trained_bot_with_a_busy_port_and_ctrl_c(trained_example_bot, tmp_path):  # noqa: F811
    bot = copy_bot(trained_example_bot, tmp_path / "bot")
    with socket.create_server((LOOPBACK, 0)) as busy:
        port = busy.getsockname()[1]
        update_endpoints(bot, port)
        pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
        # A test run that a shell put in the background ignores Ctrl-C, and would pass that on.
        heed_ctrl_c = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
        with subprocess.Popen([*RASA_KOR, "chat"], cwd=bot, encoding="utf-8", preexec_fn=heed_ctrl_c, **pipes) as chat:
            print("하녀 감독 누구야?\n2", file=chat.stdin, flush=True)
            screen = [chat.stdout.readline().strip() for _ in range(6)]
            listening = [
                connection.laddr.ip
                for process in processes_in(bot)
                for connection in process.net_connections()
                if connection.status == psutil.CONN_LISTEN
            ]
            chat.send_signal(signal.SIGINT)
            notes = chat.stderr.read()
    assert screen[3:] == ["[2] 하녀 (2010)", "나> 2", "봇> ‘하녀 (2010)’의 감독은 임상수예요."]
    assert f"Port {port} is in use" in notes
    assert "Training" not in notes and "Traceback" not in notes
    assert listening == [LOOPBACK]
    assert chat.returncode == 130
    assert processes_in(bot) == []
