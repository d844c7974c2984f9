"""From staging to production, and the same bytes on both."""

import json
import re
from pathlib import Path

import pytest
from django.apps import apps
from django.core.management import CommandError

from capabilities.models import Hint
from hintsite.core.models import Rules
from preferences.models import Category, CategoryKey, Cue, VoiceLine
from tests.support.config import EDITS, TUNED, WHICH, move_key, rename_category, rename_cues, tune_everything

NOT_TUNED = {
    Hint: {"slug"},
    Rules: {"paused"},
    VoiceLine: {"name"},
    Cue: {"name"},
    Category: {"slug"},
    CategoryKey: {"category", "name"},
}


def test_the_file_carries_every_field_of_every_row_that_staff_edit(config):
    """If this fails after a change to a model, add the field to its section and to TUNED, or else to NOT_TUNED."""
    assert {model for model in apps.get_models() if hasattr(model._meta, "simple_history_manager_attribute")} == {
        *TUNED
    }
    for model, values in TUNED.items():
        assert {field.name for field in model._meta.fields} == {"id", *values, *NOT_TUNED[model]}
        assert not model._meta.many_to_many
        untouched = model.objects.filter(**WHICH[model]).first() or model()
        assert [name for name, value in values.items() if getattr(untouched, name) == value] == []
    with config.on_staging():
        tune_everything()
    config.load(config.staged)
    assert {model: model.objects.values(*values).get(**WHICH[model]) for model, values in TUNED.items()} == TUNED


@pytest.mark.parametrize("edits", EDITS.values(), ids=EDITS)
def test_an_export_comes_back_as_the_same_bytes(config, edits):
    with config.on_staging():
        for edit in edits:
            edit()
    assert config.export() != config.staged
    config.load(config.staged)
    assert config.export() == config.staged
    assert config.load(config.staged) == "Nothing to change.\n"


def test_the_file_is_in_order_with_lists_as_lists_and_no_pause(config, set_rules):
    unpaused = config.export()
    set_rules(paused=True)
    assert config.export() == unpaused
    tune_everything()
    document = json.loads(config.export())
    assert list(document) == ["version", "hints", "rules", "replies", "cues", "categories"]
    assert all(list(document[part]) == sorted(document[part]) for part in ("hints", "replies", "cues", "categories"))
    assert document["categories"]["garden"] == {
        "vocabulary": ["garden", "allotment"],
        "keys": {"flowers": {"single": True, "vocabulary": ["roses", "tulips"]}},
    }
    assert "yes" in document["replies"]["yes_words"]
    assert list(document["hints"]["cafes"]["audience"]) == ["beta", "locale", "plan"]


def test_an_earlier_export_undoes_renames_and_deletions_with_the_same_rows(config):
    original, rows = config.export(), {model: set(model.objects.values_list("pk")) for model in TUNED}
    for edit in EDITS["deleted rows"]:
        edit()
    rename_cues(("hate", "loathe"))
    rename_category("shopping", "stores")
    move_key("coffee", "stores", "beans")
    config.load(original)
    assert config.export() == original
    assert {model: set(model.objects.values_list("pk")) for model in TUNED} == rows


def test_a_row_that_staging_renamed_and_production_deleted_comes_back(config):
    with config.on_staging():
        rename_category("work", "office")
    Category.objects.filter(slug="work").delete()
    config.load(config.staged)
    assert config.export() == config.staged


def test_a_row_that_was_renamed_and_later_deleted_goes_under_its_present_name(config):
    rename_cues(("love", "adore"))
    assert config.apply(cues={"love": None}).startswith("cues.love: deleted\n  called adore here\n")
    assert not Cue.objects.filter(name__in=["love", "adore"]).exists()


@pytest.mark.parametrize(
    "cues",
    [
        {"like": {"renamed_from": "love"}},
        {"like": {"renamed_from": "love"}, "love": {"renamed_from": "like"}},
    ],
)
def test_a_rename_never_takes_another_rows_name(config, cues):
    with pytest.raises(CommandError, match=r"line 4: cues\.like: love cannot take this name"):
        config.apply(cues=cues)


def test_a_rename_onto_a_deleted_rows_name_works_once_that_row_is_deleted_here_too(config):
    with config.on_staging():
        Cue.objects.filter(name="love").delete()
        rename_cues(("like", "love"))
    with pytest.raises(CommandError, match="delete that one in the admin"):
        config.load(config.staged)
    Cue.objects.filter(name="love").delete()
    config.load(config.staged)
    assert config.export() == config.staged


def test_a_row_of_ones_own_can_be_renamed_too(config):
    config.apply(cues={"swear": {"patterns": ["i swear by"]}})
    row = Cue.objects.get(name="swear")
    assert "renamed: swear → swear by" in config.apply(cues={"swear by": {"renamed_from": "swear"}})
    assert Cue.objects.get(name="swear by") == row
    assert config.apply(cues={"swear by": {"renamed_from": "swear"}}) == "Nothing to change.\n"


def test_a_rename_of_a_row_that_is_not_here_says_so(config):
    report = config.apply("--dry-run", categories={"office": {"renamed_from": "wrok"}})
    assert report.startswith("categories.office: added\n  not renamed, since there is no wrok here\n")


def test_saved_preferences_follow_a_renamed_category_and_key(config, chat):
    chat.save("I always book aisle seats")
    flights = {"renamed_from": "travel.airlines", "keys": {"seat": {"renamed_from": "seat_preference"}}}
    config.apply("--dry-run", categories={"flights": flights})
    assert [(one["category"], one["key"]) for one in chat.saved()] == [("travel.airlines", "seat_preference")]
    config.apply(categories={"flights": flights})
    assert [(one["category"], one["key"]) for one in chat.saved()] == [("flights", "seat")]


def test_what_export_hints_prints_is_a_configuration_too(config):
    Hint.objects.bulk_create(Hint(slug=slug, keywords="law") for slug in ("rules", "version"))
    hints = config.run("export_hints")
    Hint.objects.all().delete()
    config.load(hints)
    assert config.run("export_hints") == hints


@pytest.mark.parametrize("command", ["import_hints", "import_config"])
def test_a_file_of_the_first_release_imports_and_leaves_the_newer_fields(config, command):
    released = {
        "capability": "reminders",
        "name": "Reminders",
        "enabled": True,
        "priority": 50,
        "hint": None,
        "cooldown_days": 7,
        "requires_disconnected": None,
        "exclude_if_active": False,
        "holdout_percent": 0,
        "catch_paraphrases": False,
        "triggers": [r"\bnudge me\b"],
        "exclusions": [],
        "examples": [],
        "counter_examples": [],
    }
    Hint.objects.update(rollout_percent=10, text="old")
    config.file.write_text(json.dumps({"reminders": released}))
    config.run(command, config.file)
    hint = Hint.objects.get(slug="reminders")
    assert (hint.triggers, hint.text, hint.rollout_percent) == (r"\bnudge me\b", "", 10)


def test_the_manuals_example_imports(config):
    manual = (Path(__file__).parents[4] / "docs/configuration.md").read_text()
    (example,) = re.findall(r"```json\n(.*?)```", manual, re.DOTALL)
    assert "Saved: 3 added, 3 updated, 1 deleted." in config.load(example)


def test_import_hints_points_a_configuration_to_import_config(config):
    config.file.write_bytes(config.export().encode())
    with pytest.raises(CommandError, match="import_config"):
        config.run("import_hints", config.file)
