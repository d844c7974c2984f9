"""Working out what a parsed preferences.json adds to what a user has. Nothing is written here.

Saved values win, except that a need in the file replaces a saved taste.
"""

import json
from dataclasses import dataclass, field
from functools import cache
from typing import Any, NamedTuple

from hintsite.files import MAX_FILE_BYTES
from preferences import limits
from preferences.api.serializers import content_json, preference_json
from preferences.document.holdings import Holdings, Path
from preferences.document.index import SavedIndex
from preferences.document.parser import ParsedFile, by_key
from preferences.document.writer import Json, export_document
from preferences.models import Kind, Preference
from preferences.saved.conflicts import updates
from preferences.saved.save import history_gained, without
from preferences.vocabulary import live_reader

_ABSENT = object()
_LAST_UPDATED = ("last_updated",)


@dataclass
class ImportReport:
    imported: int = 0
    unchanged: int = 0
    clashes: list[Json] = field(default_factory=list)
    replaced: list[Json] = field(default_factory=list)
    not_read: list[str] = field(default_factory=list)
    warning: str | None = None
    _quoted_bytes: int = 0

    def add_clash(self, path: str, *, saved: object, file: object) -> None:
        """Note that a value in the file was left out in favour of a saved one.

        One large saved value can be in the way of every field of a file, so the quoting stops at some point.
        """
        has_room = self._quoted_bytes < MAX_FILE_BYTES
        self._quoted_bytes += len(json.dumps(saved)) if has_room else 0
        self.clashes.append({"path": path, "saved": saved if has_room else None, "file": file})

    def as_json(self) -> Json:
        always = {"imported": self.imported, "unchanged": self.unchanged, "clashes": self.clashes}
        return always | {name: value for name in ("replaced", "not_read", "warning") if (value := getattr(self, name))}


class Addition(NamedTuple):
    preference: Preference
    replaces: list[Preference]  # The saved tastes that give way to it.


@dataclass(frozen=True)
class Merge:
    """What an import would write, and its report."""

    report: ImportReport
    additions: list[Addition]
    kept_pairs: str | None  # All of the user's kept fields, if they change.


def merge(held: Holdings, parsed: ParsedFile) -> Merge:
    """Work out what the file adds or replaces for the user, and check it against the limits. Writes nothing."""
    report = ImportReport(not_read=parsed.not_read, warning=parsed.warning)
    kept = _merged_kept_fields(held, parsed, report)
    limits.check_kept(_size_of(kept), before=_size_of(held.kept))
    new = _new_preferences(held.preferences, parsed.preferences, report)
    staying = without(held.preferences, (taste for one in new for taste in one.replaces))
    limits.check_saved(held.preferences, staying + [one.preference for one in new])
    return Merge(report, new, None if kept == held.kept else json.dumps(list(kept.items())))


def _new_preferences(saved: list[Preference], incoming: list[Preference], report: ImportReport) -> list[Addition]:
    """The incoming preferences to add. Repeats, clashes and replaced tastes are noted in the report."""
    index, quoted = SavedIndex(saved, incoming, live_reader.get()), cache(preference_json)
    fresh: dict[tuple[str, ...], Addition] = {}
    replaced: set[Preference] = set()
    for preference in incoming:
        exact = (preference.category, preference.key, preference.value, preference.polarity, preference.qualifier)
        is_need, twin = preference.kind == Kind.NEED, index.twin_of(preference)
        if exact in fresh or (twin and not updates(preference, twin)):
            report.unchanged += 1
            if is_need and exact in fresh and fresh[exact].preference.kind == Kind.TASTE:  # The file has it as both.
                fresh[exact] = Addition(preference, [])
            continue
        obstacles = index.obstacles_to(preference)
        if winner := next((old for old in obstacles if not (is_need and old.kind == Kind.TASTE)), None):
            path = f"preferences.{preference.category}.{preference.key}"
            report.add_clash(path, saved=quoted(winner), file=content_json(preference))
            continue
        tastes = [old for old in dict.fromkeys(obstacles) if old not in replaced]
        replaced.update(tastes)
        report.replaced += map(quoted, tastes)
        preference.history_size = history_gained([], tastes)
        fresh[exact] = Addition(preference, tastes)
    report.imported = len(fresh)
    return list(fresh.values())


def _merged_kept_fields(held: Holdings, parsed: ParsedFile, report: ImportReport) -> dict[Path, Any]:
    """The user's kept fields with the file's added. Clashes are noted in the report."""

    @cache
    def holder_at(path: Path) -> Any:
        """The exported object at the path, or what stands in its way."""
        if not path:
            return export_document(held)
        return by_key(value_at(path)) if path[-1] == "avoid" else value_at(path)

    def value_at(path: Path) -> Any:
        holder = holder_at(path[:-1])
        return holder.get(path[-1], _ABSENT) if isinstance(holder, dict) else holder

    # An earlier version may have kept a field that is now read as preferences. A migration cannot tell.
    kept = {path: value for path, value in held.kept.items() if parsed.taken.get(path, _ABSENT) != value}
    for path, value in parsed.kept.items():
        if path == _LAST_UPDATED:
            kept[path] = max(value, kept.get(path, value))
            continue
        # What is left of a list shares its place with the list's preferences.
        present = kept.get(path, _ABSENT) if path in kept or path in parsed.taken else value_at(path)
        if present is _ABSENT:
            kept[path] = value
        elif present != value and value not in ({}, [], None):
            report.add_clash(".".join(path), saved=present, file=value)
    return kept


def _size_of(kept: dict[Path, Any]) -> int:
    """The bytes that these kept fields count for against the limit."""
    return sum(limits.kept_size(path, value) for path, value in kept.items() if path != _LAST_UPDATED)
