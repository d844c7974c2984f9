import json
import os
import re
import sys
import tracemalloc
from datetime import UTC, date, datetime
from io import StringIO
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command
from django.db import connection

from capabilities.models import HintEvent
from hintsite.core.models import ChatUser, UserKey
from hintsite.privacy.erasure import erase
from metrics import warehouse
from tests.support.planting import TRIP, edit_hint, plant

EVER = date(2000, 1, 1), date(2100, 1, 1)


def export(*options):
    call_command("export_events", *options, stdout=(output := StringIO()))
    return [json.loads(line) for line in output.getvalue().splitlines()]


def plant_many(count):
    user, at = ChatUser.objects.get_or_create(external_id="u1")[0], datetime(2026, 1, 9, tzinfo=UTC)
    return HintEvent.objects.bulk_create(HintEvent(user=user, at=at, kind="used") for _ in range(count))


def test_a_showing_and_what_came_of_it(chat, clock):
    hint = chat.say(TRIP, message_id="m1").hint
    clock.advance(hours=1)
    chat.report("used", capability="trip_planner", event_id="e1")
    shown, used = export()
    assert shown.pop("trigger")
    assert shown == {
        "id": int(hint.id),
        "at": "2026-01-09T10:30:00.000000Z",
        "kind": "shown",
        "user_id": "u1",
        "capability": "trip_planner",
        "message_id": "m1",
        "reason": "shown",
        "text": hint.text,
        "cooldown_days": 7,
        "holdout_percent": 0,
        "adopted_at": "2026-01-09T11:30:00.000000Z",
        "undelivered": False,
        **dict.fromkeys(["relevant", "counts_message", "first_exposure"], True),
        **dict.fromkeys(["event_id", "variant", "wording", "lineup", "annoyed_at"]),
    }
    assert (used["kind"], used["event_id"], used["at"]) == ("used", "e1", shown["adopted_at"])


def test_the_manual_lists_every_field_and_no_other(db):
    section = (
        (Path(__file__).parents[3] / "docs/metrics.md").read_text().split("## Exporting events")[1].split("\n## ")[0]
    )
    first_cells = re.findall(r"^\| (`.*?) \|", section, re.MULTILINE)
    plant("u1")
    assert re.findall(r"`(\w+)`", " ".join(first_cells)) == list(export()[0])
    assert [kind for kind, _ in HintEvent._meta.get_field("kind").choices if f"`{kind}`" not in section] == []


def test_a_new_column_is_exported_or_left_out_on_purpose():
    assert {field.attname for field in HintEvent._meta.fields} - {*warehouse.FIELDS} == {
        "playground",
        "previously_shown_at",
    }


def test_it_holds_no_words_of_a_users(chat):
    edit_hint(keywords="safari", examples="take me to zanzibar")
    chat.turn("book two SAFARIS near zanzibar", attributes={"plan": "zanzibar"})
    chat.turn("take me to zanzibar")
    chat.turn("stop suggesting that")
    events = export()
    assert [event["trigger"] for event in events] == ["safari", None, None]
    assert not re.search("zanzibar|safaris|suggesting", json.dumps(events), re.IGNORECASE)


def test_the_playground_is_left_out_and_an_erased_user_stays_under_a_random_id(chat):
    chat.as_user("ada").say(TRIP, message_id="m1")
    plant("tester", playground=True)
    (before,) = export()
    erase(UserKey("ada"))
    (after,) = export()
    assert after["user_id"].startswith("erased-")
    assert after == before | {"user_id": after["user_id"], "message_id": None}


@pytest.mark.parametrize(
    ("options", "users"),
    [
        ([], ["before", "first", "last", "after"]),
        (["--from", "2026-01-09"], ["first", "last", "after"]),
        (["--to", "2026-01-09"], ["before", "first", "last"]),
        (["--from", "2026-01-09", "--to", "2026-01-09"], ["first", "last"]),
        (["--from", "2030-01-01"], []),
    ],
)
def test_days_are_whole_and_in_the_time_zone(db, settings, options, users):
    settings.TIME_ZONE = "Asia/Tokyo"
    times = {"after": "10T00:00", "last": "09T23:59:59.999", "first": "09T00:00", "before": "08T23:59:59.999"}
    for user, time in times.items():
        plant(user, at=datetime.fromisoformat(f"2026-01-{time}+09:00"))
    assert [event["user_id"] for event in export(*options)] == users


@pytest.mark.parametrize(
    ("options", "complaint"),
    [
        (["--from", "01/02/2026"], "from: This must be a date such as"),
        (["--from", ""], "from: This must be a date such as"),
        (["--to", "9999-12-31"], "to: This must be a date from"),
        (["--from", "2026-02-01", "--to", "2026-01-01"], "after its last day"),
    ],
)
def test_a_bad_range_is_refused(db, options, complaint):
    with pytest.raises(CommandError, match=complaint):
        export(*options)


def test_batches_lose_and_repeat_nothing_while_events_come_and_go(transactional_db, monkeypatch):
    monkeypatch.setattr(warehouse, "BATCH", 3)
    planted, seen = [event.pk for event in plant_many(10)], []
    for record in warehouse.event_records(*EVER):
        assert not connection.in_atomic_block
        seen.append(record["id"])
        HintEvent.objects.filter(pk=record["id"]).delete()
        plant_many(1)
    assert seen == planted


def test_memory_does_not_grow_with_the_events(db, monkeypatch):
    def peak_after_adding(count):
        plant_many(count)
        tracemalloc.start()
        assert sum(1 for _ in warehouse.event_records(*EVER)) >= count
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return peak

    monkeypatch.setattr(warehouse, "BATCH", 250)
    few = peak_after_adding(500)
    assert peak_after_adding(4500) < 3 * few


@pytest.mark.parametrize("count", [1, 500])
def test_a_closed_pipe_ends_it_quietly(db, monkeypatch, count):
    plant_many(count)
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer, "w") as pipe:
        monkeypatch.setattr(sys, "stdout", pipe)
        with pytest.raises(SystemExit, match="141"):
            call_command("export_events")
