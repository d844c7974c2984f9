from tests.support.browser import follow, press
from tests.support.messages import TRIP
from tests.support.servers import wait_until


def test_in_a_browser_an_edit_is_previewed_saved_and_used(admin_page, server):
    page = admin_page
    follow(page.locator("nav.site-nav >> text=Test bench"))
    page.fill("#id_message", TRIP)
    with page.expect_navigation():
        page.press("#id_message", "Enter")
    assert "btw i can help plan trips" in page.inner_text("#verdict")
    follow(page.locator("#hints a").first)
    page.fill("#id_text", "shall i plan it?")
    page.fill("#id_exclusions", "norway")
    page.fill("#id_sample", "planning a vacation to norway")
    press(page, "_preview")
    assert "Loses\tplanning a vacation to norway" in page.inner_text("#preview")
    press(page, "_save")

    def hint_text():
        return server.post("hints/check", user_id="u2", message=TRIP, dry_run=True).json()["hint"]["text"]

    assert wait_until(lambda: hint_text() == "shall i plan it?")
