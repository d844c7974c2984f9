"""Every change to a saved preference. Callers hold the user's lock."""

from collections.abc import Iterable, Mapping
from copy import copy
from datetime import datetime
from enum import StrEnum
from functools import partial
from typing import Any

from hintsite.core.db import fast_rows
from hintsite.core.models import ChatUser
from hintsite.core.refusals import WrongState
from preferences import limits
from preferences.api.serializers import preference_json
from preferences.document import mirror
from preferences.memory import Memory
from preferences.models import Content, Kind, Preference, PreferenceChange, Proposal
from preferences.models.content import DETAIL_FIELDS
from preferences.proposals.wipe import wipe_proposals
from preferences.saved.conflicts import conflicts_of, twin_of


class Resolution(StrEnum):
    REPLACE = "replace"
    KEEP_BOTH = "keep_both"


def source(how: str, when: datetime) -> str:
    return f"{how}:{when:%Y-%m-%d}"


def save(memory: Memory, content: Content, resolution: Resolution | None) -> Preference:
    """A refusal leaves the memory as it was."""
    user, now, twin = memory.user, memory.now, twin_of(content, memory.saved)
    replaced = _to_replace(content, memory.saved, resolution or (Resolution.KEEP_BOTH if twin else None))
    preference = copy(twin) or Preference(
        **content.content(), user=user, sources=[source("explicit", now)], created_at=now, updated_at=now
    )
    outdated = [twin] if twin and updates(content, twin) else []
    if outdated:
        for name in (*DETAIL_FIELDS, "confidence", "cue"):
            setattr(preference, name, getattr(content, name))
        _touch(preference, "explicit", now)
    preference.history_size += _history_gained(outdated, replaced)
    staying = without(memory.saved, replaced)
    saved = [preference if old is twin else old for old in staying] if twin else [*staying, preference]
    limits.check_saved(memory.saved, saved)
    memory.saved = saved
    if memory.ended and not twin:
        memory.write_later(partial(forget, user, memory.ended))
    for old in outdated:
        memory.save_later(_past_of(old, PreferenceChange.Action.EDITED, now))
    if outdated or replaced or not twin:
        memory.save_later(preference)
    memory.write_later(partial(replace, replaced, preference, now))
    return preference


def without(preferences: Iterable[Preference], others: Iterable[Preference]) -> list[Preference]:
    """Both may be thousands long. By identity, since one that is not yet written has no hash."""
    left_out = set(map(id, others))
    return [preference for preference in preferences if id(preference) not in left_out]


def updates(new: Content, twin: Content) -> bool:
    """Whether saving it changes its saved twin. Disliking peanuts does not end an allergy to them."""
    if new.kind == Kind.TASTE != twin.kind:
        return False
    return any(getattr(new, name) != getattr(twin, name) for name in DETAIL_FIELDS)


def edit(preference: Preference, changes: Mapping[str, Any], now: datetime, resolution: Resolution | None) -> None:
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
    _touch(preference, "edited", now)
    preference.history_size += _history_gained([before], replaced)
    limits.check_saved([*others, before], [*without(others, replaced), preference])
    preference.save()
    _past_of(before, PreferenceChange.Action.EDITED, now).save()
    replace(replaced, preference, now)


def forget(user: ChatUser, preferences: Iterable[Preference]) -> None:
    """Delete them with their history, and every other copy of their words."""
    if doomed := list(preferences):
        ids, uuids = [one.pk for one in doomed], [one.uuid for one in doomed]
        wipe_proposals(user, Proposal.objects.filter(preference__in=ids), uuids, fingerprint="", preference=None)
        fast_rows.delete(PreferenceChange.objects.filter(preference__in=ids))
        fast_rows.delete(Preference.objects.filter(pk__in=ids))
    mirror.update_after_commit(user)


def forget_ended(user: ChatUser, now: datetime) -> int:
    """Also run before each write, since an ended row would stand in the way of the same preference."""
    if ended := list(user.preferences.ended(now)):
        forget(user, ended)
    return len(ended)


def _touch(preference: Preference, how: str, now: datetime) -> None:
    preference.sources = list(dict.fromkeys([*preference.sources, source(how, now)]))
    preference.updated_at, preference.vector = now, None


def _history_gained(edited: list[Preference], replaced: list[Preference]) -> int:
    return sum(map(limits.exported_size, edited + replaced)) + sum(old.history_size for old in replaced)


def _to_replace(content: Content, saved: list[Preference], resolution: Resolution | None) -> list[Preference]:
    conflicts = conflicts_of(content, saved)
    if conflicts and resolution is None:
        raise WrongState(
            "resolution",
            "This conflicts with a saved preference. Send a resolution: replace or keep_both.",
            conflicts=[preference_json(conflict) for conflict in conflicts],
        )
    return conflicts if resolution == Resolution.REPLACE else []


def replace(old_ones: list[Preference], new: Preference, now: datetime) -> None:
    for old in old_ones:
        past = _past_of(old, PreferenceChange.Action.REPLACED, now)
        past.preference = new
        fast_rows.save(past)
    if old_ones:
        fast_rows.update(PreferenceChange.objects.filter(preference__in=old_ones), preference=new)
    forget(new.user, old_ones)


def _past_of(preference: Preference, action: PreferenceChange.Action, now: datetime) -> PreferenceChange:
    return PreferenceChange(
        **preference.content(), preference=preference, action=action, sources=preference.sources, at=now
    )
