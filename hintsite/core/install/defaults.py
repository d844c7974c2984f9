"""Shipped defaults: a value that staff never edited follows them, and an edited one is offered the newer."""

import tomllib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from django.apps import apps
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor
from packaging.version import Version
from simple_history.utils import bulk_create_with_history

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


class Default(NamedTuple):
    identity: Mapping[str, Any]  # The unique fields as they ship; staff may rename the row afterwards.
    values: Mapping[str, Any]

    @property
    def name(self) -> str:
        return "/".join(map(str, self.identity.values()))


def ship(model: Any, defaults: Sequence[Default], *, depends_on: Mapping[str, Iterable[str]] = {}) -> list[Any]:
    """Add or upgrade rows, in the caller's transaction. Returns each, or None if it is deleted or the team's own.

    A field in `depends_on` says something about the fields listed for it, so its default is only offered once staff
    have edited any of those. Every command starts with this, so it takes few queries.
    """
    defaults = [Default(identity, _column_values(model, values)) for identity, values in defaults]
    known = {one.name: one for one in ShippedRow.objects.select_for_update().filter(model=model._meta.label_lower)}
    if new := [default for default in defaults if default.name not in known]:
        known |= {one.name: one for one in _add(model, new)}
    rows = model.objects.select_for_update().in_bulk([one.row_id for one in known.values()])
    for default in defaults:
        shipped = known[default.name]
        is_current = shipped.version == __version__ and default.values.items() <= shipped.defaults.items()
        if shipped.row_id in rows and not is_current and Version(__version__) >= Version(shipped.version):
            _upgrade(rows[shipped.row_id], shipped, dict(default.values), depends_on)
    return [rows.get(known[default.name].row_id) for default in defaults]


def _add(model: Any, defaults: list[Default]) -> list[ShippedRow]:
    taken = set(model.objects.values_list(*defaults[0].identity))
    rows = {one.name: model(**one.identity, **one.values) for one in defaults if (*one.identity.values(),) not in taken}
    bulk_create_with_history(list(rows.values()), model, default_change_reason=None)
    facts = {"model": model._meta.label_lower, "version": __version__}
    return ShippedRow.objects.bulk_create(
        ShippedRow(**facts, name=one.name, defaults=one.values, row_id=rows[one.name].pk if one.name in rows else None)
        for one in defaults
    )


def _column_values(model: Any, values: Mapping[str, Any]) -> dict[str, Any]:
    joined = {name: "\n".join(value) if isinstance(value, list | tuple) else value for name, value in values.items()}
    return {name: model._meta.get_field(name).to_python(value) for name, value in joined.items()}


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
