"""Drop invisible characters from stored preferences, and give 0.1.0's declined allergies their kind.

The patterns are a frozen copy of those that 0.5.0 applies to new text. Do not change them.
"""

import json
import re
from typing import Any

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

INVISIBLE = re.compile(
    r"\x1b\[[0-?]*[ -/]*[@-~]|\x1b\][^\a\x1b]*(?:\a|\x1b\\)|\x1b\([0B]"
    "|[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u034f\u061c\u115f\u1160\u17b4\u17b5\u180b-\u180f\u200b\u200e\u200f"
    "\u202a-\u202e\u2060-\u206f\u3164\ufe00-\ufe0d\ufeff\uffa0\ufff0-\ufffb"
    "\U0001bca0-\U0001bca3\U0001d173-\U0001d17a\U000e0000-\U000e0fff]"
)
JOINER = "[\u200c\u200d\ufe0e\ufe0f]"
JOINERS = re.compile(f"(?:(?<=[^\0-\x7f])|(?=\ufe0f\u20e3))(\ufe0f\u200d|{JOINER}){JOINER}*|{JOINER}+")

TEXTS = ("category", "key", "value", "qualifier", "note", "cue")
NEVER_EMPTY = {"category": "personal.other", "key": "general", "value": "\N{REPLACEMENT CHARACTER}"}
UNIQUE = ("user_id", "category", "key", "value", "polarity", "qualifier")
KEPT_IN_HISTORY = (*TEXTS, "polarity", "kind", "ends_at", "confidence", "sources")


def visible(name: str, text: str) -> str:
    cleaned = JOINERS.sub(r"\1", INVISIBLE.sub("", re.sub("[\v\f\x1c-\x1f\x85]", " ", text)))
    return cleaned if cleaned == text or cleaned.strip() else NEVER_EMPTY.get(name, "")


def drop_invisible_characters(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    for name in ("PreferenceChange", "Proposal", "Preference"):
        rows = apps.get_model("preferences", name).objects
        changes = {}
        for pk, *texts in rows.order_by("pk").values_list("pk", *TEXTS).iterator():
            if (cleaned := list(map(visible, TEXTS, texts))) != texts:
                changes[pk] = dict(zip(TEXTS, cleaned, strict=True))
        for pk, cleaned_texts in changes.items():
            if name == "Preference":
                clean_preference(apps, pk, cleaned_texts)
            else:
                rows.filter(pk=pk).update(**cleaned_texts)
    if schema_editor.connection.vendor == "postgresql":  # It alters no table that has checks waiting.
        schema_editor.connection.check_constraints()


def clean_preference(apps: Apps, pk: int, texts: dict[str, str]) -> None:
    rows = apps.get_model("preferences", "Preference").objects
    if not (row := rows.filter(pk=pk).first()):
        return
    for name, text in texts.items():
        setattr(row, name, text)
    row.vector = None
    if twin := rows.filter(**{name: getattr(row, name) for name in UNIQUE}).exclude(pk=pk).first():
        weaker, row = sorted([row, twin], key=strength)
        move_to_history(weaker, row)
    row.save()


def strength(row: Any) -> tuple[bool, ...]:
    return row.kind == "need", row.note == "allergy", row.kind != "taste", row.ends_at is None


def move_to_history(old: Any, new: Any) -> None:
    past = {name: getattr(old, name) for name in KEPT_IN_HISTORY}
    past |= {name: visible(name, past[name]) for name in TEXTS}
    old.history.update(preference=new)
    old.proposals.update(preference=new)
    new.history.create(action="replaced", at=old.updated_at, **past)
    new.history_size += old.history_size + len(json.dumps(past, default=str))
    old.delete()


def mark_declined_needs(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """Their words were wiped before there were kinds, so only the cue can tell."""
    wiped = apps.get_model("preferences", "Proposal").objects.filter(value="", kind="taste")
    wiped.filter(cue__in=["allergic", "can't have"]).update(kind="need")


class Migration(migrations.Migration):
    dependencies = [("preferences", "0010_own_names")]

    operations = [
        migrations.RunPython(mark_declined_needs, migrations.RunPython.noop),
        migrations.RunPython(drop_invisible_characters, migrations.RunPython.noop),
    ]
