import re
from contextlib import contextmanager

from playwright.sync_api import expect

from tests.support.browser import follow, press
from tests.support.locks import holding, sqlite_write_lock

KEYS, HINTS = "/admin/core/apikey/", "/admin/capabilities/hint/"


def double_click_save(page):
    """A person's second click comes when the first request has left, and on a slow line before its answer."""
    with page.expect_navigation():
        page.locator("[name=_save]").first.evaluate("save => { save.click(); setTimeout(() => save.click(), 10) }")


def rows(page, url):
    page.goto(url)
    return page.locator("#result_list tbody th, #change-history tbody tr").all_inner_texts()


def test_a_key_is_made_once_whatever_is_clicked_or_reloaded(admin_page, server):
    page = admin_page
    page.goto(f"{server.url}{KEYS}add/")
    page.fill("#id_name", "staging")
    double_click_save(page)
    server.key = page.inner_text("#new-key")
    assert server.post("hints/check", user_id="u1", message="hello").status_code == 200

    follow(page.get_by_role("link", name="Back to the keys"))
    page.go_back()
    page.reload()
    expect(page.locator("#content")).to_contain_text("The key was shown once")
    assert sorted(rows(page, server.url + KEYS)) == ["first run", "staging"]


def test_a_hint_is_added_and_changed_once_and_can_be_edited_after_back(admin_page, server):
    page = admin_page
    page.goto(f"{server.url}{HINTS}add/")
    page.fill("#id_slug", "plants")
    page.fill("#id_keywords", "fern")
    double_click_save(page)
    expect(page.locator(".messagelist .success")).to_have_text(re.compile("“plants” was added"))

    follow(page.locator("#result_list").get_by_role("link", name="plants"))
    history = page.url.replace("/change/", "/history/")
    page.fill("#id_text", "first words")
    double_click_save(page)
    expect(page.locator(".messagelist .success")).to_have_text(re.compile("“plants” was changed"))

    page.go_back()
    page.fill("#id_text", "second words")
    double_click_save(page)
    expect(page.locator("#result_list")).to_contain_text("second words")
    assert len(rows(page, history)) == 3


def test_of_one_form_that_arrives_several_times_at_once_one_is_saved(admin_page, server):
    admin_page.goto(f"{server.url}{KEYS}add/")
    admin_page.fill("#id_name", "staging")
    answers = admin_page.locator("#apikey_form").evaluate(
        """form => Promise.all([1, 2, 3, 4].map(async () => {
            const answer = await fetch("", { method: "POST", body: new FormData(form) });
            return [answer.status, answer.redirected];
        }))"""
    )
    assert sorted(answers) == [[200, False], [200, True], [200, True], [200, True]]
    assert sorted(rows(admin_page, server.url + KEYS)) == ["first run", "staging"]


@contextmanager
def hints_locked(server):
    url = server.env["DATABASE_URL"]
    with holding(url, "LOCK TABLE capabilities_hint IN EXCLUSIVE MODE") if url else sqlite_write_lock(server):
        yield


def test_a_save_that_meets_a_lock_loses_nothing(admin_page, server):
    page = admin_page
    page.goto(f"{server.url}{HINTS}add/")
    page.fill("#id_slug", "plants")
    page.fill("#id_keywords", 'fern\n"moss"')
    with hints_locked(server):
        press(page, "_continue")
        expect(page.locator("h1")).to_contain_text("Not saved: the database is locked")
    page.expected_errors.append("503")
    follow(page.get_by_role("button", name="Try again"))
    expect(page.locator("#id_keywords")).to_have_value('fern\n"moss"')
    expect(page.locator(".messagelist .success")).to_contain_text("was added")


def test_a_text_of_two_lines_survives_a_save_that_does_not_touch_it(admin_page, server):
    page = admin_page
    page.goto(f"{server.url}{HINTS}add/")
    page.fill("#id_slug", "plants")
    page.fill("#id_keywords", "fern")
    page.fill("#id_text", "got a fern?\nask me")
    for priority in ("5", "6"):
        page.fill("#id_priority", priority)
        press(page, "_continue")
    expect(page.locator("#id_text")).to_have_value("got a fern?\nask me")
    page.goto(page.url.replace("/change/", "/history/"))
    expect(page.locator("#change-history .difference")).to_have_count(1)
