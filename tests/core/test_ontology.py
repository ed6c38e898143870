import pytest

from rasa_kor_ner.errors import KorNerError
from rasa_kor_ner.lexicon.matcher import Entry, Matcher
from rasa_kor_ner.lexicon.ontology import parse_sources, read_ontology

NAMES = [
    "부산",
    "고양",
    "서울",
    "서울역",
    "C++",
    "해리 포터",
    "배",
    "신",
    "사랑",
    "가방",
    "뿌링클",
    "Java",
    "집으로...",
]


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("부산에서 출발", ["부산"]),
        ("고양이 사료", []),
        ("부산물 처리", []),
        ("서울역으로", ["서울역"]),
        ("ｃ＋＋로 짜줘", ["C++"]),
        ("JavaScript 공부", []),
        ("해리포터랑 해 리 포 터", ["해리 포터", "해리 포터"]),
        ("배달로 배 보내줘", ["배"]),
        ("양말을 신고 나갔다", []),
        ("너를 사랑해", []),
        ("아버지가 방에 계신다", []),
        ("집으로 봤어?", ["집으로..."]),
        ("뿌링클이요", ["뿌링클"]),
    ],
)
@pytest.mark.parametrize("order", [1, -1])
def test_longest_names(tokenizer, text, values, order):
    matcher = Matcher.from_bundle(Matcher.of(Entry(name, "thing") for name in NAMES[::order]).to_bundle())
    assert [span.value for span in matcher.longest(tokenizer.sentence(text))] == values


def test_two_spellings_of_one_key_keep_their_values(tokenizer):
    matcher = Matcher.of([Entry("한여름", "film"), Entry("한 여름", "film")])
    assert [matcher.longest(tokenizer.sentence(text))[0].value for text in ("한 여름", "한여름")] == [
        "한 여름",
        "한여름",
    ]


TURTLE = """
@prefix : <urn:music#> . @prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
@prefix owl: <http://www.w3.org/2002/07/owl#> . @prefix skos: <http://www.w3.org/2004/02/skos/core#> .
:artist a owl:Class ; rdfs:label "가수" .
:a a :artist, owl:NamedIndividual ; rdfs:label "소녀시대"@ko ; skos:altLabel "소시" .
:b a :track ; rdfs:label "소녀시대" .
"""


@pytest.mark.parametrize(
    ("name", "content", "settings"),
    [
        ("a.csv", "name,entity,value\n소시,artist,소녀시대\n소녀시대,track,\n", {}),
        ("a.csv", "이름;유형;대표어\n소시;artist;소녀시대\n소녀시대;track;\n", {}),
        ("a.yml", "artist:\n  - 소녀시대: [소시]\ntrack: [소녀시대]\n", {}),
        ("a.ttl", TURTLE, {}),
        ("a.owl", TURTLE, {}),
        (
            "a.csv",
            "곡,가수,별명,가격\n소녀시대,소녀시대,소시,700\n",
            {"columns": {"곡": "track", "가수": "artist"}, "aliases": {"별명": "가수"}},
        ),
    ],
    ids=["table", "korean header", "yaml", "turtle", "owl", "products"],
)
def test_every_source_gives_the_same_names(tmp_path, name, content, settings):
    (tmp_path / name).write_text(content, encoding="utf-8")
    matcher = Matcher.of(read_ontology(parse_sources({"path": str(tmp_path / name), **settings})))
    expected = [("소녀시대", "artist", "소녀시대"), ("소녀시대", "track", "소녀시대"), ("소시", "artist", "소녀시대")]
    assert sorted(matcher.entries()) == expected


def test_a_type_in_another_case_is_the_annotated_type(tmp_path):
    (tmp_path / "a.csv").write_text("name,entity\n괴물,FILM\n마더,Film\n", encoding="utf-8")
    assert {entry.entity for entry in read_ontology(parse_sources(str(tmp_path / "a.csv")), ["film"])} == {"film"}


def test_a_title_keeps_its_commas_and_a_cast_is_split(tmp_path):
    (tmp_path / "a.csv").write_text('제목,배우\n"좋은 놈, 나쁜 놈","송강호, 이병헌"\n', encoding="utf-8")
    sources = parse_sources({"path": str(tmp_path / "a.csv"), "columns": {"배우": "person", "제목": "film"}})
    assert sorted(entry.name for entry in read_ontology(sources)) == ["송강호", "이병헌", "좋은 놈, 나쁜 놈"]


@pytest.mark.parametrize(
    ("name", "content", "settings", "cause"),
    [
        ("a.csv", "title,year\n괴물,2006\n", {}, "needs the columns name and entity"),
        ("a.csv", "name,entity\n괴물,film\n마더,\n", {}, "마더"),
        ("a.csv", f"name,entity\n{'가' * 301},film\n", {}, "more than 300"),
        ("a.csv", "title,year\n괴물,2006\n", {"columns": {"titel": "film"}}, "Did you mean 'title'"),
        ("a.csv", "title,by\n,봉준호\n", {"columns": {"title": "film", "by": "person"}}, "'title' of .* is empty"),
        ("a.csv", "", {"colums": {}}, "Did you mean 'columns'"),
        ("a.yml", "film:\n  - 범죄도시: 더 비기닝\n", {}, "ambiguous"),
        ("a.yml", "- 괴물\n", {}, "must map"),
        ("a.ttl", "not rdf", {}, "not valid RDF"),
    ],
    ids=lambda value: ascii(value)[:20],
)
def test_a_bad_source_names_the_cause(tmp_path, name, content, settings, cause):
    (tmp_path / name).write_text(content, encoding="utf-8")
    with pytest.raises(KorNerError, match=cause):
        Matcher.of(read_ontology(parse_sources({"path": str(tmp_path / name), **settings})))
