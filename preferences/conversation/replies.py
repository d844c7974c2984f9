"""What a turn says about preferences."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from preferences.models import Preference, Proposal
from preferences.proposals.preview import Preview, with_options

MAX_LISTED = 30

WHAT_TO_CHANGE = "What would you like to change?"
WHAT_INSTEAD = "What should it be? Say 'make it…' for the preference, 'put it under…' for the category, or 'only on…'."
NOTHING_SAVED = "I haven't saved any preferences for you."
NOTHING_LIKE_THAT = "I have nothing like that saved."
FORGOTTEN = "✓ Forgotten."
NOT_FORGOTTEN = "Okay, nothing was forgotten."


@dataclass(frozen=True)
class Reply:
    """Bubbles, and what the chat server must know about them.

    handled: The chat server need not answer.
    asks: The last bubble waits for the user's answer.
    quotes: Whose words the bubbles hold, so that a kept copy is wiped along with them.
    """

    bubbles: list[str] = field(default_factory=list)
    proposals: list[Preview] = field(default_factory=list)
    handled: bool = False
    asks: bool = False
    quotes: list[Preference | Proposal] = field(default_factory=list)

    @classmethod
    def saying(cls, bubble: str, *, asks: bool = False, quotes: Iterable[Preference] = ()) -> "Reply":
        return cls([bubble], handled=True, asks=asks, quotes=list(quotes))

    def then(self, following: "Reply") -> "Reply":
        quotes = self.quotes + following.quotes
        return Reply(self.bubbles + following.bubbles, following.proposals, self.handled, following.asks, quotes)


def summary(saved: list[Preference], *, if_none: str = NOTHING_SAVED) -> Reply:
    bubble = f"Here's what I remember:\n\n{_listed(saved)}" if saved else if_none
    return Reply.saying(bubble, quotes=saved[:MAX_LISTED])


def already_saved(saved: list[Preference]) -> Reply:
    return Reply.saying(f"I already remember that:\n\n{_listed(saved)}", quotes=saved)


def forget_question(doomed: list[Preference]) -> Reply:
    these = "this preference" if len(doomed) == 1 else f"these {len(doomed)} preferences"
    bubble = with_options(f"Should I forget {these}?\n\n{_listed(doomed)}", ["yes", "no"])
    return Reply.saying(bubble, asks=True, quotes=doomed[:MAX_LISTED])


def _listed(preferences: list[Preference]) -> str:
    bullets = [f"• {preference.describe()} ({preference.category})" for preference in preferences[:MAX_LISTED]]
    if len(preferences) > MAX_LISTED:
        bullets.append(f"…and {len(preferences) - MAX_LISTED} more")
    return "\n".join(bullets)
