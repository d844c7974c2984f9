"""The copy under HINTSITE_PREFERENCES_DIR. It is written after a commit, so these tests need real ones."""

import errno
import json
import os

import pytest
from django.utils import timezone

from hintsite.privacy.retention import sweep

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture(autouse=True)
def root(transactional_db, settings, tmp_path):
    settings.HINTSITE_PREFERENCES_DIR = tmp_path / "deep" / "mirror"
    return settings.HINTSITE_PREFERENCES_DIR


def mirrored(root):
    (path,) = root.glob("*/preferences.json")
    return path


def test_nothing_is_written_before_a_confirmed_change(chat, root):
    sushi, jazz = chat.detect("I love sushi. I love jazz.")
    chat.edit(sushi, value="ramen")
    chat.decline(jazz)
    chat.import_file({"preferences": {"food": {"dish": "pho"}}}, dry_run="true")
    chat.turn("I prefer Hyatt")
    assert chat.turn("yes", dry_run=True).handled
    assert not root.exists()


def test_the_file_follows_every_change(chat, root):
    changes = [
        lambda: chat.save("I love sushi"),
        lambda: [chat.turn("I prefer Hyatt"), chat.turn("yes")],
        lambda: chat.send("patch", f"preferences/{chat.saved()[0].id}", value="crème brûlée"),
        lambda: chat.import_file({"preferences": {"work": {"hours": 6}}}),
        lambda: chat.send("delete", f"preferences/{chat.saved()[0].id}"),
        lambda: [chat.turn("forget my hotel preferences"), chat.turn("yes")],
    ]
    versions = set()
    for change in changes:
        change()
        assert json.loads(mirrored(root).read_bytes()) == chat.export()
        versions.add(mirrored(root).read_bytes())
    assert len(versions) == len(changes)
    assert list(root.glob("*/preferences.changed-*")) == []


def test_every_user_id_gets_a_folder_of_its_own_inside_the_root(chat, root, tmp_path):
    ids = [".", "..", "../..", "../x", f"{tmp_path}/x", "a/b", "a\\b", "a_b", "A_B", "CON", ".lock", "東" * 255, "\n"]
    for user_id in ids:
        chat.as_user(user_id).save("I love sushi")
    files = list(tmp_path.rglob("preferences.json"))
    assert {path.parent.parent for path in files} == {root}
    assert len({path.parent.name.lower() for path in files}) == len(ids)


def test_a_reader_with_the_file_open_never_sees_it_change(chat, root):
    chat.save("I love sushi")
    before = mirrored(root).read_bytes()
    with mirrored(root).open("rb") as reader:
        chat.save("I love jazz")
        assert reader.read() == before != mirrored(root).read_bytes()


def test_a_full_disk_leaves_the_old_file_whole_and_the_next_change_catches_up(chat, root, monkeypatch, caplog):
    def disk_is_full(descriptor):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    chat.save("I love sushi")
    before = mirrored(root).read_bytes()
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", disk_is_full)
        chat.save("I love jazz")
    assert mirrored(root).read_bytes() == before
    assert "No space left" in caplog.text
    assert "u1" not in caplog.text
    chat.save("I prefer Hyatt")
    assert "jazz" in mirrored(root).read_text()


def test_a_file_that_someone_else_changed_is_set_aside_and_never_read(chat, root, clock):
    chat.save("I love sushi")
    for number, statement in enumerate(["I love jazz", "I prefer Hyatt"]):
        mirrored(root).write_text(f"my own notes {number}")
        chat.save(statement)
    aside = sorted(path.read_text() for path in root.glob("*/preferences.changed-*.json"))
    assert aside == ["my own notes 0", "my own notes 1"]
    assert json.loads(mirrored(root).read_bytes()) == chat.export()


def test_erasure_takes_the_users_folder_with_what_was_set_aside(chat, root):
    chat.save("I love sushi")
    mirrored(root).write_text("I love sushi")
    chat.save("I love jazz")
    chat.as_user("u2").save("I prefer Hyatt")
    chat.send("delete", "user-data")
    assert [folder.name[:2] for folder in root.iterdir() if folder.is_dir()] == ["u2"]


def test_erasure_says_so_when_the_folder_cannot_be_deleted_and_can_be_repeated(chat, root):
    chat.save("I love sushi")
    folder = mirrored(root).parent
    elsewhere = folder.rename(root.parent / "elsewhere")
    folder.symlink_to(elsewhere)
    assert "was not deleted" in chat.send("delete", "user-data", status=503).error.message
    folder.unlink()
    elsewhere.rename(folder)
    chat.send("delete", "user-data")
    assert not folder.exists()


def test_a_deletion_by_staff_reaches_the_file(chat, root, admin_client):
    chat.save("I love sushi")
    page = admin_client.get("/admin/preferences/preference/?q=u1")
    admin_client.post(f"/admin/preferences/preference/{page.context['cl'].result_list[0].pk}/delete/", {"post": "yes"})
    assert json.loads(mirrored(root).read_bytes())["preferences"] == {}


def test_the_file_has_an_end_and_loses_the_preference_at_the_next_sweep(chat, root, clock):
    chat.send("patch", f"preferences/{chat.save('I love sushi').id}", expires_at="2026-01-10T10:30:00Z")
    assert '"expires_at": "2026-01-10T10:30:00Z"' in mirrored(root).read_text()
    clock.advance(days=1)
    sweep(timezone.now())
    assert json.loads(mirrored(root).read_bytes())["preferences"] == {}
