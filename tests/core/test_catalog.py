import json
import unicodedata

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rasa_kor_ner.errors import KorNerError
from rasa_kor_ner.recommend import Catalog, UnclearTitle
from rasa_kor_ner.recommend import catalog as catalog_module
from rasa_kor_ner.text.tables import write_table

COLUMNS = ["title", "year", "genres", "actors"]
ROWS = [
    ["기생충", "2019", "드라마, 스릴러", "송강호|조여정"],
    ["하녀", "1960", "스릴러", "김진규"],
    ["하녀", "2010", "스릴러", "전도연"],
    ["해리 포터와 마법사의 돌", "2001", "판타지", "Emma Watson"],
    ["해리 포터와 비밀의 방", "2002", "판타지", "Emma Watson"],
    ["아이언맨 2", "2010", "SF", ""],
    ["장화, 홍련", "2003", "공포", "임수정"],
    ["괴물 (2006년 영화)", "2006", "SF, 드라마", "송강호, 배두나"],
    ["마더", "2009", "드라마", "김혜자"],
    ["Inception", "2010", "SF", ""],
    ["C++", "", "", ""],
    ["C#", "", "", ""],
]


@pytest.fixture(scope="module")
def catalog(tmp_path_factory):
    path = tmp_path_factory.mktemp("catalog") / "films.csv"
    write_table(path, COLUMNS, ROWS)
    return Catalog.from_file(path, title="title")


@pytest.mark.parametrize(
    ("typed", "items", "exact"),
    [
        ("기생충", [0], True),
        (" 기 생 충 ", [0], True),
        (unicodedata.normalize("NFD", "기생충"), [0], True),
        ("기셍충", [0], True),
        ("해리포터와마법사의돌", [3], True),
        ("해리포터와 마볍사의 돌", [3], True),
        ("INCEPTION", [9], True),
        ("incpetion", [9], True),
        ("장화홍련", [6], True),
        ("괴물", [7], True),
        ("c++", [10], True),
        ("하녀", [1, 2], True),
        ("해리포터", [4, 3], False),
        ("아이언맨 3", [5], False),
        ("아이언맨", [5], False),
        ("마다", [8], False),
        ("타이타닉", [], False),
        ("", [], False),
        ("기생충" * 1000, [], False),
    ],
    ids=lambda value: str(value)[:12],
)
def test_find_title(catalog, typed, items, exact):
    match = catalog.find_title(typed)
    assert (list(match.items), match.exact) == (items, exact)
    assert match.sure == (items[0] if exact and len(items) == 1 else None)


@given(st.text(max_size=20))
def test_any_text_finds_only_real_items(catalog, text):
    assert set(catalog.find_title(text).items) <= set(range(len(catalog)))


@pytest.mark.parametrize(
    ("typed", "candidates", "message"),
    [
        ("하녀", ("하녀", "하녀"), "Several items"),
        ("마다", ("마더",), "Did you mean"),
        ("타이타닉", (), "No item"),
    ],
)
def test_an_unclear_title_is_never_guessed(catalog, typed, candidates, message):
    with pytest.raises(UnclearTitle, match=message) as raised:
        catalog.item(typed)
    assert raised.value.candidates == candidates


@pytest.mark.parametrize(
    ("conditions", "items"),
    [
        ({"actors": ["송강호"]}, [0, 7]),
        ({"actors": ["송강호", "배 두나"]}, [7]),
        ({"Actors": "emmawatson", "year": 2002}, [4]),
        ({"genres": ["sf"], "year": ["2010"]}, [5, 9]),
        ({"title": ["장화"]}, []),
        ({"actors": ["송강"]}, []),
        ({"actors": []}, list(range(len(ROWS)))),
    ],
)
def test_where(catalog, conditions, items):
    assert catalog.where(conditions) == items


def test_lists_are_split_but_titles_are_not(catalog):
    assert catalog.values(0, "actors") == ["송강호", "조여정"]
    assert catalog.values(6, "title") == ["장화, 홍련"]
    assert catalog.cell(0, "genres") == "드라마, 스릴러"


def test_files_as_people_save_them_read_alike(tmp_path):
    lines = ["영화 목록", "", *("\t".join(row) for row in [COLUMNS, *ROWS, ["", "1999", "제목 없음", ""]])]
    (tmp_path / "a.tsv").write_bytes("\r\n".join(lines).encode("cp949"))
    records = (json.dumps(dict(zip(COLUMNS, row, strict=True))) for row in ROWS)
    (tmp_path / "b.jsonl").write_text("\n".join(records), encoding="utf-8")
    book = openpyxl.Workbook()
    for row in [COLUMNS, *ROWS]:
        book.active.append(row)
    book.save(tmp_path / "c.xlsx")
    for path in tmp_path.iterdir():
        read = Catalog.from_file(path)
        assert [[read.cell(item, column) for column in COLUMNS] for item in range(len(read))] == ROWS


@pytest.mark.parametrize(
    ("content", "title", "message"),
    [
        ("title,plot\n", None, "no row with a 'title'"),
        ("title,plot\n마더,엄마\n", "titel", "Did you mean 'title'"),
        ("film,plot\n마더,엄마\n", None, "Name the column"),
        ("title\n하나\n둘\n셋\n", None, "more than 2 items"),
    ],
)
def test_bad_catalogues_are_explained(tmp_path, monkeypatch, content, title, message):
    monkeypatch.setattr(catalog_module, "MAX_ITEMS", 2)
    (tmp_path / "films.csv").write_text(content, encoding="utf-8")
    with pytest.raises(KorNerError, match=message):
        Catalog.from_file(tmp_path / "films.csv", title)
