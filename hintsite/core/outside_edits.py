"""An edit made in SQL gets a version before we write over it. Or the history would lose it, or credit it to us."""

from collections.abc import Sequence
from typing import Any

from django.db.models import Max


def edited_outside(model: Any, rows: Sequence[Any]) -> list[Any]:
    """The rows that differ from their latest version in the history, and so were edited in SQL."""
    versions = model.history.filter(id__in=[row.pk for row in rows]).order_by()
    last_ids = versions.values("id").annotate(last=Max("history_id")).values("last")
    latest = {version.id: version for version in model.history.filter(history_id__in=last_ids)}
    return [row for row in rows if row.pk in latest and columns(model, row) != columns(model, latest[row.pk])]


def record_outside_edits(model: Any, rows: Sequence[Any]) -> None:
    """Add the rows' present state to their history."""
    model.history.bulk_history_create(rows, update=True, default_change_reason="Changed outside the admin")


def columns(model: Any, row: Any) -> list[Any]:
    """The values of all of a row's fields, for comparison."""
    return [field.value_from_object(row) for field in model._meta.fields]
