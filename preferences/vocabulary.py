"""The live cues and categories, compiled for reading."""

import logging
from typing import Any, TypeVar

from django.db.models import QuerySet

from hintsite.core.db.snapshot import Snapshot
from hintsite.core.line_lists import lines
from preferences import reading
from preferences.models import Category, CategoryKey, Cue
from preferences.models.vocabulary import VocabularyRow

logger = logging.getLogger(__name__)

Rows = list[dict[str, Any]]
Row = TypeVar("Row", bound=VocabularyRow)


def _read() -> list[Rows]:
    tables: list[QuerySet[Any]] = [Cue.objects.filter(enabled=True), Category.objects.all(), CategoryKey.objects.all()]
    return [list(table.values()) for table in tables]


def _build(rows: list[Rows]) -> reading.PreferenceReader:
    cue_rows, category_rows, key_rows = rows
    keys = _sound(CategoryKey, key_rows)
    categories = [_definition(category, keys) for category in _sound(Category, category_rows)]
    reader = reading.PreferenceReader([cue.definition() for cue in _sound(Cue, cue_rows)], categories)
    for name, cause in reader.broken.items():
        logger.warning("The cue %r is off until it is repaired: %r", name, cause)
    return reader


def _sound(model: type[Row], rows: Rows) -> list[Row]:
    """A row that was broken outside the admin is left out, and takes no other down."""
    sound = []
    for row in (model(**values) for values in rows):
        if problems := row.problems():
            logger.warning("The %s %r is off until it is repaired: %r", row._meta.verbose_name, str(row), problems[0])
        else:
            sound.append(row)
    return sound


def _definition(category: Category, keys: list[CategoryKey]) -> reading.Category:
    own = [reading.Key(key.name, key.single, lines(key.vocabulary)) for key in keys if key.category_id == category.pk]
    return reading.Category(category.slug, lines(category.vocabulary), tuple(own))


live_reader = Snapshot(_read, _build, models=[Cue, Category, CategoryKey])
