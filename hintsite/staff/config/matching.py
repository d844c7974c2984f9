"""Which stored row each entry of the file is about."""

from collections.abc import Iterator, Sequence

from hintsite.core.definitions import BadDefinition
from hintsite.staff.config.file import Entry
from hintsite.staff.config.stored import Stored


def match(entries: Sequence[Entry], stored: Stored) -> dict[Entry, int | None]:
    """The id of the row that each entry is about, or None for a new one. It may be a deleted shipped row's.

    Entries come in an order that frees a name before it is taken.
    """
    owners: dict[int, Entry] = {}
    ids: dict[Entry, int] = {}
    for rule in (_by_former_name, _by_name, _by_shipped_name):
        for entry in entries:
            if entry not in ids and (pk := rule(entry, stored)) and owners.setdefault(pk, entry) is entry:
                ids[entry] = pk
    renamed = {entry: pk for entry, pk in ids.items() if _is_renamed(entry, pk, stored)}
    return {entry: ids.get(entry) for entry in [*_order_renames(renamed, stored), *entries]}


def _by_former_name(entry: Entry, stored: Stored) -> int | None:
    """The id of the row that the entry says it is renamed from, if that can be renamed."""
    if entry.renamed_from is None:
        return None
    if (pk := stored.shipped.get(entry.renamed_from)) in stored.addresses:
        return pk
    row = stored.rows.get(entry.renamed_from)
    return row.pk if row and not pk and entry.address not in stored.rows else None


def _by_name(entry: Entry, stored: Stored) -> int | None:
    """The id of the row that has the entry's name now."""
    return row.pk if (row := stored.rows.get(entry.address)) else None


def _by_shipped_name(entry: Entry, stored: Stored) -> int | None:
    """The id of the row that shipped under this name, so that a renamed or deleted one gets no duplicate."""
    return stored.shipped.get(entry.renamed_from or entry.address)


def _is_renamed(entry: Entry, pk: int, stored: Stored) -> bool:
    return entry.definition is not None and stored.addresses.get(pk, entry.address) != entry.address


def _order_renames(renamed: dict[Entry, int], stored: Stored) -> Iterator[Entry]:
    """Order the renames so that each takes a free name. Raises BadDefinition if one cannot."""
    waiting = {entry.address: entry for entry in renamed}
    free = [address for address in waiting if address not in stored.rows]
    while free:
        if entry := waiting.pop(free.pop(), None):
            yield entry
            free.append(stored.addresses[renamed[entry]])
    for entry in waiting.values():
        old = "/".join(stored.addresses[renamed[entry]])
        cause = f"{old} cannot take this name, which another row has. Rename or delete that one in the admin first"
        raise BadDefinition(entry.path, cause)
