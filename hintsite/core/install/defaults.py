"""Shipped defaults: a value that staff never edited follows them, and an edited one is offered the newer."""

import tomllib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from django.apps import apps
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor
from packaging.version import Version

from hintsite import __version__
from hintsite.core.line_lists import lines
from hintsite.core.models import Milestone, ShippedRow
from hintsite.core.outside_edits import edited_outside, record_outside_edits


def first_time(name: str) -> bool:
    return Milestone.objects.get_or_create(name=name)[1]


def read_toml(path: Path) -> dict[str, Any]:
    return tomllib.loads(path.read_text(encoding="utf-8"))


def is_migrated() -> bool:
    executor = MigrationExecutor(connection)
    return not executor.migration_plan(executor.loader.graph.leaf_nodes())


@transaction.atomic
def load_defaults() -> None:
    for app in apps.get_app_configs():
        if hasattr(app, "load_defaults"):
            app.load_defaults()


def load_after_migrate(**_: object) -> None:
    if is_migrated():
        load_defaults()


def ship(
    model: Any,
    identity: Mapping[str, Any],
    defaults: Mapping[str, Any],
    *,
    depends_on: Mapping[str, Iterable[str]] = {},
) -> Any:
    """Add or upgrade a row, in the caller's transaction. Returns it, unless it is deleted or the team's own.

    `identity` holds the unique fields as they ship; staff may rename the row afterwards. A field in `depends_on` says
    something about the fields listed for it, so its default is only offered once staff have edited any of those.
    """
    values = {name: _column_value(model, name, value) for name, value in defaults.items()}
    shipped, is_new = ShippedRow.objects.select_for_update().get_or_create(
        model=model._meta.label_lower,
        name="/".join(map(str, identity.values())),
        defaults={"version": __version__, "defaults": values},
    )
    if is_new and not model.objects.filter(**identity).exists():
        shipped.row_id = model.objects.create(**identity, **values).pk
        shipped.save()
    row = model.objects.select_for_update().filter(pk=shipped.row_id).first()
    is_current = shipped.version == __version__ and values.items() <= shipped.defaults.items()
    if row and not is_current and Version(__version__) >= Version(shipped.version):
        _upgrade(row, shipped, values, depends_on)
    return row


def _column_value(model: Any, name: str, value: Any) -> Any:
    return model._meta.get_field(name).to_python("\n".join(value) if isinstance(value, list | tuple) else value)


def _upgrade(row: Any, shipped: ShippedRow, new: dict[str, Any], depends_on: Mapping[str, Iterable[str]]) -> None:
    old = {name: row._meta.get_field(name).get_default() for name in new} | shipped.defaults
    held = {name: _entries(getattr(row, name)) for name in new}
    edited = {name for name in new if held[name] not in (_entries(old[name]), _entries(new[name]))}
    changes = {}
    for name, value in new.items():
        if _entries(value) == held[name]:
            shipped.edited_from.pop(name, None)
        elif edited.isdisjoint([name, *depends_on.get(name, ())]):
            shipped.edited_from.pop(name, None)
            changes[name] = value
        elif _entries(value) != _entries(old[name]):
            shipped.edited_from.setdefault(name, old[name])
    if changes:
        _save(row, changes, f"Followed the defaults of Hintsite {__version__}")
    shipped.version, shipped.defaults = __version__, old | new
    shipped.save()


def _entries(value: Any) -> tuple[str, ...]:
    """What a value means, whatever its line endings and blank lines."""
    return lines(str(value))


def _save(row: Any, changes: Mapping[str, Any], reason: str, user: Any = None) -> None:
    record_outside_edits(type(row), edited_outside(type(row), [row]))
    for name, value in changes.items():
        setattr(row, name, value)
    row._change_reason, row._history_user = reason, user
    row.save()


@dataclass(frozen=True)
class Offer:
    """A default that is newer than the one which staff edited, and the lines that taking it would add and remove."""

    field: Any
    added: list[str]
    removed: list[str]


def offers_for(row: Any) -> list[Offer]:
    shipped = ShippedRow.of(row).first()
    if shipped is None:
        return []
    offers = []
    for field in row._meta.fields:
        if field.name in shipped.edited_from:
            theirs, default = _entries(getattr(row, field.name)), _entries(shipped.defaults[field.name])
            added = [line for line in default if line not in theirs]
            removed = [line for line in theirs if line not in default]
            if (added or removed) and default != _entries(shipped.edited_from[field.name]):
                offers.append(Offer(field, added, removed))
    return offers


@transaction.atomic
def answer_offer(row: Any, name: str, *, take: bool, user: Any) -> Offer | None:
    """Take a field's newer default, or keep the edit until the default changes again. None if none is on offer."""
    shipped = ShippedRow.of(row).select_for_update().first()
    row.refresh_from_db(from_queryset=type(row).objects.select_for_update())
    offer = next((offer for offer in offers_for(row) if offer.field.name == name), None)
    if shipped and offer:
        if take:
            _save(row, {name: shipped.defaults[name]}, f"Took the default of Hintsite {shipped.version}", user)
        del shipped.edited_from[name]
        shipped.save()
    return offer
