"""What a turn says about preferences."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime

from preferences.models import Content, Kind, Preference, Proposal
from preferences.proposals.preview import Preview
from preferences.proposals.propose import WhyNot
from preferences.voice import Voice

MAX_LISTED = 30


@dataclass(frozen=True)
class Reply:
    """Bubbles, and what the chat server must know about them.

    handled: The chat server need not answer.
    asks: The last bubble waits for the user's answer. It has `options`, and once recorded, an id and a time.
    quotes: Whose words the bubbles hold, so that a kept copy is wiped along with them.
    passed_over: Each thing that the message stated and that drew no question, with the cause.
    """

    bubbles: list[str] = field(default_factory=list)
    proposals: list[Preview] = field(default_factory=list)
    handled: bool = False
    asks: bool = False
    quotes: list[Preference | Proposal] = field(default_factory=list)
    options: list[str] = field(default_factory=list)
    question_id: str | None = None
    asked_at: datetime | None = None
    passed_over: dict[str, WhyNot] = field(default_factory=dict)

    @classmethod
    def saying(cls, bubble: str, *, asks: bool = False, quotes: Iterable[Preference | Proposal] = ()) -> "Reply":
        return cls([bubble], handled=True, asks=asks, quotes=list(quotes))

    def then(self, following: "Reply | None") -> "Reply":
        if following is None:
            return self
        bubbles, quotes = self.bubbles + following.bubbles, self.quotes + following.quotes
        return replace(following, bubbles=bubbles, quotes=quotes, handled=self.handled)


def listing(voice: Voice, line: str, members: Sequence[Preference | Proposal]) -> Reply:
    if len(members) > MAX_LISTED:  # What is left unlisted must not be an allergy.
        members = sorted(members, key=lambda member: member.kind != Kind.NEED)
    entries = [_entry(voice, member) for member in members[:MAX_LISTED]]
    if len(members) > MAX_LISTED:
        entries.append(voice.say("list_end", count=len(members) - MAX_LISTED))
    return Reply.saying(voice.say(line, list="\n".join(entries), count=len(members)), quotes=members[:MAX_LISTED])


def forget_question(voice: Voice, doomed: list[Preference]) -> Reply:
    reply, options = (
        listing(voice, "forget_several_question" if doomed[1:] else "forget_question", doomed),
        ["yes", "no"],
    )
    return replace(reply, bubbles=[voice.with_options(reply.bubbles[0], options)], asks=True, options=options)


def _entry(voice: Voice, member: Content) -> str:
    return voice.say("list_entry", preference=member.describe(), category=member.category)
