"""Rows follow a rename after its commit, so these tests need real ones."""

import json

import pytest
from django.db import OperationalError

from preferences.models import Category, CategoryKey, Move, Preference, PreferenceChange, Proposal
from preferences.saved import moves
from tests.support.forms import address, page_of, submit

pytestmark = pytest.mark.django_db(transaction=True)

AIRLINES, AISLE = "travel.airlines", "I always book aisle seats"


@pytest.fixture(autouse=True)
def time_to_finish_on_a_busy_machine(monkeypatch):
    monkeypatch.setattr("preferences.admin.categories.SECONDS_IN_REQUEST", 60)


def rename(client, old, new):
    category = Category.objects.get(slug=old)
    return client.get(submit(client, page_of(category), category, slug=new).url).text


def places(model):
    return list(model.objects.exclude(category="").values_list("category", "key"))


def test_preferences_history_proposals_and_the_mirror_follow_a_category(admin_client, chat, settings, tmp_path):
    settings.HINTSITE_PREFERENCES_DIR = tmp_path
    chat.send("patch", f"preferences/{chat.save(AISLE).id}", value="middle seats")
    hotel, other = chat.save("I prefer Hyatt"), chat.as_user("u2")
    (pending,) = other.detect(AISLE)

    assert "open proposals have followed" in rename(admin_client, AIRLINES, "flying")
    assert [saved.category for saved in chat.saved()] == ["flying", hotel.category]
    assert places(PreferenceChange) == [("flying", "seat_preference")]
    assert json.loads(next(tmp_path.glob("u1*/preferences.json")).read_bytes()) == chat.export()
    assert other.confirm(pending).preference.category == "flying"
    assert set(Proposal.objects.values_list("reported_category", flat=True)) == {"flying", hotel.category}
    assert chat.detect("I always book window seats")[0].conflicts[0].value == "middle seats"


def test_a_key_that_is_renamed_and_moved_takes_only_its_own_rows(admin_client, chat):
    chat.save(AISLE)
    airline = chat.save("I prefer Delta")
    key = CategoryKey.objects.get(category__slug=AIRLINES, name="seat_preference")
    submit(admin_client, page_of(key), key, name="seat", category=Category.objects.create(slug="comfort").pk)
    assert places(Preference) == places(Proposal) == [("comfort", "seat"), (AIRLINES, airline.key)]
    assert [proposal.reported_category for proposal in Proposal.objects.all()] == ["comfort", AIRLINES]


def test_a_vector_made_from_the_old_name_is_dropped(admin_client, chat):
    chat.save(AISLE)
    Preference.objects.update(vector=b"stale")
    rename(admin_client, AIRLINES, "flying")
    assert Preference.objects.get().vector is None


def test_reverting_a_rename_brings_them_back(admin_client, chat):
    chat.save(AISLE)
    original = Category.objects.get(slug=AIRLINES)
    rename(admin_client, AIRLINES, "flying")
    submit(admin_client, address(Category, "simple_history", original.pk, original.history.last().pk), original)
    assert chat.saved()[0].category == AIRLINES


@pytest.mark.parametrize("need_is_in", [AIRLINES, "flying"])
def test_two_that_become_the_same_are_one_and_a_need_stays_a_need(admin_client, chat, need_is_in):
    chat.save(AISLE)
    Preference.objects.update(category="flying", value="other")
    chat.save(AISLE)
    Preference.objects.update(value="aisle seats")
    Preference.objects.filter(category=need_is_in).update(kind="need")
    rename(admin_client, AIRLINES, "flying")
    assert [(saved.category, saved.kind) for saved in chat.saved()] == [("flying", "need")]
    assert list(PreferenceChange.objects.values_list("category", "kind")) == [("flying", "taste")]


