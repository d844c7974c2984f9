"""Edits that staff make, and the commands that carry them from one installation to another."""

import json
from contextlib import contextmanager
from io import StringIO

from django.core.management import call_command
from django.db import transaction

from capabilities.models import Hint
from hintsite.core.models import Rules
from preferences.models import Category, CategoryKey, Cue, VoiceLine
from preferences.voice import CASUAL

TUNED = {
    Hint: {
        "name": "Café finder",
        "enabled": False,
        "text": "want a café?\n☕",
        "priority": -3,
        "cooldown_days": 0.5,
        "requires_disconnected": "maps",
        "exclude_if_active": True,
        "holdout_percent": 12.5,
        "audience": {"plan": ["team", "pro"], "beta": [True], "locale": ["en"]},
        "rollout_percent": 10,
        "variants": {"short": "café?", "b": "fancy a coffee?"},
        "translations": {"it": "un caffè?", "es": "¿un café?"},
        "languages": "en, de",
        "keywords": "café, espresso\nflat white",
        "triggers": r"\blatte\b",
        "exclusions": r"\bjava\b",
        "examples": "where can i get a coffee\nany good cafés near me",
        "counter_examples": "wake up and smell the coffee",
        "catch_paraphrases": True,
    },
    Rules: {
        **dict.fromkeys(["lifetime_cap", "daily_cap", "minutes_between_hints", "quiet_minutes", "proposal_hours"], 11),
        **dict.fromkeys(["dismissal_mute_days", "complaint_mute_days", "complaint_minutes", "answer_minutes"], 12),
        **dict.fromkeys(["daily_questions", "ignored_days", "declined_days"], 13),
        **dict.fromkeys(["skip_off_topic", "skip_already_used", "yield_to_questions", "stop_annoying"], False),
        **dict.fromkeys(["detect_distress", "honour_opt_outs"], False),
        **{f"{kind}_phrases": f"{kind}\nmore" for kind in ("crisis", "complaint", "opt_out", "opt_in")},
        **{f"{kind}_asking_phrases": kind for kind in ("stop", "resume")},
        "sensitive_intents": "",
        "min_confidence": 0.65,
    },
    VoiceLine: {"text": "fine, I won't"},
    Cue: {
        "enabled": False,
        "patterns": "i break out from\ni react to",
        "polarity": "avoid",
        "confidence": 0.95,
        "form": "habit",
        "kind": "need",
        "note": "allergy",
    },
    Category: {"vocabulary": "garden\nallotment"},
    CategoryKey: {"single": True, "vocabulary": "roses\ntulips"},
}
WHICH = {
    Hint: {"slug": "cafes"},
    Rules: {"id": 1},
    VoiceLine: {"name": "declined"},
    Cue: {"name": "breaks out"},
    Category: {"slug": "garden"},
    CategoryKey: {"name": "flowers"},
}


def tune_everything():
    for model, values in TUNED.items():
        home = {"category": Category.objects.get(slug="garden")} if model is CategoryKey else {}
        model.objects.update_or_create(**WHICH[model], **home, defaults=values)


def rename_category(old, new):
    Category.objects.filter(slug=old).update(slug=new)


def rename_cues(*pairs):
    for old, new in pairs:
        Cue.objects.filter(name=old).update(name=new)


def move_key(name, category, new_name):
    CategoryKey.objects.filter(name=name).update(category=Category.objects.get(slug=category), name=new_name)


EDITS = {
    "every field": [tune_everything],
    "the casual replies": [
        lambda: [VoiceLine.objects.filter(name=name).update(text=text) for name, text in CASUAL.texts.items()]
    ],
    "deleted rows": [
        lambda: Hint.objects.filter(slug="bill_split").delete(),
        lambda: Cue.objects.filter(name="love").delete(),
        lambda: Category.objects.filter(slug="work").delete(),
        lambda: CategoryKey.objects.filter(name="tea").delete(),
    ],
    "names that pass along": [lambda: rename_cues(("love", "adore"), ("like", "love"), ("enjoy", "like"))],
    "a row of our own under a freed name": [
        lambda: rename_category("work", "office"),
        lambda: Category.objects.create(slug="work").keys.create(name="tools"),
    ],
    "a row of our own in place of a shipped one": [
        lambda: Category.objects.filter(slug="work").delete(),
        lambda: Category.objects.create(slug="work").keys.create(name="desks"),
    ],
    "a renamed key in a renamed category": [
        lambda: rename_category("work", "office"),
        lambda: move_key("meetings", "office", "calls"),
        lambda: CategoryKey.objects.filter(name="tools").delete(),
    ],
    "a key that left a deleted category for a new one": [
        lambda: Category.objects.create(slug="study"),
        lambda: move_key("learning", "study", "learning"),
        lambda: Category.objects.filter(slug="work").delete(),
    ],
    "a slug changed in SQL": [lambda: Hint.objects.filter(slug="reminders").update(slug="nudges")],
}


class Config:
    def __init__(self, file):
        self.file = file

    def run(self, command, *arguments):
        call_command(command, *arguments, stdout=(output := StringIO()), stderr=StringIO())
        return output.getvalue()

    def export(self):
        return self.run("export_config")

    def load(self, text, *options):
        self.file.write_bytes(text if isinstance(text, bytes) else text.encode())
        return self.run("import_config", self.file, *options)

    def apply(self, *options, **parts):
        return self.load(json.dumps({"version": 1} | parts, indent=2), *options)

    @contextmanager
    def on_staging(self):
        """What is done in here reaches the database only as `staged`, its export."""
        with transaction.atomic():
            yield
            self.staged = self.export()
            transaction.set_rollback(True)
