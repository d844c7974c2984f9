"""A plan in words, field by field."""

import json
from collections import Counter
from collections.abc import Iterator
from typing import Any

from hintsite.staff.config.plan import Change


def describe(changes: list[Change]) -> Iterator[str]:
    """The changes as lines for a terminal, with unprintable characters escaped."""
    for change in changes:
        for line in _describe_change(change):
            yield "".join(char if char.isprintable() else ascii(char)[1:-1] for char in line)


def totals(changes: list[Change]) -> str:
    """A summary such as "1 added, 2 updated, 0 deleted"."""
    counts = Counter(map(_outcome, changes))
    return ", ".join(f"{counts[outcome]} {outcome}" for outcome in ("added", "updated", "deleted"))


def _outcome(change: Change) -> str:
    """Whether the row is "added", "updated" or "deleted"."""
    return "added" if not change.before else "updated" if change.after else "deleted"


def _describe_change(change: Change) -> Iterator[str]:
    entry, section = change.entry, change.entry.section
    yield f"{'.'.join(map(str, entry.path))}: {_outcome(change)}"
    if change.old_address:
        yield f"  renamed: {'/'.join(change.old_address)} → {'/'.join(entry.address)}"
    if entry.renamed_from and not change.before:
        yield f"  not renamed, since there is no {'/'.join(entry.renamed_from)} here"
    if not change.after and (name := getattr(change.before, section.name_field)) != entry.address[-1]:
        yield f"  called {name} here"
    old = section.definition(change.before) if change.before else {}
    for field, value in change.fields.items():
        if isinstance(value, list):
            yield from _list_lines(field, old.get(field, []), value)
        else:
            yield f"  {field}: {f'{_json(old[field])} → ' if old else ''}{_json(value)}"


def _list_lines(field: str, old: list[str], new: list[str]) -> Iterator[str]:
    """The entries removed from and added to a list field."""
    before, after = Counter(old), Counter(new)
    yield f"  {field}: in another order" if before == after else f"  {field}:"
    yield from (f"    - {entry}" for entry in before - after)
    yield from (f"    + {entry}" for entry in after - before)


def _json(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False)
