"""Erasing and forgetting leave no copy of the words on disk, and hold up nobody else."""

import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

import pytest
from django.db import connection

from capabilities.models import HintEvent
from hintsite.core.db import wal
from hintsite.core.models import ChatUser, Erasure, UserKey
from hintsite.privacy import erasure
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
    monkeypatch.setattr(wal, "_BUSY_SECONDS", 3600)  # So that any wait for the reader would hang.
    chat.save("I prefer Wumbleton hotels")
    with closing(sqlite3.connect(connection.settings_dict["NAME"])) as reader:
        reader.execute("BEGIN").execute("SELECT * FROM core_chatuser").fetchall()
        remove(chat)
        wal.empty_log()
        assert chat.as_user("other").say(TRIP).reason == "shown"
        assert is_on_disk("Wumbleton")
        reader.rollback()
        wal.empty_log()
        assert not is_on_disk("Wumbleton")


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
