import pytest

from metrics.counting import rollups
from tests.support.chat import Answer


@pytest.fixture(params=[rollups.MANY_EVENTS, 0], ids=["counted afresh", "rolled up"])
def either_way(request, monkeypatch):
    monkeypatch.setattr(rollups, "MANY_EVENTS", request.param)


@pytest.fixture
def metrics(api):
    def get(first=None, last=None, *, status=200, **query):
        days = {name: day for name, day in (("from", first), ("to", last)) if day is not None}
        response = api.get("/api/v1/metrics", days | query)
        assert response.status_code == status, response.content
        return response.json(object_hook=Answer)

    return get


@pytest.fixture
def viewer(staff):
    return staff("Metrics viewers")
