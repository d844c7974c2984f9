"""How something new relates to what a user has already saved."""

from collections.abc import Iterable
from typing import TypeVar

from preferences.models import Content, Polarity
from preferences.reading import thing
from preferences.vocabulary import live_reader

Saved = TypeVar("Saved", bound=Content)

_HIGH = frozenset({"high", "higher", "top", "upper"})
_LOW = frozenset({"low", "lower", "bottom", "ground"})


def twin_of(new: Content, saved: Iterable[Saved]) -> Saved | None:
    alike = (old for old in saved if (old.polarity, old.occasion) == (new.polarity, new.occasion))
    return next((old for old in alike if _same_thing(new, old)), None)


def conflicts_of(new: Content, saved: Iterable[Saved]) -> list[Saved]:
    """The saved preferences that cannot hold beside the new one."""
    one_value = live_reader.get().takes_one_value(new.category, new.key)
    return [old for old in saved if contradicts(new, old, one_value=one_value)]


def contradicts(new: Content, old: Content, *, one_value: bool) -> bool:
    if new.occasion != old.occasion:
        return False
    if _same_thing(new, old):
        return new.polarity != old.polarity
    both_liked = new.polarity == old.polarity == Polarity.LIKE
    return both_liked and new.place == old.place and (one_value or _are_opposites(new, old))


def _same_thing(new: Content, old: Content) -> bool:
    return thing(new.value) == thing(old.value) or (new.place == old.place and new.short_name == old.short_name)


def _are_opposites(new: Content, old: Content) -> bool:
    """Such as "high floors" and "a low floor"."""
    differing = set(new.short_name.split()) ^ set(old.short_name.split())
    return len(differing) == 2 and bool(differing & _HIGH and differing & _LOW)
