import time

import pytest
from playwright.sync_api import expect

from preferences.voice import STANDARD
from tests.support.browser import follow, press
from tests.support.scripts import SCRIPTS
from tests.support.servers import wait_until

TRIP, AISLE = "planning a vacation to italy", "I always book aisle seats"
MARKUP = "<img src=x onerror=alert(1)></script>"


@pytest.fixture
def playground(admin_page):
    follow(admin_page.get_by_role("navigation", name="Site").get_by_role("link", name="Playground"))
    return admin_page


def say(page, message):
    """Returns the reason that the page gives."""
    earlier = page.locator(".why").count()
    page.get_by_label("Message", exact=True).fill(message)
    page.keyboard.press("Enter")
    return page.locator(".why code").nth(earlier).inner_text()


def click(page, label):
    page.get_by_role("button", name=label, exact=True).click()


def test_the_switches_and_reactions_change_the_decision(playground):
    playground.get_by_label("Group chat").check()
    assert say(playground, TRIP) == "group_chat"
    playground.get_by_label("Group chat").uncheck()
    playground.get_by_label("Calendar connected").check()
    assert say(playground, "I have a meeting tomorrow at 3pm") == "service_connected"
    playground.get_by_label("Active miniapp").select_option("trip_planner")
    assert say(playground, TRIP) == "miniapp_active"
    playground.get_by_label("Intent").select_option("urgent")
    assert say(playground, TRIP) == "sensitive"

    click(playground, "Reset")
    expect(playground.locator(".bubble")).to_have_count(0)
    assert say(playground, TRIP) == "shown"
    expect(playground.locator(".hint")).to_contain_text("i can help plan trips")
    assert say(playground, TRIP) == "cooldown"
    click(playground, "Dismiss")
    assert say(playground, TRIP) == "muted"


def test_only_a_yes_saves_and_users_text_stays_text(playground):
    saved = playground.locator("#saved span")
    say(playground, "I love green tea")
    click(playground, "No")
    expect(playground.locator(".theirs").last).to_contain_text("won't store that")

    click(playground, AISLE)
    click(playground, "Edit")
    click(playground, "Cancel")
    click(playground, "Edit")
    playground.get_by_label("Value").fill(MARKUP)
    click(playground, "Preview")
    expect(playground.locator(".question").last).to_contain_text(MARKUP)
    expect(saved).to_have_count(0)
    playground.get_by_role("button", name="Yes").dblclick()
    expect(saved).to_have_text([MARKUP])

    playground.reload()
    expect(saved).to_have_text([MARKUP])
    say(playground, MARKUP * 20)
    expect(playground.locator(".mine")).to_have_text(MARKUP * 20)
    playground.set_viewport_size({"width": 360, "height": 700})
    assert playground.evaluate("document.documentElement.scrollWidth") == 360

    say(playground, "forget everything about me")
    click(playground, "Forget")
    expect(saved).to_have_count(0)


def test_a_double_click_answers_one_question_although_the_next_appears_under_it(playground):
    say(playground, "I love sushi. I love jazz.")
    playground.clock.install()
    playground.clock.pause_at(time.time() + 60)
    click(playground, "Yes")
    expect(playground.locator(".question").last).to_contain_text("jazz")
    playground.clock.run_for(300)
    playground.get_by_role("button", name="Yes").click(force=True)
    playground.clock.run_for(300)
    click(playground, "No")
    expect(playground.locator(".theirs").last).to_contain_text("won't store that")
    expect(playground.locator("#saved span")).to_have_text(["sushi"])


def test_the_attributes_that_an_audience_names_are_offered_and_sent(admin_page, server):
    page = admin_page
    page.goto(f"{server.url}/admin/capabilities/hint/")
    follow(page.get_by_role("link", name="Trip Planner"))
    for row, (attribute, values) in enumerate([("plan", "pro"), ("locale", "en")], start=1):
        page.get_by_label(f"Attribute {row}").fill(attribute)
        page.get_by_label(f"Values {row}").fill(values)
    press(page, "_save")
    page.wait_for_selector(".messagelist .success")
    assert wait_until(lambda: page.goto(f"{server.url}/playground/") and page.get_by_label("Plan", exact=True).count())
    page.get_by_label("Plan", exact=True).fill("pro")
    assert say(page, TRIP) == "not_in_audience"
    page.get_by_label("Locale").fill("en-GB")
    assert say(page, TRIP) == "shown"


def test_a_whole_chat_in_each_language(playground):
    saved = playground.locator("#saved span")
    for language, script in SCRIPTS.items():
        label = STANDARD.speaking(language).label
        assert say(playground, script.trip) == "shown"
        say(playground, script.allergy)
        click(playground, label("yes"))
        say(playground, script.correction)
        click(playground, label("replace"))
        expect(saved).to_contain_text([script.corrected])
        say(playground, script.listing)
        expect(playground.locator(".theirs").last).to_contain_text(script.corrected)
        say(playground, script.forgetting)
        click(playground, label("forget"))
        expect(saved).to_have_count(0)
        assert say(playground, script.grief) == "sensitive"
        assert "Your assistant's" not in playground.locator("#log").inner_text()
        click(playground, "Reset")
        expect(playground.locator(".bubble")).to_have_count(0)


def test_edit_changes_the_kind_note_and_end_and_a_lost_yes_is_retried(playground):
    say(playground, "I never drink coffee")
    click(playground, "Edit")
    playground.get_by_label("Kind").select_option("need")
    playground.get_by_label("Note", exact=True).fill("medical")
    playground.get_by_label("Ends").fill("2999-03-09")
    click(playground, "Preview")
    expect(playground.locator(".question").last).to_contain_text("(need: medical, until 9 Mar 2999)")
    playground.expected_errors.append("ERR_FAILED")
    playground.route("**/answer", lambda route: (route.fetch(), route.abort()), times=1)
    click(playground, "Yes")
    expect(playground.locator(".problem")).to_be_visible()
    click(playground, "Yes")
    expect(playground.locator(".theirs").last).to_contain_text("Saved")
