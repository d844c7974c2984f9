"""Reading the file: its version, its shape, and one entry for each row that it mentions."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Any

from hintsite.core.definitions import BadDefinition, Path, column_value, of_kind
from hintsite.files import FileError, read_json
from hintsite.staff.config.sections import CATEGORIES, CUES, HINTS, KEYS, REPLIES, RULES, Address, Definition, Section
from preferences.models.voice import LINES

VERSION = 1
RENAMED_FROM = "renamed_from"
_PARTS = ("hints", "rules", "replies", "cues", "categories")


@dataclass(frozen=True, eq=False)
class Entry:
    """What the file says about one row."""

    section: Section
    path: Path
    address: Address
    definition: Definition | None  # None deletes the row.
    renamed_from: Address | None = None


def read_entries(data: bytes) -> list[Entry]:
    """Parse a file from `export_config` or `export_hints` into one entry for each row."""
    document = read_json(data)
    if not isinstance(document, dict):
        raise FileError("the file must be a JSON object, as export_config prints it", line=1)
    entries = list(
        _entries_of_hints_file(document) if _is_from_export_hints(document) else _entries_of_config_file(document)
    )
    _refuse_duplicates(entries)
    return entries


def _is_from_export_hints(document: dict[str, Any]) -> bool:
    """Whether the file holds hints alone, and not a whole configuration.

    A hint may be called "rules" or "version", but export_hints then gives it a `capability`.
    """
    lookalikes = (document[name] for name in ("version", *_PARTS) if name in document)
    return all(isinstance(value, dict) and "capability" in value for value in lookalikes)


def _entries_of_hints_file(document: dict[str, Any]) -> Iterator[Entry]:
    for slug, definition in document.items():
        yield _parse_entry(HINTS, [slug], of_kind([slug], definition, dict), besides=["capability"])


def _entries_of_config_file(document: dict[str, Any]) -> Iterator[Entry]:
    _check_version(document.get("version"))
    _refuse_unknown([], document, ["version", *_PARTS])
    hints, rules, replies, cues, categories = (of_kind([part], document.get(part, {}), dict) for part in _PARTS)
    for slug, definition in hints.items():
        yield _parse_entry(HINTS, ["hints", slug], definition, besides=["capability"])
    if "paused" in rules:
        raise BadDefinition(["rules", "paused"], "the pause is not configuration. Set it in the admin")
    _refuse_unknown(["rules"], rules, RULES.fields)
    if rules:
        yield Entry(RULES, ["rules"], (), rules)
    _refuse_unknown(["replies"], replies, LINES)
    for name, text in replies.items():
        yield Entry(REPLIES, ["replies", name], (name,), {"text": text})
    for name, definition in cues.items():
        yield _parse_entry(CUES, ["cues", name], definition)
    for slug, definition in categories.items():
        yield (category := _parse_entry(CATEGORIES, ["categories", slug], definition, besides=["keys"]))
        path = [*category.path, "keys"]
        for name, key in of_kind(path, (definition or {}).get("keys", {}), dict).items():
            yield _parse_entry(KEYS, [*path, name], key, within=category.address)


def _check_version(version: object) -> None:
    if isinstance(version, bool) or not isinstance(version, int | float) or version < VERSION:
        raise BadDefinition(["version"], f'the file must say "version": {VERSION}')
    if version > VERSION:
        raise BadDefinition(["version"], f"this Hintsite reads version {VERSION}, not {version}. Upgrade it first")


def _parse_entry(
    section: Section, path: Path, given: Any, *, besides: Collection[str] = (), within: Address = ()
) -> Entry:
    """Check one row's definition for unknown fields, and return it as an entry."""
    address = (*within, column_value(path, path[-1], str))
    if given is None:
        return Entry(section, path, address, None)
    known = [*section.fields, *besides, *([RENAMED_FROM] if section.can_rename else [])]
    _refuse_unknown(path, of_kind(path, given, dict), known)
    definition = {field: given[field] for field in section.fields if field in given}
    old_name = column_value([*path, RENAMED_FROM], given.get(RENAMED_FROM), str)
    return Entry(section, path, address, definition, _parse_address(old_name, within) if old_name else None)


def _parse_address(name: str, within: Address) -> Address:
    """The address that a `renamed_from` names. A key may name its category, as in travel.hotels/floor."""
    return tuple(name.split("/", 1)) if within and "/" in name else (*within, name)


def _refuse_unknown(path: Path, given: dict[str, Any], known: Collection[str]) -> None:
    """Raise BadDefinition for a name that is not among the known ones.

    Passing over a name would leave this installation unlike the one that the file describes.
    """
    for name in given:
        if name not in known:
            close = get_close_matches(name[:100], known, n=1)
            advice = f"Did you mean {close[0]}?" if close else "If a newer Hintsite wrote the file, upgrade this one."
            raise BadDefinition([*path, name], f"there is no such name here. {advice}")


def _refuse_duplicates(entries: list[Entry]) -> None:
    """Raise BadDefinition if two entries have one name, or are renamed from one row.

    The JSON reader has refused names that are the very same. These differ in their outer spaces.
    """
    names: dict[object, Entry] = {}
    old_names: dict[object, Entry] = {}
    for entry in entries:
        if names.setdefault((entry.section, entry.address), entry) is not entry:
            raise BadDefinition(entry.path, "this name appears twice")
        first = old_names.setdefault((entry.section, entry.renamed_from), entry)
        if entry.renamed_from and first is not entry:
            raise BadDefinition([*entry.path, RENAMED_FROM], f"{first.address[-1]} is renamed from the same row")
