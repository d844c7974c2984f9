"""What a turn says about preferences."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime

from preferences.conversation.consent import needs_the_word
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
    language: str = ""  # Of the bubbles, where a dialogue chose it.

    @classmethod
    def saying(cls, bubble: str, *, asks: bool = False, quotes: Iterable[Preference | Proposal] = ()) -> "Reply":
        return cls([bubble], handled=True, asks=asks, quotes=list(quotes))

    @property
    def why_not(self) -> WhyNot | None:
        """Why a question was held back. Where there are several causes, a need's comes first."""
        return next(iter(self.passed_over.values()), None)

    def then(self, following: "Reply | None") -> "Reply":
        if following is None:
            return self
        bubbles, quotes = self.bubbles + following.bubbles, self.quotes + following.quotes
        return replace(following, bubbles=bubbles, quotes=quotes, handled=self.handled)


def listing(voice: Voice, line: str, members: Sequence[Preference | Proposal], **values: str) -> Reply:
    """A reply whose {list} has a line for each of these."""
    if len(members) > MAX_LISTED:  # What is left unlisted must not be an allergy.
        members = sorted(members, key=lambda member: member.kind != Kind.NEED)
    entries = [_entry(voice, member) for member in members[:MAX_LISTED]]
    if len(members) > MAX_LISTED:
        entries.append(voice.say("list_end", count=len(members) - MAX_LISTED))
    bubble = voice.say(line, list="\n".join(entries), count=len(members), **values)
    return Reply.saying(bubble, quotes=members[:MAX_LISTED])


def proposal_question(previews: list[Preview]) -> Reply:
    """Ask about the first proposal. The others wait their turn."""
    first = previews[0]
    word = "replace" if needs_the_word(first.conflicts) else ""
    bubble = _with_options(first.voice, first.prompt, first.options, word)
    return Reply([bubble], previews, asks=True, quotes=[first.proposal, *first.conflicts], options=first.options)


def forget_question(voice: Voice, to_delete: list[Preference], to_restore: Sequence[Content]) -> Reply:
    if to_restore:
        restored = "; ".join(one.describe(voice.wording) for one in to_restore)
        reply = listing(voice, "undo_question", to_delete, saved=restored)
    else:
        reply = listing(voice, "forget_several_question" if to_delete[1:] else "forget_question", to_delete)
    options, word = ["forget", "keep"], "forget" if needs_the_word(to_delete) else ""
    return replace(reply, bubbles=[_with_options(voice, reply.bubbles[0], options, word)], asks=True, options=options)


def _with_options(voice: Voice, question: str, options: list[str], word: str) -> str:
    """The whole bubble. `word` names the option that must be typed out, where a bare yes is too little."""
    if word:
        question += f"\n\n{voice.say('say_the_word', word=voice.label(word).lower())}"
    return voice.with_options(question, options)


def _entry(voice: Voice, member: Content) -> str:
    return voice.say(
        "list_entry", preference=member.describe(voice.wording), category=voice.wording.term(member.category)
    )
