"""A section's rows as the database holds them, and the names under which they shipped."""

from collections.abc import Mapping
from typing import Any, Self

from hintsite.core.models import ShippedRow
from hintsite.staff.config.sections import KEYS, Address, Section


class Stored:
    """One section's rows by address, and the id of each shipped row by the name that it shipped with."""

    def __init__(self, rows: dict[Address, Any], shipped: dict[Address, int | None]) -> None:
        self.rows = rows
        self.shipped = shipped  # An id outlives its row.
        self.addresses = {row.pk: address for address, row in rows.items()}

    @classmethod
    def of(cls, section: Section) -> Self:
        """Load a section's rows, and the record of those that shipped."""
        rows: dict[Address, Any] = {(getattr(row, section.name_field),): row for row in section.model.objects.all()}
        stored = cls(rows, {(name,): pk for name, pk in _shipped_names_and_ids(section)})
        if not section.can_rename:  # Under another name, given in SQL, it is another row.
            stored.shipped |= dict.fromkeys(stored.renamed().values())
        return stored

    @classmethod
    def of_keys(cls, categories: "Stored", new_names: Mapping[int, Address]) -> Self:
        """Load the keys, each under the name that its category will have, or shipped with if it is gone."""
        homes = {pk: name for name, pk in categories.shipped.items()} | categories.addresses | dict(new_names)
        keys = KEYS.model.objects.filter(category__in=categories.addresses)
        shipped = ((name.partition("/"), pk) for name, pk in _shipped_names_and_ids(KEYS))
        return cls(
            {(*homes[key.category_id], key.name): key for key in keys},
            {(*homes[int(home)], name): pk for (home, _, name), pk in shipped},
        )

    def renamed(self) -> dict[Address, Address]:
        """The shipped name of each row that now has another."""
        return {now: name for name, pk in self.shipped.items() if (now := self.addresses.get(pk, name)) != name}

    def deleted(self) -> list[Address]:
        """The names of the shipped rows that staff deleted."""
        return [name for name, pk in self.shipped.items() if pk not in self.addresses and name not in self.rows]


def _shipped_names_and_ids(section: Section) -> list[tuple[str, int | None]]:
    records = ShippedRow.objects.filter(model=section.model._meta.label_lower)
    return list(records.order_by("pk").values_list("name", "row_id"))