@pytest.mark.parametrize("newer", [{"kind": "style"}, {"kind": "need", "note": "diet"}], ids=str)
def test_an_allergy_outlasts_a_newer_twin(admin_client, chat, clock, newer):
    allergy = chat.save("I'm allergic to peanuts")
    clock.advance(minutes=1)
    detail = {"key": allergy.key, "value": "peanuts", "polarity": "avoid", "details_only": True}
    chat.import_file({"preferences": {"meals": {"details": [detail | newer]}}})
    rename(admin_client, allergy.category, "meals")
    assert [(saved.category, saved.kind, saved.note) for saved in chat.saved()] == [("meals", "need", "allergy")]


def test_what_the_request_has_no_time_for_follows_later_and_in_order(admin_client, chat, monkeypatch):
    monkeypatch.setattr("preferences.admin.categories.SECONDS_IN_REQUEST", -1)
    chat.save(AISLE)
    hotels = chat.save("I prefer Hyatt").category
    for old, new in [(AIRLINES, "spare"), (hotels, AIRLINES), ("spare", hotels)]:
        assert "following in the background" in rename(admin_client, old, new)
    assert [saved.category for saved in chat.saved()] == [AIRLINES, hotels]
    assert moves.unfinished.is_set()
    assert moves.carry_out(seconds=60)
    assert [saved.category for saved in chat.saved()] == [hotels, AIRLINES]


def test_a_lock_after_the_save_is_not_called_a_failed_save(admin_client, chat, monkeypatch):
    def locked(*_):
        raise OperationalError("database is locked")

    chat.save(AISLE)
    with monkeypatch.context() as patch:
        patch.setattr(moves, "_users_to_move", locked)
        assert "following in the background" in rename(admin_client, AIRLINES, "flying")
    moves.carry_out(seconds=60)
    assert chat.saved()[0].category == "flying"


def test_a_row_that_a_slower_worker_filed_under_the_old_name_follows_too(admin_client, chat, clock):
    rename(admin_client, AIRLINES, "flying")
    chat.save(AISLE)
    Preference.objects.update(category=AIRLINES)
    clock.advance(minutes=1)
    moves.carry_out(seconds=60)
    assert (chat.saved()[0].category, Move.objects.count()) == ("flying", 0)


def test_a_new_category_under_the_old_name_keeps_its_rows(admin_client, chat):
    rename(admin_client, AIRLINES, "flying")
    admin_client.post(address(Category, "add"), {"slug": AIRLINES})
    chat.save(AISLE)
    Preference.objects.update(category=AIRLINES)
    moves.carry_out(seconds=60)
    assert chat.saved()[0].category == AIRLINES


def test_a_users_own_category_stays_when_staff_take_its_name_and_give_it_back(admin_client, chat):
    chat.save(AISLE)
    chat.import_file({"preferences": {"flying": {"kite": "box kites"}}})
    chat.send("patch", f"preferences/{chat.saved()[1].id}", value="stunt kites")
    rename(admin_client, AIRLINES, "flying")
    chat.save("I prefer Delta")
    rename(admin_client, "flying", AIRLINES)
    assert [saved.category for saved in chat.saved()] == [AIRLINES, "flying", AIRLINES]
    assert places(PreferenceChange) == [("flying", "kite")]


def test_a_users_own_key_stays_likewise_and_still_follows_its_category(admin_client, chat):
    chat.save(AISLE)
    chat.import_file({"preferences": {"travel": {"airlines": {"seat": "with a footrest"}}}})
    key = CategoryKey.objects.get(category__slug=AIRLINES, name="seat_preference")
    for name in ("seat", "seat_preference"):
        submit(admin_client, page_of(key), key, name=name)
        key.refresh_from_db()
    rename(admin_client, AIRLINES, "flying")
    assert places(Preference) == [("flying", "seat_preference"), ("flying", "seat")]


def test_what_the_user_refiles_follows_its_new_category(admin_client, chat):
    chat.import_file({"preferences": {"flying": {"kite": "box kites"}}})
    rename(admin_client, AIRLINES, "flying")
    chat.send("patch", f"preferences/{chat.saved()[0].id}", category="shopping")
    rename(admin_client, "shopping", "buying")
    assert chat.saved()[0].category == "buying"
