import json

from tests.support.browser import follow, press
from tests.support.hints import HINTS
from tests.support.servers import wait_until


def test_in_a_browser_a_hint_is_made_from_examples_and_taught_with_a_click(admin_page, server, model):
    page, doubtful = admin_page, "i love a <b>good</b> stew"
    page.goto(f"{server.url}{HINTS}add/")
    page.fill("#id_slug", "recipes")
    page.fill("#id_text", "i can find recipes")
    page.fill("#id_examples", "what could i cook this evening\nhow do i make a stew\nneed a recipe for soup")
    page.set_input_files("#id_sample_file", {"name": "log.txt", "mimeType": "text/plain", "buffer": doubtful.encode()})
    press(page, "_preview")
    page.click("#unsure >> text=Should get it")
    page.click("#unsure >> text=Should not")
    press(page, "_save")
    saved = json.loads(server.manage("export_hints").stdout)["recipes"]
    assert (len(saved["examples"]), saved["counter_examples"]) == (3, [doubtful])
    ask = {"user_id": "u1", "message": "how do i cook a soup", "dry_run": True}
    assert wait_until(lambda: server.post("hints/check", **ask).json()["hint"])["capability"] == "recipes"


def test_in_a_browser_rows_appear_as_needed_and_survive_a_revert(admin_page, server):
    page = admin_page

    def save():
        press(page, "_continue")
        page.wait_for_selector(".messagelist .success")

    page.goto(f"{server.url}{HINTS}")
    follow(page.get_by_role("link", name="Trip Planner"))
    assert not page.get_by_label("Attribute 2").is_visible()
    page.get_by_label("Attribute 1").fill("company")
    page.get_by_label("Values 1").fill('"Acme, Inc", Initech')
    assert page.get_by_label("Attribute 2").is_visible()
    page.get_by_label("Wording b").fill("two")
    page.get_by_label("Wording c").fill("three")
    save()
    page.get_by_label("Wording b").fill("")
    page.get_by_label("Values 1").fill("Initech")
    save()
    assert page.get_by_label("Wording c").input_value() == "three"
    follow(page.locator("a.historylink"))
    follow(page.locator("#change-history tbody a").nth(1))
    press(page, "_save")
    page.wait_for_selector(".messagelist .success")
    assert "All users with company Acme, Inc or Initech" in page.inner_text("#result_list")
    assert "Testing 3 wordings" in page.inner_text("#result_list")
