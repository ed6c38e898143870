import csv

import pytest
import yaml
from typer.testing import CliRunner

from rasa_kor_ner.cli import app
from rasa_kor_ner.errors import KorNerError
from rasa_kor_ner.seeds.review import Review
from tests.chat_logs import write_chat_logs


def run(*arguments):
    return CliRunner().invoke(app, ["lexicon", *map(str, arguments)], catch_exceptions=False).output


def rows(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return {(row["entity"], row["name"]): row for row in csv.DictReader(file)}


def test_verdicts_and_the_users_columns_are_kept_across_runs(tmp_path):
    logs, file, lookup = write_chat_logs(tmp_path / "logs.txt"), tmp_path / "lexicon.csv", tmp_path / "lookup.yml"
    edited = "entity,name,status,메모\ncity,목포,X,항구\ncity,독도,accept,\n"
    edited += "city,여수,,확인할 것\ncity,대구,seed,\ndish,=피자,reject,\n"
    file.write_bytes(edited.encode("cp949"))
    output = run(logs, "--seed", "city=서울,부산,울릉도", "--file", file, "--lookup", lookup)
    assert "city: candidates" in output
    assert "[ ]까지 배달" in output
    assert "'울릉도' never occurs" in output

    saved = rows(file)
    statuses = [saved["city", name]["status"] for name in ("서울", "목포", "독도", "여수", "대구")]
    assert statuses == ["seed", "reject", "accept", "", ""]
    assert [saved["city", name]["메모"] for name in ("목포", "여수")] == ["항구", "확인할 것"]
    assert saved["dish", "'=피자"]["status"] == "reject"

    table = yaml.safe_load(lookup.read_text(encoding="utf-8"))["nlu"][0]
    words = [line.removeprefix("- ") for line in table["examples"].splitlines()]
    assert table["lookup"] == "city"
    assert {"서울", "독도", "여수"} <= set(words)
    assert "목포" not in words

    run(logs, "--file", file, "--lookup", lookup)
    assert rows(file) == saved


def test_a_type_in_another_letter_case_is_the_same_type(tmp_path):
    file = tmp_path / "lexicon.csv"
    file.write_text("entity,name,status\nCity,목포,reject\nCITY,독도,accept\n", encoding="utf-8")
    run("--seed", "city=서울,부산", "--file", file)
    saved = rows(file)
    assert {entity for entity, _ in saved} == {"city"}
    assert [saved["city", name]["status"] for name in ("목포", "독도")] == ["reject", "accept"]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("entity,name,status\ncity,서울,acept", "Did you mean 'accept'"),
        ("entity,name,status\ncity,서울,accept\ncity,서 울,reject", "both accepts and rejects"),
        ("entity,name,status\n,서울,accept", "Give its entity and its name"),
        ("title,year\n기생충,2019", "no column 'entity'"),
    ],
)
def test_a_bad_file_is_explained(tmp_path, content, message):
    (tmp_path / "lexicon.csv").write_text(content, encoding="utf-8")
    with pytest.raises(KorNerError, match=message):
        Review.read(tmp_path / "lexicon.csv")


@pytest.mark.parametrize(
    ("option", "name", "content", "message"),
    [
        ("--file", "films.csv", "title,year\n기생충,2019\n", "no column 'entity'"),
        ("--file", "notes.txt", "메모", r"\.csv"),
        ("--lookup", "nlu.yml", "nlu:\n- intent: greet\n", "would be lost"),
    ],
)
def test_other_files_are_never_overwritten(tmp_path, option, name, content, message):
    (tmp_path / name).write_text(content, encoding="utf-8")
    with pytest.raises(KorNerError, match=message):
        run("--seed", "city=서울", option, tmp_path / name)
    assert (tmp_path / name).read_text(encoding="utf-8") == content


@pytest.mark.parametrize("option", ["서울,부산", "city=", "=서울"])
def test_a_malformed_seed_option_is_explained(option):
    with pytest.raises(KorNerError, match="needs a type and words"):
        run("--seed", option)
