"""docs/integrating.md does what it says."""

import re

from capabilities.engine.react import REPORTABLE
from capabilities.models import Reason
from hintsite_client import AsyncClient
from tests.support.chat_loop import CHAT_LOOP, MANUAL, check_the_python_loop


def test_the_chat_loop_shows_a_hint_saves_a_preference_and_outlives_the_service(server):
    assert len(CHAT_LOOP.splitlines()) <= 20
    check_the_python_loop(server)


def test_every_reason_event_and_call_is_in_the_manual():
    calls = [name for name in dir(AsyncClient) if not name.startswith("_")]
    assert [name for name in (*Reason, *REPORTABLE, *calls) if not re.search(rf"`{name}[`(]", MANUAL)] == []
