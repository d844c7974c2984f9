"""Every change to a saved preference. Callers hold the user's lock."""

from collections.abc import Iterable, Mapping
from copy import copy
from datetime import datetime
from enum import StrEnum
from functools import partial
from typing import Any, TypeVar

from django.db import transaction

from hintsite.core.db import fast_rows, traces
from hintsite.core.models import ChatUser
from hintsite.core.refusals import WrongState
from preferences import limits
from preferences.api.serializers import preference_json
from preferences.document import mirror
from preferences.memory import Memory
from preferences.models import Content, Preference, PreferenceChange, Proposal
from preferences.models.content import DETAIL_FIELDS
from preferences.proposals.wipe import wipe_proposals
from preferences.saved.conflicts import conflicts_of, twin_of, updates, weakens

Row = TypeVar("Row", Preference, Proposal)


class Resolution(StrEnum):
    """What to do with the saved preferences that a new one conflicts with."""

    REPLACE = "replace"
    KEEP_BOTH = "keep_both"


def source(how: str, when: datetime) -> str:
    """An entry for a preference's `sources`, such as "explicit:2026-01-09"."""
    return f"{how}:{when:%Y-%m-%d}"


def save(memory: Memory, content: Content, resolution: Resolution | None) -> Preference:
    """Add a preference to the user's memory, or update its saved twin, and queue the writes.

    A conflict with no `resolution`, or a limit that is passed, raises a Refusal and leaves the memory as it was.
    """
    user, now, twin = memory.user, memory.now, twin_of(content, memory.saved)
    replaced = _to_replace(content, memory.saved, resolution or (Resolution.KEEP_BOTH if twin else None))
    replaced = [old for old in replaced if old is not twin]  # It is updated in place.
    preference = copy(twin) or Preference(
        **content.content(), user=user, sources=[source("explicit", now)], created_at=now, updated_at=now
    )
    outdated = [twin] if twin and _may_update(content, twin, resolution) else []
    if outdated:
        for name in (*DETAIL_FIELDS, "confidence", "cue"):
            setattr(preference, name, getattr(content, name))
        _mark_changed(preference, "explicit", now)
    preference.history_size += history_gained(outdated, replaced)
    staying = without(memory.saved, replaced)
    saved = [preference if old is twin else old for old in staying] if twin else [*staying, preference]
    limits.check_saved(memory.saved, saved)
    memory.saved = saved
    if memory.ended and not twin:
        memory.write_later(partial(forget, user, memory.ended))
    for old in outdated:
        memory.save_later(history_entry(old, PreferenceChange.Action.EDITED, now))
    if outdated or replaced or not twin:
        memory.save_later(preference)
    memory.write_later(partial(replace, replaced, preference, now))
    return preference


def _may_update(content: Content, twin: Preference, resolution: Resolution | None) -> bool:
    """Whether to change the twin's kind, note or end. A need is lessened only on REPLACE, as in any conflict."""
    if not weakens(content, twin):
        return updates(content, twin)
    return bool(_settled([twin], resolution))


def without(preferences: Iterable[Row], others: Iterable[Row]) -> list[Row]:
    """The preferences, saved or proposed, that are not among `others`.

    Both may be thousands long. They are compared by identity, since one that is not yet written has no hash.
    """
    left_out = set(map(id, others))
    return [preference for preference in preferences if id(preference) not in left_out]


def forget_later(memory: Memory, preferences: list[Preference]) -> None:
    """Remove the preferences from the memory now, and from the database when the memory is recorded."""
    memory.saved = without(memory.saved, preferences)
    memory.write_later(partial(forget, memory.user, preferences))


def undo(memory: Memory, preference: Preference) -> list[Preference]:
    """Forget a preference, and bring back what its latest change replaced. Returns what came back."""
    earlier, restored = memory.replaced_by(preference), []
    forget_later(memory, [preference])
    for past in earlier:
        restored.append(again := save(memory, past, Resolution.KEEP_BOTH))
        again.sources = past.sources
    return restored


