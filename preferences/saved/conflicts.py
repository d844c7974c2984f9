"""How something new relates to what a user has already saved."""

import re
from collections.abc import Iterable
from typing import TypeVar

from preferences.models import Content, Kind, Polarity
from preferences.models.content import DETAIL_FIELDS
from preferences.reading import PreferenceReader, allergens_under, comparison_key
from preferences.vocabulary import live_reader

Saved = TypeVar("Saved", bound=Content)

_HIGH = frozenset({"high", "higher", "top", "upper"})
_DIETS = frozenset(map(comparison_key, ("vegan", "vegetarian", "pescatarian", "pescetarian", "flexitarian")))
_LOW = frozenset({"low", "lower", "bottom", "ground"})


def twin_of(new: Content, saved: Iterable[Saved]) -> Saved | None:
    """The saved preference that is the same thing, with the same polarity and qualifier, if there is one."""
    reader = live_reader.get()
    alike = (old for old in saved if (old.polarity, old.occasion) == (new.polarity, new.occasion))
    return next((old for old in alike if _same_thing(new, old, reader)), None)


def conflicts_of(new: Content, saved: Iterable[Saved]) -> list[Saved]:
    """The saved preferences that cannot hold beside the new one."""
    reader = live_reader.get()
    one_value = reader.takes_one_value(new.category, new.key)
    return [
        old
        for old in saved
        if new.succeeds(old) or contradicts(new, old, reader, one_value=one_value) or _is_in_allergy_class(new, old)
    ]


def updates(new: Content, twin: Content) -> bool:
    """Whether saving `new` would change its twin's kind, note or end. Disliking peanuts does not end an allergy."""
    if new.kind == Kind.TASTE != twin.kind:
        return False
    return any(getattr(new, name) != getattr(twin, name) for name in DETAIL_FIELDS)


def weakens(new: Content, twin: Content) -> bool:
    """Whether saving `new` would lessen a saved need: another kind, an earlier end, or no longer an allergy."""
    if twin.kind != Kind.NEED or not updates(new, twin):
        return False
    ends_sooner = new.ends_at is not None and (twin.ends_at is None or new.ends_at < twin.ends_at)
    return ends_sooner or new.kind != Kind.NEED or (twin.is_allergy and not new.is_allergy)


def contradicts(new: Content, old: Content, reader: PreferenceReader, *, one_value: bool) -> bool:
    """Whether two preferences cannot both hold. `one_value` says that their key takes only one liked value."""
    if new.ends_at and not old.ends_at:
        return False  # A month without coffee leaves the liking for it as it was.
    if new.polarity != old.polarity:
        avoided, liked = (new, old) if new.polarity == Polarity.AVOID else (old, new)
        return avoided.occasion in ("", liked.occasion) and _rules_out(avoided, liked, reader)
    if new.polarity == Polarity.LIKE and len({comparison_key(new.english), comparison_key(old.english)} & _DIETS) == 2:
        return new.occasion == old.occasion
    are_rivals = new.polarity == Polarity.LIKE and (new.place, new.occasion) == (old.place, old.occasion)
    return are_rivals and not _same_thing(new, old, reader) and (one_value or _are_opposites(new, old, reader))


def _rules_out(avoided: Content, liked: Content, reader: PreferenceReader) -> bool:
    """Whether avoiding one thing rules out liking the other.

    Avoiding tea rules out green tea and Earl Grey, while avoiding iced tea leaves room for tea.
    """
    sort, name = comparison_key(avoided.english), comparison_key(liked.english)
    if avoided.is_allergy and re.search(rf"(?<!\S)(?<!without ){re.escape(sort)}(?!\S| free| allerg)", name):
        return liked.kind == Kind.TASTE  # Peanut butter too.
    if _same_thing(avoided, liked, reader):
        return True
    return avoided.place == liked.place and (name.endswith(f" {sort}") or reader.sort_of(liked) == sort)


def _is_in_allergy_class(new: Content, old: Content) -> bool:
    """Whether one is a taste, such as walnuts, that belongs to what the other is an allergy to, such as nuts.

    A name can mislead, so this is only a reason to ask. An import or a merge, which cannot ask, keeps both.
    """
    avoided, liked = (new, old) if new.polarity == Polarity.AVOID else (old, new)
    if (avoided.polarity, liked.polarity, liked.kind) != (Polarity.AVOID, Polarity.LIKE, Kind.TASTE):
        return False
    if avoided.category != liked.category or avoided.occasion not in ("", liked.occasion) or not avoided.is_allergy:
        return False
    name = f" {comparison_key(liked.english)}"
    return any(name.endswith(f" {one}") and f" without {one}" not in name for one in allergens_under(avoided.english))


def _same_thing(new: Content, old: Content, reader: PreferenceReader) -> bool:
    """Whether two preferences name the same thing, whatever their polarity."""
    names = ((new.value, old.value), (new.english, old.english))
    if any(comparison_key(one) == comparison_key(other) for one, other in names):
        return True
    return new.place == old.place and reader.short_name(new) == reader.short_name(old)


def _are_opposites(new: Content, old: Content, reader: PreferenceReader) -> bool:
    """Whether two values differ only as high and low, such as "high floors" and "a low floor"."""
    differing = set(reader.short_name(new).split()) ^ set(reader.short_name(old).split())
    return len(differing) == 2 and bool(differing & _HIGH and differing & _LOW)
