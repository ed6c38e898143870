"""The example bot under Rasa's own commands, with the real action server."""

import json
import time
import uuid
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest

from benchmarks.servers import RASA, action_server, rasa_server
from rasa_kor_ner.bots.action_server import LOOPBACK, free_port
from tests.with_rasa.bot_fixtures import copy_bot, run, trained_example_bot  # noqa: F401

NEW_FILM = "은하수 세탁소,2031,판타지,남궁별하,서문하늘|송강호,별빛으로 얼룩을 지우는 세탁소에 손님이 찾아온다.\n"


@pytest.fixture(scope="module")
def bot(trained_example_bot, tmp_path_factory):  # noqa: F811
    """A copy whose action server is running."""
    folder = copy_bot(trained_example_bot, tmp_path_factory.mktemp("running") / "bot")
    with action_server(folder):
        yield folder


@pytest.fixture(scope="module")
def webhook(bot):
    with rasa_server(bot, "--enable-api") as (url, _):
        yield urlsplit(url)


def post(host, path, **body):
    with closing(HTTPConnection(host, timeout=60)) as connection:
        connection.request("POST", path, json.dumps(body))
        return json.load(connection.getresponse())


def send(webhook, sender, text):
    replies = post(webhook.netloc, webhook.path, sender=sender, message=text)
    assert {reply["recipient_id"] for reply in replies} == {sender}
    return replies


def said(webhook, *texts):
    """Return the bot's answer to the last message of a new conversation."""
    sender = uuid.uuid4().hex
    return [" ".join(reply["text"] for reply in send(webhook, sender, text)) for text in texts][-1]


def test_a_conversation_through_rasa_shell(bot):
    turns = [
        ("안녕하세요", "영화 봇이에요"),
        ("임순례가 감독한 영화는?", "리틀 포레스트"),
        ("괴물 감독 누구야?", "감독은 봉준호예요"),
        ("그 영화 몇 년도 거야?", "2006년이에요"),
        ("마션 같은 영화 추천해줘", "그래비티"),
        ("다른 거는?", "더 골랐어요"),
        ("외우는 거 도와줘", "외울 단어를"),
        ("김천, 대구, 부산, 서귀포, 원주, 진천", "6개 단어의 첫 글자를"),
    ]
    command = [*RASA, "shell", "-i", LOOPBACK, "-p", str(free_port()), "--request-timeout", "120"]
    screen = run(command, bot, "".join(f"{text}\n" for text, _ in turns) + "/stop\n").stdout
    for _, expected in turns:
        assert expected in screen
        screen = screen.partition(expected)[2]


def test_rasa_shell_nlu(bot):
    screen = run([*RASA, "shell", "nlu"], bot, "전도연이 나온 영화 알려줘\n").stdout
    parse, _ = json.JSONDecoder().raw_decode(screen[screen.index('{\n  "text"') :])
    assert parse["intent"]["name"] == "ask_catalog"
    assert [(entity["entity"], entity["value"]) for entity in parse["entities"]] == [("person", "전도연")]


def test_the_test_stories_pass(bot):
    run([*RASA, "test", "--no-plot", "--fail-on-prediction-errors"], bot)
    assert json.loads((bot / "results" / "story_report.json").read_bytes())["accuracy"] == 1


@pytest.mark.parametrize(
    ("texts", "expected"),
    [
        (["장만옥 나오는 영화 있어?"], "화양연화"),
        (["송강호랑 배두나 같이 나온 영화"], "복수는 나의 것"),
        (["호러 영화 보여줘"], "곡성"),
        (["우주에서 살아남는 이야기 없어?"], "마션"),
        (["외계 괴물이 나오는 영화 추천해줘"], "에이리언"),
        (["하녀 감독 누구야?", "2010년 거"], "임상수"),
        (["순서대로 외우고 싶어", "수성 금성 지구 화성"], "순서대로"),
        (["사과랑 배랑 귤 외우고 싶어", "다른 거는?"], "3개 단어"),
        (["암기 도와줘", "송강호 이병헌 하정우"], "3개 단어"),
        (["암기 도와줘", "송강호 나온 영화 알려줘"], "기생충"),
        (["암기 도와줘", "취소"], "알겠어요"),
        (["암기 도와줘", "취소", "밀양 감독은?"], "이창동"),
        (["qwzx"], "못 알아들었어요"),
        (["가" * 100_000], "못 알아들었어요"),
    ],
    ids=lambda value: value[0][:20] if isinstance(value, list) else "",
)
def test_answers(webhook, texts, expected):
    assert expected in said(webhook, *texts)


def test_a_button_answers_the_question_that_was_asked(webhook):
    buttons = send(webhook, "chooser", "하녀 감독 누구야?")[0]["buttons"]
    assert [button["title"] for button in buttons] == ["하녀 (1960)", "하녀 (2010)"]
    assert "김기영" in send(webhook, "chooser", buttons[0]["payload"])[0]["text"]


def test_a_film_added_to_a_running_bot(bot, webhook):
    question = "은하수세탁소 감독 누구야?"

    def is_recognised():
        """Only the ontology can give the title its listed spacing."""
        entities = post(webhook.netloc, "/model/parse", text=question)["entities"]
        return [(entity["entity"], entity["value"]) for entity in entities] == [("film", "은하수 세탁소")]

    assert not is_recognised()
    assert "목록에 없어요" in said(webhook, question)
    with (bot / "films.csv").open("a", encoding="utf-8") as file:
        file.write(NEW_FILM)
    deadline = time.monotonic() + 60
    while not (is_recognised() and "남궁별하예요" in said(webhook, question)):
        assert time.monotonic() < deadline
        time.sleep(0.3)
    assert "은하수 세탁소" in said(webhook, "서문하늘 나오는 영화 알려줘")
    assert "은하수 세탁소" in said(webhook, "세탁소에서 벌어지는 이야기 추천해줘")


def test_no_request_fails_while_the_catalogue_is_rewritten(bot, webhook):
    path = bot / "films.csv"
    whole = path.read_bytes()

    def rewrite():
        # Pauses long enough for a reload follow the whole, the broken and the deleted file.
        for step in range(40):
            with path.open("wb", buffering=0) as file:
                file.write(whole[: 100 + step])
                time.sleep(0.01)
                file.write(whole[100 + step :])
            if step == 10:
                path.write_bytes(b"\xff\x00broken")
            if step == 20:
                path.unlink()
            time.sleep(1.3 if step % 10 == 0 else 0.02)

    def ask():
        answers = []
        while not writer.done():
            answers.append(said(webhook, "괴물 감독 누구야?", "그 영화 몇 년도 거야?"))
        return answers

    with ThreadPoolExecutor(5) as pool:
        writer = pool.submit(rewrite)
        clients = [pool.submit(ask) for _ in range(4)]
    writer.result()
    assert {answer for client in clients for answer in client.result()} == {"‘괴물’의 개봉 연도는 2006년이에요."}
