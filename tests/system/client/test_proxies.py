"""Every host here is a stub on loopback, even the one with a remote name."""

import os
import socket
import ssl
import subprocess
import sys

import pytest

from hintsite_client import Client, Unavailable
from tests.support.servers import required_tool
from tests.support.stub import PATIENT, TURN, Handler, Stub, answer

REMOTE = "hintsite.example"


@pytest.fixture(autouse=True)
def clean_environment(monkeypatch):
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    look_up = socket.getaddrinfo
    monkeypatch.setattr(socket, "getaddrinfo", lambda _, *args, **kwargs: look_up("127.0.0.1", *args, **kwargs))


@pytest.fixture
def proxy(monkeypatch):
    """Answers in the service's place, and refuses to open a tunnel."""

    def refuse_tunnel(handler):
        handler.server.requests.append((handler.path, None))
        answer(b"", 502)(handler)

    monkeypatch.setattr(Handler, "do_CONNECT", refuse_tunnel, raising=False)
    proxy = Stub()
    proxy.on("/api/v1/turns", answer(TURN | {"bubbles": ["by proxy"]}))
    yield proxy
    proxy.stop()


@pytest.mark.parametrize(
    ("host", "no_proxy", "option", "bubble"),
    [
        ("127.0.0.1", "", True, "a hint"),
        ("localhost", "", True, "a hint"),
        (REMOTE, "", True, "by proxy"),
        (REMOTE, REMOTE, True, "a hint"),
        (REMOTE, f"fd00::/8, 10.0.0.0/8,[::1],{REMOTE}", True, "a hint"),
        (REMOTE, "fd00::/8,::1/128", True, "by proxy"),
        (REMOTE, "", False, "a hint"),
    ],
)
def test_the_environments_proxy_is_for_other_machines(stub, proxy, monkeypatch, host, no_proxy, option, bubble):
    monkeypatch.setenv("HTTP_PROXY", proxy.url)
    monkeypatch.setenv("NO_PROXY", no_proxy)
    options = {} if option else {"proxy": False}
    with Client(f"http://{host}:{stub.server_port}", "key", **options, **PATIENT) as client:
        assert client.turn("hi", "u1").bubbles == [bubble]


def test_a_named_proxy_is_used_even_for_this_machine(connect, stub, proxy, monkeypatch):
    monkeypatch.setenv("NO_PROXY", "*")
    with connect(stub.url, "key", proxy=proxy.url, **PATIENT) as client:
        assert client.turn("hi", "u1").bubbles == ["by proxy"]


def test_https_proxy_is_asked_for_a_tunnel(stub, proxy, monkeypatch):
    monkeypatch.setenv("HTTPS_PROXY", proxy.url)
    with Client(f"https://{REMOTE}:{stub.server_port}", "key") as client, pytest.raises(Unavailable):
        client.check_health()
    assert proxy.requests == [(f"{REMOTE}:{stub.server_port}", None)]


@pytest.mark.parametrize(
    ("scheme", "fix"), [("socks5", r"httpx2\[socks\]"), ("socks4", "not an http, https or socks5")]
)
def test_a_proxy_that_cannot_be_used_fails_open_and_names_the_fix(stub, proxy, monkeypatch, caplog, scheme, fix):
    monkeypatch.setitem(sys.modules, "socksio", None)
    monkeypatch.setenv("ALL_PROXY", f"{scheme}://me:secret@127.0.0.1:{proxy.server_port}")
    with Client(f"http://{REMOTE}:{stub.server_port}", "key", **PATIENT) as client:
        assert client.turn("hi", "u1") is None
        with pytest.raises(Unavailable, match=fix):
            client.list_proposals("u1")
    assert ("proxy=False" in caplog.text, "secret" in caplog.text, stub.requests) == (True, False, [])

    with Client(stub.url, "key", **PATIENT) as client:
        assert client.turn("hi", "u1").bubbles == ["a hint"]


@pytest.mark.parametrize("option", [True, False])
def test_ssl_cert_file_is_trusted_whatever_the_proxy(tmp_path, monkeypatch, option):
    key, certificate = tmp_path / "key.pem", tmp_path / "certificate.pem"
    request = f"req -x509 -nodes -newkey rsa:2048 -subj /CN={REMOTE} -addext subjectAltName=DNS:{REMOTE}".split()
    subprocess.run([required_tool("openssl"), *request, "-keyout", key, "-out", certificate], check=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(certificate, key)
    stub = Stub(context)

    def turn():
        with Client(f"https://{REMOTE}:{stub.server_port}", "key", proxy=option, **PATIENT) as client:
            return client.turn("hi", "u1")

    try:
        assert turn() is None
        monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
        assert turn().bubbles == ["a hint"]
    finally:
        stub.stop()
