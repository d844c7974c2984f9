"""Plays scenarios.yaml, which explains its steps, with both clients."""

import time
from datetime import datetime
from functools import reduce
from pathlib import Path
from uuid import uuid4

import pytest
import yaml

from tests.support import stub as behaviours
from tests.support.drivers import Kept, Raised
from tests.support.servers import wait_until
from tests.support.stub import PATIENT, answer, refusal, relay

TABLE = yaml.safe_load(Path(__file__).with_name("scenarios.yaml").read_text(encoding="utf-8"))
CASES = [
    pytest.param(service, scenario, row, id=f"{name} ({label})" if label else name)
    for service in ("stub", "live")
    for name, scenario in TABLE[service].items()
    for label, row in scenario.get("for_each", {"": {}}).items()
]


@pytest.mark.database
@pytest.mark.parametrize(("service", "scenario", "row"), CASES)
def test_scenario(request, driver, stub, service, scenario, row):
    server = request.getfixturevalue(service)
    driver.connect(
        server.url, **{"key": getattr(server, "key", "my-secret-key")} | PATIENT | scenario.get("settings", {})
    )
    play = Play(driver, stub, request, row)
    try:
        for step in scenario["steps"]:
            play.take(step)
    finally:
        driver.call("close", {})


class Play:
    def __init__(self, driver, stub, request, row):
        self.driver, self.stub, self.request = driver, stub, request
        self.names = {"user": f"users/+1 é&#{uuid4()}", "other_user": str(uuid4())} | row
        self.kept = set()

    def take(self, step):
        (action, detail), *outcome = self.filled(step).items()
        if check := getattr(self, f"step_{action}", None):
            check(detail)
        else:
            self.call(action, detail or {}, dict(outcome))

    def filled(self, value):
        match value:
            case dict():
                return {name: self.filled(each) for name, each in value.items()}
            case list():
                return [self.filled(each) for each in value]
            case str() if value.startswith("$"):
                return (
                    Kept(value[1:]) if value[1:] in self.kept else reduce(self.part, value[1:].split("."), self.names)
                )
        return value

    def part(self, whole, name):
        if isinstance(whole, list):
            return whole[int(name)]
        return whole[name] if name in whole else whole[self.driver.spell(name)]

    def call(self, action, arguments, outcome):
        assert outcome.keys() <= {"as", "gives", "raises"}
        on, _, method = action.rpartition(".")
        if "raises" in outcome:
            with pytest.raises(Raised) as raised:
                self.driver.call(method, arguments)
            self.compare(raised.value.args[0], outcome["raises"])
            return
        result = self.driver.call(method, arguments, on=on or "client", keep=outcome.get("as"))
        if "as" in outcome:
            self.names[outcome["as"]] = result
            self.kept.add(outcome["as"])
        if "gives" in outcome:
            self.compare(result, outcome["gives"])

    def compare(self, actual, expected):
        match expected:
            case {"containing": text}:
                assert text in actual
            case {"lacking": name, **rest}:
                assert name not in actual
                self.compare(actual, rest)
            case dict():
                assert isinstance(actual, dict)
                for name, each in expected.items():
                    self.compare(self.part(actual, name), each)
            case list():
                assert len(actual) == len(expected), actual
                for pair in zip(actual, expected, strict=True):
                    self.compare(*pair)
            case _:
                assert actual == expected

    def step_serve(self, scripts):
        for route, script in scripts.items():
            self.stub.on(route, *map(self.behaviour, script))

    def behaviour(self, described):
        match described:
            case "relay" | "relay_and_lose_the_answer":
                return relay(self.request.getfixturevalue("live"), answers=described == "relay")
            case str():
                return getattr(behaviours, described)
            case {"text": text}:
                return answer(text.encode(), described.get("status", 200), **described.get("headers", {}))
            case {"status": _}:
                return refusal(**described)
        return answer(described)

    def step_sent(self, bodies):
        for route, expected in bodies.items():
            self.compare(self.stub.bodies(route), expected)

    def step_sent_paths(self, paths):
        assert [path for path, _ in self.stub.requests] == paths

    def step_sent_alike(self, counts):
        for route, count in counts.items():
            bodies = self.stub.bodies(route)
            assert bodies == bodies[:1] * count != []
            assert bodies[0].get("message_id") or bodies[0]["event_id"]

    def step_wait_for(self, counts):
        wait_until(lambda: all(len(self.stub.bodies(route)) >= count for route, count in counts.items()))

    def step_reported(self, expected):
        self.driver.call("close", {})
        reports = {tuple(sorted(body.items())) for body in self.stub.bodies("hints/events")}  # One may come twice.
        assert reports == {tuple(sorted((report | {"type": "undelivered"}).items())) for report in expected}

    def step_told_of_threads(self, expected):
        self.driver.call("close", {})
        reports = [report for body in self.stub.bodies("turns/reports") for report in body["reports"]]
        assert all(datetime.fromisoformat(report["at"]).tzinfo for report in reports)
        assert {frozenset((report | {"at": None}).items()) for report in reports} == {
            frozenset((report | {"at": None}).items()) for report in expected
        }

    def step_pause(self, seconds):
        time.sleep(seconds)

    def step_logged(self, text):
        assert text in self.driver.log

    def step_never_logged(self, texts):
        assert [text for text in texts if text in self.driver.log] == []
