import pytest

from hintsite.core.models import ApiKey
from tests.support.keys import chat_with, chat_with_key
from tests.support.messages import TRIP

USER = "ida@example.com"
FILE = {"preferences": {"travel": {"hotels": {"primary_chain": "Marriott"}}}, "dry_run": True}


@pytest.fixture
def audit(db, caplog):
    return lambda: [record.getMessage() for record in caplog.records if record.name == "hintsite.audit"]


def test_imports_exports_and_erasures_are_logged_by_key_without_the_user(audit):
    chat = chat_with_key("support desk").as_user(USER)
    chat.import_file(FILE, dry_run=True)
    chat.import_file(FILE)
    chat.export()
    chat.send("get", "user-data")
    chat.send("delete", "user-data/")
    key = f"key={ApiKey.objects.get().prefix} name='support desk'"
    assert audit() == [
        f"action=dry_run route=preferences/import status=200 {key}",
        f"action=import route=preferences/import status=200 {key}",
        f"action=export route=preferences/export status=200 {key}",
        f"action=export route=user-data status=200 {key}",
        f"action=erasure route=user-data status=200 {key}",
    ]


def test_a_refusal_and_a_failure_are_logged_as_such(audit, monkeypatch):
    chat_with_key(scopes=["chat"]).send("delete", "user-data", status=403)
    chat = chat_with_key()
    chat.import_file("{", status=400)
    monkeypatch.setattr("hintsite.privacy.api.erase", lambda user: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        chat.send("delete", "user-data")
    assert [line.split()[2] for line in audit()] == ["status=403", "status=400", "status=500"]


def test_chat_and_strangers_are_not_logged(audit, chat):
    chat.say(TRIP)
    chat.saved()
    chat.send("post", "user-data", status=405)
    chat_with("hs_wrong").send("get", "user-data", status=401)
    assert audit() == []


def test_a_keys_name_stays_on_its_line(audit):
    chat_with_key("two\nlines").export()
    assert audit()[0].endswith(r"name='two\nlines'")
