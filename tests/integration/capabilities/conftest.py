import pytest

from capabilities.models import Hint


@pytest.fixture
def editor(staff):
    return staff("Hint editors")


@pytest.fixture
def trip(db):
    return Hint.objects.get(slug="trip_planner")
