"""Reading a chat server's own `capability_hint_cooldowns` table."""

from datetime import datetime, timedelta

from rest_framework.exceptions import ValidationError

from capabilities.models.hint import MAX_SLUG_LENGTH
from hintsite.core.api.errors import first_problem
from hintsite.core.api.fields import StoredText, UserInput
from hintsite.files import FileError, Row, check_id, parse_time, read_rows

CLOCK_SLACK = timedelta(days=1)
_NULLS = (None, "NULL", r"\N")

LastShown = dict[str, dict[str, datetime]]


class CooldownInput(UserInput):
    capability = StoredText(max_length=MAX_SLUG_LENGTH, allow_blank=False)


def read_cooldowns(data: bytes, now: datetime, *, exact_ids: bool = False) -> LastShown:
    """Read from a file when each user last saw each hint. A row with no time means never, and is left out."""
    last_shown: LastShown = {}
    for row in read_rows(data, required=["user_id", "capability", "last_shown_at"]):
        try:
            values = CooldownInput.parse(row.fields)
        except ValidationError as error:
            raise FileError("{}: {}".format(*first_problem(error.detail)), line=row.line) from None
        if not exact_ids:
            _check_user_id(row)
        if shown_at := _parse_shown_at(row, now):
            seen = last_shown.setdefault(values["user_id"].external_id, {})
            capability = values["capability"].strip()
            seen[capability] = max(shown_at, seen.get(capability, shown_at))
    return last_shown


def _check_user_id(row: Row) -> None:
    """Raise FileError if the id looks altered by a spreadsheet, such as 1001.0."""
    try:
        check_id(str(row.fields["user_id"]))
    except ValueError as cause:
        raise FileError(f"user_id: {cause}; correct it, or pass --exact-ids if it is right", line=row.line) from None


def _parse_shown_at(row: Row, now: datetime) -> datetime | None:
    if (cell := row.fields.get("last_shown_at")) in _NULLS:
        return None
    try:
        shown_at = parse_time(cell)
    except ValueError as cause:
        raise FileError(f"last_shown_at: {cause}", line=row.line) from None
    if shown_at > now + CLOCK_SLACK:
        raise FileError(f"last_shown_at: {shown_at:%Y-%m-%d} is in the future", line=row.line)
    return shown_at
