from tests.support.browser import follow

REPLIES = "/admin/preferences/voiceline/"


def test_the_example_follows_the_typing(admin_page, server):
    admin_page.goto(f"{server.url}{REPLIES}")
    follow(admin_page.locator("text=Use the casual replies"))
    follow(admin_page.locator("#result_list a:text-is('Question')"))
    assert admin_page.inner_text("#example") == "want me to remember that u like aisle seats?"
    admin_page.fill("#id_text", "<b>keep</b> {preference} {oops}?")
    assert admin_page.inner_text("#example") == "<b>keep</b> aisle seats {oops}?"
    assert admin_page.inner_text("#example .lost") == "{oops}"
