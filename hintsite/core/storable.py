import re

_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")


def is_storable(text: str) -> bool:
    """PostgreSQL refuses NUL, and UTF-8 cannot hold half a surrogate pair."""
    return not _UNSTORABLE.search(text)
