"""A user's preferences.json. docs/preferences.md describes the layout."""

import json
from collections import defaultdict
from collections.abc import Callable, Container, Iterable
from typing import Any, TypeVar

from preferences.api.serializers import content_json, time_json
from preferences.document.holdings import Holdings
from preferences.models import Polarity, Preference
from preferences.reading import PreferenceReader
from preferences.vocabulary import live_reader

VERSION = "1.0"
AVOIDED = "avoided"  # The key of things that stand directly under `avoid`.
DETAILS = ("details", "details (exported)")  # The second is ours where an imported file had its own.

Json = dict[str, Any]
Label = TypeVar("Label")

_EMPTY: tuple[object, ...] = (None, [], {}, "")


def export_document(held: Holdings) -> Json:
    """Build a user's preferences.json, as a dict."""
    document: Json = {"version": VERSION, "last_updated": None, "preferences": {}}
    kept, preferences, reader = held.kept, held.preferences, live_reader.get()
    for path, value in kept.items():
        _object_at(document, path[:-1])[path[-1]] = _copy_objects(value)
    by_category = _group_by(preferences, lambda preference: preference.category)
    for section in {category.partition(".")[0] for category in by_category}:
        if ("preferences", section) in kept:
            _put(document["preferences"], section, {})
    # Every group first, so that a key never takes the place of a group with the same name.
    groups = {category: _object_at(document["preferences"], category.split(".")) for category in by_category}
    for category, members in by_category.items():
        _write_category(groups[category], members, groups.keys(), reader)
    times = [document["last_updated"], *(time_json(preference.updated_at) for preference in preferences)]
    return document | {"last_updated": max(filter(None, times), default=None)}


def as_file(document: Json) -> bytes:
    """The document as indented JSON in UTF-8."""
    # Half a surrogate pair in a kept field becomes its own JSON escape.
    return (json.dumps(document, indent=2, ensure_ascii=False) + "\n").encode(errors="backslashreplace")


def _copy_objects(value: Any) -> Any:
    """Copy nested dicts, since the export adds fields to the objects that were kept."""
    return {name: _copy_objects(inner) for name, inner in value.items()} if isinstance(value, dict) else value


def _object_at(parent: Json, path: Iterable[str]) -> Json:
    """The nested dict at this path, created if it is missing."""
    for name in path:
        if not isinstance(parent.get(name), dict):
            _put(parent, name, {})
        parent = parent[name]
    return parent


def _put(parent: Json, name: str, value: object) -> None:
    """Set a field. A kept value that is in its way moves to "<name> (imported)", so that it is not lost."""
    while (displaced := parent.get(name)) not in _EMPTY:
        parent[name] = value
        name, value = f"{name} (imported)", displaced
    parent[name] = value


def _group_by(preferences: list[Preference], label: Callable[[Preference], Label]) -> dict[Label, list[Preference]]:
    groups = defaultdict(list)
    for preference in preferences:
        groups[label(preference)].append(preference)
    return groups


def _write_category(
    group: Json, members: list[Preference], categories: Container[str], reader: PreferenceReader
) -> None:
    """Write one category's preferences into its object: the plain values, the summary fields and `details`."""
    visible: set[Preference] = set()
    for (key, under_avoid), rivals in _group_by(members, lambda member: (member.key, _is_under_avoid(member))).items():
        holder = _object_at(group, ["avoid"]) if under_avoid else group
        is_subgroup = holder is group and f"{rivals[0].category}.{key}" in categories
        rest = holder.get(key)
        unread = rest if isinstance(rest, list) else []  # Entries of an imported list that are not preferences.
        shown, listed = (rivals, True) if unread else _plain_values(rivals, reader)
        if shown and not is_subgroup and (unread or rest in _EMPTY):
            values = list(dict.fromkeys(member.value for member in shown))
            holder[key] = values + unread if listed else values[0]
            visible.update(shown)
    if any(map(_is_under_avoid, visible)) and list(group["avoid"]) == [AVOIDED]:
        group["avoid"] = group["avoid"][AVOIDED]
    _put(group, "confidence", min(member.confidence for member in members))
    _put(group, "learned_from", list(dict.fromkeys(source for member in members for source in member.sources)))
    _put(group, "last_updated", time_json(max(member.updated_at for member in members)))
    _put(group, DETAILS["details" in group], [_details(member, visible=member in visible) for member in members])


def _is_under_avoid(preference: Preference) -> bool:
    """Whether it is written under `avoid`. An avoided thing is, unless a file had it under a name like allergies."""
    return preference.polarity == Polarity.AVOID and not preference.outside_avoid


def _plain_values(rivals: list[Preference], reader: PreferenceReader) -> tuple[list[Preference], bool]:
    """Which of one key's values stand in the file outside `details`, and whether as a list."""
    first = rivals[0]
    if any(rival.listed for rival in rivals):
        return rivals, True
    if first.polarity == Polarity.LIKE and reader.takes_one_value(first.category, first.key):
        return [rival for rival in rivals if not rival.qualifier][-1:], False
    return rivals, len(rivals) > 1 or first.listed is None


def _details(preference: Preference, *, visible: bool) -> Json:
    """One preference's entry in `details`."""
    details = content_json(preference) | {
        "learned_from": preference.sources,
        "created_at": time_json(preference.created_at),
        "last_updated": time_json(preference.updated_at),
    }
    del details["category"]
    layout = {"details_only": not visible, "outside_avoid": preference.outside_avoid}
    return details | {name: True for name, is_so in layout.items() if is_so}
