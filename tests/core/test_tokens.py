import unicodedata
from itertools import pairwise

import pytest
from hypothesis import given

from rasa_kor_ner.errors import KorNerError
from rasa_kor_ner.text.hangul import is_particles, particle_after
from rasa_kor_ner.text.spelling import Speller
from rasa_kor_ner.text.user_words import read_user_words
from tests.strategies import any_text


@pytest.mark.parametrize(
    ("text", "pieces"),
    [
        ("서울에서 출발", "서울 에서 출발"),
        ("난 대구야 예약했어", "난 대구 야 예약 했 어"),
        ("강남역에선", "강남역 에선"),
        ("커피다", "커피 다"),
        ("#서울에서", "# 서울 에서"),
        ("😀 부산 날씨", "😀 부산 날씨"),
        ("서울\ud83d 날씨", "서울 \ud83d 날씨"),
        ("유튜브  music", "유튜브 music"),
        ("유튜브\tmusic", "유튜브 music"),
        ("\ufeff유튜브\u200bmusic", "유튜브 music"),
        ("", ""),
        ("  ", ""),
    ],
    ids=ascii,
)
def test_tokens(tokenizer, text, pieces):
    assert [token.text for token in tokenizer.tokenize(text)] == pieces.split()


def test_a_contraction_keeps_its_first_and_last_morpheme(tokenizer):
    token = tokenizer.tokenize("예약했어")[1]
    assert (token.text, token.lemma, token.pos, token.last_pos) == ("했", "하", "XSV", "EP")


def test_decomposed_hangul_keeps_its_offsets(tokenizer):
    tokens = tokenizer.tokenize(unicodedata.normalize("NFD", "서울에서 ＡＢ"))
    assert [(token.norm, token.start, token.end) for token in tokens] == [
        ("서울", 0, 5),
        ("에서", 5, 9),
        ("ab", 10, 12),
    ]


@given(any_text)
def test_tokens_are_ordered_disjoint_slices(tokenizer, text):
    tokens = tokenizer.tokenize(text)
    assert all(token.text == text[token.start : token.end] and token.text.strip() for token in tokens)
    assert all(before.end <= after.start for before, after in pairwise(tokens))
    assert next(tokenizer.sentences([text])).tokens == tokens


@pytest.mark.parametrize(
    ("word", "particle", "form"),
    [("영화", "을", "를"), ("괴물", "가", "이"), ("서울", "으로", "로"), ("부산", "로", "으로"), ("1987", "는", "은")],
)
def test_particles_agree(word, particle, form):
    assert particle_after(word, particle) == form


@pytest.mark.parametrize(
    ("word", "tail", "expected"),
    [("통영", "이요", True), ("지민", "이한테", True), ("대구", "은", False), ("부산", "물", False)],
)
def test_particle_tails(word, tail, expected):
    assert is_particles(word, tail) == expected


def test_user_words():
    assert read_user_words([" 뿌링클 ", "", "# note", "갓생\tnng"]) == (("갓생", "NNG"), ("뿌링클", "NNP"))
    with pytest.raises(KorNerError, match=r"갓생.*NOUN"):
        read_user_words(["갓생\tnoun"])


@pytest.mark.parametrize(
    ("typed", "meant"), [("내일 날쎄 어때", "내일날씨어때"), ("내일 날씨 어때", None), ("부산 가자", None)]
)
def test_speller_mends_typos_only(tokenizer, typed, meant):
    speller = Speller.fit(["내일 날씨 어때", "오늘 날씨 알려줘"])
    mended = speller.mended(typed, tokenizer.analyze(typed)[1], tokenizer)
    assert (mended and "".join(token.text for token in mended)) == meant
