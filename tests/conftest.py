import os
from pathlib import Path

import pytest
from hypothesis import settings

os.environ["RASA_TELEMETRY_ENABLED"] = "false"
settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def private_caches(tmp_path_factory):
    os.environ["RASA_KOR_CACHE"] = str(tmp_path_factory.mktemp("cache"))
    os.environ["RASA_CACHE_DIRECTORY"] = str(tmp_path_factory.mktemp("rasa-cache"))


@pytest.fixture(scope="session")
def tokenizer():
    from rasa_kor_ner.text.tokens import Tokenizer

    return Tokenizer()


@pytest.fixture(scope="session")
def public_data():
    folder = Path(os.environ.get("RASA_KOR_DATA") or Path(__file__).parents[2] / "shared" / "data")
    if not folder.is_dir():
        pytest.skip("the public benchmark data is absent; point RASA_KOR_DATA at it")
    return folder
