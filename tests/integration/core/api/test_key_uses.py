import pytest
from django.db import connection
from django.utils import timezone

from hintsite.core.api import key_uses
from hintsite.core.api.key_uses import save_key_uses
from hintsite.core.db import outage
from hintsite.core.db.snapshot import Snapshot
from hintsite.core.models import ApiKey
from tests.support.keys import chat_with, chat_with_key


@pytest.fixture(autouse=True)
def new_worker(monkeypatch, clock):
    monkeypatch.setattr(key_uses, "_used_at", {})


def last_use():
    return ApiKey.objects.get(name="tests").last_used_at


def test_a_request_only_notes_the_use_in_memory(chat, monkeypatch, django_assert_num_queries):
    chat.say("hello")
    chat_with_key("idle")
    monkeypatch.setattr(Snapshot, "max_age", 3600)
    with django_assert_num_queries(0):
        chat.say("hello")
    save_key_uses()
    assert dict(ApiKey.objects.values_list("name", "last_used_at")) == {"tests": timezone.now(), "idle": None}


def test_a_busy_key_is_written_once_a_minute_and_its_last_use_is_not_lost(chat, clock, django_assert_num_queries):
    chat.say("hello")
    save_key_uses()
    clock.advance(seconds=20)
    chat.say("hello")
    used_at = timezone.now()
    for seconds, writes in [(20, 0), (20, 1), (600, 0)]:
        clock.advance(seconds=seconds)
        with django_assert_num_queries(writes):
            save_key_uses()
    assert last_use() == used_at


def test_another_workers_later_use_stands(chat, clock):
    chat.say("hello")
    clock.advance(seconds=5)
    ApiKey.objects.update(last_used_at=timezone.now())
    save_key_uses()
    assert last_use() == timezone.now()


def test_unknown_keys_take_no_memory(db):
    chat_with("hs_wrong").say("hello", status=401)
    assert key_uses._used_at == {}


def set_read_only(is_on):
    setting = "PRAGMA query_only" if connection.vendor == "sqlite" else "SET default_transaction_read_only"
    with connection.cursor() as cursor:
        cursor.execute(f"{setting} = {is_on}")


@pytest.mark.django_db(transaction=True)
def test_a_read_only_database_costs_one_silent_try_a_minute(chat, clock, caplog, django_assert_num_queries):
    chat.say("hello")
    used_at = timezone.now()
    set_read_only(True)
    try:
        with django_assert_num_queries(1):
            save_key_uses()
            save_key_uses()
    finally:
        set_read_only(False)
    assert (last_use(), caplog.text, outage.breaker.is_open) == (None, "", False)
    clock.advance(minutes=1)
    save_key_uses()
    assert last_use() == used_at
