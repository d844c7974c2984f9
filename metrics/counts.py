"""The one form in which counted events are added up, stored and read."""

from collections import Counter
from enum import StrEnum, auto


class Of(StrEnum):
    RELEVANT = auto()
    DISTINCT = auto()  # A message that is relevant to several hints counts here for the first alone.
    REPEATS = auto()
    # By reason
    HELD_BACK = auto()
    # Delivered showings, by trigger. An adoption counts once its window has closed.
    SHOWN = auto()
    CLOSED = auto()
    ADOPTED = auto()
    ANNOYED = auto()
    # First exposures whose windows have closed, by holdout share
    HINTED = auto()
    HINTED_ADOPTERS = auto()
    HELD_OUT = auto()
    HELD_OUT_ADOPTERS = auto()
    # Users. One user can be in several periods, so these two cannot be added up.
    CLOSED_PAIRS = auto()
    ADOPTED_PAIRS = auto()


PAIRS = (Of.CLOSED_PAIRS, Of.ADOPTED_PAIRS)

# By capability, what was counted, and the reason, trigger or share where it has one.
Counts = Counter[tuple[str, str, str]]
