import json

import pytest
from django.db.models import Count

from capabilities.models import HintEvent
from hintsite.core.models import ChatUser, UserKey
from hintsite.privacy.user_data import as_download, user_data
from preferences.models import Preference, Proposal
from tests.support.database import everything_stored, tables_holding

USER_ID = "lovelace-1815"
WORDS = ["Zorblat", "Quuxley", "Frobnitz", "Wibble", "Plugh", "Xyzzy"]


@pytest.fixture
def ada(chat, clock):
    """A user who has left something in every table that can hold anything."""
    ada = chat.as_user(USER_ID)
    messages = [
        "planning a vacation to italy",
        "I always stay at Zorblat",
        "yes",
        "I always stay at Quuxley",
        "replace",
    ]
    for number, message in enumerate([*messages, "what do you know about me", "I always fly Frobnitz"]):
        assert ada.turn(message, message_id=f"{USER_ID}/{number}").bubbles
    ada.turn("hello")
    ada.turn("ok", message_id=f"{USER_ID}/ok")
    ada.edit(ada.detect("I love jazz", message_id=f"{USER_ID}/jazz")[0], category="Wibble")
    ada.import_file({"Plugh": 1, "preferences": {"work": {"tool": "Xyzzy"}}})
    ada.report("used", capability="trip_planner", event_id=f"{USER_ID}/used")
    ada.report("undelivered", message_id=f"{USER_ID}/lost")
    ada.report("opted_out")
    ada.send("post", "memory-links")
    ada.as_user("guest").report("opted_out")
    ada.send("post", "users/merge", **{"from": "guest", "into": USER_ID})
    ada.say("my dad just died")
    return ada


def test_the_download_holds_everything_about_the_user_and_nothing_about_others(ada):
    ada.as_user("u2").save("I love sushi")
    data = ada.send("get", "user-data")
    assert (data.user_id, data.opted_out, data.last_sensitive_at) == (USER_ID, True, "2026-01-09T10:30:00Z")
    assert [part for part, held in data.items() if not held] == ["vectors"]  # Only recall makes one.
    assert all(word.lower() in json.dumps(data).lower() for word in WORDS)
    assert "sushi" not in json.dumps(data)
    assert json.loads(as_download(user_data(UserKey(USER_ID)))) == data


def test_the_download_has_a_part_for_every_table_that_points_at_a_user(ada):
    parts = {"hintevent": "hint_events", "keptfields": "imported_fields", "conversation": "conversation"}
    parts |= {"memorylink": "memory_links", "mergedid": "merged_guests"}
    tables = [relation.related_model._meta.model_name for relation in ChatUser._meta.related_objects]
    assert {parts.get(table, f"{table}s") for table in tables} <= set(ada.send("get", "user-data"))


def test_erasing_an_unknown_user_stores_only_the_erasure_since_a_backup_may_hold_them(chat):
    before = everything_stored()
    assert not chat.send("get", "user-data").known
    assert chat.send("delete", "user-data") == {"erased": False}
    assert [table for table, rows in everything_stored().items() if rows != before[table]] == ["core_erasure"]


def test_after_erasure_the_id_and_the_words_are_in_no_table(ada, admin_client, client):
    search = f"/admin/preferences/preference/?q={USER_ID}"
    doomed = Preference.objects.get(value="Xyzzy").pk
    assert all(tables_holding(word, skip=()) for word in [USER_ID, *WORDS])
    # Staff leave traces too: the admin log, a session, and a failed login on the way to the user's page.
    admin_client.post(search, {"action": "delete_selected", "_selected_action": [doomed], "post": "yes"})
    client.post(client.get(search).url, {"username": "admin", "password": "wrong", "next": search})
    assert all(everything_stored()[table] for table in ("django_admin_log", "django_session", "axes_accessattempt"))

    assert ada.send("delete", "user-data") == {"erased": True}

    assert {word: tables for word in [USER_ID, *WORDS] if (tables := tables_holding(word, skip=()))} == {}
    assert USER_ID not in str(dict(admin_client.session))
    assert ada.export().preferences == {}
    assert [part for part, held in ada.send("get", "user-data").items() if held] == ["user_id"]


def test_erasure_leaves_what_the_metrics_count(ada):
    def counts():
        events = HintEvent.objects.values_list("kind", "capability", "at", "adopted_at").order_by("pk")
        proposals = Proposal.objects.values_list("cue", "reported_category", "shown", "edited", "answered_at")
        return list(events), list(proposals), HintEvent.objects.aggregate(users=Count("user", distinct=True))

    before = counts()
    ada.send("delete", "user-data")
    assert counts() == before
    assert set(Proposal.objects.values_list("fingerprint", flat=True)) == {""}


def test_an_erased_user_starts_afresh_and_others_are_untouched(ada):
    other = ada.as_user(USER_ID.upper())
    other.save("I love sushi")
    held, (pending, *_) = other.send("get", "user-data"), ada.send("get", "proposals").results
    ada.send("delete", "user-data")
    ada.confirm(pending, status=404)
    assert ada.turn("planning a vacation to italy").reason == "shown"
    assert other.send("get", "user-data") == held


def test_erasing_a_user_whom_no_metric_counts_leaves_no_row_but_the_erasure(chat):
    before, other = everything_stored(), chat.as_user("u2")
    chat.import_file({"preferences": {"work": {"tool": "vim"}}})
    other.turn("ok", message_id="m1")
    for user in (chat, other):
        assert user.send("get", "user-data").known
        assert user.send("delete", "user-data").erased
    assert [table for table, rows in everything_stored().items() if rows != before[table]] == ["core_erasure"]
