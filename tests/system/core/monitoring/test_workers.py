"""Real servers of two workers, all with one folder for temporary files."""

import os
import signal
import sys
from contextlib import suppress
from pathlib import Path

import httpx
import pytest

from tests.support.load import at_once
from tests.support.scrapes import above_zero, samples_in
from tests.support.servers import Gunicorn, Preloading, Server, Spawning, wait_until

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the workers are found in /proc")


def scrape(server):
    headers = {"Authorization": f"Bearer {server.key}", "Connection": "close"}
    return samples_in(server.http.get("/api/v1/prometheus", headers=headers))


def counting_workers(server):
    pids = []
    for process in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):
            if os.getpgid(int(process.name)) == server.process.pid and "counter_" in (process / "maps").read_text():
                pids.append(int(process.name))
    return pids


def send_until_both_workers_count(server):
    """Returns how many messages were answered."""
    headers, answered = {"Authorization": f"Bearer {server.key}", "Connection": "close"}, []

    def send(number):
        with suppress(httpx.TransportError):  # The connection went to the worker that was killed.
            body = {"user_id": number, "message": "hello"}
            answered.append(server.http.post("/api/v1/hints/check", json=body, headers=headers).raise_for_status())

    wait_until(lambda: at_once(8, send) and len(counting_workers(server)) == 2)
    return len(answered)


@pytest.fixture(scope="module")
def temporary(tmp_path_factory):
    return tmp_path_factory.mktemp("temporary")


@pytest.fixture(scope="module")
def neighbour(tmp_path_factory, temporary):
    with Server(tmp_path_factory.mktemp("neighbour"), TMPDIR=str(temporary)) as server:
        server.post("hints/check", user_id="u1", message="hello", is_group=True)
        yield server


@pytest.mark.parametrize("kind", [Server, Spawning, Gunicorn, Preloading])
def test_a_scrape_adds_up_one_servers_workers_and_those_that_they_replaced(kind, tmp_path, temporary, neighbour):
    with kind(tmp_path, workers=2, TMPDIR=str(temporary)) as server:
        sent = send_until_both_workers_count(server)
        files = set(temporary.glob(f"*/{server.process.pid}-*/*"))
        assert len(files) == 4

        os.kill(killed := counting_workers(server)[0], signal.SIGKILL)
        wait_until(lambda: not Path(f"/proc/{killed}").exists())
        sent += send_until_both_workers_count(server)

        for samples in at_once(8, lambda _: scrape(server)):
            assert above_zero(samples, "hintsite_decisions_total") == {"no_match": sent}
            assert samples["hintsite_request_seconds_count hints/check"] == sent
        assert set(temporary.glob(f"*/{server.process.pid}-*/*")) == files
        assert len(list(temporary.glob("hintsite-counts-*/*"))) == 2  # Those of the earlier servers are gone.
        assert above_zero(scrape(neighbour), "hintsite_decisions_total") == {"group_chat": 1}


def test_an_idle_server_reports_the_databases_outage_and_its_return(tmp_path, postgres):
    with Server(tmp_path, postgres.url) as server:
        wait_until(lambda: scrape(server)["hintsite_database_up"] == 1)
        with postgres.stopped():
            assert scrape(server)["hintsite_database_up"] == 0
            assert server.call("GET", "preferences?user_id=u1").status_code == 503
            assert above_zero(scrape(server), "hintsite_errors_total") == {"503": 1}
        wait_until(lambda: scrape(server)["hintsite_database_up"] == 1)
        assert "Traceback" not in server.output
