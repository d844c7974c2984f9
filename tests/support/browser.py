"""Chromium on a slow line, where a test that does not wait for a page fails at once and not now and then."""

import os
from contextlib import contextmanager

from playwright.sync_api import expect, sync_playwright

from tests.support.servers import required_tool

SLOW_LINE = {"latency": 200, "offline": False, "downloadThroughput": -1, "uploadThroughput": -1}

expect.set_options(timeout=30_000)  # Only keeps a broken run from hanging.


@contextmanager
def new_page():
    chromium = os.environ.get("CHROMIUM") or required_tool("chromium")
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=chromium, args=["--disable-quic"]).new_page()
        devtools = page.context.new_cdp_session(page)
        devtools.send("Network.enable")
        devtools.send("Network.emulateNetworkConditions", SLOW_LINE)
        yield page


def follow(control, **options):
    """Click, and wait for the next page. A plain click returns before that page's scripts have run."""
    with control.page.expect_navigation():
        control.click(**options)


def press(page, button):
    follow(page.locator(f"[name={button}]").first)
