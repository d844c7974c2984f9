import pytest

from metrics.dashboard.downloads import DOWNLOADS, as_csv
from tests.support.planting import CALENDAR, TRIP, edit_hint, plant, rows_of

pytestmark = pytest.mark.usefixtures("clock")


def test_the_csv_has_the_numbers_of_the_api_and_a_blank_for_no_data(chat, metrics, viewer):
    for _ in range(3):
        chat.say(TRIP)
    response = viewer.get("/metrics/capabilities.csv")
    assert response["Content-Disposition"] == 'attachment; filename="hintsite-capabilities-2025-12-11-2026-01-09.csv"'
    trip, *_, total = rows_of(response)
    assert (trip["capability"], total["capability"]) == ("trip_planner", "(all)")
    assert float(trip["shown_rate"]) == float(total["shown_rate"]) == metrics().total.shown_rate == 1 / 3
    assert (trip["adoption_rate"], trip["annoyance_rate"]) == ("", "0.0")


def test_a_download_follows_the_filter(viewer):
    plant("u1", days_ago=1)
    rows = rows_of(viewer.get("/metrics/over-time.csv?from=2026-01-08&capability=trip_planner"))
    assert [(row["from"], row["hints_shown"]) for row in rows] == [("2026-01-08", "1"), ("2026-01-09", "0")]


@pytest.mark.parametrize("table", DOWNLOADS)
def test_every_table_has_a_cell_for_each_column(chat, viewer, table):
    edit_hint("bill_split", holdout_percent=10, variants={"b": "split it here"})
    for words in (TRIP, TRIP, "I always book aisle seats"):
        chat.turn(words)
    rows = rows_of(viewer.get(f"/metrics/{table}.csv"))
    assert rows
    assert all(None not in (*row, *row.values()) for row in rows)


@pytest.mark.parametrize("table", DOWNLOADS)
def test_every_table_follows_the_choice_of_a_hint_and_names_it(chat, viewer, table):
    edit_hint(variants={"b": "plan it here"})
    edit_hint("calendar_connect", variants={"b": "link it here"})
    for words in (TRIP, TRIP, CALENDAR, CALENDAR, "I always book aisle seats"):
        chat.turn(words)
    response = viewer.get(f"/metrics/{table}.csv?capability=calendar_connect&from=2026-01-02")
    assert f'"hintsite-{table}-calendar_connect-2026-01-02-2026-01-09.csv"' in response["Content-Disposition"]
    assert {row["capability"] for row in rows_of(response)} == (
        set() if table == "preferences" else {"calendar_connect"}
    )


def test_an_unknown_table_is_not_found(viewer):
    assert viewer.get("/metrics/users.csv").status_code == 404


@pytest.mark.parametrize("name", ["=1+1", "+44", "-x", "@SUM(A1)", " =1", "007", "1e5", "3-4", "TRUE", "March 1"])
def test_text_that_a_spreadsheet_would_convert_stays_text(viewer, name):
    edit_hint(name=name)
    assert rows_of(viewer.get("/metrics/capabilities.csv"))[0]["name"] == f"'{name}"


def test_other_text_and_negative_numbers_are_left_alone():
    assert as_csv([['Café, "to go"', r"\btrip\b", -0.25]]) == '\ufeff"Café, ""to go""",\\btrip\\b,-0.25\r\n'.encode()


def test_no_formula_starts_where_semicolons_separate_cells():
    assert as_csv([["a;=1+1"]]).decode("utf-8-sig") == "a;'=1+1\r\n"
