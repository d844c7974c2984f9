"""Yes, no and ids, as spreadsheets, databases and people write them."""

import re

from hintsite.files.errors import quoted

TRUE = frozenset({"true", "t", "yes", "y", "on", "1", "1.0"})
FALSE = frozenset({"false", "f", "no", "n", "off", "0", "0.0"})
REWRITTEN_NUMBER = re.compile(r"\d+[.,]0+|\d(?:[.,]\d+)?[Ee]\+\d+")  # 1001.0, 1.41556E+10


def parse_bool(value: object) -> bool:
    word = str(value).strip().lower()
    if word not in TRUE | FALSE:
        raise ValueError(f"{quoted(value)} is neither true nor false")
    return word in TRUE


def check_id(cell: str) -> None:
    """Ids are compared exactly, so one that was altered on its way would quietly name somebody else."""
    if cell != cell.strip():
        raise ValueError(f"{quoted(cell)} starts or ends with a space")
    if REWRITTEN_NUMBER.fullmatch(cell):
        raise ValueError(f"{quoted(cell)} looks like a number that a spreadsheet rewrote")
