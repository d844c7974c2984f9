"""What 0.1.0 saved as a plain preference becomes the need that it was."""

import pytest
import time_machine
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone
from django.utils.crypto import salted_hmac

from hintsite.core.install.migrate import prepare_database
from preferences.models import PreferenceChange, Proposal
from tests.support.releases import fixture, released_database

ALLERGY, INTOLERANCE, DIET, TASTE = ("need", "allergy"), ("need", "intolerance"), ("need", "diet"), ("taste", None)
FOOD, OTHER = "personal.food", "personal.other"
FIELDS = ("cue", "polarity", "value", "category", "key")

# What the user said, what the releases stored, and what it is.
SAID = {
    "I am allergic to peanuts": (("allergic", "avoid", "peanuts", FOOD, "ingredients"), ALLERGY),
    "I'm allergic to penicillin": (("allergic", "avoid", "penicillin", OTHER, "penicillin"), ALLERGY),
    "I'm intolerant to lactose": (("allergic", "avoid", "lactose", FOOD, "diet"), INTOLERANCE),
    "I'm gluten intolerant": (("can't have", "avoid", "gluten", FOOD, "diet"), INTOLERANCE),
    "I have a shellfish allergy": (("can't have", "avoid", "shellfish", FOOD, "seafood"), ALLERGY),
    "I have a grass allergy": (("can't have", "avoid", "grass", "personal.activities", "grass"), ALLERGY),
    "I don't drink": (("can't have", "avoid", "drink", "personal.beverages", "drink"), DIET),
    "I'm vegan": (("i am", "like", "vegan", FOOD, "diet"), DIET),
    "I'm on a low sodium diet": (("i am", "like", "low sodium diet", FOOD, "diet"), DIET),
    "I never eat pork": (("never", "avoid", "pork", FOOD, "meat"), DIET),
    "I usually avoid dairy": (("usually", "avoid", "dairy", FOOD, "diet"), DIET),
    "remember I have a nut allergy": (("remember", "avoid", "nut", FOOD, "ingredients"), DIET),
    "remember that I'm diabetic": (("remember", "like", "diabetic", FOOD, "diabetic"), ("need", "medical")),
    "I prefer short answers": (("prefer", "like", "short answers", "communication", "tone"), ("style", "tone")),
    "I'm not a morning person": (("can't have", "avoid", "morning person", "personal.routine", "sleep"), TASTE),
    "I'm not a jazz fan": (("can't have", "avoid", "jazz", "personal.entertainment", "music"), TASTE),
    "I don't like fish": (("dislike", "avoid", "fish", FOOD, "seafood"), TASTE),
    "I love vegan food": (("love", "like", "vegan food", FOOD, "diet"), TASTE),
}
IMPORTED = [("like", "kiwi"), ("like", "soy"), ("avoid", "soy")]


def save_as_the_release_did():
    state = MigrationExecutor(connection).loader.project_state(
        list(dict(sorted(fixture("0.1.0", "database")["migrations"])).items())
    )
    users, preferences, changes, proposals = (
        state.apps.get_model(label).objects
        for label in ("core.ChatUser", "preferences.Preference", "preferences.PreferenceChange", "preferences.Proposal")
    )
    now, speaker, importer = timezone.now(), users.create(external_id="speaker"), users.create(external_id="importer")
    facts = {"confidence": 1, "created_at": now}
    for stored, _ in SAID.values():
        content = dict(zip(FIELDS, stored, strict=True))
        saved = preferences.create(user=speaker, updated_at=now, **facts, **content)
        changes.create(preference=saved, action="edited", at=now, confidence=1, **content)
        proposals.create(user=speaker, expires_at=now, **facts, **content)
    wiped = {"status": "declined", "answered_at": now, "expires_at": now, **facts}
    decliner = users.create(external_id="decliner")
    for cue, value in [("allergic", "kiwi"), ("hate", "sesame")]:
        signed = salted_hmac("preferences.proposal", f"{decliner.pk}:avoid:{value}", algorithm="sha256")
        proposals.create(user=decliner, cue=cue, fingerprint=signed.hexdigest(), **wiped)
    coloured = dict(zip(FIELDS, ("import", "like", "\x1b[31mpine nuts\x1b[0m", "food", "snack"), strict=True))
    preferences.create(user=decliner, updated_at=now, **facts, **coloured)
    for polarity, value in IMPORTED:
        content = dict(zip(FIELDS, ("import", polarity, value, "food", "allergies"), strict=True))
        preferences.create(user=importer, updated_at=now, listed=True, **facts, **content)


@pytest.fixture(scope="module", autouse=True)
def upgraded(django_db_setup, django_db_blocker, tmp_path_factory):
    with django_db_blocker.unblock(), released_database("0.1.0", tmp_path_factory.mktemp("upgrade")):
        with time_machine.travel(fixture("0.1.0", "calls")["now"], tick=False):
            save_as_the_release_did()
            prepare_database()
        yield


def test_each_gets_its_kind_and_keeps_its_words(chat):
    saved = chat.as_user("speaker").saved()
    assert [(tuple(map(one.get, FIELDS)), (one.kind, one.note)) for one in saved] == list(SAID.values())


def test_so_do_its_history_and_a_pending_proposal(db):
    for rows in (
        PreferenceChange.objects.filter(preference__user__external_id="speaker"),
        Proposal.objects.filter(user__external_id="speaker"),
    ):
        assert [(row.kind, row.note or None) for row in rows] == [marks for _, marks in SAID.values()]


def test_an_old_allergy_is_recalled_for_any_message(chat):
    prompt = chat.as_user("speaker").turn("hey", recall=True).prompt
    assert '{"kind": "need", "note": "allergy", "category": "personal.food", "avoid": "peanuts"}' in prompt


def test_imported_allergies_are_avoided_and_keep_their_place_in_the_file(chat):
    importer = chat.as_user("importer")
    assert [(one.kind, one.note) for one in importer.saved()] == [ALLERGY] * 3
    assert importer.saved()[0].polarity == "avoid"
    food = importer.export().preferences.food
    assert (food.allergies, food.avoid) == (["kiwi", "soy"], {"allergies": ["soy"]})


def test_a_declined_allergy_stays_declined_and_a_declined_dislike_hides_no_allergy(chat, clock):
    clock.move_to(fixture("0.1.0", "calls")["now"])
    decliner = chat.as_user("decliner")
    assert decliner.detect("I'm allergic to kiwi") == decliner.detect("I hate sesame") == []
    assert decliner.detect("I'm allergic to sesame")[0].kind == "need"


def test_colour_codes_are_dropped_from_what_was_imported(chat):
    assert chat.as_user("decliner").saved_values() == ["pine nuts"]
