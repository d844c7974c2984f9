"""Reading a preferences.json into unsaved preferences, and the fields to keep as they are."""

import re
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from rest_framework import serializers

from hintsite.core.api.errors import first_problem
from hintsite.core.api.fields import Input, is_storable
from hintsite.core.refusals import Refusal, TooLarge
from hintsite.files import MAX_FILE_BYTES, FileError, decode, encoding_warning, line_of, read_json
from hintsite.language.glossary import language_of_thing
from hintsite.language.text import visible
from preferences import limits
from preferences.api.serializers import time_json
from preferences.document.fields import Detail, Facts, Header, printable
from preferences.document.holdings import Path
from preferences.document.unmarked import Unmarked
from preferences.document.writer import AVOIDED, DETAILS, Json
from preferences.models import Polarity, Preference
from preferences.models.content import IMPORTED
from preferences.names import is_category, is_key
from preferences.reading import comparison_key
from preferences.reading.definitions import MAX_VALUE
from preferences.saved.save import source
from preferences.vocabulary import live_reader

MAX_PREFERENCES = 5000
MAX_JSON_VALUES = 1_000_000  # More than in the export of a user who is at every limit.

_STRING = re.compile(r'"(?:[^"\\]++|\\.)*+"?')
_HEADER = {"version", "last_updated", "preferences"}
_SETTINGS = "research_domains"
_GROUP_FACTS = ("confidence", "learned_from", "last_updated")


class _ErrorAtPath(Exception):
    """A fault in the file, with the JSON path at which it stands."""

    def __init__(self, path: tuple[str | int, ...], cause: str) -> None:
        self.path, self.cause = path, cause


@dataclass
class ParsedFile:
    """What a preferences.json holds: unsaved preferences, and the other fields to keep as they are."""

    now: datetime
    defaults: Json
    preferences: list[Preference] = field(default_factory=list)
    taken: dict[Path, Any] = field(default_factory=dict)  # The fields that gave them, as they stood.
    kept: dict[Path, Any] = field(default_factory=dict)
    not_read: list[str] = field(default_factory=list)
    warning: str | None = None
    is_export: bool = False  # It has an export's header, and `details` for most of its preferences.
    undescribed: int = 0
    copied_characters: int = 0
    kept_bytes: int = 0

    def keep(self, path: Path, value: object, entries: str = "") -> None:
        """Keep a field that is not a preference, and list it as not read."""
        self.kept_bytes += limits.kept_size(path, value)
        limits.check_kept(self.kept_bytes)
        self.kept[path] = value
        self.not_read.append(".".join(path[:-1] if path[-2:] == ("avoid", AVOIDED) else path) + entries)

    def check_room(self, count: int, path: Path) -> None:
        """Refuse the file if `count` more preferences would pass the limit. Called first, so that refusing is quick."""
        if len(self.preferences) + count > limits.MAX_SAVED:
            raise _ErrorAtPath(
                path, f"The file holds more than the {limits.MAX_SAVED:,} preferences that a user may have."
            )

    def add(self, values: Json, facts: Json, path: Path) -> None:
        """Add one preference, unless it has already ended.

        The limits here stop a small file from filling the database. What `details` spells out is not held to them.
        """
        self.undescribed += not values.pop("described", False)
        if self.undescribed > MAX_PREFERENCES:
            raise _ErrorAtPath(path, f"The file holds more than {MAX_PREFERENCES} preferences.")
        preference = Preference(category=".".join(path[1:]), **self.defaults | facts | values)
        if preference.ends_at and preference.ends_at <= self.now:
            self.not_read.append(".".join((*path, preference.key)))
            return
        preference.language = language_of_thing(preference.value) or ""
        if "kind" not in values:
            _infer_kind(preference)
        preference.created_at = preference.created_at or preference.updated_at
        self.preferences.append(preference)
        self.copied_characters += 0 if "sources" in values else len(str(preference.sources))
        if self.copied_characters > MAX_FILE_BYTES:
            raise _ErrorAtPath((*path, "learned_from"), "This is too long for so many preferences.")


