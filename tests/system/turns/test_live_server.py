"""A real server with two workers, on the kind of database that the suite runs on."""

import json
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest

from tests.support.servers import Server, wait_until

TEA = "I always drink English Breakfast tea in the morning"


@pytest.fixture(scope="module")
def live(migrated_database, tmp_path_factory):
    folder = tmp_path_factory.mktemp("live")
    with (
        migrated_database() as url,
        Server(folder, url, workers=2, patient=True, HINTSITE_PREFERENCES_DIR=str(folder / "mirror")) as server,
    ):
        yield server


def ok(response):
    assert response.status_code == 200, response.text
    return response.json()


def turn(server, user_id, message, **fields):
    return ok(server.post("turns", user_id=user_id, message=message, **fields))


def get(server, path, user_id):
    return ok(server.call("GET", path, params={"user_id": user_id}))


def saved_values(server, user_id):
    return [found["value"] for found in get(server, "preferences", user_id)["results"]]


def mirrored(server, user_id):
    (path,) = server.folder.glob(f"mirror/{user_id}-*/preferences.json")
    return json.loads(path.read_bytes())


def at_once(call, arguments):
    start = Barrier(len(arguments))
    with ThreadPoolExecutor(len(arguments)) as pool:
        return list(pool.map(lambda argument: (start.wait(), call(argument))[1], arguments))


def test_a_conversation_about_tea(live):
    assert turn(live, "tea", TEA)["bubbles"] == [
        "Should I remember this preference?\n\n"
        "• Category: personal.beverages\n"
        "• Preference: English Breakfast tea, mornings\n"
        "• Confidence: 1.0 (explicit 'always')\n\n"
        "[Yes] [No] [Edit]"
    ]
    assert saved_values(live, "tea") == []
    assert turn(live, "tea", "yes")["bubbles"] == ["✓ Saved to preferences. I'll remember your tea preference."]
    assert mirrored(live, "tea")["preferences"]["personal"]["beverages"]["tea"] == ["English Breakfast tea"]
    assert json.loads(live.manage("export_preferences", "tea").stdout) == mirrored(live, "tea")


def test_simultaneous_retries_get_one_reply_and_count_once(live):
    for message_id, message in enumerate(["I love sushi. I love jazz.", "yes"]):
        fields = {"message": message, "message_id": message_id}
        first, *others = at_once(lambda fields: turn(live, "retries", **fields), [fields] * 8)
        assert first["asks"]
        assert others == [first] * 7
    assert saved_values(live, "retries") == ["sushi"]


def test_one_statement_sent_and_confirmed_many_times_at_once_is_one_preference(live):
    def state_and_confirm(message_id):
        found = ok(live.post("preferences/detect", user_id="twice", message=TEA, message_id=message_id))["proposals"]
        return [ok(live.post(f"proposals/{one['id']}/confirm", user_id="twice"))["preference"]["id"] for one in found]

    assert len({saved for ids in at_once(state_and_confirm, range(8)) for saved in ids}) == 1
    assert saved_values(live, "twice") == ["English Breakfast tea"]


def test_of_rival_values_confirmed_at_once_one_is_saved_and_the_others_conflict(live):
    message = "I prefer Hyatt. I prefer Hilton. I prefer Marriott. I prefer Ibis."
    rivals = ok(live.post("preferences/detect", user_id="rivals", message=message))["proposals"]
    statuses = at_once(lambda one: live.post(f"proposals/{one['id']}/confirm", user_id="rivals").status_code, rivals)
    assert sorted(statuses) == [200, 409, 409, 409]


def test_the_mirror_ends_with_all_of_many_simultaneous_changes(live):
    def add(number):
        document = {"preferences": {"work": {f"tool_{number}": "vim"}}}
        return ok(live.call("POST", "preferences/import?user_id=busy", json=document))["imported"]

    assert at_once(add, range(8)) == [1] * 8
    assert mirrored(live, "busy") == get(live, "preferences/export", "busy")
    assert list(live.folder.glob("mirror/busy-*/preferences.changed-*")) == []


def test_after_erasure_the_id_and_the_words_are_in_no_file_of_the_server(live):
    def files_holding(words):
        files = [path for path in live.folder.rglob("*") if path.is_file()]
        return [path.name for path in files if words in str(path) or words.encode() in path.read_bytes()]

    for message_id, message in enumerate(["planning a vacation to italy", "I always stay at Zorblat", "yes"]):
        turn(live, "lovelace", message, message_id=message_id)
    assert "preferences.json" in files_holding("Zorblat")
    ok(live.call("DELETE", "user-data?user_id=lovelace"))
    live.manage("prune").check_returncode()  # The tests before this one decide whether SQLite left a stray copy.
    assert files_holding("Zorblat") == files_holding("lovelace") == []


def test_the_server_wipes_expired_proposals_with_nothing_scheduled(server):
    assert turn(server, "u1", "I love sushi", message_id="m1")["asks"]
    server.stop()
    expire = "from preferences.models import Proposal; Proposal.objects.update(expires_at='2020-01-01T00:00Z')"
    assert server.manage("shell", "-c", expire).returncode == 0
    server.launch().wait_until_ready()
    wait_until(lambda: get(server, "user-data", "u1")["proposals"][0]["status"] == "expired")
    assert "sushi" not in str(get(server, "user-data", "u1"))


def test_the_server_rolls_up_busy_days_with_nobody_looking(server):
    plant = """
from datetime import timedelta
from django.utils.timezone import now
from metrics.counting.rollups import MANY_EVENTS
user = ChatUser.objects.create(external_id="u1")
times = (now() - timedelta(days=2 + number % 2) for number in range(MANY_EVENTS + 1))
HintEvent.objects.bulk_create(HintEvent(user=user, at=at, kind="held_back", reason="cooldown") for at in times)
"""
    server.stop()
    server.manage("shell", "-c", plant).check_returncode()
    server.launch().wait_until_ready()
    assert wait_until(lambda: "True" in server.manage("shell", "-c", "print(RollUp.objects.exists())").stdout)


@pytest.mark.parametrize("other", ["forget everything", "I love sushi"])
def test_a_yes_sent_together_with_another_message_never_answers_the_new_question(live, other):
    for user in (f"{other} {number}" for number in range(10)):
        for message in ("I prefer Hyatt", "yes", "I love jazz"):
            turn(live, user, message)
        at_once(lambda message, user=user: turn(live, user, message), [other, "yes"])
        assert saved_values(live, user) in (["Hyatt"], ["Hyatt", "jazz"])
