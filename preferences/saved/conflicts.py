"""How something new relates to what a user has already saved."""

import re
from collections.abc import Iterable
from typing import TypeVar

from preferences.models import Content, Kind, Polarity
from preferences.reading import thing
from preferences.vocabulary import live_reader

Saved = TypeVar("Saved", bound=Content)

_HIGH = frozenset({"high", "higher", "top", "upper"})
_DIETS = frozenset(map(thing, ("vegan", "vegetarian", "pescatarian", "pescetarian", "flexitarian")))
_LOW = frozenset({"low", "lower", "bottom", "ground"})


def twin_of(new: Content, saved: Iterable[Saved]) -> Saved | None:
    alike = (old for old in saved if (old.polarity, old.occasion) == (new.polarity, new.occasion))
    return next((old for old in alike if _same_thing(new, old)), None)


def conflicts_of(new: Content, saved: Iterable[Saved]) -> list[Saved]:
    """The saved preferences that cannot hold beside the new one."""
    one_value = live_reader.get().takes_one_value(new.category, new.key)
    return [old for old in saved if new.succeeds(old) or contradicts(new, old, one_value=one_value)]


def contradicts(new: Content, old: Content, *, one_value: bool) -> bool:
    if new.ends_at and not old.ends_at:
        return False  # A month without coffee leaves the liking for it as it was.
    if new.polarity != old.polarity:
        avoided, liked = (new, old) if new.polarity == Polarity.AVOID else (old, new)
        return avoided.occasion in ("", liked.occasion) and _covers(avoided, liked)
    if new.polarity == Polarity.LIKE and len({thing(new.value), thing(old.value)} & _DIETS) == 2:
        return new.occasion == old.occasion
    are_rivals = new.polarity == Polarity.LIKE and (new.place, new.occasion) == (old.place, old.occasion)
    return are_rivals and not _same_thing(new, old) and (one_value or _are_opposites(new, old))


def _covers(avoided: Content, liked: Content) -> bool:
    """Avoiding tea rules out green tea and Earl Grey, while avoiding iced tea leaves room for tea."""
    sort = thing(avoided.value)
    if avoided.note == "allergy" and re.search(rf"\b{re.escape(sort)}\b(?! free| allerg)", thing(liked.value)):
        return liked.kind == Kind.TASTE  # Peanut butter too.
    is_of_that_sort = thing(liked.value).endswith(f" {sort}") or thing(liked.key) == sort
    return _same_thing(avoided, liked) or (avoided.place == liked.place and is_of_that_sort)


def _same_thing(new: Content, old: Content) -> bool:
    return thing(new.value) == thing(old.value) or (new.place == old.place and new.short_name == old.short_name)


def _are_opposites(new: Content, old: Content) -> bool:
    """Such as "high floors" and "a low floor"."""
    differing = set(new.short_name.split()) ^ set(old.short_name.split())
    return len(differing) == 2 and bool(differing & _HIGH and differing & _LOW)
