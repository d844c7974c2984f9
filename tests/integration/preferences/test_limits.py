"""What one user may hold. Most tests lower a limit, so as to reach it quickly."""

import json

import pytest
from django.core.management import CommandError

from hintsite.core.api.parsers import MAX_EXPORT_BYTES
from preferences import limits
from preferences.document import parser
from preferences.proposals import propose
from preferences.voice import STANDARD
from tests.support.database import everything_stored
from tests.support.files import one_group, run


@pytest.fixture
def full(chat, monkeypatch):
    monkeypatch.setattr(limits, "MAX_SAVED", 2)
    chat.save("I prefer Hyatt")
    chat.save("I love jazz")
    return chat


def test_an_import_past_the_limit_is_refused_whole_by_the_route_and_the_command(full, tmp_path):
    (path := tmp_path / "more.json").write_text(json.dumps(document := one_group(view="sea", floor=3)))
    before = everything_stored()
    for query in ({}, {"dry_run": "true"}):
        error = full.import_file(document, status=413, **query).error
        assert (error.code, error.message.partition(",")[0]) == ("too_large", "A user may have 2 preferences")
    with pytest.raises(CommandError, match="may have 2 preferences"):
        run("import_preferences", "u1", path)
    assert everything_stored() == before


def test_a_confirm_past_the_limit_is_refused_and_works_once_there_is_room(full):
    (sushi,) = full.detect("I love sushi")
    before = everything_stored()
    assert "delete some" in full.confirm(sushi, status=413).error.message
    assert everything_stored() == before
    full.send("delete", f"preferences/{full.saved()[0].id}")
    assert full.confirm(sushi).preference.value == "sushi"


def test_a_yes_past_the_limit_says_so_and_what_it_advises_works(full):
    full.turn("I love sushi. I always book aisle seats.")
    refused = full.turn("yes")
    assert (refused.bubbles, refused.handled, refused.asks) == ([STANDARD.say("no_room")], True, False)
    assert full.saved_values() == ["Hyatt", "jazz"]
    for message in ("forget jazz", "yes", "I love sushi", "yes"):
        assert full.turn(message).bubbles
    assert full.saved_values() == ["Hyatt", "sushi"]


def test_a_user_who_is_past_the_limit_can_do_all_that_adds_nothing(full, monkeypatch):
    export = full.export()
    monkeypatch.setattr(limits, "MAX_SAVED", 1)
    assert full.export() == export
    assert len(full.send("get", "user-data").preferences) == 2
    assert full.import_file(one_group(primary_chain="Hyatt")).unchanged == 1
    full.save("I prefer Marriott", resolution="replace")
    full.send("patch", f"preferences/{full.saved()[0].id}", value="blues")
    assert full.saved_values() == ["blues", "Marriott"]
    full.send("delete", f"preferences/{full.saved()[0].id}")
    assert full.send("delete", "user-data").erased


def test_size_is_limited_as_well_as_number(chat, monkeypatch):
    jazz = chat.save("I love jazz")
    monkeypatch.setattr(limits, "MAX_SAVED_BYTES", 1000)
    assert "MiB of preferences" in chat.import_file(one_group(view="sea"), status=413).error.message
    chat.send("patch", f"preferences/{jazz.id}", value="🎷" * 100, status=413)
    assert chat.saved_values() == ["jazz"]


def test_kept_fields_are_limited_across_imports(chat):
    chat.import_file({"a": "x" * 3 * 2**20, "preferences": {}})
    before = everything_stored()
    error = chat.import_file({"b": "x" * 3 * 2**20} | one_group(view="sea"), status=413).error
    assert "5 MiB of imported fields" in error.message
    assert everything_stored() == before


def test_kept_fields_that_are_past_the_limit_stay_and_block_no_preference(chat, monkeypatch):
    chat.import_file({"notes": "x" * 2000, "preferences": {}})
    monkeypatch.setattr(limits, "MAX_KEPT_BYTES", 1000)
    assert chat.import_file(one_group(view="sea")).imported == 1
    assert chat.export().notes == "x" * 2000


def test_a_file_of_countless_values_is_refused_before_it_is_parsed(chat, monkeypatch):
    assert chat.import_file({"notes": '",[{' * 400_000, "preferences": {}}).not_read == ["notes"]
    monkeypatch.delattr(parser, "read_json")
    crowded = json.dumps({"a": [[]] * 600_000, "preferences": {}}).encode()
    assert "1,000,000 JSON values" in chat.import_file(crowded, status=413).error.message


