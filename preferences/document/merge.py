"""Merging a parsed preferences.json into what a user has. Saved values win."""

import json
from collections import defaultdict
from dataclasses import asdict, dataclass, field
from typing import Any

from django.utils import timezone

from hintsite.core.models import ChatUser
from preferences.api.serializers import content_json, preference_json
from preferences.document import mirror
from preferences.document.parser import ParsedFile, by_key
from preferences.document.writer import Json, Path, export_document, kept_fields
from preferences.models import KeptFields, Preference
from preferences.reading import thing
from preferences.saved.conflicts import contradicts
from preferences.saved.save import forget_ended, updates
from preferences.vocabulary import live_reader

_ABSENT = object()
_LAST_UPDATED = ("last_updated",)


@dataclass
class ImportReport:
    imported: int = 0
    unchanged: int = 0
    clashes: list[Json] = field(default_factory=list)
    not_read: list[str] = field(default_factory=list)
    warning: str | None = None

    def as_json(self) -> Json:
        return {name: value for name, value in asdict(self).items() if value or name not in ("not_read", "warning")}


def merge(user: ChatUser, parsed: ParsedFile) -> ImportReport:
    """The caller holds the user's lock."""
    report = ImportReport(not_read=parsed.not_read, warning=parsed.warning)
    kept_more = _merge_kept_fields(user, parsed, report)
    _merge_preferences(user, parsed.preferences, report)
    if kept_more or report.imported:
        mirror.update_after_commit(user)
    return report


def _merge_preferences(user: ChatUser, incoming: list[Preference], report: ImportReport) -> None:
    forget_ended(user, timezone.now())
    saved = _Saved(list(user.preferences.all()))
    fresh: dict[tuple[str, ...], Preference] = {}
    for preference in incoming:
        exact = (preference.category, preference.key, preference.value, preference.polarity, preference.qualifier)
        twin = saved.twin_of(preference)
        if exact in fresh or (twin and not updates(preference, twin)):
            report.unchanged += 1
        elif rival := twin or saved.rival_of(preference):
            path = f"preferences.{preference.category}.{preference.key}"
            report.clashes.append({"path": path, "saved": preference_json(rival), "file": content_json(preference)})
        else:
            preference.user = user
            fresh[exact] = preference
    report.imported = len(Preference.objects.bulk_create(fresh.values(), batch_size=500))


class _Saved:
    """Indexed, so that merging two large sets does not compare every pair."""

    def __init__(self, preferences: list[Preference]) -> None:
        self._filed: dict[tuple[str, ...], list[Preference]] = defaultdict(list)
        self._by_thing: dict[str, list[Preference]] = defaultdict(list)
        self._by_key: dict[tuple[str, str], list[Preference]] = defaultdict(list)
        for saved in preferences:
            for name in {thing(saved.value), saved.short_name}:
                self._by_thing[name].append(saved)
            self._by_key[saved.place].append(saved)
            self._filed[_filing(saved)].append(saved)

    def twin_of(self, new: Preference) -> Preference | None:
        """Of several that are one thing, one that says the same in every detail."""
        twins = self._filed[_filing(new)]
        return next((twin for twin in twins if not updates(new, twin)), twins[0] if twins else None)

    def rival_of(self, new: Preference) -> Preference | None:
        neighbours = self._by_key[new.place]
        stands_alone = new.listed is False and len(neighbours) == 1 and neighbours[0].listed is False
        one_value = stands_alone or live_reader.get().takes_one_value(new.category, new.key)
        suspects = self._by_thing[thing(new.value)] + self._by_thing[new.short_name] + (neighbours if one_value else [])
        return next((old for old in suspects if contradicts(new, old, one_value=one_value)), None)


def _filing(preference: Preference) -> tuple[str, ...]:
    return *preference.place, preference.short_name, preference.polarity, preference.occasion


def _merge_kept_fields(user: ChatUser, parsed: ParsedFile, report: ImportReport) -> bool:
    document, before = export_document(user), kept_fields(user)
    # An earlier version may have kept a field that is now read as preferences.
    kept = {path: value for path, value in before.items() if parsed.taken.get(path, _ABSENT) != value}
    for path, value in parsed.kept.items():
        # What is left of a list shares its place with the list's preferences.
        present = kept.get(path, _ABSENT if path in parsed.taken else _value_at(document, path))
        if path == _LAST_UPDATED:
            kept[path] = max(value, kept.get(path, value))
        elif present is _ABSENT:
            kept[path] = value
        elif present != value and value not in ({}, [], None):
            report.clashes.append({"path": ".".join(path), "saved": present, "file": value})
    if kept != before:
        KeptFields.objects.update_or_create(user=user, defaults={"pairs": json.dumps(list(kept.items()))})
    return kept != before


def _value_at(value: Any, path: Path) -> Any:
    """What stands at the path, or in its way."""
    for parent, name in zip(("", *path), path, strict=False):
        if not isinstance(value := by_key(value) if parent == "avoid" else value, dict):
            break
        value = value.get(name, _ABSENT)
    return value
