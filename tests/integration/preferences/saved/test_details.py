"""A preference's kind, note and end."""

import pytest

from tests.support.database import everything_stored

END = "2026-01-23T10:30:00Z"
ALLERGY = {"kind": "need", "note": "allergy", "expires_at": END}
PLAIN = {"kind": "taste", "note": None, "expires_at": None}

pytestmark = pytest.mark.usefixtures("clock")


def details(found):
    return {name: found[name] for name in PLAIN}


@pytest.fixture(params=["preferences", "proposals"])
def path(request, chat):
    found = chat.save("I hate figs") if request.param == "preferences" else chat.detect("I hate figs")[0]
    assert details(found) == PLAIN
    return f"{request.param}/{found.id}"


def test_they_are_edited_and_stay_through_other_edits(chat, path):
    assert details(chat.send("patch", path, **ALLERGY)) == ALLERGY
    assert details(chat.send("patch", path, value="dates", kind=None, note=None)) == ALLERGY


@pytest.mark.parametrize("nothing", [None, ""])
def test_they_are_removed(chat, path, nothing):
    chat.send("patch", path, **ALLERGY)
    assert details(chat.send("patch", path, kind="taste", note="", expires_at=nothing)) == PLAIN


@pytest.mark.parametrize(
    "change",
    [
        {"kind": "wish"},
        {"kind": ""},
        {"note": "x" * 41},
        {"note": "my pin is 4821"},
        {"note": 3},
        {"expires_at": "2026-01-09T10:30:00Z"},
        {"expires_at": "soon"},
        {"expires_at": False},
        {"expires_at": [END]},
    ],
    ids=str,
)
def test_a_bad_one_names_its_field_and_changes_nothing(chat, path, change):
    before = everything_stored()
    assert [chat.send("patch", path, status=400, value="dates", **change).error.field] == list(change)
    assert everything_stored() == before


def confirm_as(chat, proposal, **changes):
    chat.send("patch", f"proposals/{proposal.id}", **changes)
    return chat.confirm(proposal).preference


def test_a_dislike_that_turns_out_to_be_an_allergy_is_updated_with_history(chat):
    figs = chat.save("I hate figs")
    allergy = confirm_as(chat, chat.detect("I hate olives")[0], value="Figs", **ALLERGY)
    assert (allergy.id, allergy.value, details(allergy)) == (figs.id, "figs", ALLERGY)
    assert chat.saved() == [allergy]
    assert [details(past) for past in chat.send("get", f"preferences/{figs.id}").history] == [PLAIN]


def test_a_dislike_does_not_end_an_allergy(chat):
    allergy = confirm_as(chat, chat.detect("I hate figs")[0], **ALLERGY)
    assert confirm_as(chat, chat.detect("I hate olives")[0], value="figs") == allergy
    assert chat.saved() == [allergy]


@pytest.fixture
def ended(chat, clock):
    """Its end has come, and the sweeper has not."""
    figs = confirm_as(chat, chat.detect("I hate figs")[0], **ALLERGY)
    clock.advance(days=14, seconds=-1)
    assert chat.saved() == [figs]
    clock.advance(seconds=1)
    return figs


def test_what_has_ended_is_shown_nowhere(chat, ended, staff):
    assert chat.saved() == chat.send("post", "preferences/recall", message="any figs?").results == []
    assert chat.export().preferences == {}
    assert "figs" not in str(chat.turn("what do you know about me").bubbles)
    assert chat.detect("I love figs")[0].conflicts == []
    for method in ("get", "patch", "delete"):
        chat.send(method, f"preferences/{ended.id}", status=404)
    assert b"figs" not in staff(permissions=["view_preference"]).get("/admin/preferences/preference/?q=u1").content


def test_what_has_ended_can_be_saved_again(chat, ended):
    assert [chat.save("I hate figs")] == chat.saved()


def test_what_has_ended_is_not_in_the_way_of_an_edit(chat, ended):
    chat.import_file({"preferences": {"food": {"avoid": ["olives"]}}})
    chat.send("patch", f"preferences/{chat.saved()[0].id}", category=ended.category, key=ended.key, value="figs")
    assert chat.saved_values() == ["figs"]
