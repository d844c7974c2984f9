"""Hints as a file: one JSON object, with each hint's definition under its slug."""

from collections.abc import Callable, Mapping
from typing import Any

from django.core.exceptions import ValidationError
from django.db import transaction

from capabilities.models import Hint
from capabilities.models.hint import language_codes
from hintsite.core.api.fields import is_storable
from hintsite.core.line_lists import lines
from hintsite.files import FileError, line_of, read_json
from hintsite.language.patterns import compile_pattern
from hintsite.language.topics import check_example

FIELDS: dict[str, type] = {
    "name": str,
    "enabled": bool,
    "priority": int,
    "hint": str,
    "variants": dict,
    "audience": dict,
    "rollout_percent": int,
    "cooldown_days": float,
    "requires_disconnected": str,
    "exclude_if_active": bool,
    "holdout_percent": float,
    "catch_paraphrases": bool,
    "languages": list,
    "keywords": list,
    "triggers": list,
    "exclusions": list,
    "examples": list,
    "counter_examples": list,
}
_LINE_CHECKS: dict[str | int, Callable[[str], object]] = {
    **dict.fromkeys(("triggers", "exclusions"), compile_pattern),
    **dict.fromkeys(("examples", "counter_examples"), check_example),
    **dict.fromkeys(("keywords", "languages"), str),  # The model's validators name the entry.
}
_TYPE_NAMES = {
    str: "text",
    bool: "true or false",
    int: "a whole number",
    float: "a number",
    list: "a list of texts",
    dict: "an object",
}


class BadDefinition(ValueError):
    def __init__(self, path: list[str | int], cause: str) -> None:
        super().__init__(f"{'.'.join(map(str, path))}: {cause}")
        self.path = path


def _column(field: str) -> str:
    return "text" if field == "hint" else field


def export_hints() -> dict[str, dict[str, Any]]:
    return {hint.slug: _definition(hint) for hint in Hint.objects.all()}


def _definition(hint: Hint) -> dict[str, Any]:
    definition: dict[str, Any] = {"capability": hint.slug}
    for field, kind in FIELDS.items():
        value = getattr(hint, _column(field))
        if kind is list:
            value = list(language_codes(value) if field == "languages" else lines(value))
        elif kind is dict and isinstance(value, dict):
            value = dict(sorted(value.items()))  # PostgreSQL keeps an order of its own.
        elif kind is float and value == int(value):
            value = int(value)
        definition[field] = None if value == "" else value
    return definition


def import_hints(data: bytes) -> dict[str, str]:
    """Add or update by slug, all or nothing. Returns what happened to each hint."""
    definitions = read_json(data)
    if not isinstance(definitions, dict):
        raise FileError('the file must be a JSON object: {"slug": {"keywords": [...], "hint": "..."}}', line=1)
    saved = {hint.slug: hint for hint in Hint.objects.all()}
    before = {slug: _definition(hint) for slug, hint in saved.items()}
    try:
        hints = [_updated(saved.get(slug) or Hint(slug=slug), fields) for slug, fields in definitions.items()]
    except BadDefinition as error:
        raise FileError(str(error), line=line_of(data, error.path) or line_of(data, error.path[:1])) from None
    changed = [hint for hint in hints if _definition(hint) != before.get(hint.slug)]
    _save_all(changed)
    outcomes = {hint.slug: "updated" if hint.slug in saved else "added" for hint in changed}
    return {slug: outcomes.get(slug, "unchanged") + _ignored(fields) for slug, fields in definitions.items()}


@transaction.atomic
def _save_all(hints: list[Hint]) -> None:
    """In bulk, since live requests wait for SQLite's one write lock meanwhile."""
    old, new = [hint for hint in hints if hint.pk], [hint for hint in hints if not hint.pk]
    columns = list(map(_column, FIELDS))
    Hint.objects.bulk_create(hints, update_conflicts=True, unique_fields=["slug"], update_fields=columns)
    Hint.history.bulk_history_create(old, update=True)
    Hint.history.bulk_history_create(new)


def _ignored(definition: Mapping[str, Any]) -> str:
    unknown = sorted(definition.keys() - FIELDS.keys() - {"capability"})
    return f" (ignored: {', '.join(map(ascii, unknown))})" if unknown else ""


def _updated(hint: Hint, definition: object) -> Hint:
    if not isinstance(definition, dict):
        raise BadDefinition([hint.slug], "this must be an object")
    for field, kind in FIELDS.items():
        if field in definition and (definition[field] is not None or kind is str):
            setattr(
                hint, _column(field), _column_value([hint.slug, field], _tidied(definition[field], field, kind), kind)
            )
    try:
        hint.clean_fields()
        hint.clean()
    except ValidationError as error:
        column, (cause, *_) = next(iter(error.message_dict.items()))
        raise BadDefinition([hint.slug, "hint" if column == "text" else column], cause) from None
    hint.languages = ", ".join(language_codes(hint.languages))
    return hint


def _tidied(value: object, field: str, kind: type) -> object:
    """As the admin's form would take it: text is trimmed, and 20.0 is a whole number."""
    if field in ("keywords", "languages") and isinstance(value, str):
        return list(lines(value))
    if field == "variants" and isinstance(value, dict):
        return {name: text.strip() if isinstance(text, str) else text for name, text in value.items()}
    if kind is str and isinstance(value, str | None):
        return (value or "").strip()
    return int(value) if kind is int and isinstance(value, float) and value.is_integer() else value


def _column_value(path: list[str | int], value: Any, kind: type) -> Any:
    if type(value) not in ((int, float) if kind is float else (kind,)):
        raise BadDefinition(path, f"this must be {_TYPE_NAMES[kind]}")
    if kind is str and not is_storable(value):
        raise BadDefinition(path, "this holds NUL or half a surrogate pair")
    if kind in (int, float) and abs(value) > 1e9:
        raise BadDefinition(path, "this number is too large")
    if kind is list:
        return "\n".join(_line([*path, index], entry) for index, entry in enumerate(value))
    return value


def _line(path: list[str | int], entry: Any) -> str:
    text: str = _column_value(path, entry, str)
    if "\n" in text:
        raise BadDefinition(path, "an entry must fit on one line")
    is_pattern = path[1] in ("triggers", "exclusions")
    try:
        _LINE_CHECKS[path[1]](text)
    except ValueError as cause:
        raise BadDefinition(path, f"{text[:60]!r}: {cause}") from None
    return _keep_outer_spaces(text) if is_pattern else text


def _keep_outer_spaces(pattern: str) -> str:
    """Lines are trimmed when they are read, which would change what " trip " matches."""
    return pattern if pattern == pattern.strip() else f"(?:{pattern})"
