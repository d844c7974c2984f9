import pytest

from tests.postgres import Postgres


@pytest.fixture
def postgres():
    with Postgres() as running:
        yield running
