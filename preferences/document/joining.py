"""Joining a guest's saved preferences with a user's. The caller holds both locks."""

import json
from datetime import UTC, datetime
from itertools import islice
from typing import NamedTuple

from hintsite.core.models import ChatUser
from preferences import limits
from preferences.document import mirror
from preferences.document.holdings import Holdings
from preferences.document.index import SavedIndex
from preferences.models import KeptFields, Kind, Polarity, Preference, PreferenceChange
from preferences.models.content import DETAIL_FIELDS
from preferences.reading import comparison_key
from preferences.saved import save
from preferences.vocabulary import live_reader

_FOR_EVER = datetime.max.replace(tzinfo=UTC)


class Clash(NamedTuple):
    """Two preferences that cannot both hold. The other one goes to the history of the kept one, unless both stay."""

    kept: Preference
    other: Preference
    both_stay: bool = False


def join_preferences(guest: ChatUser, user: ChatUser, now: datetime) -> list[Clash]:
    """Give the user the guest's preferences, with their ids and history. Past a limit it raises Full."""
    for owner in (guest, user):
        save.forget_ended(owner, now)
    theirs, own = Holdings.read(guest), Holdings.read(user)
    found = _clashes(theirs.preferences, own.preferences)
    winners = {clash.other: clash.kept for clash in found if not clash.both_stay}
    for loser, winner in winners.items():
        while winner in winners:  # A taste that won may then have lost to a need.
            winner = winners[loser] = winners[winner]
        if winner.ends_at and _thing(winner) == _thing(loser):  # It must last as long as either would have.
            winner.ends_at = loser.ends_at and max(winner.ends_at, loser.ends_at)
        winner.history_size += save.history_gained([], [loser])
    limits.check_saved(own.preferences, save.without(own.preferences + theirs.preferences, winners))
    _keep_in_history(winners, now)
    save.forget(user, winners)
    guest.preferences.update(user=user)
    _join_kept_fields(theirs, own)
    mirror.update_after_commit(user)
    return [clash for clash in found if not _say_the_same(clash.kept, clash.other)]


def _clashes(theirs: list[Preference], own: list[Preference]) -> list[Clash]:
    """Of two about one thing, the more careful wins. Of two rivals a need wins, and otherwise the user's own."""
    index, by_thing = SavedIndex(own, theirs, live_reader.get()), {_thing(one): one for one in own}
    by_value = {(one.place, one.meaning): one for one in own}
    found = []
    for new in theirs:
        if twin := by_value.get((new.place, new.meaning)) or index.twin_of(new) or by_thing.get(_thing(new)):
            found.append(Clash(new, twin) if _care(new) > _care(twin) else Clash(twin, new))
            if found[-1].kept is twin or twin.kind == Kind.NEED:
                continue  # The user has already settled what clashes with it.
        if new.kind == Kind.NEED:
            rivals = dict.fromkeys(index.rivals_of(new))
            found += [Clash(old, new, both_stay=True) if old.kind == Kind.NEED else Clash(new, old) for old in rivals]
        elif not twin:  # A month without coffee is no rival to a liking for it.
            lasting = (old for old in index.rivals_of(new) if new.ends_at or not old.ends_at)
            found += [Clash(rival, new) for rival in islice(lasting, 1)]
    return found


def _thing(preference: Preference) -> tuple[str, ...]:
    """What is avoided is the same in any category. A liked value may be only "yes", which is not."""
    category = "" if preference.polarity == Polarity.AVOID else preference.category
    return category, comparison_key(preference.english), preference.polarity, preference.occasion


def _care(preference: Preference) -> tuple[bool, bool, datetime]:
    return preference.kind == Kind.NEED, preference.is_allergy, preference.ends_at or _FOR_EVER


def _say_the_same(one: Preference, other: Preference) -> bool:
    return _thing(one) == _thing(other) and all(getattr(one, name) == getattr(other, name) for name in DETAIL_FIELDS)


def _keep_in_history(winners: dict[Preference, Preference], now: datetime) -> None:
    """Put each loser, and its own history, in its winner's history."""
    past = list(PreferenceChange.objects.filter(preference__in=winners))
    by_pk = {loser.pk: winner for loser, winner in winners.items()}
    for entry in past:
        entry.pk, entry.preference = None, by_pk[entry.preference_id]
    for loser, winner in winners.items():
        past.append(entry := save.history_entry(loser, PreferenceChange.Action.REPLACED, now))
        entry.preference = winner
    PreferenceChange.objects.bulk_create(past, batch_size=500)
    Preference.objects.bulk_update(set(winners.values()), ["history_size", "ends_at"], batch_size=500)


def _join_kept_fields(theirs: Holdings, own: Holdings) -> None:
    """Where both have imported the same field, the guest's gets another name."""
    kept = dict(own.kept)
    for path, value in theirs.kept.items():
        if kept.setdefault(path, value) != value and path != ("last_updated",):
            kept[*path[:-1], f"{path[-1]} (merged)"] = value
    if kept != own.kept:
        sizes = (sum(limits.kept_size(*pair) for pair in fields.items()) for fields in (kept, own.kept))
        limits.check_kept(next(sizes), before=next(sizes))
        KeptFields(user=own.user, pairs=json.dumps(list(kept.items()))).save()
