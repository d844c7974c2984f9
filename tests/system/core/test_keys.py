from playwright.sync_api import expect

from tests.support.browser import follow, press
from tests.support.servers import wait_until

KEYS = "/admin/core/apikey/"


def test_staff_limit_a_key_and_widen_it_later(admin_page, server):
    page = admin_page
    page.goto(f"{server.url}{KEYS}add/")
    page.fill("#id_name", "grafana")
    page.get_by_label("metrics", exact=True).check()
    page.fill("#id_rate", "1")
    press(page, "_save")
    expect(page.locator("#content")).to_contain_text("Scopes: metrics. Rate: 1 a second")
    server.key = page.inner_text("#new-key")
    assert server.post("turns", user_id="u1", message="hello").status_code == 403
    wait_until(lambda: server.call("GET", "prometheus").status_code == 429)

    follow(page.get_by_role("link", name="Back to the keys"))
    follow(page.locator("#result_list").get_by_role("link", name="grafana"))
    page.get_by_label("chat", exact=True).check()
    page.fill("#id_rate", "")
    press(page, "_save")
    expect(page.locator("#result_list tr", has_text="grafana")).to_contain_text("chat, metrics")
    wait_until(lambda: all(server.post("turns", user_id="u1", message="hello").is_success for _ in range(5)))


def test_a_server_stores_the_use_by_itself(server):
    server.post("hints/check", user_id="u1", message="hello")
    wait_until(lambda: server.manage("shell", "-c", "assert ApiKey.objects.get().last_used_at").returncode == 0)
