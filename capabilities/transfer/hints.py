"""Hints as a file: one JSON object, with each hint's definition under its slug."""

from collections.abc import Callable, Mapping
from typing import Any

from django.core.exceptions import ValidationError
from django.db import transaction

from capabilities.models import Hint
from capabilities.models.hint import language_codes
from hintsite.core.definitions import BadDefinition, Path, column_value, entries, file_value, of_kind
from hintsite.core.line_lists import lines
from hintsite.files import FileError, read_json
from hintsite.language.patterns import compile_pattern
from hintsite.language.topics import check_example

FIELDS: dict[str, type] = {
    "name": str,
    "enabled": bool,
    "priority": int,
    "hint": str,
    "translations": dict,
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
_PATTERNS = ("triggers", "exclusions")
_LINE_CHECKS: dict[str, Callable[[str], object]] = {
    **dict.fromkeys(_PATTERNS, compile_pattern),
    **dict.fromkeys(("examples", "counter_examples"), check_example),
    **dict.fromkeys(("keywords", "languages"), str),  # The model's validators name the entry.
}


def _model_field(field: str) -> str:
    """The name on the model of a field in the file."""
    return "text" if field == "hint" else field


def export_hints() -> dict[str, dict[str, Any]]:
    return {hint.slug: {"capability": hint.slug} | definition_of(hint) for hint in Hint.objects.all()}


def definition_of(hint: Hint) -> dict[str, Any]:
    """The hint's fields as they stand in a file."""
    definition = {field: file_value(getattr(hint, _model_field(field)), kind) for field, kind in FIELDS.items()}
    return definition | {"languages": list(language_codes(hint.languages))}


def import_hints(data: bytes) -> dict[str, str]:
    """Add or update by slug, all or nothing. Returns what happened to each hint."""
    definitions = read_json(data)
    if not isinstance(definitions, dict):
        raise FileError('the file must be a JSON object: {"slug": {"keywords": [...], "hint": "..."}}', line=1)
    if isinstance(definitions.get("version"), int):
        raise FileError("a file with a version is a whole configuration. Read it with import_config")
    saved = {hint.slug: hint for hint in Hint.objects.all()}
    before = {slug: definition_of(hint) for slug, hint in saved.items()}
    hints = [saved.get(slug) or Hint(slug=slug) for slug in definitions]
    try:
        for hint in hints:
            assign(hint, of_kind([hint.slug], definitions[hint.slug], dict), [hint.slug])
            validate(hint, [hint.slug])
    except BadDefinition as error:
        raise error.in_file(data) from None
    changed = [hint for hint in hints if definition_of(hint) != before.get(hint.slug)]
    _save_all(changed)
    outcomes = {hint.slug: "updated" if hint.slug in saved else "added" for hint in changed}
    return {
        slug: outcomes.get(slug, "unchanged") + _ignored_fields_note(fields) for slug, fields in definitions.items()
    }


@transaction.atomic
def _save_all(hints: list[Hint]) -> None:
    """Save the hints and their history in bulk, since live requests wait for SQLite's write lock meanwhile."""
    old, new = [hint for hint in hints if hint.pk], [hint for hint in hints if not hint.pk]
    columns = list(map(_model_field, FIELDS))
    Hint.objects.bulk_create(hints, update_conflicts=True, unique_fields=["slug"], update_fields=columns)
    Hint.history.bulk_history_create(old, update=True)
    Hint.history.bulk_history_create(new)


def _ignored_fields_note(definition: Mapping[str, Any]) -> str:
    unknown = sorted(definition.keys() - FIELDS.keys() - {"capability"})
    return f" (ignored: {', '.join(map(ascii, unknown))})" if unknown else ""


def assign(hint: Hint, definition: Mapping[str, Any], path: Path) -> None:
    """Copy a file's fields onto the hint, without saving.

    Null empties a text, and leaves any other field as it is.
    """
    for field, kind in FIELDS.items():
        if field in definition and (definition[field] is not None or kind is str):
            setattr(hint, _model_field(field), _column_value([*path, field], field, definition[field]))


def validate(hint: Hint, path: Path) -> None:
    """Run the model's validation, and raise its first error as a BadDefinition at the field's path."""
    try:
        hint.clean_fields()
        hint.clean()
    except ValidationError as error:
        column, (cause, *_) = next(iter(error.message_dict.items()))
        raise BadDefinition([*path, "hint" if column == "text" else column], cause) from None


def _column_value(path: Path, field: str, value: object) -> Any:
    """Check a value from the file, and convert it to what the model's field stores."""
    if field in ("keywords", "languages") and isinstance(value, str):
        value = list(lines(value))
    if field in ("variants", "translations") and isinstance(value, dict):
        value = {name: text.strip() if isinstance(text, str) else text for name, text in value.items()}
    if FIELDS[field] is not list:
        return column_value(path, value, FIELDS[field])
    text = "\n".join(_checked_line([*path, index], field, entry) for index, entry in enumerate(entries(path, value)))
    return ", ".join(language_codes(text)) if field == "languages" else text


def _checked_line(path: Path, field: str, text: str) -> str:
    """Check one entry of a list, and return it as the line to store."""
    try:
        _LINE_CHECKS[field](text)
    except ValueError as cause:
        raise BadDefinition(path, f"{text[:60]!r}: {cause}") from None
    return _keep_outer_spaces(text) if field in _PATTERNS else text


def _keep_outer_spaces(pattern: str) -> str:
    """Wrap a pattern that starts or ends with a space in a group.

    Lines are trimmed when they are read, which would change what " trip " matches.
    """
    return pattern if pattern == pattern.strip() else f"(?:{pattern})"
