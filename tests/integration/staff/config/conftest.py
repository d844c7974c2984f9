import pytest

from tests.support.config import Config


@pytest.fixture
def config(db, tmp_path):
    return Config(tmp_path / "config.json")
