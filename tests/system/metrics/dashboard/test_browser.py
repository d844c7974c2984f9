import json
from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from capabilities.models import Hint
from tests.support.browser import follow
from tests.support.planting import CALENDAR, TRIP

MARKUP = '<a href="https://example.invalid">x</a></script>'


@pytest.fixture
def dashboard(admin_page, server, tmp_path):
    (hints := tmp_path / "hints.json").write_text(json.dumps({"calendar_connect": {"name": MARKUP}}))
    assert server.manage("import_hints", hints).returncode == 0
    for message in (TRIP, TRIP, TRIP, CALENDAR):
        server.post("hints/check", user_id="u1", message=message)
    follow(admin_page.get_by_role("link", name="Metrics", exact=True))
    return admin_page


def test_the_charts_are_drawn_and_the_filter_works(dashboard, server):
    page, shown_rate = dashboard, dashboard.locator("#shown_rate .figure")
    expect(page.locator(".chart .cartesianlayer")).to_have_count(6)
    expect(page.locator("#flow .chart").first.locator(".bartext")).to_have_text(["4", "2", "0"])
    expect(shown_rate).to_have_text("50.0%")

    page.get_by_label("Capability").select_option("trip_planner")
    follow(page.get_by_role("button", name="Apply"))
    expect(shown_rate).to_have_text("33.3%")
    follow(page.get_by_role("link", name="7 days"))
    expect(page.locator("#over-time table").first.locator("tbody tr")).to_have_count(7)
    assert "capability=trip_planner" in page.url

    page.get_by_text("CSV", exact=True).click()
    with page.expect_download() as download:
        page.get_by_role("link", name="Over time").click()
    assert download.value.path().read_text(encoding="utf-8-sig").count("trip_planner") == 7

    page.get_by_label("From", exact=True).fill("2020-01-01")
    page.get_by_label("To", exact=True).fill("2020-01-31")
    follow(page.get_by_role("button", name="Apply"))
    expect(shown_rate).to_have_text("no data")
    assert page.url == f"{server.url}/metrics/?from=2020-01-01&to=2020-01-31&capability=trip_planner"


def test_the_charts_follow_the_legend_the_theme_and_a_narrow_screen_and_names_stay_text(dashboard):
    page, chart = dashboard, dashboard.locator("#over-time .chart").first
    expect(chart.locator(".trace")).to_have_count(2)  # The total, and the marks of edits.
    page.get_by_role("checkbox", name=MARKUP).check()
    expect(chart.locator(".trace")).to_have_count(3)
    chart.locator(".xy2 .point").hover(force=True)
    expect(chart.locator(".hovertext")).to_have_text(f"{MARKUP}: name changed")

    page.emulate_media(color_scheme="dark")
    expect(chart.locator(".xtick text").first).to_have_css("fill", "rgb(208, 208, 208)")
    page.set_viewport_size({"width": 390, "height": 800})
    page.wait_for_function("document.documentElement.scrollWidth <= 390")


def test_after_back_the_controls_match_the_figures_and_the_heading_names_the_hint(dashboard):
    page, heading, choice = dashboard, dashboard.locator("#content h1"), dashboard.get_by_label("Capability")
    first_day = page.get_by_label("From", exact=True)
    opened_with = first_day.input_value()
    choice.select_option("trip_planner")
    first_day.fill("2024-03-01")
    follow(page.get_by_role("button", name="Apply"))
    expect(heading).to_have_text("Metrics: Trip Planner")

    page.go_back()
    expect(page.locator("#shown_rate .figure")).to_have_text("50.0%")
    expect(page.locator(".chart .cartesianlayer")).to_have_count(6)
    expect(heading).to_have_text("Metrics")
    assert (choice.input_value(), first_day.input_value()) == ("", opened_with)
    page.go_forward()
    expect(heading).to_have_text("Metrics: Trip Planner")
    assert (choice.input_value(), first_day.input_value()) == ("trip_planner", "2024-03-01")

    page.go_back()
    page.get_by_role("checkbox", name="Trip Planner").check()
    follow(page.get_by_role("link", name="Trip Planner", exact=True))
    page.go_back()
    expect(page.locator(".chart .cartesianlayer")).to_have_count(6)
    lines = page.locator("#over-time .chart").first.locator(".trace")
    expect(lines).to_have_count(page.locator(".legend input:checked").count() + 1)  # And the marks of edits.


def test_a_chart_with_nothing_above_zero_runs_from_0_to_100_percent(dashboard):
    no_points, all_zero = (dashboard.locator("#over-time .chart").nth(n).locator(".ytick") for n in (1, 2))
    for ticks in (no_points, all_zero):
        expect(ticks.first).to_have_text("0%")
        expect(ticks.last).to_have_text("100%")


def test_a_replayed_log_makes_a_wording_win_and_a_double_click_adopts_it_once(admin_page, server, tmp_path):
    page, better = admin_page, f"shall i plan it? {MARKUP}"
    (hints := tmp_path / "hints.json").write_text(json.dumps({"trip_planner": {"variants": {"b": better}}}))
    assert server.manage("import_hints", hints).returncode == 0
    hint, at = Hint(slug="trip_planner", variants={"b": better}), (datetime.now(UTC) - timedelta(days=9)).isoformat()
    users = [f"user-{n}" for n in range(90)]
    lines = [{"user_id": user, "message": TRIP} for user in users]
    lines += [
        {"user_id": user, "type": "used", "capability": hint.slug} for user in users if hint.variant_for(user) == "b"
    ]
    (log := tmp_path / "log.jsonl").write_text("\n".join(json.dumps(line | {"at": at}) for line in lines))
    assert server.manage("replay", log, "--record").returncode == 0

    page.goto(f"{server.url}/metrics/?capability=trip_planner")
    expect(page.locator("#wordings q").last).to_have_text(better)
    follow(page.get_by_role("button", name="Make “b” the text"), click_count=2, delay=40)
    expect(page.locator(".messagelist li")).to_have_text(
        [f"The test has ended, and the text of Trip Planner is now “{better}”."]
    )
    expect(page.locator("#wordings")).to_have_count(0)
    follow(page.get_by_role("link", name="Trip Planner", exact=True))
    follow(page.get_by_role("link", name="History"))
    expect(page.get_by_text("Adopted wording “b”")).to_have_count(1)
