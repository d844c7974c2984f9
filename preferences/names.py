"""What a category or a key may be called. Both become field names in preferences.json."""

import re

from django.core.exceptions import ValidationError

from preferences.reading import RESERVED_KEYS

MAX_NAME_LENGTH = 100

_NAME = re.compile(r"\w[\w -]*")


def as_name(typed: str) -> str:
    """Turn typed words into a name: "Board games" gives board_games."""
    return "_".join(typed.lower().split())


def as_category(spoken: str) -> str:
    """A valid name from words said in chat: "Mom's food & drink" gives moms_food_and_drink."""
    plain = re.sub(r"['\u2019]", "", spoken).replace("&", " and ")
    parts = [name for part in plain.split(".", 1) if (name := as_name(re.sub(r"[^\w-]+", " ", part).strip(" -")))]
    return ("_" if ". " in plain else ".").join(parts)


def is_key(name: str) -> bool:
    return bool(_NAME.fullmatch(name)) and len(name) <= MAX_NAME_LENGTH and name not in RESERVED_KEYS


def is_category(name: str) -> bool:
    parts = name.split(".")
    return len(parts) <= 2 and all(map(is_key, parts)) and len(name) <= MAX_NAME_LENGTH


def validate_key(name: str) -> None:
    if not is_key(name):
        raise ValidationError(f"Use letters, digits and underscores, and none of: {', '.join(sorted(RESERVED_KEYS))}.")


def validate_category(name: str) -> None:
    if not is_category(name):
        raise ValidationError(
            "Use one name, or two joined by a dot, such as travel.hotels, "
            f"and none of: {', '.join(sorted(RESERVED_KEYS))}."
        )
