import json

import pytest
from playwright.sync_api import expect

from tests.metrics.planting import CALENDAR, TRIP

expect.set_options(timeout=30_000)  # Only keeps a broken run from hanging.

MARKUP = '<a href="https://example.invalid">x</a></script>'


@pytest.fixture
def dashboard(admin_page, server, tmp_path):
    (hints := tmp_path / "hints.json").write_text(json.dumps({"calendar_connect": {"name": MARKUP}}))
    assert server.manage("import_hints", hints).returncode == 0
    for message in (TRIP, TRIP, TRIP, CALENDAR):
        server.post("hints/check", user_id="u1", message=message)
    admin_page.get_by_role("link", name="Metrics", exact=True).click()
    admin_page.wait_for_load_state()
    return admin_page


def test_the_charts_are_drawn_and_the_filter_works(dashboard, server):
    page, shown_rate = dashboard, dashboard.locator("#shown_rate .figure")
    expect(page.locator(".chart .cartesianlayer")).to_have_count(6)
    expect(page.locator("#flow .chart").first.locator(".bartext")).to_have_text(["4", "2", "0"])
    expect(shown_rate).to_have_text("50.0%")

    page.get_by_label("Capability").select_option("trip_planner")
    page.get_by_role("button", name="Apply").click()
    expect(shown_rate).to_have_text("33.3%")
    page.get_by_role("link", name="7 days").click()
    expect(page.locator("#over-time table").first.locator("tbody tr")).to_have_count(7)
    assert "capability=trip_planner" in page.url

    page.get_by_text("CSV", exact=True).click()
    with page.expect_download() as download:
        page.get_by_role("link", name="Over time").click()
    assert download.value.path().read_text(encoding="utf-8-sig").count("trip_planner") == 7

    page.get_by_label("From", exact=True).fill("2020-01-01")
    page.get_by_label("To", exact=True).fill("2020-01-31")
    page.get_by_role("button", name="Apply").click()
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
