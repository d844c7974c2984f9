"""Logs in the `role` and `content` form."""

import json

import pytest

from hintsite.files import FileError, read_messages

TRIP, CALENDAR = "planning a vacation to italy", "am i free on friday"
CHAT = [
    {"role": "system", "content": "Be brief."},
    {"role": "user", "content": TRIP},
    {"role": "assistant", "content": CALENDAR},
    {"role": "assistant", "content": None, "tool_calls": []},
    {"role": "user", "content": [{"type": "tool_result", "content": CALENDAR}]},
    {"role": "user", "content": [{"type": "text", "text": "thanks"}, {"type": "image_url", "image_url": {}}]},
]
LOGS = {
    "JSON Lines": "\n".join(map(json.dumps, CHAT)),
    "a list": json.dumps(CHAT, indent=2),
    "a conversation a line": json.dumps({"messages": CHAT}),
    "one conversation": json.dumps({"messages": CHAT}, indent=2),
    "a table": f"Role;Content\r\nUser;{TRIP}\r\nassistant;{CALENDAR}\r\nuser;thanks\r\n",
}


@pytest.mark.parametrize("log", LOGS.values(), ids=LOGS)
def test_only_the_users_lines_are_read(log):
    assert read_messages(log.encode()) == [TRIP, "thanks"]


def test_a_bad_line_is_named():
    with pytest.raises(FileError, match=r"line 2.*content"):
        read_messages(b'{"role": "user", "content": "hi"}\n{"role": "user", "content": 7}')
    with pytest.raises(FileError, match=r"line 2.*'customer'"):
        read_messages(b"role,content\ncustomer,hi")


@pytest.mark.parametrize("log", LOGS.values(), ids=LOGS)
def test_replay_takes_them_with_no_users_or_times(run, chat, log):
    run("replay", "--record", file=log)
    events = chat.as_user("conversation-1").send("get", "user-data").hint_events
    assert [event["capability"] for event in events] == ["trip_planner"]
