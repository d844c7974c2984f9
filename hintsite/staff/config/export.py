"""Writing the file. Rows go by name, since ids and the order of their making differ between databases."""

from typing import Any

from hintsite.core.models import Rules
from hintsite.staff.config.file import RENAMED_FROM, VERSION
from hintsite.staff.config.sections import CATEGORIES, CUES, HINTS, KEYS, REPLIES, RULES, Address, Definition, Section
from hintsite.staff.config.stored import Stored
from preferences.models import VoiceLine
from preferences.models.voice import LINES


def export_config() -> dict[str, Any]:
    """Everything that staff configure, as the dict that `import_config` reads."""
    replies = {row.name: REPLIES.definition(row)["text"] for row in VoiceLine.objects.filter(name__in=LINES)}
    return {
        "version": VERSION,
        "hints": _definitions_by_name(HINTS, Stored.of(HINTS)),
        "rules": RULES.definition(Rules.objects.get()),
        "replies": dict(sorted(replies.items())),
        "cues": _definitions_by_name(CUES, Stored.of(CUES)),
        "categories": _categories_with_keys(),
    }


def _categories_with_keys() -> dict[str, Any]:
    stored = Stored.of(CATEGORIES)
    categories = {
        slug: fields and fields | {"keys": {}} for slug, fields in _definitions_by_name(CATEGORIES, stored).items()
    }
    for (slug, name), key in _definitions(KEYS, Stored.of_keys(stored, {})):
        if category := categories[slug]:
            category["keys"][name] = key
    return categories


def _definitions_by_name(section: Section, stored: Stored) -> dict[str, Definition | None]:
    return {name: definition for (name,), definition in _definitions(section, stored)}


def _definitions(section: Section, stored: Stored) -> list[tuple[Address, Definition | None]]:
    """Each row's address and fields in order of address, with None for a shipped row that was deleted.

    A shipped row that staff deleted or renamed is marked, or it would live on wherever the file is imported.
    """
    marks = {address: {RENAMED_FROM: "/".join(old)} for address, old in stored.renamed().items()}
    rows = {address: marks.get(address, {}) | section.definition(row) for address, row in stored.rows.items()}
    return [(address, rows.get(address)) for address in sorted([*rows, *stored.deleted()])]
