"""Memories from another assistant, as a mem0 export or a list with one a line. They become proposals."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, timedelta
from functools import partial
from itertools import pairwise
from typing import Any, NamedTuple

from dateutil import parser
from django.utils import timezone

from hintsite.core.db.locking import locked_user
from hintsite.core.message import Message
from hintsite.core.models import UserKey
from hintsite.core.refusals import Refusal, TooLarge
from hintsite.files import MAX_FILE_BYTES, FileError, decode, encoding_warning, read_json
from hintsite.files.strict_json import JSON_START
from hintsite.language.person import in_first_person, names_someone_else, opens_with_pronoun, opens_with_user
from hintsite.language.text import Text
from preferences.limits import MAX_PENDING
from preferences.memory import memory_of
from preferences.models.content import IMPORTED
from preferences.proposals.fingerprints import fingerprints_of
from preferences.proposals.propose import WhyNot, propose
from preferences.reading import Statement, holds_secret
from preferences.vocabulary import live_reader

MAX_LINES = MAX_PENDING
MAX_LINE_LENGTH = 2000
LIFETIME = timedelta(days=30)  # The user has not been asked, and may not open their page today.

# A bullet or a number, then a date: "- [2025-03-02] - ", "12. ", "2025-03-02: ".
_MARKS = r"(?:(?!\.\w)[^\w#\[(])*"  # ".NET" keeps its dot.
_BULLET = rf"{_MARKS}(?:\(?\d{{1,4}}[.)] |\[[ xX]?\] )?"
_DATE = re.compile(r"\d{4}-\d\d-\d\d|\d\d?[./]\d\d?[./]\d{4}|(?:[A-Z]\w{2,8}\.? \d\d?,|\d\d? [A-Z]\w{2,8}\.?) \d{4}")
_STAMP = rf"[\[(](?:[^\])]{{0,20}}(?:\d|[Uu]nknown)[^\])]{{0,20}})[\])]|(?:{_DATE.pattern})\S*"
_LABEL = re.compile(rf"{_BULLET}(?:{_STAMP})?{_MARKS}")
_ITEM = re.compile(r"\s*(?:[^\w\s#\[(\"*]|\* |\d{1,4}[.)] )")  # A line that opens with a bullet or a number.
_TITLE = re.compile(r"\[[^\]]{1,40}\]|[^:.]{1,40}:|#.*")  # "[Wife]", "About my son:", "## Family"
_BOLD = re.compile(r"\*\*[^*]{1,40}\*\*")
_PLAIN_HEADING = 7  # Its depth, after Markdown's six.
_JSON_OR_HTML = re.compile(r'\0|"(?:preferences|memory|learned_from|confidence)\\?"\s*:|\A\s*(?:<|null\s*\Z)')
_LISTS = ("results", "memories")
_FROM_NODE = {"userId": "user_id", "createdAt": "created_at", "updatedAt": "updated_at"}  # mem0's JavaScript library
_NOTHING_STATED = "it states no preference that still holds"
_MAX_ITEM_WORDS, _MAX_HEADING = 4, 200
_OLDEST = timedelta(days=3650)


class Line(NamedTuple):
    number: int  # In a mem0 export, the entry's.
    text: str
    written_on: str = ""  # Its ends count from this day.
    why_not: str = ""  # Why it is not the user's.
    heading: str = ""  # The nearest one, if the line is an item of a list.


class _Heading(NamedTuple):
    depth: int
    words: str
    is_about_others: bool


def memories_in(data: bytes, user_id: str) -> list[Line] | None:
    """The file's memories. None for any other JSON, which is then read as a preferences.json."""
    if len(data) > MAX_FILE_BYTES:
        return None
    try:
        text = decode(data)
        is_json = JSON_START.match(text) or text.lstrip().startswith("{") or not text.strip()
        lines = _of_mem0(read_json(data), user_id) if is_json else _of_text(text)
    except FileError:
        return None  # Its reader names the fault.
    if lines and len(lines) > MAX_LINES:
        raise TooLarge("file", f"It holds {len(lines):,} memories, and a user may have {MAX_LINES:,} to confirm.")
    return lines


def _of_text(text: str) -> list[Line] | None:
    return None if _JSON_OR_HTML.search(text) else list(_lines_of(text))  # Such as a damaged export, or an error page.


def _lines_of(text: str) -> Iterator[Line]:
    """The lines that have words. Those under a heading that names other people are not the user's."""
    rows = [(number, row) for number, row in enumerate(text.split("\n"), 1) if any(map(str.isalnum, row))]
    headings: list[_Heading] = []  # Those that are in force.
    follows_others = False
    for (number, row), (_, following) in pairwise([*rows, (0, "")]):
        label, words = _without_label(line := row.strip())
        title = found[0] if (found := _TITLE.match(words)) else ""
        depth, is_heading = _indent(row), bool((title and title == words) or _BOLD.fullmatch(line))
        has_indented_items = bool(label) and _indent(following) > depth
        opens_list = not label and bool(_ITEM.match(following))
        if is_heading and not has_indented_items:  # It reaches to the next heading of its rank.
            depth = len(line) - len(line.lstrip("#")) or _PLAIN_HEADING
        elif opens_list:
            depth = _PLAIN_HEADING + 1
        headings = [heading for heading in headings if heading.depth < depth]
        nearest = headings[-1].words if headings and _ITEM.match(row) and not is_heading else ""
        is_under_others = any(heading.is_about_others for heading in headings)
        if is_heading or opens_list or has_indented_items:
            name = words[:_MAX_HEADING].strip("#[]: ")
            headings.append(_Heading(depth, name, _is_about_others(words[:_MAX_HEADING])))
            is_under_others |= is_heading and headings[-1].is_about_others
        is_others = (is_under_others and not opens_with_user(words)) or names_someone_else(label + title)
        is_others |= follows_others and opens_with_pronoun(words)
        follows_others = names_someone_else(words) or (follows_others and opens_with_pronoun(words))
        yield Line(number, line, label, "it may be about someone else" if is_others else "", nearest)


