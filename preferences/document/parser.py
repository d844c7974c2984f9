"""Reading a preferences.json into unsaved preferences, and the fields to keep as they are."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from rest_framework import serializers

from hintsite.core.api.errors import first_problem
from hintsite.core.api.fields import Input, StoredText, is_storable
from hintsite.core.refusals import Refusal
from hintsite.files import MAX_FILE_BYTES, FileError, line_of, parse_time, read_json
from preferences.api.serializers import time_json
from preferences.document.writer import Json, Path
from preferences.models import Polarity, Preference
from preferences.names import MAX_NAME_LENGTH, is_category, is_key, validate_key
from preferences.reading.definitions import MAX_QUALIFIER, MAX_VALUE
from preferences.saved.save import source

MAX_PREFERENCES = 5000

_GROUP_FACTS = ("confidence", "learned_from", "last_updated")


class _Moment(serializers.Field[datetime, Any, str, Any]):
    def to_internal_value(self, data: Any) -> datetime:
        try:
            return parse_time(data)
        except ValueError as cause:
            raise serializers.ValidationError(str(cause)) from None


class _Sources(serializers.ListField):
    child = StoredText()

    def to_internal_value(self, data: Any) -> list[Any]:
        return super().to_internal_value([data] if isinstance(data, str) else data)


class _Facts(Input):
    confidence = serializers.FloatField(required=False, min_value=0, max_value=1)
    learned_from = _Sources(required=False, source="sources", max_length=1000)
    last_updated = _Moment(required=False, source="updated_at")


class _Header(Input):
    last_updated = _Moment(required=False, source="updated_at")


class _Detail(_Facts):
    key = StoredText(allow_blank=False)
    value = StoredText(allow_blank=False, max_length=MAX_VALUE)
    polarity = serializers.ChoiceField(Polarity.values)
    qualifier = StoredText(required=False, max_length=MAX_QUALIFIER)
    cue = StoredText(required=False, max_length=MAX_NAME_LENGTH)
    created_at = _Moment(required=False)
    details_only = serializers.BooleanField(default=False)

    def validate_key(self, key: str) -> str:
        validate_key(key)
        return key


class _Misplaced(Exception):
    def __init__(self, path: tuple[str | int, ...], cause: str) -> None:
        self.path, self.cause = path, cause


@dataclass
class ParsedFile:
    defaults: Json
    preferences: list[Preference] = field(default_factory=list)
    kept: dict[Path, Any] = field(default_factory=dict)
    source_characters: int = 0

    def add(self, values: Json, path: Path) -> None:
        preference = Preference(category=".".join(path[1:]), **self.defaults | values)
        preference.created_at = preference.created_at or preference.updated_at
        self.preferences.append(preference)
        if len(self.preferences) > MAX_PREFERENCES:
            raise _Misplaced(path, f"The file holds more than {MAX_PREFERENCES} preferences.")
        # Each preference gets a copy of its group's list, so a small file could otherwise fill the database.
        self.source_characters += len(str(preference.sources))
        if self.source_characters > MAX_FILE_BYTES:
            raise _Misplaced((*path, "learned_from"), "This is too long for so many preferences.")


def parse_file(data: bytes, now: datetime) -> ParsedFile:
    try:
        return _parse_document(read_json(data), now)
    except FileError as error:
        raise Refusal("file", str(error)) from None
    except _Misplaced as error:
        where = ".".join(map(str, error.path)) or "file"
        line = line_of(data, error.path) or line_of(data, error.path[:-1])
        raise Refusal(where, str(FileError(error.cause, line=line))) from None


def _validated(schema: type[Input], data: object, path: tuple[str | int, ...]) -> Json:
    try:
        return schema.parse(data)
    except serializers.ValidationError as error:
        name, cause = first_problem(error.detail)
        raise _Misplaced((*path, name) if name else path, cause) from None


def _parse_document(document: object, now: datetime) -> ParsedFile:
    if not isinstance(document, dict):
        raise _Misplaced((), "The file must be a JSON object.")
    if not isinstance(document.get("preferences"), dict):
        raise _Misplaced(("preferences",), "The file needs a preferences object.")
    if str(document.get("version") or 1).partition(".")[0] != "1":
        raise _Misplaced(("version",), "Only version 1 files can be read.")
    header = _validated(_Header, document, ())
    parsed = ParsedFile({"confidence": 1.0, "cue": "import", "sources": [source("import", now)], "updated_at": now})
    parsed.defaults |= header
    parsed.kept = {(name,): value for name, value in document.items() if name not in ("preferences", "last_updated")}
    parsed.kept.pop(("version",), None)
    if header:
        parsed.kept["last_updated",] = time_json(header["updated_at"])
    _parse_children(parsed, ("preferences",), document["preferences"])
    return parsed


def _parse_children(parsed: ParsedFile, path: Path, children: Json) -> None:
    for name, child in children.items():
        if child and isinstance(child, dict) and is_key(name) and is_category(".".join((*path[1:], name))):
            _parse_group(parsed, (*path, name), child)
        else:
            parsed.kept[*path, name] = child


def _parse_group(parsed: ParsedFile, path: Path, group: Json) -> None:
    rest = dict(group)
    found = _take_values(rest, Polarity.LIKE)
    if isinstance(avoided := rest.get("avoid"), dict) and avoided:
        avoided = dict(rest.pop("avoid"))
        found += _take_values(avoided, Polarity.AVOID)
        parsed.kept |= {(*path, "avoid", name): value for name, value in avoided.items()}
    if _are_ours(rest.get("details")):
        found = _with_details(found, rest.pop("details"), path)
    if found:
        facts = _validated(_Facts, {name: rest.pop(name, None) for name in _GROUP_FACTS}, path)
        for values in found:
            parsed.add(facts | values, path)
    _parse_children(parsed, path, rest)


def _take_values(fields: Json, polarity: Polarity) -> list[Json]:
    """Remove and return the fields that are a text or a list of texts."""
    found = []
    for key, content in list(fields.items()):
        listed = isinstance(content, list)
        values = content if listed else [content]
        if is_key(key) and values and all(map(_is_value, values)):
            found += [{"key": key, "value": value, "polarity": polarity, "listed": listed} for value in values]
            del fields[key]
    return found


def _is_value(value: object) -> bool:
    return isinstance(value, str) and bool(value.strip()) and len(value) <= MAX_VALUE and is_storable(value)


def _are_ours(details: object) -> bool:
    return isinstance(details, list) and any(isinstance(entry, dict) and "polarity" in entry for entry in details)


def _with_details(visible: list[Json], details: list[Any], path: Path) -> list[Json]:
    """The plain fields are the truth, since people edit those; `details` adds to them."""
    shapes = {(values["key"], values["value"], values["polarity"]): values for values in visible}
    found, described = [], set()
    for index, entry in enumerate(details):
        detail = _validated(_Detail, entry, (*path, "details", index))
        subject = detail["key"], detail["value"], detail["polarity"]
        if detail.pop("details_only"):
            found.append(detail)
        elif subject in shapes:
            found.append(shapes[subject] | detail)
            described.add(subject)
    return found + [values for subject, values in shapes.items() if subject not in described]
