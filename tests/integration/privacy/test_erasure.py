"""Erasing and forgetting leave no copy of the words on disk, and hold up nobody else."""

import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

import pytest
from django.core.management import call_command
from django.db import connection
from django.utils import timezone

from capabilities.models import HintEvent
from hintsite.core.db import traces
from hintsite.core.models import ChatUser, Erasure, UserKey
from hintsite.privacy import erasure, sweeper
from tests.support.database import tables_holding
from tests.support.meanwhile import elsewhere

TRIP = "planning a vacation to italy"
REMOVALS = {
    "erasure": lambda chat: chat.send("delete", "user-data"),
    "forgetting": lambda chat: chat.send("delete", f"preferences/{chat.saved()[0].id}"),
}

on_sqlite = pytest.mark.skipif(connection.vendor != "sqlite", reason="it is about SQLite's files")


def is_on_disk(word):
    """Asks another process: closing the file in this one would drop SQLite's locks on it."""
    database = Path(connection.settings_dict["NAME"])
    return subprocess.run(["grep", "-qi", word, *database.parent.glob(f"{database.name}*")]).returncode == 0


@on_sqlite
@pytest.mark.parametrize("remove", REMOVALS.values(), ids=REMOVALS)
def test_with_no_reader_the_words_leave_the_disk_at_once(transactional_db, chat, remove):
    chat.save("I prefer Wumbleton hotels")
    assert is_on_disk("Wumbleton")
    remove(chat)
    assert not is_on_disk("Wumbleton")


@on_sqlite
@pytest.mark.parametrize("remove", REMOVALS.values(), ids=REMOVALS)
def test_beside_a_reader_writers_go_on_and_the_words_leave_when_it_has(transactional_db, chat, remove, monkeypatch):
    monkeypatch.setattr(traces, "_BUSY_SECONDS", 3600)  # So that any wait for the reader would hang.
    monkeypatch.setattr(traces, "_PATIENT_SECONDS", 0)
    chat.save("I prefer Wumbleton hotels")
    with closing(sqlite3.connect(connection.settings_dict["NAME"])) as reader:
        reader.execute("BEGIN").execute("SELECT * FROM core_chatuser").fetchall()
        remove(chat)
        traces.empty_log()
        assert chat.as_user("other").say(TRIP).reason == "shown"
        assert is_on_disk("Wumbleton")
        reader.rollback()
        traces.empty_log()
        assert not is_on_disk("Wumbleton")


@on_sqlite
def test_erasure_outwaits_another_request_that_is_reading(transactional_db, chat, monkeypatch):
    chat.save("I prefer Wumbleton hotels")
    with closing(sqlite3.connect(connection.settings_dict["NAME"])) as reader:
        reader.execute("BEGIN").execute("SELECT * FROM core_chatuser").fetchall()
        monkeypatch.setattr(traces, "time", SimpleNamespace(monotonic=lambda: 0, sleep=lambda _: reader.rollback()))
        chat.send("delete", "user-data")
        assert not is_on_disk("Wumbleton")


def leave_a_stray_copy(word):
    """SQLite does so only now and then, as rows move between pages. Deleting without zeroing leaves the same."""
    with closing(sqlite3.connect(connection.settings_dict["NAME"], isolation_level=None)) as database:
        database.execute("PRAGMA secure_delete=OFF")
        database.execute("INSERT INTO core_milestone (name) VALUES (?)", [f"{'x' * 100}{word}{'x' * 100}"])
        database.execute("DELETE FROM core_milestone WHERE name LIKE 'xxx%'")
    assert traces.empty_log()
    assert is_on_disk(word)


@on_sqlite
def test_stray_copies_leave_a_small_file_once_an_hour(transactional_db, clock):
    for word in ("Quillfeather", "Snorkelby"):
        clock.advance(hours=1)
        sweeper.rewrite_small_file(timezone.now())
        assert not is_on_disk("Quillfeather")
        leave_a_stray_copy(word)
        sweeper.rewrite_small_file(timezone.now())
        assert is_on_disk(word)


@on_sqlite
def test_stray_copies_leave_a_large_file_at_prune(transactional_db, monkeypatch):
    monkeypatch.setattr(traces, "SMALL_FILE_BYTES", 1)
    leave_a_stray_copy("Brindlewick")
    sweeper.rewrite_small_file(timezone.now())
    assert is_on_disk("Brindlewick")
    call_command("prune")
    assert not is_on_disk("Brindlewick")


def test_a_large_user_is_erased_in_batches_with_others_served_between(transactional_db, chat, monkeypatch):
    large, served = chat.as_user("the-large-user"), []
    for number in range(5):
        large.say(TRIP, message_id=f"message-{number}")
    monkeypatch.setattr(erasure, "BATCH", 2)

    def serve_another(_):
        served.append(elsewhere(lambda: chat.as_user(f"other{len(served)}").say(TRIP).reason))

    monkeypatch.setattr(erasure, "time", SimpleNamespace(sleep=serve_another))
    assert erasure.erase(UserKey("the-large-user"))
    assert served == ["shown", "shown"]
    assert tables_holding("the-large-user") == tables_holding("message-") == []
    stranger = ChatUser.objects.get(external_id__startswith="erased-")
    assert (HintEvent.objects.filter(user=stranger).count(), Erasure.objects.count()) == (5, 1)
