"""The example chat and the user's own page, on a phone with no JavaScript. A stub stands in for the LLM."""

import json
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from tests.support.browser import follow
from tests.support.llm import COMPLETIONS, KIWI, completion
from tests.support.servers import ROOT
from tests.support.stub import Stub

PHONE = {"viewport": {"width": 360, "height": 740}, "java_script_enabled": False}


@pytest.fixture
def llm():
    yield (stub := Stub())
    stub.stop()


@pytest.fixture
def example(live, llm):
    """The example's URL."""
    settings = {"HINTSITE_URL": live.url, "HINTSITE_KEY": live.key, "PYTHONPATH": str(ROOT / "client")}
    settings |= {"OPENAI_BASE_URL": f"{llm.url}/v1", "OPENAI_API_KEY": "none"}
    source = (ROOT / "examples/chat_server.py").read_text()
    command = [sys.executable, "-c", source.replace("chat_timeout=2", "chat_timeout=20"), "0"]  # For a busy machine.
    with subprocess.Popen(command, env=settings, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield process.stdout.readline().split()[-1]
        finally:
            process.terminate()


def test_an_allergy_from_the_example_chat_is_edited_recalled_and_erased(page, live, llm, example):
    phone = page.context.browser.new_page(**PHONE)

    def say(message):
        phone.goto(example)
        phone.get_by_label("Message").fill(message)
        follow(phone.get_by_role("button", name="Send"))
        return phone.locator("p").last.inner_text()

    llm.on(COMPLETIONS, completion("ok"), completion(calls=[("propose_preference", KIWI)]), completion("ok"))
    assert say("planning a vacation to italy").startswith("btw i can help plan trips")
    assert "kiwi" in say("put what my doctor said on file")
    assert say("yes").startswith("✓ Saved")
    [cookie] = phone.context.cookies()

    follow(phone.get_by_role("link", name="What I remember about you"))
    link = phone.url
    expect(phone.get_by_role("listitem").first).to_contain_text("allergy")
    for key in ("Tab", "Enter", "Tab"):  # To Edit, and into its first field.
        phone.keyboard.press(key)
    phone.keyboard.type("mango")
    assert phone.locator("html").evaluate("page => page.scrollWidth") <= PHONE["viewport"]["width"]
    with phone.expect_navigation():
        phone.keyboard.press("Enter")
    expect(phone.get_by_role("status")).to_have_text("Saved.")
    say("any ideas for a snack?")
    assert '"avoid": "mango"' in llm.bodies(COMPLETIONS)[-1]["messages"][0]["content"]

    phone.goto(link)
    with phone.expect_download() as download:
        phone.get_by_role("button", name="Download my data").click()
    assert json.loads(download.value.path().read_text())["user_id"] == cookie["value"]
    phone.get_by_text("Erase everything", exact=True).click()
    follow(phone.get_by_role("button", name="Yes, erase everything"))
    assert not live.call("GET", "user-data", params={"user_id": cookie["value"]}).json()["known"]
    assert phone.goto(link).status == 404
