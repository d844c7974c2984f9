from datetime import date

import pytest

from metrics.counting.periods import MAX_POINTS, Period

pytestmark = pytest.mark.usefixtures("clock")

BAD_QUERIES = [
    ({"from": "yesterday"}, "from", 400),
    ({"from": "01/02/2026"}, "from", 400),
    ({"to": "2026-02-30"}, "to", 400),
    ({"to": "9999-12-31"}, "to", 400),
    ({"from": "0001-01-01"}, "from", 400),
    ({"from": "2026-01-02", "to": "2026-01-01"}, "from", 400),
    ({"from": "\0<script>"}, "from", 400),
    ({"capability": "\0"}, "capability", 400),
    ({"capability": "<script>"}, "capability", 404),
]


@pytest.mark.parametrize(
    ("query", "days"),
    [
        ({}, ("2025-12-11", "2026-01-09")),
        ({"from": "", "to": "", "capability": ""}, ("2025-12-11", "2026-01-09")),
        ({"from": "2026-01-01"}, ("2026-01-01", "2026-01-09")),
        ({"to": "2025-06-30"}, ("2025-06-01", "2025-06-30")),
    ],
)
def test_the_range_defaults_to_thirty_days_that_end_today(metrics, query, days):
    answer = metrics(**query)
    assert (answer["from"], answer.to) == days


@pytest.mark.parametrize(("query", "field", "status"), BAD_QUERIES)
def test_a_bad_filter_names_its_field_in_the_api_on_the_page_and_for_a_download(metrics, viewer, query, field, status):
    error = metrics(status=status, **query).error
    assert error.field == field
    for path in ("/metrics/", "/metrics/capabilities.csv"):
        page = viewer.get(path, query)
        assert (page.status_code, page.context["problem"].message) == (status, error.message)
        assert f"Check “{field}”" in page.text
        assert "<script>" not in page.text


def test_the_widest_range_works(chat, metrics, viewer):
    chat.say("planning a vacation to italy")
    assert metrics("1900-01-01", "2999-12-31").total.hints_shown == 1
    assert viewer.get("/metrics/?from=1900-01-01&to=2999-12-31").context["report"].total.hints_shown == 1


def test_the_api_needs_a_key(client, db):
    assert client.get("/api/v1/metrics/").status_code == 401


@pytest.mark.parametrize("days", [1, 45, 46, 90, 315, 316, 5000])
def test_the_points_of_a_chart_are_few_and_cover_each_day_once(days):
    period = Period.ending(date(2026, 1, 9), days=days)
    slices = period.slices()
    assert len(slices) <= MAX_POINTS
    assert [period.start, *(each.end for each in slices)] == [*(each.start for each in slices), period.end]
