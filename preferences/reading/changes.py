"""Changes of mind, such as "I gave up coffee" or "sorry, I meant pecans"."""

from dataclasses import dataclass

from hintsite.language.model.labels import ENDED
from hintsite.language.model.reader import Reading
from preferences.reading.definitions import INFERRED, Polarity, Statement

ENOUGH = 0.35  # Lower than for a statement, since nothing is asked unless the thing is saved.


@dataclass(frozen=True)
class Change:
    """`old` names what has ended, which was liked or avoided. `new` takes its place. Either may be missing."""

    old: str
    was: Polarity = "like"
    new: Statement | None = None
    corrects: bool = False  # A slip is mended: the thing changes, and nothing that was said of it.
    requested: bool = False
    language: str | None = None


def changes_in(reading: Reading, statements: list[Statement], language: str | None) -> list[Change]:
    corrects, requested = "corrected" in reading.labels, "remember" in reading.labels
    new = statements[0] if statements and (corrects or "changed" in reading.labels) else None
    ended = [span for span in reading.spans if span.role in ENDED and span.confidence >= ENOUGH]
    stated = {statement.value for statement in statements if statement.kind == "need"}  # A cue overruled the model.
    ended = [span for span in ended if span.text not in stated]
    if not ended:
        return [Change("", new=new, corrects=corrects, requested=requested)] if new else []
    return [
        Change(span.text, "avoid" if span.role == "allowed" else "like", new, corrects, requested, language)
        for span in ended
    ]


def is_only_a_correction(statement: Statement, changes: list[Change]) -> bool:
    """Whether it is the "pecans" of "I meant pecans", which is no liking of its own."""
    is_bare = (statement.cue, statement.polarity, statement.kind) == (INFERRED, "like", "taste")
    return is_bare and any(change.corrects and change.new is statement for change in changes)