def test_a_file_with_more_than_a_user_may_have_is_refused_before_they_are_read(chat, monkeypatch):
    monkeypatch.delattr(parser, "Detail")
    document = one_group(details=[{"polarity": "like"}] * (limits.MAX_SAVED + 1))
    assert "10,000 preferences" in chat.import_file(document, status=400).error.message


def test_history_is_limited_follows_a_replacement_and_is_freed_by_deleting(chat, monkeypatch):
    monkeypatch.setattr(limits, "MAX_HISTORY_BYTES", 2800)
    jazz, hotel = chat.save("I love jazz"), chat.save("I prefer Hyatt")
    chat.send("patch", f"preferences/{hotel.id}", value="Ibis")
    chat.send("patch", f"preferences/{hotel.id}", value="Hilton")
    hotel = chat.save("I prefer Marriott", resolution="replace")
    before = everything_stored()
    assert "of history" in chat.send("patch", f"preferences/{jazz.id}", value="blues", status=413).error.message
    assert everything_stored() == before
    chat.turn("I prefer Hyatt")
    assert chat.turn("replace").bubbles == [STANDARD.say("no_room")]
    assert [past.value for past in chat.send("get", f"preferences/{hotel.id}").history] == ["Hyatt", "Ibis", "Hilton"]
    chat.send("delete", f"preferences/{hotel.id}")
    chat.send("patch", f"preferences/{jazz.id}", value="blues")


def test_pending_proposals_are_limited_on_every_route(chat, monkeypatch):
    monkeypatch.setattr(propose, "MAX_PENDING", 2)
    sushi, _ = chat.detect("I love sushi. I love jazz. I prefer Hyatt.")
    assert chat.send("post", "proposals", value="ramen", polarity="like").why_not == "too_many_pending"
    assert chat.turn("remember that I love ramen").bubbles == [STANDARD.say("too_many_waiting")]
    assert chat.detect("I love sushi")[0].id == sushi.id
    chat.decline(sushi)
    assert chat.send("post", "proposals", value="ramen", polarity="like").why_not is None


def test_the_export_of_a_user_at_the_real_limits_imports_again(chat):
    for part in "ab":  # A group for each makes the largest export.
        groups = {f"{part}{n:04}": {"k": "東" * 72} for n in range(limits.MAX_SAVED // 2)}
        chat.import_file(json.dumps({"preferences": groups}).encode())
    notes = "x" * (limits.MAX_KEPT_BYTES - limits.kept_size(("notes",), ""))
    chat.import_file(json.dumps({"notes": notes, "preferences": {}}).encode())
    chat.import_file({"one more": 1, "preferences": {}}, status=413)
    export = chat.client.get("/api/v1/preferences/export?user_id=u1").content
    assert 0.8 * MAX_EXPORT_BYTES < len(export) <= MAX_EXPORT_BYTES
    assert chat.as_user("copy").import_file(export).imported == limits.MAX_SAVED
    chat.confirm(chat.detect("I love sushi")[0], status=413)


@pytest.mark.parametrize(("kind", "statement"), [("need", "I'm allergic to sesame"), ("style", "call me Doc")])
def test_needs_and_styles_are_limited_on_every_route_and_tastes_are_not_held_back(chat, kind, statement):
    def file_of(count):
        detail = {"key": "k", "polarity": "avoid", "kind": kind, "details_only": True}
        return one_group(details=[detail | {"value": f"thing {number}"} for number in range(count)])

    assert f"may have 200 {kind}s" in chat.import_file(file_of(201), status=413).error.message
    assert chat.import_file(file_of(200)).imported == 200
    jazz = chat.save("I love jazz")
    chat.send("patch", f"preferences/{jazz.id}", kind=kind, status=413)
    chat.confirm(*chat.detect(statement), status=413)
    chat.turn(statement)
    assert chat.turn("yes").bubbles == [STANDARD.say(f"no_room_for_{kind}")]
    assert len(chat.saved(limit=1000)) == 201


def test_a_user_who_already_has_more_needs_keeps_them_all(chat, monkeypatch):
    chat.import_file(one_group(allergies=["kiwi", "figs", "soy"]))
    monkeypatch.setattr(limits, "MAX_NEEDS_OR_STYLES", 2)
    chat.save("I love jazz")
    chat.send("patch", f"preferences/{chat.saved()[0].id}", value="kiwis and limes")
    assert len(chat.send("post", "preferences/recall", message="hey").results) == 3
