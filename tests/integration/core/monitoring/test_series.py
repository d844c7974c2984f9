import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from types import SimpleNamespace

import pytest

from hintsite.core.monitoring import series
from hintsite.core.monitoring.files import FOLDER_SETTING, Slot
from tests.support.keys import chat_with
from tests.support.messages import TRIP
from tests.support.playground import Window
from tests.support.scrapes import above_zero, samples_in
from tests.support.servers import required_tool

DECISIONS, REQUESTS, ERRORS = "hintsite_decisions_total", "hintsite_request_seconds_count", "hintsite_errors_total"


@pytest.fixture(autouse=True)
def servers(monkeypatch, tmp_path):
    """The folder of all servers' counts, for a worker that has had no request yet."""
    monkeypatch.setattr(series, "_worker", None)
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    monkeypatch.delenv(FOLDER_SETTING, raising=False)
    return tmp_path / f"hintsite-counts-{os.getuid()}"


@pytest.fixture
def scrape(api):
    return lambda: samples_in(api.get("/api/v1/prometheus"))


def test_decisions_are_counted_by_reason_and_requests_by_route(chat, scrape):
    chat.say(TRIP)
    chat.turn(TRIP)
    chat.turn("hello")
    chat.send("post", "turns/", message="hello")
    samples = scrape()
    assert above_zero(samples, DECISIONS) == {"shown": 1, "cooldown": 1, "no_match": 2}
    assert above_zero(samples, REQUESTS) == {"hints/check": 1, "turns": 3}
    assert above_zero(samples, "hintsite_request_seconds_sum").keys() == {"hints/check", "turns"}
    assert above_zero(samples, ERRORS) == {}


def test_dry_runs_and_the_playground_are_no_decisions(chat, admin_client, scrape):
    chat.say(TRIP, dry_run=True)
    chat.turn(TRIP, dry_run=True)
    assert "plan a trip" in str(Window(admin_client).say(TRIP))
    assert above_zero(scrape(), DECISIONS) == {}


def test_errors_are_counted_by_status(chat, scrape, monkeypatch):
    chat.send("post", "turns", status=400)
    chat_with("hs_wrong").say(TRIP, status=401)
    monkeypatch.setattr("hintsite.turns.api.check_for_hint", lambda message: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        chat.say(TRIP)
    assert above_zero(scrape(), ERRORS) == {"400": 1, "401": 1, "500": 1}


def test_no_request_adds_a_series(chat, scrape):
    before = scrape()
    chat.say(TRIP)
    chat.send("get", "preferences/my-own-words", status=404)
    chat.send("get", "no-such-route", status=404)
    after = scrape()
    assert after.keys() == before.keys()
    assert after[f"{REQUESTS} preferences/{{id}}"] == 1


def test_it_says_that_the_model_and_the_database_are_there(model, scrape):
    samples = scrape()
    assert (samples["hintsite_model_loaded"], samples["hintsite_database_up"]) == (1, 1)


def test_it_says_that_the_model_is_missing(no_model, scrape):
    assert scrape()["hintsite_model_loaded"] == 0


def test_promtool_accepts_a_scrape(chat, api):
    chat.say(TRIP)
    text = api.get("/api/v1/prometheus").text
    result = subprocess.run([required_tool("promtool"), "check", "metrics"], input=text, capture_output=True, text=True)
    assert (result.returncode, result.stdout + result.stderr) == (0, "")


@pytest.mark.parametrize(
    "command", ["check rules docs/alerts.yml", "test rules tests/integration/core/monitoring/alerts_test.yml"]
)
def test_promtool_accepts_the_alerts(command):
    root = Path(__file__).parents[4]
    result = subprocess.run([required_tool("promtool"), *command.split()], cwd=root, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr


def test_an_operators_folder_is_used(chat, scrape, servers, tmp_path, monkeypatch):
    monkeypatch.setenv(FOLDER_SETTING, str(tmp_path / "theirs"))
    chat.say(TRIP)
    assert above_zero(scrape(), DECISIONS) == {"shown": 1}
    assert len(list((tmp_path / "theirs").glob("*.db"))) == 2
    assert not servers.exists()


def test_our_folder_is_not_passed_on_to_other_programs(scrape):
    scrape()
    assert FOLDER_SETTING not in os.environ


def test_two_servers_with_one_parent_are_kept_apart(monkeypatch):
    first, second = Slot(), Slot()
    monkeypatch.setattr(sys, "argv", ["waitress-serve", "--port=8001"])
    assert first.folder == second.folder != Slot().folder
    assert first.name != second.name


def test_the_folders_of_servers_that_ended_are_removed(servers):
    with subprocess.Popen([sys.executable, "-c", ""]) as ended:
        pass
    for pid in (ended.pid, os.getpid()):
        (servers / f"{pid}-abc").mkdir(parents=True)
    assert {Slot().folder.name, f"{os.getpid()}-abc"} == {folder.name for folder in servers.iterdir()}


def test_counting_starts_afresh_if_the_files_are_deleted(chat, scrape, servers):
    chat.say(TRIP)
    shutil.rmtree(servers)
    scrape()
    chat.say(TRIP)
    assert above_zero(scrape(), DECISIONS) == {"cooldown": 1}


@pytest.mark.parametrize("fault", ["no folder", "full disk"])
def test_without_files_a_worker_serves_counts_alone_and_says_so_once(chat, scrape, servers, monkeypatch, caplog, fault):
    if fault == "no folder":
        servers.touch()
    else:
        monkeypatch.setattr(shutil, "disk_usage", lambda folder: SimpleNamespace(free=0))
    chat.say(TRIP)
    chat.say(TRIP)
    assert above_zero(scrape(), DECISIONS) == {"shown": 1, "cooldown": 1}
    assert caplog.text.count(FOLDER_SETTING) == 1
