"""Parses labelled lines, whose format is in data/README.md. `python -m training.lines FILE...` checks files."""

import re
import sys
from dataclasses import dataclass, replace
from pathlib import Path

from hintsite.language.model.labels import ANSWERS, FEEDBACK, KINDS, LABELS, REQUESTS, ROLES, THINGS

DATA = Path(__file__).parent / "data"
SIGNS = dict(zip("+-~!@^?=", ROLES, strict=True))

_PIECE = re.compile(r"\\(?P<escaped>[\[\]])|\[(?P<sign>[-+~!@^?=])(?P<marked>[^\[\]]+)\]|(?P<plain>[^\[\]])|.")


@dataclass(frozen=True)
class Mark:
    """Marked words. `start` and `end` count characters in the message, or in the previous one if `in_previous`."""

    role: str
    text: str
    start: int
    end: int
    in_previous: bool = False
    kind: str = "taste"
    group: str = ""

    @property
    def is_thing(self) -> bool:
        return self.role in THINGS

    def is_named_by(self, words: str) -> bool:
        """Whether the words hold the mark's longest word, or at least half of its words."""
        got, wanted = (re.findall(r"\w+", text.lower()) for text in (words, self.text))
        return max(wanted, key=len, default="") in got or 2 * len(set(got) & set(wanted)) >= len(wanted)

    def belongs_to(self, thing: "Mark") -> bool:
        return self.group in ("", thing.group)


@dataclass(frozen=True)
class Line:
    previous: str
    message: str
    marks: tuple[Mark, ...] = ()
    labels: frozenset[str] = frozenset()
    language: str = "en"
    only: str = ""  # "things", "distress" or "answers", if nothing else was labelled.
    replies_to_chat: bool = False  # It was written with its previous message, and answers no question of ours.

    def knows(self, label: str) -> bool:
        """Whether the line says if the label holds. A "yes" to the chat's question would also do as a yes to ours."""
        if self.only:
            return self.only == ("answers" if label in ANSWERS else label)
        return not (self.replies_to_chat and label in ANSWERS)

    def concerns(self, concern: str) -> bool | None:
        """Whether the first stage should pass it on for one of screen.CONCERNS. None if the line does not say."""
        if concern == "answer":
            return not self.labels.isdisjoint(ANSWERS) if self.knows("yes") else None
        if concern == "distress":
            return "distress" in self.labels if self.knows("distress") else None
        if concern == "feedback":
            return None if self.only else not self.labels.isdisjoint(FEEDBACK)
        return bool(self.marks or self.labels & set(REQUESTS)) if self.only in ("", "things") else None


def parse(written: str) -> Line:
    """Raises ValueError, with the cause, for a line that breaks the format."""
    texts, _, labels = written.partition(" => ")
    if unknown := set(labels.split()) - set(LABELS):
        raise ValueError(f"unknown label {min(unknown)!r}")
    before, _, after = texts.rpartition("|||")
    previous, previous_marks = _unmark(before.strip(), in_previous=True)
    message, marks = _unmark(after.strip(), in_previous=False)
    if not message:
        raise ValueError("the message is empty")
    given = frozenset(labels.split())
    replies_to_chat = bool(previous) and given.isdisjoint(ANSWERS)
    return Line(previous, message, (*previous_marks, *marks), given, replies_to_chat=replies_to_chat)


def _unmark(written: str, *, in_previous: bool) -> tuple[str, list[Mark]]:
    text, marks = "", []
    for piece in _PIECE.finditer(written):
        if piece["sign"]:
            words, *options = piece["marked"].split("|")
            mark = Mark(SIGNS[piece["sign"]], words, len(text), len(text) + len(words), in_previous)
            for option in options:
                if not (option in KINDS or option.isdigit()):
                    raise ValueError(f"unknown kind {option!r}")
                mark = replace(mark, kind=option) if option in KINDS else replace(mark, group=option)
            marks.append(mark)
            text += words
        elif character := piece["escaped"] or piece["plain"]:
            text += character
        else:
            raise ValueError(r"a bracket is not part of a mark; write a literal one as \[ or \]")
    return text, marks


def read(path: Path) -> list[Line]:
    """Raises ValueError that names every bad line in the file."""
    rows = path.read_text(encoding="utf-8-sig").split("\n")
    ending = path.stem.rpartition(".")[2]
    language = ending if len(ending) == 2 else "en"
    only = {"# things only": "things", "# distress only": "distress"}.get(rows[0].strip(), "")
    lines, errors = [], []
    for number, row in enumerate(rows, 1):
        if row.strip() and not row.startswith("# "):
            try:
                lines.append(replace(parse(row), language=language, only=only))
            except ValueError as error:
                errors.append(f"{path}:{number}: {error}")
    if errors:
        raise ValueError("\n".join(errors))
    return lines


def read_folder(folder: Path) -> list[Line]:
    return [line for path in sorted(folder.glob("*.txt")) for line in read(path)]


if __name__ == "__main__":
    try:
        sys.stdout.write(f"{sum(len(read(Path(name))) for name in sys.argv[1:])} lines\n")
    except (OSError, ValueError) as problem:
        sys.exit(str(problem))
