import json
from pathlib import Path

import pytest
import yaml
from typer.testing import CliRunner

from rasa_kor_ner.cli import app
from rasa_kor_ner.insight.checks import check_bot

ROOT = Path(__file__).parents[2]
CLEAN = {
    "weather": ["[서울](city) 날씨", "[부산](city) 날씨 어때", "내일 날씨는", "날씨 알려줘", "[대구](city)에 비 와"],
    "order": ["피자 주문", "치킨 주문할게", "주문하고 싶어", "콜라도 주문", "배달 주문 돼?"],
}


def bot(folder, **more):
    intents = {name: CLEAN.get(name, []) + more.get(name, []) for name in {**CLEAN, **more}}
    nlu = [{"intent": name, "examples": "".join(f"- {line}\n" for line in lines)} for name, lines in intents.items()]
    (folder / "data").mkdir()
    content = yaml.safe_dump({"nlu": [*nlu, {"lookup": "city", "examples": "- 광주\n"}]}, allow_unicode=True)
    (folder / "data/nlu.yml").write_text(content, encoding="utf-8")
    (folder / "names.csv").write_text("name,entity\n통영,city\n", encoding="utf-8")
    (folder / "config.yml").write_text("pipeline:\n- {name: Extractor, ontology: names.csv}\n", encoding="utf-8")
    return folder


@pytest.mark.parametrize(
    ("planted", "kind", "sentence"),
    [
        ({"weather": ["[강남](city)역 날씨"]}, "misaligned", "강남역 날씨"),
        ({"weather": ["[제주 ](city)날씨"]}, "misaligned", "제주 날씨"),
        ({"weather": ["[인천에서](city) 날씨"]}, "particle", "인천에서 날씨"),
        ({"weather": ["광주 날씨"]}, "unannotated", "광주 날씨"),
        ({"weather": ["통영은 날씨 어때"]}, "unannotated", "통영은 날씨 어때"),
        ({"weather": ["피자  주문!"]}, "conflict", "피자 주문"),
        ({"greet": ["안녕", "반가워"]}, "small_intent", "안녕"),
        (
            {"buy": ["피자 주문해", "치킨 주문", "주문하고 싶다", "콜라 주문", "배달 주문"]},
            "alike_intents",
            "피자 주문해",
        ),
    ],
)
def test_each_planted_fault_is_found(tmp_path, planted, kind, sentence):
    (finding,) = check_bot(bot(tmp_path, **planted))
    assert (finding.kind, finding.sentence, Path(finding.file).name) == (kind, sentence, "nlu.yml")
    assert finding.fix


@pytest.mark.parametrize("folder", ["example_bot", "rasa_kor_ner/bots/template"])
def test_our_own_bots_are_clean(folder):
    result = CliRunner().invoke(app, ["check", str(ROOT / folder)])
    assert (result.exit_code, result.output) == (0, "No findings.\n")


def test_findings_fail_the_command(tmp_path):
    result = CliRunner().invoke(app, ["check", str(bot(tmp_path, greet=["안녕"])), "--json"])
    assert result.exit_code == 1
    assert [finding["kind"] for finding in json.loads(result.output)] == ["small_intent"]
