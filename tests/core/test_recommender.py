import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given
from hypothesis import strategies as st
from typer.testing import CliRunner

from benchmarks.recommend import Ours, films_with_genres, precision
from rasa_kor_ner.cli import app
from rasa_kor_ner.errors import KorNerError
from rasa_kor_ner.recommend import Recommender, UnclearTitle
from rasa_kor_ner.recommend.words import clues
from rasa_kor_ner.text.corpus import Corpus
from rasa_kor_ner.text.tables import write_table

COLUMNS = ["title", "genres", "plot"]
FILMS = [
    ["붉은 행성", "SF", "화성에 홀로 남은 우주 비행사가 감자를 길러 살아남는다."],
    ["표류 궤도", "SF, 스릴러", "우주 정거장이 부서지고 비행사는 지구로 돌아갈 길을 찾는다."],
    ["마지막 단서", "스릴러", "형사가 연쇄 살인 사건의 범인을 쫓는다."],
    ["잠복", "스릴러", "경찰이 마약 조직에 잠입해 살인 사건을 수사한다."],
    ["봄날의 편지", "로맨스", "첫사랑과 다시 만난 여자가 결혼을 앞두고 흔들린다."],
    ["두 번째 고백", "로맨스", "헤어진 연인이 사랑을 깨닫고 결혼한다."],
    ["레디 액션", "코미디", "영화 감독 지망생이 추천을 받아 영화 이야기를 쓰지만 돈이 없다."],
    ["산책", "가족", "버려진 강아지가 할머니와 시골에서 지낸다."],
    ["산책", "드라마", "1987년 광장에 나선 대학생들."],
    ["미정", "드라마", ""],
]


def catalogue(folder, rows=FILMS):
    write_table(folder / "films.csv", COLUMNS, rows)
    return folder / "films.csv"


def titles(hits):
    return [hit.title for hit in hits]


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    return catalogue(tmp_path_factory.mktemp("films"))


@pytest.fixture(scope="module")
def recommender(path):
    return Recommender.from_file(path, title="title", text="plot")


@pytest.mark.parametrize(
    ("liked", "nearest", "reason"),
    [("붉은행성", "표류 궤도", "우주"), ("마지막 단셔", "잠복", "살인"), (4, "두 번째 고백", "결혼")],
)
def test_similar_items_say_why(recommender, liked, nearest, reason):
    hits = recommender.similar(liked, 3)
    assert hits[0].title == nearest
    assert reason in hits[0].keywords
    assert 1 >= hits[0].score >= hits[1].score >= hits[2].score


def test_several_liked_items_each_bring_their_like(recommender):
    assert set(titles(recommender.similar(["붉은 행성", "잠복"], 2))) == {"표류 궤도", "마지막 단서"}


@pytest.mark.parametrize(
    ("text", "first"),
    [
        ("우주에서 살아남는 이야기 없어?", ["붉은 행성"]),
        ("형사 나오는 영화 추천해줘", ["마지막 단서"]),
        ("반려견 영화 찾아줘", ["산책"]),
        ("1987년 배경", ["산책"]),
        ("봄날의편지", ["봄날의 편지"]),
        ("영화", ["레디 액션"]),
        ("영화 추천해줘", []),
        ("qwzx 영화 없어?", []),
        ("👍", []),
        ("", []),
    ],
)
def test_search(recommender, text, first):
    assert titles(recommender.search(text, 1)) == first


@pytest.mark.parametrize(
    ("text", "terms"),
    [
        ("우주에서 싸우는 이야기 없어?", ["우주", "싸우다"]),
        ("딸을 찾는 아버지가 나오는 거 찾아 줘", ["딸", "찾다", "아버지"]),
        ("갤럭시 S24 좀 추천해 주세요", ["갤럭시", "s", "24"]),
    ],
)
def test_request_words_are_no_part_of_a_description(tokenizer, text, terms):
    assert [clue.term for clue in clues(tokenizer.tokenize(text))] == terms


@given(st.text(max_size=30))
def test_any_text_gets_distinct_hits_in_order(recommender, text):
    hits = recommender.search(text, 5)
    assert len({hit.item for hit in hits}) == len(hits)
    assert [hit.score for hit in hits] == sorted((hit.score for hit in hits), reverse=True)


def test_filters_apply_before_the_cut(recommender):
    assert titles(recommender.search("우주 감자", 1, where={"genres": ["스릴러"]})) == ["표류 궤도"]
    assert recommender.similar("잠복", 5, where={"genres": ["서부"]}) == []


def test_pages_continue_without_repeats_until_the_catalogue_ends(recommender):
    shown = []
    while page := recommender.similar("잠복", 3, exclude=[hit.item for hit in shown]):
        shown += page
    assert shown == recommender.similar("잠복", 100)
    assert sorted(hit.item for hit in shown) == [0, 1, 2, 4, 5, 6, 7, 8]


