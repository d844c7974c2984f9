import csv
import json
from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from capabilities.models import Hint
from tests.support.browser import follow
from tests.support.planting import TRIP
from tests.support.servers import Server, wait_until

VARIANTS = {"b": "STILL planning by hand??"}


@pytest.fixture
def server(tmp_path, database_url):
    """It starts on a replayed log, in which two in five of those who got wording b complain."""
    hint, start, lines = Hint(slug="trip_planner", text="a", variants=VARIANTS), datetime.now(UTC) - timedelta(9), []
    for n in range(300):
        about = {"user_id": f"u{n}", "at": (start + timedelta(minutes=n)).isoformat()}
        lines.append(about | {"message": TRIP})
        if hint.variant_for(f"u{n}") == "b" and n % 5 < 2:
            lines.append(about | {"message": "stop suggesting that"})
    (hints := tmp_path / "hints.json").write_text(json.dumps({"trip_planner": {"variants": VARIANTS}}))
    (log := tmp_path / "log.jsonl").write_text("\n".join(map(json.dumps, lines)))
    server = Server(tmp_path, database_url)
    for command in (["migrate"], ["import_hints", hints], ["replay", log, "--append"]):
        server.manage(*command).check_returncode()
    with server:
        yield server


def test_a_bad_wording_is_stopped_unattended_and_adopting_the_other_keeps_the_result(admin_page, server):
    page = admin_page
    wait_until(lambda: page.goto(server.url) and "The guard stopped" in page.content())  # It runs in the background.
    expect(page.locator("#attention")).to_contain_text("The guard stopped wording “b” of Trip Planner")
    follow(page.get_by_role("link", name="See the result"))
    follow(page.get_by_role("button", name="Keep “a” and end the test"))

    [test] = server.call("GET", "metrics").json()["capabilities"]["trip_planner"]["finished_tests"]
    b = test["variants"]["b"]
    assert (test["winner"], bool(b["stopped_at"]), b["annoyances"] > 40) == ("a", True, True)
    for said in ("“a” won", f"{b['annoyances']} of {b['hints_shown']}"):
        expect(page.locator("#finished-tests")).to_contain_text(said)
    rows = csv.DictReader(page.request.get(f"{server.url}/metrics/wordings.csv").text().splitlines())
    assert [(row["winner"], int(row["annoyances"])) for row in rows] == [("True", 0), ("False", b["annoyances"])]
    page.goto(server.url)
    expect(page.locator("#attention")).not_to_contain_text("guard")
