"""What a file would change. All the checking happens here, in memory and with no lock."""

import json
from copy import copy
from dataclasses import dataclass
from typing import Any

from hintsite.core.definitions import BadDefinition
from hintsite.core.line_lists import lines
from hintsite.core.models import Rules
from hintsite.language.text import Text
from hintsite.staff.config.file import Entry, read_entries
from hintsite.staff.config.matching import match
from hintsite.staff.config.sections import CATEGORIES, CUES, HINTS, KEYS, REPLIES, RULES, Address, Definition
from hintsite.staff.config.stored import Stored
from preferences.conversation.answers import MAX_ANSWER_LENGTH, Answer, AnswerReader, plain_words
from preferences.models.voice import LINES
from preferences.voice import STANDARD, Voice


@dataclass(frozen=True)
class Change:
    entry: Entry
    before: Any  # The row as it is stored, or None.
    after: Any  # As it will be, or None.
    fields: Definition  # The new values.
    old_address: Address | None = None  # If it is renamed.

    @property
    def matters(self) -> bool:
        return bool(self.fields or self.old_address) or (self.before is None) != (self.after is None)


def plan(data: bytes) -> list[Change]:
    """In the order in which they can be written."""
    try:
        entries = read_entries(data)
        hints, rules, replies, cues, categories, keys = (
            [entry for entry in entries if entry.section is section]
            for section in (HINTS, RULES, REPLIES, CUES, CATEGORIES, KEYS)
        )
        changes = [
            *_changes(hints, Stored.of(HINTS)),
            *_changes(rules, Stored({(): Rules.objects.get()}, {})),
            *_replies(replies),
            *_changes(cues, Stored.of(CUES)),
            *_categories_and_keys(categories, keys),
        ]
    except BadDefinition as error:
        raise error.in_file(data) from None
    return [change for change in changes if change.matters]


def _changes(entries: list[Entry], stored: Stored) -> list[Change]:
    return [_change(entry, pk, stored) for entry, pk in match(entries, stored).items()]


def _change(entry: Entry, pk: int | None, stored: Stored) -> Change:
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
    """Compared as JSON, where true is not 1."""
    return {field: value for field, value in new.items() if json.dumps(value) != json.dumps(old[field])}


def _categories_and_keys(category_entries: list[Entry], key_entries: list[Entry]) -> list[Change]:
    stored = Stored.of(CATEGORIES)
    categories = {change.entry.address: change for change in _changes(category_entries, stored)}
    new_names = {row.pk: name for name, one in categories.items() if (row := one.before or one.after) and row.pk}
    stored_keys = Stored.of_keys(stored, new_names)
    keys = _changes(key_entries, stored_keys)
    for key in keys:
        if key.after:
            key.after.category = categories[key.entry.address[:1]].after
    mentioned = {key.before.pk for key in keys if key.before}
    for (slug, name), row in stored_keys.rows.items():
        if (category := categories.get((slug,))) and not category.after and row.pk not in mentioned:
            entry = Entry(KEYS, [*category.entry.path, "keys", name], (slug, name), None)
            keys.append(Change(entry, row, None, {}))
    return [*categories.values(), *keys]


def _replies(entries: list[Entry]) -> list[Change]:
    stored = Stored.of(REPLIES)
    changes = _changes(entries, stored)
    old = {**STANDARD.texts, **{row.name: row.text for row in stored.rows.values()}}
    new = old | {change.after.name: change.after.text for change in changes}
    for change in changes:
        if change.matters and LINES[name := change.after.name].answer:
            # Beside the file's other replies, since it may move a word from one answer to another.
            _check_answers(change, AnswerReader(Voice(new | {name: old[name]})))
    return changes


def _check_answers(change: Change, others: AnswerReader) -> None:
    """A word must give the answer that it is listed for, and take no word from another."""
    answer, path = Answer[LINES[change.after.name].answer.upper()], change.entry.path
    for word in lines(change.after.text):
        if not plain_words(Text.of(word).folded):
            raise BadDefinition(path, f"“{word:.80}” needs a letter or a sign, and {MAX_ANSWER_LENGTH} at most.")
        if (meaning := others.read(Text.of(word))) and meaning != answer:
            raise BadDefinition(path, f"“{word}” already means {meaning.name.lower().replace('_', ' ')}.")
