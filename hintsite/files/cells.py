"""Yes and no, as spreadsheets, databases and people write them."""

from hintsite.files.errors import quoted

TRUE = frozenset({"true", "t", "yes", "y", "on", "1", "1.0"})
FALSE = frozenset({"false", "f", "no", "n", "off", "0", "0.0"})


def parse_bool(value: object) -> bool:
    word = str(value).strip().lower()
    if word not in TRUE | FALSE:
        raise ValueError(f"{quoted(value)} is neither true nor false")
    return word in TRUE
