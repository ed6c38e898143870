"""The actions in a real action server, called as Rasa calls them."""

import json
import subprocess
import sys
from http.client import HTTPConnection

import pytest

from rasa_kor_ner.actions.base import UNAVAILABLE
from rasa_kor_ner.bots.action_server import LOOPBACK, ActionServer, free_port

ODD_TITLE = '{name} "특가" {0[x]}\\'
SHOP = "name\tcolor\ttext\n" + "".join(f"{ODD_TITLE}\t{color}\t따뜻한 겨울 양말\n" for color in ("빨강", "파랑"))


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """Its catalogue does not exist yet."""
    folder = tmp_path_factory.mktemp("shop")
    (folder / "actions.py").write_bytes(b"import rasa_kor_ner.actions")
    (folder / "actions.yml").write_bytes(b"catalog: {path: shop.tsv}")
    with ActionServer(folder, free_port()) as server:
        server.wait_until_ready()
        yield server.port, folder


def call(server, action, text, entities=(), **slots):
    message = {"text": text, "entities": list(entities), "intent": {"name": "ask"}}
    tracker = {"sender_id": "a", "slots": slots, "latest_message": message, "events": []}
    connection = HTTPConnection(LOOPBACK, server[0], timeout=60)
    connection.request(
        "POST",
        "/webhook",
        json.dumps({"next_action": action, "tracker": tracker, "domain": {"slots": {}}, "version": "3.6.21"}),
    )
    response = connection.getresponse()
    assert response.status == 200
    result = json.load(response)
    connection.close()
    return next(iter(result["responses"]), None), {event["name"]: event["value"] for event in result["events"]}


def test_a_missing_catalogue_is_apologised_for_and_odd_titles_stay_text(server):
    assert call(server, "action_recommend", "양말 추천해줘")[0]["text"] == UNAVAILABLE
    (server[1] / "shop.tsv").write_text(SHOP, encoding="utf-8")
    question, slots = call(server, "action_query_catalog", "color", [{"entity": "item", "value": ODD_TITLE}])
    assert question["response"] is None  # Only a domain's response has its braces filled in.
    payload = question["buttons"][1]["payload"]
    value = json.loads(payload.removeprefix("/ask"))["item"]
    answer, _ = call(server, "action_query_catalog", payload, [{"entity": "item", "value": value}], **slots)
    assert answer["text"] == f"‘{ODD_TITLE} (파랑)’의 color는 파랑이에요."


def test_mnemonics_work_without_a_form(server):
    reply, slots = call(server, "action_mnemonic", "수성, 금성, 지구 외우고 싶어")
    assert "3개 단어" in reply["text"]
    assert slots == {}


@pytest.mark.parametrize(("text", "kept"), [("외우는 거 도와줘", False), ("사과랑 배 외우는 거 도와줘", True)])
def test_the_form_keeps_only_a_list(server, text, kept):
    _, slots = call(server, "validate_mnemonic_form", text, mnemonic_keywords=text)
    assert slots == {"mnemonic_keywords": text if kept else None}


def test_the_actions_import_neither_rasa_nor_tensorflow():
    script = "import sys, rasa_kor_ner.actions; sys.exit(bool({'rasa', 'tensorflow'} & set(sys.modules)))"
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0
