import json

import pytest
from django.core.management import CommandError

from capabilities.models import Cooldown, Hint
from hintsite.core.install.defaults import load_defaults
from tests.support.chat import Chat
from tests.support.messages import BILL, TRIP

NEW_FEATURE = {
    "triggers": [r"\bkeyword\b", "phrase pattern"],
    "hint": "btw i can do X if u want",
    "cooldown_days": 7,
    "capability": "new_feature",
    "requires_disconnected": "service_name",
    "exclude_if_active": True,
}


def test_create_api_key_prints_a_working_key_and_nothing_else(run, client):
    (key,) = run("create_api_key", "staging").splitlines()
    client.defaults["HTTP_AUTHORIZATION"] = f"Bearer {key}"
    assert Chat(client).say(TRIP).reason == "shown"


def test_a_hint_with_only_the_basic_fields_imports_and_works(run, chat):
    assert run("import_hints", file={"new_feature": NEW_FEATURE}) == "new_feature: added\n"
    assert chat.say("a keyword", connected_services={"service_name": True}).reason == "service_connected"
    assert chat.say("a keyword", active_miniapp="new_feature").reason == "miniapp_active"
    assert chat.say("a keyword").hint.text == "btw i can do X if u want"


def test_padded_texts_and_whole_numbers_with_a_point_import_as_the_plain_ones(run, chat):
    plain = NEW_FEATURE | {"name": "New", "priority": 20}
    loose = {
        "name": "New\xa0",
        "hint": f" {plain['hint']}\n",
        "requires_disconnected": " service_name ",
        "priority": 20.0,
    }
    run("import_hints", file={"new_feature": plain | loose})
    assert chat.say("a keyword", connected_services={"service_name": True}).reason == "service_connected"
    assert run("import_hints", file={"new_feature": plain}) == "new_feature: unchanged\n"


def test_an_export_restores_every_hint(run):
    exported = run("export_hints")
    Hint.objects.all().delete()
    run("import_hints", file=exported)
    assert run("export_hints") == exported
    assert list(json.loads(exported)) == [
        "trip_planner",
        "bill_split",
        "calendar_connect",
        "gmail_connect",
        "reminders",
    ]
    assert json.loads(exported)["reminders"]["hint"] is None


def test_fields_that_a_file_leaves_out_keep_their_values(run, chat):
    assert run("import_hints", file={"trip_planner": {"hint": "new words"}}) == "trip_planner: updated\n"
    assert chat.say(TRIP).hint.text == "new words"


@pytest.mark.parametrize(
    ("damage", "complaint"),
    [
        ({"triggers": ["fine", "(?<=a)b"]}, "line 8.*look-behind"),
        ({"triggers": "keyword"}, "line 6.*a list"),
        ({"triggers": ["fine"], "cooldown_days": -1}, "line 9.*cooldown_days"),
        ({"priority": 20.5}, "line 6.*a whole number"),
        ({"hint": "no triggers"}, "line 5.*triggers"),
    ],
)
def test_a_bad_hints_file_names_the_line_and_changes_nothing(run, damage, complaint):
    before = run("export_hints")
    with pytest.raises(CommandError, match=f"(?i){complaint}"):
        run("import_hints", file={"trip_planner": {"hint": "new words"}, "broken": damage})
    assert run("export_hints") == before


def test_shipped_hints_never_overwrite_an_edit_or_bring_back_a_deleted_row(db):
    Hint.objects.filter(slug="bill_split").delete()
    Hint.objects.update(text="edited")
    load_defaults()
    assert list(Hint.objects.values_list("text", flat=True)) == ["edited"] * 4


COOLDOWNS = """id,user_id,capability,last_shown_at
1,u1,trip_planner,2026-01-08 09:00:00.123+00
2,u1,bill_split,2025-12-01 09:00:00+00
"""


def test_imported_cooldowns_hold_and_a_second_import_changes_nothing(run, chat, clock):
    assert "imported: 2" in run("import_cooldowns", file=COOLDOWNS)
    assert "imported: 0" in run("import_cooldowns", file=COOLDOWNS)
    assert [chat.say(message).reason for message in (TRIP, BILL)] == ["cooldown", "shown"]


def test_an_import_never_shortens_a_cooldown(run, chat, clock):
    chat.say(BILL)
    run("import_cooldowns", file=COOLDOWNS)
    assert chat.say(BILL).reason == "cooldown"


@pytest.mark.parametrize("row", ["3,u2,bill_split,yesterday", "3,,bill_split,2026-01-01", "3,u2,bill_split,2031-01-01"])
def test_a_bad_cooldown_row_names_its_line_and_imports_nothing(run, clock, row):
    with pytest.raises(CommandError, match=r"(?i)line 4"):
        run("import_cooldowns", file=COOLDOWNS + row)
    assert not Cooldown.objects.exists()


def test_a_missing_file_is_named(run):
    with pytest.raises(CommandError, match=r"nowhere\.json"):
        run("import_hints", "nowhere.json")


@pytest.mark.parametrize(
    "fields",
    [
        {"keywords": ["gym, workout"], "languages": ["en", "DE"]},
        {"keywords": "gym, workout", "languages": "en-GB, de"},
    ],
)
def test_keywords_and_languages_import_and_export(run, chat, fields):
    run("import_hints", file={"gym": {"hint": "want a plan?", **fields}})
    assert chat.say("need a workout").capability == "gym"
    exported = json.loads(run("export_hints"))
    assert (exported["gym"]["keywords"], exported["gym"]["languages"]) == (["gym, workout"], ["en", "de"])
    assert exported["trip_planner"]["languages"] == ["en"]
    assert "gym: unchanged" in run("import_hints", file=exported)


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({}, "gym.keywords: A hint needs keywords, examples or triggers"),
        ({"keywords": ["gym|run"]}, "gym.keywords: .*looks like a pattern"),
        ({"keywords": ["gym"], "languages": ["english"]}, "gym.languages: “english” is not a language"),
        ({"triggers": [rf"w{number}\pL{{30}}" for number in range(60)]}, "gym.triggers: .*too large"),
    ],
)
def test_a_hint_that_cannot_match_is_refused(run, fields, cause):
    with pytest.raises(CommandError, match=cause):
        run("import_hints", file={"gym": {"hint": "want a plan?", **fields}})