def edit(preference: Preference, changes: Mapping[str, Any], now: datetime, resolution: Resolution | None) -> None:
    """Change a saved preference, and keep what it said in its history. A duplicate or a conflict is refused."""
    before = copy(preference)
    for name, value in changes.items():
        setattr(preference, name, value)
    if preference.content() == before.content():
        return
    forget_ended(preference.user, now)
    others = list(preference.user.preferences.exclude(pk=preference.pk))
    # A file can give one value under two keys, such as "no" for smoking and for pets. Those stay apart.
    apart = [other for other in others if other.meaning == before.meaning and other.place != preference.place]
    if twin := twin_of(preference, without(others, apart)):
        raise WrongState("value", "The user has already saved this preference.", conflicts=[preference_json(twin)])
    settled = conflicts_of(before, others) if resolution is None else []
    replaced = _to_replace(preference, without(others, settled), resolution)
    if (preference.key, preference.polarity) != (before.key, before.polarity):
        preference.listed, preference.outside_avoid = None, False
    if preference.place != before.place:
        preference.own_name = ""
    _mark_changed(preference, "edited", now)
    preference.history_size += history_gained([before], replaced)
    limits.check_saved([*others, before], [*without(others, replaced), preference])
    preference.save()
    history_entry(before, PreferenceChange.Action.EDITED, now).save()
    replace(replaced, preference, now)


def forget(user: ChatUser, preferences: Iterable[Preference]) -> None:
    """Delete preferences with their history, and every other copy of their words."""
    if to_delete := list(preferences):
        ids, uuids = [one.pk for one in to_delete], [one.uuid for one in to_delete]
        wipe_proposals(user, Proposal.objects.filter(preference__in=ids), uuids, fingerprint="", preference=None)
        fast_rows.delete(PreferenceChange.objects.filter(preference__in=ids))
        fast_rows.delete(Preference.objects.filter(pk__in=ids))
        transaction.on_commit(traces.empty_log, robust=True)
    mirror.update_after_commit(user)


def forget_ended(user: ChatUser, now: datetime) -> int:
    """Delete the user's preferences that are past their end date. Returns how many.

    Also run before each write, since an ended row would stand in the way of the same preference.
    """
    if ended := list(user.preferences.ended(now)):
        forget(user, ended)
    return len(ended)


def _mark_changed(preference: Preference, how: str, now: datetime) -> None:
    """Note how and when the preference changed, and drop its vector, which is now out of date."""
    preference.sources = list(dict.fromkeys([*preference.sources, source(how, now)]))
    preference.updated_at, preference.vector = now, None


def history_gained(edited: list[Preference], replaced: list[Preference]) -> int:
    """The bytes that a preference's history grows by."""
    return sum(map(limits.exported_size, edited + replaced)) + sum(old.history_size for old in replaced)


def _to_replace(content: Content, saved: list[Preference], resolution: Resolution | None) -> list[Preference]:
    return _settled(conflicts_of(content, saved), resolution)


def _settled(conflicts: list[Preference], resolution: Resolution | None) -> list[Preference]:
    """The conflicting preferences that give way. Raises WrongState if there are some and no `resolution`."""
    if conflicts and resolution is None:
        raise WrongState(
            "resolution",
            "This conflicts with a saved preference. Send a resolution: replace or keep_both.",
            conflicts=[preference_json(conflict) for conflict in conflicts],
        )
    return conflicts if resolution == Resolution.REPLACE else []


def replace(old_ones: list[Preference], new: Preference, now: datetime) -> None:
    """Delete the old preferences, and keep them and their history in the history of the new one."""
    for old in old_ones:
        past = history_entry(old, PreferenceChange.Action.REPLACED, now)
        past.preference = new
        fast_rows.save(past)
    if old_ones:
        fast_rows.update(PreferenceChange.objects.filter(preference__in=old_ones), preference=new)
    forget(new.user, old_ones)


def overwrite(old_ones: list[Preference], new: Preference, now: datetime) -> None:
    """Write `new` over the first of the old ones, and move them all to its history."""
    first, *others = old_ones
    new.pk, new.uuid, new.user = first.pk, first.uuid, first.user
    history_entry(first, PreferenceChange.Action.REPLACED, now).save()
    replace(others, new, now)
    new.save(force_update=True)  # Last, since any of the old rows may hold its unique fields.


def history_entry(preference: Preference, action: PreferenceChange.Action, now: datetime) -> PreferenceChange:
    """An unsaved history row that holds what the preference says now."""
    return PreferenceChange(
        **preference.content(), preference=preference, action=action, sources=preference.sources, at=now
    )
