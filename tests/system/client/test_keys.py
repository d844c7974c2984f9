"""A key's scopes and rate, on a real server. Each test runs with both clients."""

from uuid import uuid4

import pytest

from tests.support.drivers import Raised
from tests.support.servers import wait_until
from tests.support.stub import PATIENT


def connect_with_new_key(driver, live, *options):
    key = live.manage("create_api_key", uuid4().hex, *options).stdout.strip()
    wait_until(
        lambda: live.http.get("/api/v1/proposals", headers={"Authorization": f"Bearer {key}"}).status_code != 401
    )
    driver.connect(live.url, key, **PATIENT)


def test_outside_its_scopes_a_chat_goes_on_and_other_calls_raise(driver, live):
    connect_with_new_key(driver, live, "--scope", "metrics")
    assert driver.call("turn", {"message": "hi", "user_id": "u1"}) is None
    assert "the key lacks the chat scope" in driver.log
    with pytest.raises(Raised, match="Forbidden"):
        driver.call("get_user_data", {"user_id": "u1"})
    assert "hintsite_request_seconds" in driver.call("prometheus", {})
    driver.call("close", {})


def test_past_its_rate_a_chat_goes_on_and_other_calls_wait(driver, live):
    connect_with_new_key(driver, live, "--rate", "1")
    wait_until(lambda: driver.call("turn", {"message": "hi", "user_id": "u1"}) is None)
    assert "the key is past its rate" in driver.log
    assert driver.call("report_event", {"type": "opted_out", "user_id": str(uuid4())})
    driver.call("close", {})