def _is_about_others(heading: str) -> bool:
    """Such as "Family" or "Wife's food and drink". Under "Health & Family", notes are also the user's."""
    topics = [topic.strip("#[]: ") for topic in re.split("&|/| and ", heading)]
    if not (of_others := list(filter(names_someone_else, topics))):
        return False
    has_own_topic = any(live_reader.get().category_about(topic.lower()) for topic in topics if topic not in of_others)
    return not has_own_topic or any(" " in topic for topic in of_others)


def _indent(row: str) -> int:
    """The depth of an ordinary line, which is below that of every heading."""
    return _PLAIN_HEADING + 2 + len(row) - len(row.lstrip())


def _without_label(line: str) -> tuple[str, str]:
    """The bullet and date in front of a line, and the rest."""
    label = found[0] if (found := _LABEL.match(line := line.replace("**", ""))) else ""
    return label, line.removeprefix(label)


def _of_mem0(document: Any, user_id: str) -> list[Line] | None:
    """The entries that are this user's. An export of one user is taken whatever it calls them."""
    if isinstance(document, dict) and "preferences" not in document:
        document = next((document[name] for name in _LISTS if name in document), None)
        if isinstance(document, list) and all(isinstance(one, str) for one in document):
            return [Line(number, text) for number, text in enumerate(document, 1)]
    if not (isinstance(document, list) and any(isinstance(one, dict) and "memory" in one for one in document)):
        return None
    entries = [
        {_FROM_NODE.get(name, name): value for name, value in one.items()} if isinstance(one, dict) else {}
        for one in document
    ]
    owners = {str(one["user_id"]) for one in entries if one.get("user_id") is not None}
    if len(owners) > 1 and user_id not in owners:
        raise Refusal("file", f"It holds the memories of {len(owners):,} users, and none has this user's id.")
    lines = []
    for number, one in enumerate(entries, 1):
        line = Line(number, str(one.get("memory") or ""), str(one.get("updated_at") or one.get("created_at") or ""))
        if len(owners) <= 1 or str(one.get("user_id")) == user_id:
            lines.append(line)
        elif one.get("user_id") is None:
            lines.append(line._replace(text="", why_not="it has no user_id"))
    return lines


def move_in(owner: UserKey, lines: list[Line], data: bytes, *, dry_run: bool) -> dict[str, Any]:
    """Propose what the lines state, and return the import's report. Nothing is saved until the user confirms it."""
    call = Message(user=owner, text=Text.of(""))
    stated = {line: _statements_in(line, call) for line in lines}  # Before the lock, since the model is slow.
    not_read, unchanged, proposed = [], 0, set()
    with locked_user(owner, dry_run=dry_run) as user:
        fingerprints = fingerprints_of(user, [one for statements in stated.values() for one in statements])
        with memory_of(user, timezone.now(), fingerprints) as memory:
            for line, statements in stated.items():
                proposals, passed_over = propose(memory, call, statements, limits=None)
                for proposal in proposals:
                    proposal.expire_at(call.now + LIFETIME)
                memory.proposals += [one for one in proposals if one.pk is None and id(one) not in proposed]
                proposed |= set(map(id, proposals))
                unchanged += sum(cause == WhyNot.SAVED for cause in passed_over.values())
                causes = [cause.label for cause in passed_over.values() if cause != WhyNot.SAVED]
                if causes or not statements:
                    not_read.append(_not_read(line, causes))
    report = {"imported": 0, "proposed": len(proposed), "unchanged": unchanged, "clashes": [], "not_read": not_read}
    return report | ({"warning": warning} if (warning := encoding_warning(data)) else {})


def _statements_in(line: Line, call: Message) -> list[Statement]:
    if line.why_not or len(line.text) > MAX_LINE_LENGTH:
        return []
    written, now = Text.of(_without_label(line.text)[1].rstrip('",\u201d')), call.now
    if day := _DATE.search(line.written_on):
        with suppress(ValueError):
            written_at = parser.parse(day[0], dayfirst=bool(re.match(r"\d+\.", day[0])))
            now = min(now, max(written_at.replace(tzinfo=UTC), now - _OLDEST))
    read = partial(live_reader.get().read, now=now)
    note = in_first_person(written.written, written.language)
    found = read(Text.of(note))
    is_bare = all(len(item.split()) <= _MAX_ITEM_WORDS for item in note.split(","))
    if not found and line.heading and is_bare:  # "Peanuts", under "Allergies"
        found = read(Text.of(f"{line.heading.capitalize()}: {note}"))
    found = [one for one in found if not one.ends_at or one.ends_at > call.now]
    return [replace(one, cue=IMPORTED, requested=False) for one in found if one.confidence >= call.rules.min_confidence]


def _not_read(line: Line, causes: list[str]) -> str:
    if holds_secret(line.text[:MAX_LINE_LENGTH]):
        return f"line {line.number}: {WhyNot.SECRET.label}"
    cause = f"it is longer than {MAX_LINE_LENGTH:,} characters" if len(line.text) > MAX_LINE_LENGTH else _NOTHING_STATED
    return f"line {line.number}: {causes[0] if causes else line.why_not or cause}: {line.text[:200]}"
