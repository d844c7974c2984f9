"""What a change of mind does to the preferences that are saved."""

from dataclasses import replace
from datetime import datetime, timedelta

from hintsite.language.glossary import in_english
from hintsite.language.person import people_named
from preferences.conversation.requests import is_named
from preferences.models import Kind, Preference
from preferences.reading import Change, Statement, comparison_key

CORRECTION_TIME = timedelta(days=1)
DETAILS = ("polarity", "qualifier", "kind", "note", "ends_at")  # All that is said of a thing.

_SORTS = {"drinking": "alcohol", "drink": "alcohol"}
_DIETS_WITHOUT = {"meat": ("vegetarian", "vegan", "pescatarian"), "fish": ("vegetarian", "vegan"), "dairy": ("vegan",)}


def outdated_by(change: Change, saved: list[Preference], now: datetime) -> list[Preference]:
    """The saved preferences that a change ends.

    "Switched to Lyft" names none, so it ends a sole liking of that sort. "I meant pecans" mends the latest save.
    """
    if change.old or not change.new:
        found = [one for one in saved if _is_ended(one, change)]
    elif change.corrects:
        recent = (one for one in saved if now - one.updated_at < CORRECTION_TIME)
        found = sorted(recent, key=lambda one: (one.updated_at, one.pk))[-1:]
    else:
        found = [one for one in saved if (one.place, one.polarity) == ((change.new.category, change.new.key), "like")]
        found = found if len(found) == 1 and change.new.polarity == "like" else []
    if change.new and not change.old:
        found = [one for one in found if comparison_key(one.english) != comparison_key(change.new.english)]
    return [one for one in found if not (change.corrects and change.new) or one.category == change.new.category]


def of_those_named(found: list[Preference], message: str) -> list[Preference]:
    """Of a household's needs, those of whoever the message names, or else the user's. All, if none is theirs."""
    named = people_named(message)
    owners = {one: people_named(one.qualifier) for one in found if one.kind == Kind.NEED}
    theirs = [one for one, people in owners.items() if (people & named if named else not people)]
    return [one for one in found if one in theirs or one not in owners] if theirs else found


def successor(change: Change, outdated: list[Preference]) -> Statement | None:
    """What takes the place of the preferences that this change ends."""
    if not (change.corrects and change.new):
        return change.new
    return replace(change.new, **{name: getattr(outdated[0], name) for name in DETAILS}) if outdated else None


def _is_ended(saved: Preference, change: Change) -> bool:
    old = in_english(change.old, change.language).casefold()
    breaks_diet = saved.kind == Kind.NEED and comparison_key(saved.english) in _DIETS_WITHOUT.get(old, ())
    if change.was == "avoid" and breaks_diet:
        return True
    return (saved.polarity == change.was or change.corrects) and any(
        is_named(saved, name) for name in (old, _SORTS.get(old, ""))
    )