def _infer_kind(preference: Preference) -> None:
    """Set the kind, note and polarity of a preference that came without a kind."""
    category, key = live_reader.get().renames.shipped_place(*preference.place)
    marks = Unmarked(category, key, preference.value, preference.polarity, preference.cue).marks()
    preference.outside_avoid |= marks["polarity"] != preference.polarity
    preference.kind, preference.polarity = marks["kind"], marks["polarity"]
    preference.note = preference.note or marks["note"]


def parse_file(data: bytes, now: datetime) -> ParsedFile:
    """Parse a preferences.json. Only an export of ours may be larger than `MAX_FILE_BYTES`."""
    if len(data) <= MAX_FILE_BYTES:
        return _parse_bytes(data, now)
    with suppress(Refusal):
        if (parsed := _parse_bytes(data, now)).is_export:
            return parsed
    raise TooLarge(
        "body",
        f"The file is larger than the limit of {MAX_FILE_BYTES // 2**20} MiB, and is not an export "
        f"within a user's limits, such as {limits.MAX_SAVED:,} preferences.",
    )


def _parse_bytes(data: bytes, now: datetime) -> ParsedFile:
    """Parse the file, turning any fault into a Refusal that names its line."""
    try:
        _check_number_of_values(decode(data))
        parsed = _parse_document(read_json(data), now)
    except FileError as error:
        raise Refusal("file", str(error)) from None
    except _ErrorAtPath as error:
        where = ".".join(map(str, error.path)) or "file"
        line = line_of(data, error.path) or line_of(data, error.path[:-1])
        raise Refusal(where, str(FileError(error.cause, line=line))) from None
    parsed.warning = encoding_warning(data)
    return parsed


def _check_number_of_values(text: str) -> None:
    """Refuse a file with too many JSON values.

    Before parsing, since `[],` takes twenty times its length in memory.
    """
    marks, strings = _STRING.subn("", text, count=2 * MAX_JSON_VALUES)
    if strings == 2 * MAX_JSON_VALUES or sum(map(marks.count, ",[{")) > MAX_JSON_VALUES:
        raise TooLarge("body", f"The file holds more than {MAX_JSON_VALUES:,} JSON values.")


def _validated(schema: type[Input], data: object, path: tuple[str | int, ...]) -> Json:
    """Validate data with a serializer, raising its first error at this path."""
    try:
        return schema.parse(data)
    except serializers.ValidationError as error:
        name, cause = first_problem(error.detail)
        raise _ErrorAtPath((*path, name) if name else path, cause) from None


def _parse_document(document: object, now: datetime) -> ParsedFile:
    """Check the file's header, and read its sections."""
    if not isinstance(document, dict):
        raise _ErrorAtPath((), "The file must be a JSON object.")
    sections = document.get("preferences")
    if sections is None and document.keys() <= {*_HEADER, _SETTINGS}:  # With other fields, it is some other file.
        sections = {}
    if not isinstance(sections, dict):
        raise _ErrorAtPath(("preferences",), "The file needs a preferences object.")
    if str(document.get("version") or 1).partition(".")[0] != "1":
        raise _ErrorAtPath(("version",), "Only version 1 files can be read.")
    header = _validated(Header, document, ())
    parsed = ParsedFile(
        now, {"confidence": 1.0, "cue": IMPORTED, "sources": [source("import", now)], "updated_at": now}
    )
    parsed.defaults |= header
    for name, value in document.items():
        if name not in _HEADER:
            parsed.keep((name,), value)
    if header:
        parsed.kept["last_updated",] = time_json(header["updated_at"])
    _parse_children(parsed, ("preferences",), sections)
    parsed.is_export = document.keys() >= _HEADER and parsed.undescribed <= len(parsed.preferences) / 2
    return parsed


def _parse_children(parsed: ParsedFile, path: Path, children: Json) -> None:
    """Parse each child that can be a category, and keep the others as they are."""
    for name, child in children.items():
        group = visible(name)
        is_group = child and isinstance(child, dict) and is_key(group) and is_category(".".join((*path[1:], group)))
        if is_group and not (len(path) == 1 and _are_settings(group, child)):
            _parse_group(parsed, (*path, group), child)
        else:
            parsed.keep((*path, name), child)


