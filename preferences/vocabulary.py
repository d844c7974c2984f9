"""The live cues and categories, compiled for reading."""

import logging
from dataclasses import asdict, dataclass
from typing import Any

from hintsite.core.line_lists import lines
from hintsite.core.shipped import first_time
from hintsite.core.snapshot import Snapshot
from preferences import reading
from preferences.models import Category, CategoryKey, Cue
from preferences.models.vocabulary import FORMS

logger = logging.getLogger(__name__)

Rows = list[tuple[Any, ...]]


@dataclass(frozen=True)
class Vocabulary:
    reader: reading.PreferenceReader
    categories: frozenset[str]


def _read() -> tuple[Rows, Rows, Rows]:
    cues = Cue.objects.filter(enabled=True, form__in=FORMS)
    return (
        list(cues.values_list("name", "patterns", "polarity", "confidence", "form")),
        list(Category.objects.values_list("pk", "slug", "vocabulary")),
        list(CategoryKey.objects.values_list("category", "name", "single", "vocabulary")),
    )


def _build(rows: tuple[Rows, Rows, Rows]) -> Vocabulary:
    cue_rows, category_rows, key_rows = rows
    cues = [
        reading.Cue(name, lines(patterns), polarity, confidence, reading.Form(form))
        for name, patterns, polarity, confidence, form in cue_rows
    ]
    categories = [reading.Category(slug, lines(words), _keys(pk, key_rows)) for pk, slug, words in category_rows]
    reader = reading.PreferenceReader(cues, categories)
    for name, cause in reader.broken.items():
        logger.warning("The cue %r is off until it is repaired: %r", name, cause)
    return Vocabulary(reader, frozenset(category.slug for category in categories))


def _keys(category: int, rows: Rows) -> tuple[reading.Key, ...]:
    return tuple(reading.Key(name, single, lines(words)) for owner, name, single, words in rows if owner == category)


live_vocabulary = Snapshot(_read, _build)


def load_shipped_vocabulary() -> None:
    for cue in reading.shipped_cues():
        if first_time(f"cue:{cue.name}"):
            Cue.objects.get_or_create(name=cue.name, defaults=asdict(cue) | {"patterns": "\n".join(cue.patterns)})
    for category in reading.shipped_categories():
        if first_time(f"category:{category.slug}") and not Category.objects.filter(slug=category.slug).exists():
            row = Category.objects.create(slug=category.slug, vocabulary="\n".join(category.vocabulary))
            for key in category.keys:
                row.keys.create(name=key.name, single=key.single, vocabulary="\n".join(key.vocabulary))
