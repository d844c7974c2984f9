"""0.1.0 kept no record of its defaults. Its databases still tell staff's edits from them."""

import pytest
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

import capabilities.defaults
import hintsite.core.defaults
import preferences.defaults
from capabilities.models import Hint
from hintsite.core.install.defaults import load_defaults, offers_for, read_toml
from hintsite.core.models import Rules
from preferences.models import Category, CategoryKey, Cue
from tests.support.releases import released_database


@pytest.fixture(scope="module", autouse=True)
def migrated(django_db_setup, django_db_blocker, tmp_path_factory):
    with django_db_blocker.unblock(), released_database("0.1.0", tmp_path_factory.mktemp("upgrade")):
        executor = MigrationExecutor(connection)
        executor.migrate(executor.loader.graph.leaf_nodes())
        yield


def newer(path):
    """Defaults that differ from the released ones in every row, whatever today's are."""
    today = read_toml(path)
    match path.stem:
        case "phrases":
            return {kind: [f"newer {kind}"] for kind in today}
        case "cues":
            cue = {"patterns": ["newer"], "polarity": "like", "confidence": 0.11}
            return dict.fromkeys(["always", "love", "hate", "usually", "ours", "added"], cue)
        case "categories":
            keys = {name: {"vocabulary": "newer"} for name in ("tea", "coffee", "time_preference", "added")}
            slugs = ["personal.beverages", "travel.airlines", "travel.hotels", "added"]
            return dict.fromkeys(slugs, {"vocabulary": "newer", "keys": keys})  # noqa: RUF024
    return today | {"hint": "newer", "triggers": ["newer"]}


@pytest.fixture(autouse=True)
def upgraded(db, monkeypatch):
    for package in (hintsite.core.defaults, capabilities.defaults, preferences.defaults):
        monkeypatch.setattr(package, "read_toml", newer)
    load_defaults()


def offered(row):
    return {offer.field.name for offer in offers_for(row)}


def test_hints():
    hints = {hint.slug: (hint.text, hint.triggers, "text" in offered(hint)) for hint in Hint.objects.all()}
    assert hints["calendar_connect"] == ("newer", "newer", False)
    assert hints["trip_planner"] == ("want a hand with that trip?", "newer", True)
    assert hints["bill_split"] == ("i can split that", "newer", True)
    assert hints["reminders"] == ("i can nudge u", r"\bnudge me\b", False)
    assert "gmail_connect" not in hints


def test_rules():
    rules = Rules.objects.get()
    assert (rules.crisis_phrases, rules.lifetime_cap) == ("newer crisis", 5)
    assert rules.opt_out_phrases.endswith("\nzip it")
    assert offered(rules) == {"opt_out_phrases"}


def test_cues():
    cues = {cue.name: (cue.patterns, cue.confidence, offered(cue)) for cue in Cue.objects.all()}
    assert cues["always"] == cues["loathing"] == cues["added"] == ("newer", 0.11, set())
    assert cues["love"] == ("newer", 0.95, {"confidence"})
    assert cues["ours"] == ("i am potty for", 0.8, set())
    assert not cues.keys() & {"hate", "usually"}


def test_categories():
    following = Category.objects.filter(vocabulary="newer").values_list("slug", flat=True)
    assert set(following) == {"personal.beverages", "travel.airlines", "travel.stays", "added"}
    assert not Category.objects.filter(slug="travel.hotels").exists()


def test_keys():
    keys = {(key.category.slug, key.name): key for key in CategoryKey.objects.select_related("category")}
    for place in [("personal.beverages", "coffee"), ("travel.stays", "added"), ("added", "added")]:
        assert keys[place].vocabulary == "newer"
    assert keys["personal.beverages", "tea"].vocabulary.endswith("\nzorblat")
    assert "vocabulary" in offered(keys["personal.beverages", "tea"])
    assert ("travel.airlines", "time_preference") not in keys
