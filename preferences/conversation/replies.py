"""What a turn says about preferences."""

from dataclasses import dataclass, field

from preferences.models import Preference
from preferences.preview import Preview, with_options

MAX_LISTED = 30

WHAT_TO_CHANGE = "What would you like to change?"
NOTHING_SAVED = "I haven't saved any preferences for you."
NOTHING_TO_FORGET = "I have nothing like that saved."
FORGOTTEN = "✓ Forgotten."
NOT_FORGOTTEN = "Okay, nothing was forgotten."
QUESTIONS_OFF = "Okay, I'll stop asking. Say 'remember that…' whenever you want me to keep something."
QUESTIONS_ON = "Okay, I'll ask again when I notice a preference."


@dataclass(frozen=True)
class Reply:
    """`handled`: the chat server need not answer. `asks`: the last bubble waits for the user's answer."""

    bubbles: list[str] = field(default_factory=list)
    proposals: list[Preview] = field(default_factory=list)
    handled: bool = False
    asks: bool = False
    quotes_user: bool = False

    @classmethod
    def saying(cls, bubble: str, *, asks: bool = False, quotes_user: bool = False) -> "Reply":
        return cls([bubble], handled=True, asks=asks, quotes_user=quotes_user)

    def then(self, following: "Reply") -> "Reply":
        quotes_user = self.quotes_user or following.quotes_user
        return Reply(self.bubbles + following.bubbles, following.proposals, self.handled, following.asks, quotes_user)


def summary(saved: list[Preference]) -> str:
    return f"Here's what I remember:\n\n{_listed(saved)}" if saved else NOTHING_SAVED


def forget_question(doomed: list[Preference]) -> str:
    these = "this preference" if len(doomed) == 1 else f"these {len(doomed)} preferences"
    return with_options(f"Should I forget {these}?\n\n{_listed(doomed)}", ["yes", "no"])


def _listed(preferences: list[Preference]) -> str:
    bullets = [f"• {preference.describe()} ({preference.category})" for preference in preferences[:MAX_LISTED]]
    if len(preferences) > MAX_LISTED:
        bullets.append(f"…and {len(preferences) - MAX_LISTED} more")
    return "\n".join(bullets)
