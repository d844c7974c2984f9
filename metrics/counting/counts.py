"""The one form in which counts are added up and stored."""

from collections import Counter
from enum import StrEnum, auto
from typing import NamedTuple


class Of(StrEnum):
    """What a count is of."""

    RELEVANT = auto()
    DISTINCT = auto()  # A message that is relevant to several hints counts here for the first alone.
    REPEATS = auto()
    # By reason
    HELD_BACK = auto()
    # Delivered showings, by trigger. A closed window is one that was measured, and only there does an adoption count.
    SHOWN = auto()
    CLOSED = auto()
    UNMEASURED = auto()
    ADOPTED = auto()
    ANNOYED = auto()
    # First exposures, by holdout share: all of them, then those whose windows have closed
    ALL_HINTED = auto()
    ALL_HELD_OUT = auto()
    HINTED = auto()
    HINTED_ADOPTERS = auto()
    HELD_OUT = auto()
    HELD_OUT_ADOPTERS = auto()
    # By cohort: its users, by the window of their first showing, then all their showings of that wording
    COHORT_USERS = auto()
    COHORT_OPEN = auto()
    COHORT_CLOSED = auto()
    COHORT_ADOPTERS = auto()
    COHORT_SHOWN = auto()
    COHORT_ANNOYED = auto()
    # Delivered showings by their text's digest: all, those that annoyed, and those that were a user's first of the hint
    TEXT_SHOWN = auto()
    TEXT_ANNOYED = auto()
    TEXT_USERS = auto()
    # Users. One user can be in several periods, so these two cannot be added up.
    CLOSED_PAIRS = auto()
    ADOPTED_PAIRS = auto()


PAIRS = (Of.CLOSED_PAIRS, Of.ADOPTED_PAIRS)
LIFT = frozenset([Of.ALL_HINTED, Of.ALL_HELD_OUT, Of.HINTED, Of.HINTED_ADOPTERS, Of.HELD_OUT, Of.HELD_OUT_ADOPTERS])
OF_TEXTS = frozenset(what for what in Of if what.startswith(("cohort_", "text_")))

# By capability, what was counted, and the reason, trigger, share, text or cohort where it has one.
Counts = Counter[tuple[str, str, str]]


class Cohort(NamedTuple):
    """The users who first saw one wording while one lineup of wordings was being tested."""

    lineup: str
    wording: str
    variant: str

    def __str__(self) -> str:
        return " ".join(self)

    @classmethod
    def named(cls, detail: str) -> "Cohort":
        """Parse what `str(cohort)` wrote."""
        return cls(*detail.split(" ", 2))
