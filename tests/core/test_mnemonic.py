import json
import re
import unicodedata
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from typer.testing import CliRunner

from rasa_kor_ner.cli import app
from rasa_kor_ner.errors import KorNerError
from rasa_kor_ner.mnemonic import MAX_KEYWORDS, Cue, Mnemonic, MnemonicGenerator
from rasa_kor_ner.text.hangul import particle_after
from rasa_kor_ner.text.normalize import clean

CITIES = ["김천", "대구", "부산", "서귀포", "원주", "진천"]
KINGS = ["태조", "정종", "태종", "세종", "문종", "단종", "세조"]


@pytest.fixture(scope="module")
def generator():
    return MnemonicGenerator()


@pytest.fixture(scope="module")
def cities(generator):
    return generator.generate(CITIES)


def assert_holds_every_cue(mnemonic, keywords, ordered):
    found = [cue.keyword for cue in mnemonic.cues]
    assert found == keywords if ordered else Counter(found) == Counter(keywords)
    starts = [cue.start for cue in mnemonic.cues]
    assert starts == sorted(set(starts))
    for cue in mnemonic.cues:
        assert mnemonic.sentence[cue.start] == next(filter(str.isalnum, clean(cue.keyword)))
        # A cue begins a word, or follows another cue.
        assert cue.start == 0 or mnemonic.sentence[cue.start - 1] == " " or cue.start - 1 in starts


@pytest.mark.parametrize("ordered", [False, True])
@pytest.mark.parametrize(
    "keywords",
    [
        KINGS,
        ["수소"],
        ["강화도 조약", "3·1 운동", "DNA", "α선", "「홍길동전」"],
        ["륨", "뷁", "쀍", "늄"],
        ["뮴"] * 8,
        [unicodedata.normalize("NFD", "서울"), "ｐＨ", "漢字"],
    ],
    ids=["repeats", "one", "not hangul", "no words", "all alike", "odd unicode"],
)
def test_there_are_always_ten_answers(generator, keywords, ordered):
    mnemonics = generator.generate(keywords, ordered)
    assert len({mnemonic.sentence for mnemonic in mnemonics}) == 10
    for mnemonic in mnemonics:
        assert_holds_every_cue(mnemonic, keywords, ordered)


syllables = st.characters(min_codepoint=ord("가"), max_codepoint=ord("힣")) | st.sampled_from("가수이지대3A")
keywords = st.builds(lambda first, rest: (first + rest).strip(), syllables, st.text(max_size=5)) | st.text(
    st.characters(categories=["L", "N"]), min_size=1, max_size=3
).filter(lambda text: clean(text).isalnum())


@settings(max_examples=20)
@given(st.lists(keywords, min_size=1, max_size=10), st.booleans())
def test_every_mnemonic_holds_every_cue(generator, keywords, ordered):
    mnemonics = generator.generate(keywords, ordered)
    assert mnemonics
    for mnemonic in mnemonics:
        assert_holds_every_cue(mnemonic, keywords, ordered)


def test_the_longest_list_is_split_into_short_sentences(generator):
    keywords = ((CITIES + KINGS) * 4)[:MAX_KEYWORDS]
    (mnemonic,) = generator.generate(keywords, ordered=True, top=1)
    assert_holds_every_cue(mnemonic, keywords, ordered=True)
    assert [sentence.count("[") for sentence in mnemonic.marked().split(". ")] == [8] * 5


def test_answers_come_by_rising_perplexity(generator, cities):
    perplexities = [mnemonic.perplexity for mnemonic in cities]
    assert perplexities == sorted(perplexities)
    assert generator.generate(CITIES, top=3) == cities[:3]
    assert len({mnemonic.sentence for mnemonic in generator.generate(CITIES[:3], top=25)}) == 25


def test_answers_differ_in_their_words(cities):
    words = [set(mnemonic.sentence.split()) for mnemonic in cities]
    overlaps = [len(first & second) / len(first | second) for first, second in combinations(words, 2)]
    assert sum(overlaps) / len(overlaps) < 0.1


def test_words_that_cover_several_cues_are_preferred(cities):
    assert sum("][" in mnemonic.marked() for mnemonic in cities) >= 7


def test_particles_agree_with_their_nouns(generator, cities, tokenizer):
    pairs = [
        (sentence[: token.start], token.text)
        for sentence in (mnemonic.sentence for mnemonic in cities + generator.generate(KINGS))
        for token in tokenizer.tokenize(sentence)
        if token.pos.startswith("J")
    ]
    assert len(pairs) > 30
    assert [pair for pair in pairs if particle_after(*pair) != pair[1]] == []


@pytest.mark.parametrize(
    ("keywords", "unwanted"),
    [
        (["시흥", "발해"], "시발"),
        (["병인양요", "신미양요"], "병신"),
        (["자석", "지구", "보성"], "자지|보지"),
        (["창원", "녀석", "강릉", "간기"], "창녀|강간"),
        (["쌍놈", "씨발"], "쌍놈|씨발"),
    ],
)
def test_no_obscene_word_is_offered(generator, keywords, unwanted):
    mnemonics = generator.generate(keywords, top=20)
    assert mnemonics
    assert [mnemonic for mnemonic in mnemonics if re.search(unwanted, mnemonic.sentence)] == []


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (([],), "no keywords"),
        ((["", " "],), "no keywords"),
        ((["수성"] * (MAX_KEYWORDS + 1),), "More than 40 keywords"),
        ((["수성", "?!"],), "no letter or digit"),
        ((["가" * 1000],), "longer than 200"),
        ((["좆"],), "No decent word"),
        (("수성 금성",), "must be a list"),
        ((["수성"], False, 0), "1 to 100"),
    ],
)
def test_bad_requests_are_refused(generator, arguments, message):
    with pytest.raises(KorNerError, match=message):
        generator.generate(*arguments)


def test_threads_get_the_same_answers(generator, cities):
    with ThreadPoolExecutor(3) as pool:
        assert list(pool.map(generator.generate, [CITIES] * 3)) == [cities] * 3


def test_marking():
    cues = (Cue("김천", 0), Cue("대구", 2), Cue("원주", 3))
    assert Mnemonic("김 대원이 웃었다.", 1, cues).marked() == "[김] [대][원]이 웃었다."


def test_the_command_prints_json():
    result = CliRunner().invoke(app, ["mnemonic", "강화도", "조약,", "갑신정변", "--ordered", "--top", "2", "--json"])
    first, _ = json.loads(result.stdout)
    assert list(first) == ["sentence", "perplexity", "cues"]
    assert first["cues"][0] == {"keyword": "강화도 조약", "start": 0}
    assert first["sentence"][first["cues"][1]["start"]] == "갑"


def test_the_command_prints_a_table(cities):
    result = CliRunner().invoke(app, ["mnemonic", *CITIES])
    assert all(mnemonic.marked() in result.stdout for mnemonic in cities)