def _are_settings(name: str, section: Json) -> bool:
    """Whether a section holds an assistant's settings, such as which preferences to load, and not preferences.

    What we exported as preferences stays so, whatever its name.
    """
    groups = [group for group in (section, *section.values()) if isinstance(group, dict)]
    points_at_others = all(isinstance(entry, dict) and "context_keys" in entry for entry in section.values())
    return (name == _SETTINGS or points_at_others) and not any(map(_our_details, groups))


def _parse_group(parsed: ParsedFile, path: Path, group: Json) -> None:
    """Read one category: its liked values, its `avoid` and `details`, then its subcategories."""
    rest = dict(group)
    found = _take_values(parsed, path, rest, Polarity.LIKE)
    if isinstance(avoided := by_key(rest.get("avoid")), dict) and avoided:
        parsed.taken[*path, "avoid"] = rest.pop("avoid")
        found += _take_values(parsed, (*path, "avoid"), avoided := dict(avoided), Polarity.AVOID)
        for name, value in avoided.items():
            parsed.keep((*path, "avoid", name), value)
    if details := _our_details(rest):
        parsed.check_room(len(rest[details]), path)
        found = _with_details(found, rest.pop(details), (*path, details))
    if found:
        facts = _validated(Facts, {name: rest.pop(name, None) for name in _GROUP_FACTS}, path)
        for values in found:
            parsed.add(values, facts, path)
    _parse_children(parsed, path, rest)


def by_key(avoid: object) -> object:
    """The content of `avoid` as an object, since it may also hold its things directly, with no key."""
    return {AVOIDED: avoid} if any(map(_is_value, _as_list(avoid))) else avoid


def _take_values(parsed: ParsedFile, path: Path, fields: Json, polarity: Polarity) -> list[Json]:
    """Remove the fields that hold texts, and return a preference's values for each text.

    The other entries of a list of texts are kept.
    """
    found: list[Json] = []
    for name, content in list(fields.items()):
        key, entries, listed = visible(name), _as_list(content), isinstance(content, list)
        if is_key(key) and (values := list(filter(_is_value, entries))):
            parsed.check_room(len(found) + len(values), path)
            found += [{"key": key, "value": printable(one), "polarity": polarity, "listed": listed} for one in values]
            parsed.taken[*path, name] = fields.pop(name)
            if others := {index: entry for index, entry in enumerate(entries) if not _is_value(entry)}:
                parsed.keep((*path, key), list(others.values()), entries=str(list(others)))
    return found


def _as_list(content: object) -> list[Any]:
    return content if isinstance(content, list) else [content]


def _is_value(value: object) -> bool:
    """Whether this is a text that can be a preference's value."""
    if not (isinstance(value, str) and is_storable(value)):
        return False
    return bool((text := printable(value)).strip()) and len(text) <= MAX_VALUE


def _our_details(group: Json) -> str | None:
    """The name of the field in which an export described the group's preferences."""
    lists = [name for name in reversed(DETAILS) if isinstance(group.get(name), list)]
    return next((name for name in lists if any(isinstance(e, dict) and "polarity" in e for e in group[name])), None)


def _with_details(visible: list[Json], details: list[Any], path: Path) -> list[Json]:
    """Combine a group's plain values with the entries of `details` that describe them.

    The plain fields are the truth, since people edit those; `details` adds to them.
    """
    shapes = {(values["key"], values["value"], values["polarity"]): values for values in visible}
    respelt = {(key, comparison_key(value), side): (key, value, side) for key, value, side in shapes}
    found, described = [], set()
    for index, entry in enumerate(details):
        detail: Json = _validated(Detail, entry, (*path, index)) | {"described": True}
        subject = detail["key"], detail["value"], Polarity.LIKE if detail["outside_avoid"] else detail["polarity"]
        if subject not in shapes:  # An allergy stays one when somebody gives it a capital letter.
            subject = respelt.get((subject[0], comparison_key(subject[1]), subject[2]), subject)
        if detail.pop("details_only") and detail["value"]:
            found.append(detail)
        elif subject in shapes:
            found.append(shapes[subject] | detail | {"value": subject[1]})
            described.add(subject)
    return found + [values for subject, values in shapes.items() if subject not in described]
