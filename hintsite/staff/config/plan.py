"""What a file would change. All the checking happens here, in memory and with no lock."""

import json
from copy import copy
from dataclasses import dataclass
from typing import Any

from hintsite.core.definitions import BadDefinition
from hintsite.core.line_lists import lines
from hintsite.core.models import Rules
from hintsite.staff.config.file import Entry, read_entries
from hintsite.staff.config.matching import match
from hintsite.staff.config.sections import CATEGORIES, CUES, HINTS, KEYS, REPLIES, RULES, Address, Definition
from hintsite.staff.config.stored import Stored
from preferences.conversation.answers import AnswerReader
from preferences.models.voice import LINES
from preferences.voice import STANDARD, Voice


@dataclass(frozen=True)
class Change:
    """What importing one entry would do to its row."""

    entry: Entry
    before: Any  # The row as it is stored, or None.
    after: Any  # As it will be, or None.
    fields: Definition  # The new values.
    old_address: Address | None = None  # If it is renamed.

    @property
    def matters(self) -> bool:
        """Whether it adds, deletes, renames or alters the row."""
        return bool(self.fields or self.old_address) or (self.before is None) != (self.after is None)


def plan(data: bytes) -> list[Change]:
    """Read and check a configuration file, and return its changes in an order in which they can be written."""
    try:
        entries = read_entries(data)
        hints, rules, replies, cues, categories, keys = (
            [entry for entry in entries if entry.section is section]
            for section in (HINTS, RULES, REPLIES, CUES, CATEGORIES, KEYS)
        )
        changes = [
            *_plan_section(hints, Stored.of(HINTS)),
            *_plan_section(rules, Stored({(): Rules.objects.get()}, {})),
            *_plan_replies(replies),
            *_plan_section(cues, Stored.of(CUES)),
            *_categories_and_keys(categories, keys),
        ]
    except BadDefinition as error:
        raise error.in_file(data) from None
    return [change for change in changes if change.matters]


def _plan_section(entries: list[Entry], stored: Stored) -> list[Change]:
    return [_plan_row(entry, pk, stored) for entry, pk in match(entries, stored).items()]


def _plan_row(entry: Entry, pk: int | None, stored: Stored) -> Change:
    """Work out and validate what one entry changes, without saving."""
    section, address = entry.section, stored.addresses.get(pk, entry.address)
    before = stored.rows[address] if pk in stored.addresses else None
    if entry.definition is None:
        return Change(entry, before, None, {})
    after = copy(before) if before else section.new(entry.address)
    after.pk = pk
    # Only what differs is assigned, so the other fields keep even their blank lines.
    held, trial = section.definition(after), copy(after)
    section.assign(trial, _differing(entry.definition, held), entry.path)
    fields = _differing(section.definition(trial), held)
    section.assign(after, fields, entry.path)
    if old_address := (address if address != entry.address else None):
        setattr(after, section.name_field, entry.address[-1])
    change = Change(entry, before, after, fields, old_address)
    if change.matters:
        section.validate(after, entry.path)
    return change


def _differing(new: Definition, old: Definition) -> Definition:
    """The fields of `new` that differ from `old`, compared as JSON, where true is not 1."""
    return {field: value for field, value in new.items() if json.dumps(value) != json.dumps(old[field])}


def _categories_and_keys(category_entries: list[Entry], key_entries: list[Entry]) -> list[Change]:
    """Plan the changes to categories and keys. A category that is deleted takes its keys along."""
    stored = Stored.of(CATEGORIES)
    categories = {change.entry.address: change for change in _plan_section(category_entries, stored)}
    new_names = {row.pk: name for name, one in categories.items() if (row := one.before or one.after) and row.pk}
    stored_keys = Stored.of_keys(stored, new_names)
    keys = _plan_section(key_entries, stored_keys)
    for key in keys:
        if key.after:
            key.after.category = categories[key.entry.address[:1]].after
    mentioned = {key.before.pk for key in keys if key.before}
    for (slug, name), row in stored_keys.rows.items():
        if (category := categories.get((slug,))) and not category.after and row.pk not in mentioned:
            entry = Entry(KEYS, [*category.entry.path, "keys", name], (slug, name), None)
            keys.append(Change(entry, row, None, {}))
    return [*categories.values(), *keys]


def _plan_replies(entries: list[Entry]) -> list[Change]:
    """Plan the changes to replies, and check that no answer word gets two meanings."""
    stored = Stored.of(REPLIES)
    changes = _plan_section(entries, stored)
    old = {**STANDARD.texts, **{row.name: row.text for row in stored.rows.values()}}
    new = old | {change.after.name: change.after.text for change in changes}
    for change in changes:
        if change.matters and (answer := LINES[name := change.after.name].answer):
            # Beside the file's other replies, since it may move a word from one answer to another.
            others = AnswerReader(Voice(new | {name: old[name]}))
            for word in lines(change.after.text):
                if problem := others.problem_with(word, answer):
                    raise BadDefinition(change.entry.path, problem)
    return changes
