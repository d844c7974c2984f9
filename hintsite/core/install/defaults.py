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
    """Record a milestone, and return whether this is the first time that it was reached in this database."""
    return Milestone.objects.get_or_create(name=name)[1]


def read_toml(path: Path) -> dict[str, Any]:
    return tomllib.loads(path.read_text(encoding="utf-8"))


def is_migrated() -> bool:
    executor = MigrationExecutor(connection)
    return not executor.migration_plan(executor.loader.graph.leaf_nodes())


@transaction.atomic
def load_defaults() -> None:
    """Call `load_defaults` on each app that has one."""
    for app in apps.get_app_configs():
        if hasattr(app, "load_defaults"):
            app.load_defaults()


def load_after_migrate(**_: object) -> None:
    """The `post_migrate` receiver: load the defaults once every migration is applied."""
    if is_migrated():
        load_defaults()


class Default(NamedTuple):
    """One row as the product ships it."""

    identity: Mapping[str, Any]  # The unique fields as they ship; staff may rename the row afterwards.
    values: Mapping[str, Any]

    @property
    def name(self) -> str:
        return "/".join(map(str, self.identity.values()))


def ship(model: Any, defaults: Sequence[Default], *, depends_on: Mapping[str, Iterable[str]] = {}) -> list[Any]:
    """Add shipped rows, and update the fields that staff have not edited, in the caller's transaction.

    Returns each row, or None if it is deleted or the team's own.

    A field in `depends_on` says something about the fields listed for it, so its default is only offered once staff
    have edited any of those.
    """
    defaults = [Default(identity, _column_values(model, values)) for identity, values in defaults]
    known = {one.name: one for one in ShippedRow.objects.select_for_update().filter(model=model._meta.label_lower)}
    if new := [default for default in defaults if default.name not in known]:
        known |= {one.name: one for one in _add_rows(model, new)}
    rows = model.objects.select_for_update().in_bulk([one.row_id for one in known.values()])
    for default in defaults:
        shipped = known[default.name]
        is_current = shipped.version == __version__ and default.values.items() <= shipped.defaults.items()
        if shipped.row_id in rows and not is_current and Version(__version__) >= Version(shipped.version):
            _upgrade_row(rows[shipped.row_id], shipped, dict(default.values), depends_on)
    return [rows.get(known[default.name].row_id) for default in defaults]


def retire(model: Any, shipping: Iterable[str]) -> None:
    """Delete the rows that an earlier release shipped and this one does not, unless staff have changed them."""
    for shipped in ShippedRow.objects.filter(model=model._meta.label_lower).exclude(name__in=shipping):
        row = model.objects.filter(pk=shipped.row_id).first()
        if not row or Version(shipped.version) >= Version(__version__):
            continue
        as_shipped = {"name": shipped.name, "enabled": True} | shipped.defaults
        if all(_significant_lines(getattr(row, name)) == _significant_lines(as_shipped[name]) for name in as_shipped):
            row._change_reason = f"Not among the defaults of Hintsite {__version__}"
            row.delete()


def _add_rows(model: Any, defaults: list[Default]) -> list[ShippedRow]:
    """Create the rows whose names are free, and a `ShippedRow` for each default."""
    taken = set(model.objects.values_list(*defaults[0].identity))
    rows = {one.name: model(**one.identity, **one.values) for one in defaults if (*one.identity.values(),) not in taken}
    bulk_create_with_history(list(rows.values()), model, default_change_reason=None)
    facts = {"model": model._meta.label_lower, "version": __version__}
    return ShippedRow.objects.bulk_create(
        ShippedRow(**facts, name=one.name, defaults=one.values, row_id=rows[one.name].pk if one.name in rows else None)
        for one in defaults
    )


def _column_values(model: Any, values: Mapping[str, Any]) -> dict[str, Any]:
    """Convert values from TOML to what the model's fields store. A list becomes lines."""
    joined = {name: "\n".join(value) if isinstance(value, list | tuple) else value for name, value in values.items()}
    return {name: model._meta.get_field(name).to_python(value) for name, value in joined.items()}


def _upgrade_row(row: Any, shipped: ShippedRow, new: dict[str, Any], depends_on: Mapping[str, Iterable[str]]) -> None:
    """Give a row the new defaults where staff have not edited it, and note the others to offer them."""
    old = {name: row._meta.get_field(name).get_default() for name in new} | shipped.defaults
    held = {name: _significant_lines(getattr(row, name)) for name in new}
    edited = {name for name in new if held[name] not in (_significant_lines(old[name]), _significant_lines(new[name]))}
    changes = {}
    for name, value in new.items():
        if _significant_lines(value) == held[name]:
            shipped.edited_from.pop(name, None)
        elif edited.isdisjoint([name, *depends_on.get(name, ())]):
            shipped.edited_from.pop(name, None)
            changes[name] = value
        elif _significant_lines(value) != _significant_lines(old[name]):
            shipped.edited_from.setdefault(name, old[name])
    if changes:
        _save_with_history(row, changes, f"Followed the defaults of Hintsite {__version__}")
    shipped.version, shipped.defaults = __version__, old | new
    shipped.save()


def _significant_lines(value: Any) -> tuple[str, ...]:
    """A value's lines for comparison, without blank ones and line endings."""
    if isinstance(value, dict):  # PostgreSQL keeps an order of its own.
        return tuple(f"{name}: {entry}" for name, entry in sorted(value.items()))
    return lines(str(value))


def _save_with_history(row: Any, changes: Mapping[str, Any], reason: str, user: Any = None) -> None:
    """Save changes with a reason in the row's history, after recording any edit that was made in SQL."""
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
    """The newer defaults that staff can take for the fields of this row that they edited."""
    shipped = ShippedRow.of(row).first()
    if shipped is None:
        return []
    offers = []
    for field in row._meta.fields:
        if field.name in shipped.edited_from:
            theirs, default = (
                _significant_lines(getattr(row, field.name)),
                _significant_lines(shipped.defaults[field.name]),
            )
            added = [line for line in default if line not in theirs]
            removed = [line for line in theirs if line not in default]
            if (added or removed) and default != _significant_lines(shipped.edited_from[field.name]):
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
            _save_with_history(
                row, {name: shipped.defaults[name]}, f"Took the default of Hintsite {shipped.version}", user
            )
        del shipped.edited_from[name]
        shipped.save()
    return offer
