import os
import shutil
import subprocess
from html.parser import HTMLParser

import numpy as np
import pytest

from rasa_kor_ner.components.report import build_report
from rasa_kor_ner.text.examples import parse_annotated
from tests.samples import INTENTS, LISTS
from tests.with_rasa.training import nlu_file, recommended, train

ATTACK = "</script><script>document.title='hacked'</script><img src=x onerror=document.title='hacked'>"


class Page(HTMLParser):
    """The elements of a page, and its text outside scripts."""

    def __init__(self, html):
        super().__init__()
        self.elements, self.texts = [], []
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.elements.append((tag, dict(attributes).get("class")))

    def handle_data(self, data):
        if self.lasttag not in ("script", "style"):
            self.texts.append(data.strip())


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    nlu = nlu_file(
        {**INTENTS, ATTACK.replace("/", ""): ["공격", "해킹"]}, {**LISTS, "<b>": [f"부산 {ATTACK}", "=강릉"]}
    )
    steps = recommended(SeedLexiconBuilder={"seeds": {"drink": ["커피", "녹차"]}})
    model = train(tmp_path_factory.mktemp("report"), steps, nlu)
    tests = [parse_annotated(f"[대구에서](city) 출발 {ATTACK}", "travel"), parse_annotated("안녕", "greet")]
    return build_report(model, tests)


def test_the_page_draws_in_a_browser_and_the_users_text_stays_text(report, tmp_path):
    browser = shutil.which("chromium") or shutil.which("google-chrome") or pytest.skip("Chromium is not installed")
    report.write(tmp_path / "report.html")
    flags = ["--headless", "--disable-gpu", "--no-first-run", "--disable-background-networking"]
    flags += ["--disable-component-update", "--disable-sync", f"--user-data-dir={tmp_path / 'profile'}"]
    flags += ["--no-sandbox"] * (hasattr(os, "geteuid") and os.geteuid() == 0)
    address = (tmp_path / "report.html").as_uri() + "#서울"
    command = [browser, *flags, "--virtual-time-budget=5000", "--dump-dom", address]
    html = subprocess.run(command, capture_output=True, check=True, timeout=120).stdout.decode("utf-8")
    page = Page(html)
    assert page.elements.count(("path", "point plotly-customdata")) == len(report.word_map.words) > 50
    assert ("g", "hm") in page.elements
    assert {"2 found", "날씨", "Lexicons", "Wrong parses (1)", "대구에서", f"출발 {ATTACK}"} <= set(page.texts)
    assert "<title>hacked" not in html and not any(tag == "img" for tag, _ in page.elements)


def test_projector_files(report, tmp_path):
    report.word_map.write_projector_files(tmp_path)
    header, *rows = (tmp_path / "metadata.tsv").read_text(encoding="utf-8").splitlines()
    assert header == "word\ttype"
    assert np.loadtxt(tmp_path / "vectors.tsv", delimiter="\t").shape == (len(rows), 256)
    assert {"통영\tcity", "'=강릉\t<b>"} <= set(rows)
