import gzip
import json
import unicodedata

import openpyxl
import pytest

from rasa_kor_ner.errors import KorNerError
from rasa_kor_ner.text.examples import parse_annotated, read_nlu
from rasa_kor_ner.text.files import MAX_LINE_LENGTH, read_lines
from rasa_kor_ner.text.spans import Label
from rasa_kor_ner.text.tables import read_documents, read_table, write_table

ROWS = [["똠얌꿍", "menu"], ["좋은 놈, 나쁜 놈", "film"], ["1987", "film"]]
CLEAN = 'name,entity\n똠얌꿍,menu\n"좋은 놈, 나쁜 놈",film\n1987,film\n'


def separated(separator):
    return "".join(separator.join(row) + "\n" for row in [["name", "entity"], *ROWS]).encode()


SAVED_AS = {
    "utf-8": CLEAN.encode(),
    "bom": CLEAN.encode("utf-8-sig"),
    "cp949": CLEAN.encode("cp949"),
    "utf-16": CLEAN.encode("utf-16"),
    "nfd": unicodedata.normalize("NFD", CLEAN).encode(),
    "crlf": CLEAN.replace("\n", "\r\n").encode(),
    "semicolons": separated(";"),
    "tabs": separated("\t"),
    "excel hint": b"sep=;\n" + separated(";"),
    "header case": CLEAN.replace("name,entity", " Name , ENTITY").encode(),
    "blank rows": ("\n" + CLEAN.replace("menu\n", "menu\n\n,\n")).encode(),
    "title": ("상품 목록\n\n" + CLEAN).encode(),
    "padded title": ("상품 목록,\n" + CLEAN).encode(),
    "repeated header": CLEAN.replace("menu\n", "menu\nname,entity\n").encode(),
}


def rows_of(path):
    table = read_table(path)
    return [[row[table.index("name")], row[table.index("entity")]] for row in table.rows]


@pytest.mark.parametrize("form", SAVED_AS)
def test_a_table_as_people_save_it(tmp_path, form):
    (tmp_path / "names.csv").write_bytes(SAVED_AS[form])
    assert rows_of(tmp_path / "names.csv") == ROWS


def test_workbooks_json_and_gzip(tmp_path):
    book = openpyxl.Workbook()
    for row in [["상품 목록"], [], ["Name", "Entity"], *ROWS[:2], [1987, "film"]]:
        book.active.append(row)
    book.save(tmp_path / "a.xlsx")
    records = [{"name": name, "entity": entity} for name, entity in ROWS]
    (tmp_path / "b.json").write_text(json.dumps(records), encoding="utf-8")
    (tmp_path / "c.jsonl").write_text("\n\n".join(map(json.dumps, records)), encoding="utf-8")
    (tmp_path / "d.CSV.gz").write_bytes(gzip.compress(CLEAN.encode("cp949")))
    assert [rows_of(path) for path in tmp_path.iterdir()] == [ROWS] * 4


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.csv", b"", "is empty"),
        ("a.csv", b"name,entity\na,b\nc,d,e\nf,g\n", "Row 3"),
        ("a.csv", b'name,entity\na,b\nf,g\n"c,d\ne,f\n', "Row 4"),
        ("a.csv", b"nmae,entity\na,b\n", "no column 'name'"),
        ("a.csv", b"name,Name,entity\na,b,c\n", "more than one column"),
        ("a.jsonl", b'{"name": "a"}\n{"name": \n', "Line 2"),
        ("a.xlsx", b"name,entity", "Excel workbook"),
        ("a.xls", b"", "old format"),
        ("a.csv.gz", gzip.compress(CLEAN.encode())[:30], "cannot be read"),
        ("a.csv", bytes(range(256)) * 4, "UTF-8"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_table_names_the_cause(tmp_path, name, content, cause):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(KorNerError, match=cause):
        rows_of(tmp_path / name)


def test_the_text_column_is_found_unless_ambiguous(tmp_path):
    path = tmp_path / "log.csv"
    path.write_text("id,내용,점수\n1,배송이 너무 느려요,2\n2,맛있어요 또 살게요,5\n", encoding="utf-8")
    assert list(read_documents(path)) == ["배송이 너무 느려요", "맛있어요 또 살게요"]
    path.write_text("질문,답변\n언제 와요,내일 갑니다\n", encoding="utf-8")
    with pytest.raises(KorNerError, match="질문, 답변"):
        list(read_documents(path))


def test_years_from_a_data_frame_are_whole_but_a_title_is_kept(tmp_path):
    (tmp_path / "a.csv").write_text("name,entity\n2.0,2018.0\n괴물,\n", encoding="utf-8")
    assert rows_of(tmp_path / "a.csv") == [["2.0", "2018"], ["괴물", ""]]


def test_an_empty_corpus_is_refused(tmp_path):
    (tmp_path / "a.txt").write_text("\n\n", encoding="utf-8")
    with pytest.raises(KorNerError, match="no text"):
        list(read_documents(tmp_path))


def test_a_single_column_keeps_its_commas(tmp_path):
    (tmp_path / "log.csv").write_text('text\n네, 좋아요\n안녕\n"고마워, 정말"\n잘 가\n', encoding="utf-8")
    assert list(read_documents(tmp_path)) == ["네, 좋아요", "안녕", "고마워, 정말", "잘 가"]


def test_an_endless_line_is_refused(tmp_path):
    (tmp_path / "a.txt").write_text("짧은 줄\n" + "가" * (MAX_LINE_LENGTH + 5), encoding="utf-8")
    with pytest.raises(KorNerError, match="Line 2"):
        list(read_lines(tmp_path / "a.txt"))


def test_exported_cells_are_no_formulas_and_read_back_whole(tmp_path):
    rows = [["=1+1", "a"], ["@윤아", "b"], ["'=quoted", "c"], ["'보통'", "d"]]
    write_table(tmp_path / "out.csv", ["name", "entity"], rows)
    assert not any(line.startswith(("=", "@")) for line in read_lines(tmp_path / "out.csv"))
    assert rows_of(tmp_path / "out.csv") == rows


def test_rasa_markup():
    example = parse_annotated('[서울](도시:Seoul)에서 [부산]{"entity": "도시", "role": "to"}까지')
    assert example.text == "서울에서 부산까지"
    assert [(s.start, s.end, s.label) for s in example.spans] == [(0, 2, Label("도시")), (5, 7, Label("도시", "to"))]


def test_labelled_rows_need_offsets_within_their_text(tmp_path):
    row = {"text": "서울", "entities": [{"start": 0, "end": 9, "entity": "city"}]}
    (tmp_path / "a.jsonl").write_text(json.dumps(row), encoding="utf-8")
    with pytest.raises(KorNerError, match="Line 1"):
        read_nlu(tmp_path)
