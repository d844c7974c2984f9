from playwright.sync_api import expect

from tests.support.openapi import OPERATIONS


def test_a_reader_can_try_a_route_on_the_docs_page(page, server):
    page.goto(f"{server.url}/api/docs/")
    expect(page.locator(".opblock")).to_have_count(len(OPERATIONS))
    page.get_by_role("button", name="Authorize", exact=True).click()
    page.locator(".modal-ux input").fill(server.key)
    page.keyboard.press("Enter")
    page.locator(".close-modal").click()
    page.locator(".opblock-summary-control").first.click()
    page.get_by_role("button", name="Try it out").click()
    page.get_by_role("button", name="Execute").click()
    expect(page.locator(".live-responses-table")).to_contain_text('"reason": "shown"')
