"""A backup holds one moment of everything, and a restore brings back all of it or changes nothing."""

import gzip
import io
import json
import random
from pathlib import Path

import pytest
from django.contrib.auth.models import Group, User
from django.contrib.contenttypes.models import ContentType
from django.core.management import CommandError, call_command
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder
from django.utils import timezone

from capabilities.models import Hint, HintEvent
from hintsite.backup import tables
from hintsite.core.db.snapshot import Snapshot
from hintsite.core.install.secret import compare_secrets
from hintsite.core.models import ApiKey, ChatUser, Receipt
from preferences.models import Preference
from tests.support.database import everything_stored, tables_holding
from tests.support.meanwhile import before_statement
from tests.support.messages import TRIP

pytestmark = pytest.mark.django_db(transaction=True)


def run(*command):
    call_command(*command, stdout=(output := io.StringIO()))
    return output.getvalue()


def execute(statement):
    with connection.cursor() as cursor:
        cursor.execute(statement)
        return cursor.description and cursor.fetchall()


@pytest.fixture
def backup(chat, tmp_path):
    """A backup in which `u1` has a hint and a preference."""
    chat.say(TRIP, message_id="m1")
    chat.save("I prefer Wumbleton hotels")
    run("backup", tmp_path / "backup")
    return tmp_path / "backup"


def assert_refused(path, cause):
    before = everything_stored()
    with pytest.raises(CommandError, match=cause):
        run("restore", path)
    assert everything_stored() == before


def test_every_row_comes_back_exactly(chat, tmp_path, monkeypatch):
    monkeypatch.setattr(tables, "BATCH", 7)
    chat.say(TRIP, message_id='"\\%s\u2028😀')
    chat.import_file({"kept": [None, 1e-7], "preferences": {"work": {"tool": "Ñandú"}}})
    Preference.objects.update(vector=bytes(range(256)))
    User.objects.create(username="editor").groups.set(Group.objects.all())
    compare_secrets()
    before = everything_stored()
    run("backup", tmp_path / "second")
    chat.as_user("later").save("I love sushi")
    Preference.objects.filter(value="Ñandú").delete()
    Hint.objects.update(text="edited")
    assert "Users erased again: 0" in run("restore", tmp_path / "second")
    assert everything_stored() == before


def test_a_question_that_was_open_in_the_backup_is_shown_again_before_a_yes_counts(chat, tmp_path):
    chat.save("I love jazz")
    chat.turn("forget jazz")
    run("backup", tmp_path / "backup")
    chat.turn("keep")
    run("restore", tmp_path / "backup")
    assert (chat.turn("yes").asks, chat.saved_values()) == (True, ["jazz"])


def test_what_is_written_during_a_backup_is_in_none_of_its_tables(chat, tmp_path):
    chat.say(TRIP)
    with before_statement('FROM "capabilities_hintevent"', lambda: chat.as_user("meanwhile").say(TRIP)) as answers:
        run("backup", tmp_path / "backup")
    assert answers[0].reason == "shown"
    run("restore", tmp_path / "backup")
    assert (ChatUser.objects.get().external_id, HintEvent.objects.count()) == ("u1", 1)


def test_the_file_is_private_and_holds_no_login(admin_client, backup):
    assert backup.stat().st_mode & 0o777 == 0o600
    assert admin_client.session.session_key.encode() not in gzip.decompress(backup.read_bytes())


