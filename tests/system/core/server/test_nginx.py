"""The manual's nginx lines, in a real nginx. Only the ports and paths are ours."""

import json
import re
import ssl
import subprocess
from contextlib import contextmanager

import httpx
import pytest

from tests.support.servers import ROOT, Server, free_port, required_tool, wait_until

LINES, PAGE_ALONE = (
    re.search(r"```nginx\n(.*?)```", (ROOT / "docs" / name).read_text(), re.DOTALL)[1]
    for name in ("deploying.md", "memory-page.md")
)
HOST = "hints.example.com"
USER = "ana.the.user"


class Site:
    """The service behind nginx, which keeps all its files in `folder`."""

    def __init__(self, folder, server):
        self.folder, self.server, self.port = folder, server, free_port()

    @contextmanager
    def running(self, lines=LINES):
        request = f"req -x509 -nodes -newkey rsa:2048 -subj /CN={HOST} -addext subjectAltName=IP:127.0.0.1".split()
        files = ["-keyout", self.folder / f"{HOST}.key", "-out", self.folder / f"{HOST}.crt"]
        subprocess.run([required_tool("openssl"), *request, *files], check=True, capture_output=True)
        lines = re.sub("/etc/ssl|/var/log/nginx", str(self.folder), lines)
        lines = lines.replace("listen 443", f"listen 127.0.0.1:{self.port}").replace(":8000", f":{self.server.port}")
        spools = "".join(f"{kind}_temp_path {kind};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
        (self.folder / "nginx.conf").write_text(
            "daemon off; master_process off; pid nginx.pid; error_log error.log; events {}"
            f"http {{ access_log access.log; {spools} {lines} }}"
        )
        nginx = required_tool("nginx", path="/usr/sbin:/usr/local/bin:/opt/homebrew/bin")
        with subprocess.Popen([nginx, "-p", self.folder, "-e", "error.log", "-c", "nginx.conf"]) as process:
            try:
                wait_until(lambda: (self.folder / "nginx.pid").exists() or process.poll())
                assert process.poll() is None, self.logs
                yield self
            finally:
                process.terminate()

    @property
    def logs(self):
        return "".join(file.read_text() for file in self.folder.glob("*.log"))

    def visitor(self, address="127.0.0.1", **headers):
        trusted = ssl.create_default_context(cafile=self.folder / f"{HOST}.crt")
        transport = httpx.HTTPTransport(verify=trusted, local_address=address)
        return httpx.Client(base_url=f"https://127.0.0.1:{self.port}", transport=transport, headers=headers, timeout=60)

    def chat_server(self):
        return self.visitor(Authorization=f"Bearer {self.server.key}")

    def log_in(self, address, password, **headers):
        with self.visitor(address, Origin=f"https://127.0.0.1:{self.port}", **headers) as browser:
            token = browser.get("/admin/login/").cookies["csrftoken"]
            form = {"username": "admin", "password": password, "csrfmiddlewaretoken": token}
            return browser.post("/admin/login/", data=form).status_code


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("service"), HINTSITE_BEHIND_TLS_PROXY="true")
    with server, Site(tmp_path_factory.mktemp("nginx"), server).running() as site:
        yield site


def test_failed_logins_lock_out_only_the_address_that_they_came_from(site):
    owner, stranger = "127.0.0.2", "127.0.0.3"
    tries = [site.log_in(stranger, "wrong", **{"X-Forwarded-For": owner}) for _ in range(5)]
    assert tries == [200, 200, 200, 200, 429]
    assert (site.log_in(stranger, site.server.password), site.log_in(owner, site.server.password)) == (429, 302)


def test_an_export_of_20_mib_gets_through(site):
    with site.chat_server() as chat:
        proposed = chat.post("/api/v1/proposals", json={"user_id": "u1", "value": "jazz", "polarity": "like"}).json()
        chat.post(f"/api/v1/proposals/{proposed['proposals'][0]['id']}/confirm", json={"user_id": "u1"})
        export = json.dumps(chat.get("/api/v1/preferences/export?user_id=u1").json()).ljust(20 * 2**20)
        assert chat.post("/api/v1/preferences/import?user_id=u2", content=export).json().get("imported") == 1


def test_no_log_holds_a_user_id_even_when_the_service_is_away(site, tmp_path):
    with Site(tmp_path, Server(tmp_path / "never started")).running() as alone:
        for proxy, status in (site, 200), (alone, 502):
            with proxy.chat_server() as chat:
                came_from = {"Referer": f"https://{HOST}/admin/core/chatuser/?q={USER}"}
                assert chat.get(f"/api/v1/preferences?user_id={USER}", headers=came_from).status_code == status
            wait_until(lambda: f"GET /api/v1/preferences {status}" in proxy.logs)  # noqa: B023 (called at once)
            assert USER not in proxy.logs


def test_a_users_page_is_served_alone_and_its_link_is_not_logged(site, tmp_path):
    with site.chat_server() as chat:
        token = chat.post("/api/v1/memory-links", json={"user_id": USER}).json()["url"].split("/")[-1]
    with Site(tmp_path, site.server).running(PAGE_ALONE) as alone:
        for proxy, status in (site, 200), (alone, 404):
            with proxy.visitor() as browser:
                assert "What I remember" in browser.get(f"/memory/{token}").text
                assert {browser.get(path).status_code for path in ("/admin/login/", "/healthz")} == {status}
        wait_until(lambda: "/healthz" in site.logs)
        assert token not in site.logs + alone.logs + site.server.output
