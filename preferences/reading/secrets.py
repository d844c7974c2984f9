"""Passwords, card numbers and the like, which must never become a preference."""

import re

_SECRET = re.compile(r"(?i)\b(password|passcode|pin|api key)\b|(\d[ -]?){9}")


def holds_secret(text: str) -> bool:
    return bool(_SECRET.search(text))