def test_no_file_is_overwritten_and_a_failure_leaves_none(backup, tmp_path, monkeypatch):
    first = backup.read_bytes()
    with pytest.raises(CommandError, match="already exists"):
        run("backup", backup)
    with pytest.raises(CommandError, match=r"cannot write .*: No such file"):
        run("backup", tmp_path / "missing" / "backup")
    monkeypatch.setattr(tables, "batches", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        run("backup", tmp_path / "second")
    assert [(path, path.read_bytes()) for path in tmp_path.iterdir()] == [(backup, first)]


def repacked(change):
    return lambda data: gzip.compress(change(gzip.decompress(data)), 1)


def with_header(**changes):
    def change(text):
        header, rest = text.split(b"\n", 1)
        return json.dumps(json.loads(header) | changes).encode() + b"\n" + rest

    return repacked(change)


BAD_FILES = [
    (lambda _: b"", "not a file as `hintsite backup` writes it"),
    (lambda _: b"SQLite format 3\0", "not a file as"),
    (lambda _: gzip.compress(b"-- PostgreSQL database dump"), "not a file as"),
    (lambda data: data[:-1], "cut short"),
    (lambda data: data[: len(data) // 2], "cut short"),
    (repacked(lambda text: b"".join(text.splitlines(keepends=True)[:-3])), "cut short"),
    (lambda data: data[:-8] + bytes(4) + data[-4:], "damaged: CRC"),
    (with_header(hintsite_backup=2), "newer version"),
    (with_header(release="99.0"), r"newer version of Hintsite \(99.0\)"),
    (with_header(migrations={"core": "9999_future"}), "newer version"),
    (repacked(lambda text: text.replace(b'"core.chatuser"', b'"core.other"')), "lacks core.chatuser"),
    (repacked(lambda text: text.replace(b'"external_id"', b'"other"')), "does not fit"),
]


def test_a_bad_file_is_refused_with_the_cause(backup, chat, tmp_path):
    chat.save("I love sushi")
    sound = backup.read_bytes()
    for spoil, cause in BAD_FILES:
        backup.write_bytes(spoil(sound))
        assert_refused(backup, cause)
    for position in random.Random(0).sample(range(100, len(sound)), 20):
        backup.write_bytes(sound[:position] + bytes([sound[position] ^ 0xFF]) + sound[position + 1 :])
        assert_refused(backup, "damaged|cut short|not a file as")
    assert_refused(tmp_path / "missing", "No such file")
    assert_refused(tmp_path, "a folder")


def test_a_database_of_a_newer_version_is_neither_copied_nor_filled(backup, tmp_path):
    future = MigrationRecorder.Migration.objects.create(app="core", name="9999_future")
    try:
        assert_refused(backup, "database is from a newer version")
        with pytest.raises(CommandError, match="database is from a newer version"):
            run("backup", tmp_path / "second")
    finally:
        future.delete()


def test_users_erased_since_stay_erased_through_any_number_of_restores(chat, tmp_path):
    returned, gone = chat.as_user("returned"), chat.as_user("gone-since")
    returned.send("delete", "user-data")
    returned.save("I love sushi")
    gone.say(TRIP)
    gone.save("I prefer Wumbleton hotels")
    Receipt.objects.create(external_id="only-a-receipt", playground=False, created_at=timezone.now())
    run("backup", tmp_path / "backup")
    gone.send("delete", "user-data")
    chat.as_user("only-a-receipt").send("delete", "user-data")
    for _ in range(2):
        assert "Users erased again: 2" in run("restore", tmp_path / "backup")
        assert tables_holding("gone-since") == tables_holding("Wumbleton") == tables_holding("only-a-receipt") == []
        assert (returned.saved_values(), HintEvent.objects.count()) == (["sushi"], 1)


def test_an_erasure_under_an_earlier_secret_needs_that_secret(backup, chat, settings):
    chat.send("delete", "user-data")
    earlier, settings.SECRET_KEY = settings.SECRET_KEY, "a new secret"
    assert_refused(backup, r"erased under another SECRET_KEY could come back \(1\)")
    run("restore", backup, "--lost-secret")
    assert chat.saved()
    settings.SECRET_KEY_FALLBACKS = [earlier]
    run("restore", backup)
    assert tables_holding("Wumbleton") == []


def test_a_guest_stays_erased_with_the_user_they_became(backup, chat):
    for guest, user in (("u1", "u2"), ("u2", "u3")):
        chat.send("post", "users/merge", **{"from": guest, "into": user})
    chat.as_user("u3").send("delete", "user-data")
    run("restore", backup)
    assert tables_holding("Wumbleton") == []


@pytest.mark.parametrize(("erased", "left"), [(["u2"], ["jazz"]), (["u2", "u1"], [])])
def test_whoever_has_a_merged_guests_id_now_is_not_erased_with_them(backup, chat, tmp_path, erased, left):
    chat.send("post", "users/merge", **{"from": "u1", "into": "u2"})
    chat.save("I love jazz")
    run("backup", later := tmp_path / "later")
    for user in erased:
        chat.as_user(user).send("delete", "user-data")
    run("restore", later)
    assert (chat.saved_values(), tables_holding("Wumbleton")) == (left, [])


@pytest.mark.parametrize("user_id", ["u1", "came later"])
@pytest.mark.parametrize(("said", "hints", "questions"), [("no more tips", False, True), ("stop asking", True, False)])
def test_what_a_user_turned_off_since_stays_off(backup, chat, user_id, said, hints, questions):
    (user := chat.as_user(user_id)).turn(said)
    run("restore", backup)
    assert user.turn("I love jazz").asks == questions
    assert ChatUser.objects.get(external_id=user_id).opted_out != hints


def test_a_key_revoked_since_stays_revoked(backup, chat):
    ApiKey.objects.update(revoked_at=timezone.now())
    run("restore", backup)
    chat.send("get", "preferences", status=401)


def test_a_key_stays_revoked_through_a_backup_that_lacks_it(backup, tmp_path):
    (key := ApiKey(name="later")).issue()
    run("backup", tmp_path / "later")
    ApiKey.objects.filter(name="later").update(revoked_at=timezone.now())
    run("restore", backup)
    assert ApiKey.objects.get(name="later").created_at == key.created_at
    run("restore", tmp_path / "later")
    assert ApiKey.objects.get(digest=key.digest).revoked_at is not None


def test_no_id_is_given_twice(chat, tmp_path):
    deleted = Hint.objects.create(slug="deleted").pk
    Hint.objects.filter(pk=deleted).delete()
    run("backup", tmp_path / "backup")
    lost = chat.say(TRIP).hint.id
    tables._set_last_id(Hint, 1)  # As in a new database.
    run("restore", tmp_path / "backup")
    assert int(chat.say(TRIP).hint.id) > int(lost)
    assert Hint.objects.create(slug="new").pk > deleted


def test_an_operators_table_is_neither_copied_nor_rolled_back(chat, tmp_path):
    execute("CREATE TABLE orders AS SELECT 'an early order' AS item")
    try:
        run("backup", tmp_path / "backup")
        execute("UPDATE orders SET item = 'a later order'")
        run("restore", tmp_path / "backup")
        assert execute("SELECT * FROM orders") == [("a later order",)]
        assert b"an early order" not in gzip.decompress((tmp_path / "backup").read_bytes())
    finally:
        execute("DROP TABLE orders")


def test_a_table_that_points_at_ours_stops_a_restore_and_keeps_its_rows(backup):
    execute("CREATE TABLE orders (buyer bigint REFERENCES core_chatuser (id) ON DELETE CASCADE)")
    try:
        execute("INSERT INTO orders SELECT id FROM core_chatuser")
        assert_refused(backup, "The table orders has a foreign key to core_chatuser")
    finally:
        execute("DROP TABLE orders")


def test_accounts_that_are_shared_with_another_django_project_are_left_alone(backup, chat):
    theirs = MigrationRecorder.Migration.objects.create(app="shop", name="0001_initial")
    try:
        User.objects.create(username="customer")
        chat.save("I love sushi")
        assert "Staff accounts were left alone" in run("restore", backup)
        assert (User.objects.get().username, len(chat.saved())) == ("customer", 1)
    finally:
        theirs.delete()


def test_the_mirrored_files_follow(chat, tmp_path, settings):
    settings.HINTSITE_PREFERENCES_DIR = tmp_path / "mirror"
    chat.save("I love sushi")
    run("backup", tmp_path / "backup")
    chat.save("I love jazz")
    chat.as_user("later").save("I love jazz")
    run("restore", tmp_path / "backup")
    (mirrored,) = [path.read_text() for path in tmp_path.glob("mirror/*/*.json")]
    assert ("sushi" in mirrored, "jazz" in mirrored) == (True, False)


def test_a_server_forgets_content_types_that_were_numbered_differently():
    Snapshot.load_all()
    ContentType.objects.filter(pk=ContentType.objects.get_for_model(Hint).pk).update(model="other")
    renumbered = ContentType.objects.create(app_label="capabilities", model="hint")
    Snapshot.load_all()
    assert ContentType.objects.get_for_model(Hint) == renumbered


def test_a_backup_in_the_first_format_restores_through_every_later_migration(chat):
    """Never make the file again. It is a backup of the 0.4.0 database in tests/integration/upgrade."""
    chat.as_user("ben").send("delete", "user-data")
    assert "Users erased again: 1" in run("restore", Path(__file__).with_name("format-1.backup"))
    needs = Preference.objects.filter(kind="need", user__external_id="jo")
    assert list(needs.values_list("value", "polarity")) == [("peanuts", "avoid")]
    assert ChatUser.objects.get(external_id="cy").opted_out
    assert not ChatUser.objects.filter(external_id="ben").exists()
    assert Hint.objects.get(slug="tides").variants == {"b": "want the tide table?"}
    assert (HintEvent.objects.count(), ApiKey.objects.count(), User.objects.count()) == (13, 3, 2)