def test_an_item_without_text_has_no_like(recommender):
    assert recommender.similar("미정") == []


def test_a_shared_title_is_a_question(recommender):
    with pytest.raises(UnclearTitle) as raised:
        recommender.similar("산책", 3)
    assert raised.value.items == (7, 8)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda films: films.similar(99), "no item 99"),
        (lambda films: films.similar("잠복", 0), "at least 1"),
        (lambda films: films.search("우주", where={"genre": "SF"}), "Did you mean 'genres'"),
        (lambda films: films.search("우주" * 10_000), "Shorten"),
        (lambda films: Recommender(films.catalog, "plots"), "Did you mean 'plot'"),
        (lambda films: Recommender(films.catalog, "plot", "없는파일.vec"), "does not exist"),
    ],
)
def test_bad_requests_are_explained(recommender, call, message):
    with pytest.raises(KorNerError, match=message):
        call(recommender)


def test_a_catalogue_without_words_is_refused(tmp_path):
    with pytest.raises(KorNerError, match="no words"):
        Recommender.from_file(catalogue(tmp_path, [["하나", "", "..."]]), text="plot")


@pytest.mark.parametrize("texts", [["우주"], ["우주", "우주"], ["qwzx", "qwzx zxqw", ""], ["12", "12 34"]])
def test_tiny_catalogues_work(tmp_path, texts):
    rows = [[f"제목 {number}", "", text] for number, text in enumerate(texts)]
    tiny = Recommender.from_file(catalogue(tmp_path, rows), text="plot")
    assert tiny.search(texts[0], 1)[0].item == 0
    assert [(hit.item, hit.score > 0) for hit in tiny.similar(0)] == [(1, True)][: len(texts) - 1]


def test_several_text_columns(path):
    assert set(titles(Recommender.from_file(path, text=["genres", "plot"]).search("로맨스", 2))) == {
        "봄날의 편지",
        "두 번째 고백",
    }


def test_word2vec_trained_on_the_catalogue(path):
    assert titles(Recommender.from_file(path, vectors="word2vec").similar("붉은 행성", 1)) == ["표류 궤도"]


def test_the_users_vectors_decide_what_is_near(path, tmp_path):
    vectors = tmp_path / "words.vec"
    for near, title in [("감자", "붉은 행성"), ("마약", "잠복")]:
        vectors.write_text(f"3 2\n피아노 1 0\n{near} 1 0.1\n결혼 0 1\n", encoding="utf-8")
        assert titles(Recommender.from_file(path, vectors=vectors).search("피아노")) == [title]


def test_the_index_is_reused_until_the_text_changes_or_it_is_damaged(tmp_path, monkeypatch):
    monkeypatch.setenv("RASA_KOR_CACHE", str(tmp_path / "cache"))
    builds, tokenize = [], Corpus.from_texts
    monkeypatch.setattr(Corpus, "from_texts", lambda texts: builds.append(1) or tokenize(texts))

    def found(rows):
        return Recommender.from_file(catalogue(tmp_path, rows), text="plot").search("좀비 우주")

    first = found(FILMS)
    assert found([[title, "새 장르", plot] for title, _, plot in FILMS]) == first
    assert len(builds) == 1
    assert "밤의 열차" in titles(found([*FILMS, ["밤의 열차", "공포", "좀비가 열차를 덮친다."]]))
    for index in (tmp_path / "cache").glob("recommender-*"):
        index.write_bytes(index.read_bytes()[:100])
    assert found(FILMS) == first
    assert len(builds) == 3


def test_threads_get_the_same_answers(path):
    fresh = Recommender.from_file(path)

    def ask(_):
        return fresh.search("우주 살인", where={"genres": "스릴러"}), fresh.similar("붉은 행성")

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(ask, range(20))) == [ask(0)] * 20


def run(*arguments):
    return CliRunner().invoke(app, ["recommend", *map(str, arguments)])


def test_command(path):
    hits = json.loads(run(path, "--like", "붉은 행성", "--where", "genres=스릴러", "--top", 1, "--json").stdout)
    assert [(hit["title"], hit["item"]) for hit in hits] == [("표류 궤도", 1)]
    assert "마지막 단서" in run(path, "--query", "범인을 쫓는 형사").stdout
    assert len(json.loads(run(path, "--item", 7, "--top", 2, "--json").stdout)) == 2
    assert "Nothing found" in run(path, "--query", "qwzx").output
    assert "either" in str(run(path).exception)
    assert "genres=SF" in str(run(path, "--query", "우주", "--where", "SF").exception)


def test_precision_on_public_data(public_data):
    films = films_with_genres(public_data)
    assert precision(Ours(films, "plot", "pretrained"), films, "genres") >= 0.51  # TF-IDF has 0.44.
