"""Carrying out a plan, all or nothing. In bulk, since live requests wait for SQLite's one write lock meanwhile."""

from typing import Any

from django.db import IntegrityError, transaction

from hintsite.core.outside_edits import columns, edited_outside, record_outside_edits
from hintsite.core.refusals import WrongState
from hintsite.staff.config.plan import Change
from hintsite.staff.config.sections import CATEGORIES, KEYS, SECTIONS
from preferences.models import Move

REASON = "Imported with import_config"
_EDITED_MEANWHILE = "Nothing was changed: someone edited one of these rows during the import. Run it again."


def write(changes: list[Change]) -> None:
    """Save the planned changes in one transaction. Refused if someone edited one of the rows meanwhile."""
    by_model = {section.model: [one for one in changes if one.entry.section is section] for section in SECTIONS}
    tables = [_Table(model, its_changes) for model, its_changes in by_model.items() if its_changes]
    try:
        with transaction.atomic():
            for table in tables:
                table.lock()
            for table in tables:
                table.save()
            for table in reversed(tables):  # Last, since a key may have left a category that goes.
                table.delete()
            Move.objects.bulk_create(moves_for(changes))
    except IntegrityError:  # A name was taken meanwhile.
        raise WrongState(None, _EDITED_MEANWHILE) from None


def moves_for(changes: list[Change]) -> list[Move]:
    """An unsaved `Move` for each renamed category or key, so that users' preferences follow it."""
    moves = []
    for change in changes:
        if change.old_address and change.entry.section in (CATEGORIES, KEYS):
            (category, key, *_), (new_category, new_key, *_) = (*change.old_address, ""), (*change.entry.address, "")
            moves.append(Move(category=category, key=key, new_category=new_category, new_key=new_key))
    return moves


class _Table:
    """The planned changes to one model, and the steps that write them."""

    def __init__(self, model: Any, changes: list[Change]) -> None:
        self._model = model
        self._before = [change.before for change in changes if change.before]
        self._added = [change.after for change in changes if not change.before]
        self._updated = [change.after for change in changes if change.before and change.after]
        self._deleted = [change.before for change in changes if not change.after]
        self._edited_outside = edited_outside(model, self._before)

    def lock(self) -> None:
        """Lock the rows, and refuse if any changed since the plan. Writing over a later edit could undo a pause."""
        model = self._model
        now = model.objects.select_for_update().in_bulk([row.pk for row in self._before])
        if any(row.pk not in now or columns(model, row) != columns(model, now[row.pk]) for row in self._before):
            raise WrongState(None, _EDITED_MEANWHILE)

    def save(self) -> None:
        rows, history = self._model.objects, self._model.history
        fields = [field.name for field in self._model._meta.fields if not field.primary_key]
        record_outside_edits(self._model, self._edited_outside)
        rows.bulk_create(self._updated, update_conflicts=True, unique_fields=["id"], update_fields=fields)
        rows.bulk_create(self._added)
        history.bulk_history_create(self._updated, update=True, default_change_reason=REASON)
        history.bulk_history_create(self._added, default_change_reason=REASON)

    def delete(self) -> None:
        for row in self._deleted:
            row._change_reason = REASON
            row.delete()
