"""Scoring today's hints on labelled messages."""

from collections.abc import Collection, Iterable, Sequence
from typing import Any, NamedTuple

from capabilities.engine.decide import overall_reason
from capabilities.engine.match import Catalogue
from capabilities.engine.trial import NEW_USER, hint_shown, unpaused_policy, verdicts
from hintsite.core.message import MAX_MESSAGE_LENGTH, Message
from hintsite.files import FileError, Row, read_rows
from hintsite.language.text import Text

_NO_HINT = ("", "none", "null", "-", "n/a")


class Labelled(NamedTuple):
    """A message from a file, and the slug of the hint that it should get, if any."""

    line: int
    message: str
    expect: str | None


class Judged(NamedTuple):
    """A labelled message, and the slug of the hint that it got."""

    line: int
    message: str
    expect: str | None
    got: str | None
    reason: str  # Why the expected hint was not shown, or else the answer's own.


def read_labelled(data: bytes, slugs: Collection[str]) -> list[Labelled]:
    """Read a CSV or JSON Lines file with `message` and `expect`. Raises FileError on a bad row."""
    rows = list(read_rows(data, required=["message"]))
    if not rows:
        raise FileError("the file has no messages")
    if not any("expect" in row.fields for row in rows) and (others := {*rows[0].fields} - {"message"}):
        try:
            list(read_rows(data, required=["expect"]))
        except FileError:  # Under another name, every label would be read as "no hint".
            raise FileError(f"the labels must be named expect, not {min(others)!r:.60}", rows[0].line) from None
    return [_parse_row(row, slugs) for row in rows]


def _parse_row(row: Row, slugs: Collection[str]) -> Labelled:
    message, expect = row.fields.get("message"), str(row.fields.get("expect", "")).strip()
    if not isinstance(message, str) or len(message) > MAX_MESSAGE_LENGTH:
        raise FileError(f"message must be there, as text of at most {MAX_MESSAGE_LENGTH:,} characters", row.line)
    if expect not in slugs and expect.lower() not in _NO_HINT:
        raise FileError(f"expect: no hint has the slug {expect!r:.60}; leave it empty for no hint", row.line)
    return Labelled(row.line, message, expect if expect in slugs else None)


def judge(labelled: Iterable[Labelled]) -> list[Judged]:
    """Find which hint each message would get.

    Each message comes from a new user, in a one-to-one chat, who is in every audience and rollout.
    """
    catalogue, policy, judged = Catalogue.with_changes([]), unpaused_policy(), []
    for row in labelled:
        message = Message(user=NEW_USER, text=Text.of(row.message), policy=policy)
        found = verdicts(message, catalogue)
        reasons = [reason for slug, (_, reason) in found.items() if row.expect in (slug, None)]
        shown = hint_shown(found)
        judged.append(Judged(*row, shown.slug if shown else None, overall_reason(message, reasons)))
    return judged


def scores_json(judged: Sequence[Judged]) -> dict[str, Any]:
    """Precision and recall, in total and for each hint, and the messages that were misjudged."""
    slugs = sorted({slug for row in judged for slug in (row.expect, row.got) if slug})
    hints = Catalogue.with_changes([]).hints
    return {
        "messages": len(judged),
        "total": _precision_and_recall(judged, set(slugs)),
        "hints": {slug: _precision_and_recall(judged, {slug}) for slug in slugs},
        "misses": [row._asdict() for row in judged if row.got != row.expect],
        "limited_to": {slug: hint.reach for slug, hint in hints.items() if slug in slugs and hint.reach},
    }


def _precision_and_recall(judged: Sequence[Judged], slugs: set[str]) -> dict[str, Any]:
    wanted, shown = sum(row.expect in slugs for row in judged), sum(row.got in slugs for row in judged)
    right = sum(row.got in slugs and row.got == row.expect for row in judged)
    rates = {"precision": right / shown if shown else None, "recall": right / wanted if wanted else None}
    return {"wanted": wanted, "shown": shown, "right": right, **rates}
