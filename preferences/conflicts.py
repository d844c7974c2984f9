"""How something new relates to what a user has already saved."""

from collections.abc import Iterable
from typing import TypeVar

from preferences.models import Content, Polarity
from preferences.reading import thing
from preferences.vocabulary import live_vocabulary

Saved = TypeVar("Saved", bound=Content)


def twin_of(new: Content, saved: Iterable[Saved]) -> Saved | None:
    meaning = new.meaning
    return next((old for old in saved if old.meaning == meaning), None)


def conflicts_of(new: Content, saved: Iterable[Saved]) -> list[Saved]:
    """The saved preferences that cannot hold beside the new one."""
    one_value = live_vocabulary.get().reader.takes_one_value(new.category, new.key)
    return [old for old in saved if contradicts(new, old, one_value=one_value)]


def contradicts(new: Content, old: Content, *, one_value: bool) -> bool:
    if new.occasion != old.occasion:
        return False
    if thing(new.value) == thing(old.value):
        return new.polarity != old.polarity
    both_liked = new.polarity == old.polarity == Polarity.LIKE
    return one_value and both_liked and new.place == old.place
