"""The live cues and categories, compiled for reading."""

import logging
from typing import Any, TypeVar

from django.db.models import QuerySet

from hintsite.core.db.snapshot import Snapshot
from hintsite.core.line_lists import names
from hintsite.core.models import ShippedRow
from preferences import reading
from preferences.defaults import shipped_cues
from preferences.models import Category, CategoryKey, Cue
from preferences.models.vocabulary import VocabularyRow

logger = logging.getLogger(__name__)

Rows = list[dict[str, Any]]
Row = TypeVar("Row", bound=VocabularyRow)


def _read_rows() -> list[Rows]:
    tables: list[QuerySet[Any]] = [Cue.objects.all(), Category.objects.all(), CategoryKey.objects.all()]
    labels = [table.model._meta.label_lower for table in tables]
    shipped: QuerySet[Any] = ShippedRow.objects.filter(model__in=labels).order_by("pk")
    return [*(list(table.values()) for table in tables), list(shipped.values("model", "name", "row_id"))]


def _build_reader(rows: list[Rows]) -> reading.PreferenceReader:
    cue_rows, category_rows, key_rows, _ = rows
    keys = _valid_rows(CategoryKey, key_rows)
    categories = [_category_definition(category, keys) for category in _valid_rows(Category, category_rows)]
    cues = [cue.definition() for cue in _valid_rows(Cue, cue_rows)]
    reader = reading.PreferenceReader(cues, categories, _renames(*rows), known_cues=shipped_cues())
    for name, cause in reader.broken.items():
        logger.warning("The cue %r is off until it is repaired: %r", name, cause)
    return reader


def _renames(cues: Rows, categories: Rows, keys: Rows, shipped: Rows) -> reading.Renames:
    """Map the present names of shipped cues, categories and keys to the names that they shipped with."""
    cue_names, category_names, key_names = (
        {row["row_id"]: row["name"] for row in shipped if row["model"] == model._meta.label_lower}
        for model in (Cue, Category, CategoryKey)
    )
    slugs = {row["id"]: row["slug"] for row in categories}
    places = {}
    for key in keys:
        if key["id"] in key_names and key["category_id"] in slugs:
            category_id, _, name = key_names[key["id"]].partition("/")
            places[slugs[key["category_id"]], key["name"]] = category_names[int(category_id)], name
    return reading.Renames(
        cues={cue["name"]: cue_names[cue["id"]] for cue in cues if cue["id"] in cue_names},
        categories={slug: category_names[pk] for pk, slug in slugs.items() if pk in category_names},
        keys=places,
    )


def _valid_rows(model: type[Row], rows: Rows) -> list[Row]:
    """The rows as model instances. One that was broken outside the admin is logged and left out."""
    sound = []
    for row in (model(**values) for values in rows):
        if problems := row.problems():
            logger.warning("The %s %r is off until it is repaired: %r", row._meta.verbose_name, str(row), problems[0])
        else:
            sound.append(row)
    return sound


def _category_definition(category: Category, keys: list[CategoryKey]) -> reading.Category:
    own = [reading.Key(key.name, key.single, names(key.vocabulary)) for key in keys if key.category_id == category.pk]
    return reading.Category(category.slug, names(category.vocabulary), tuple(own))


live_reader = Snapshot(_read_rows, _build_reader, models=[Cue, Category, CategoryKey, ShippedRow])
