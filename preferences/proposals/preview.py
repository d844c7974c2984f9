"""A proposal as the user sees it, and our replies about it."""

import re
from dataclasses import dataclass

from hintsite.core.models import ChatUser
from preferences.models import Content, Kind, Polarity, Preference, Proposal, Status
from preferences.reading import thing
from preferences.saved.conflicts import conflicts_of
from preferences.vocabulary import live_reader
from preferences.voice import Voice, live_voice

_IS_FACT = re.compile(r"(?:i|im|my|we|our)\b", re.IGNORECASE)
_VAGUE = ("personal", "general", "other")


@dataclass(frozen=True)
class Preview:
    proposal: Proposal
    conflicts: list[Preference]
    new_category: bool
    voice: Voice

    @classmethod
    def of(cls, proposal: Proposal, saved: list[Preference]) -> "Preview":
        known = live_reader.get().slugs | {preference.category for preference in saved}
        conflicts = conflicts_of(proposal, saved) if proposal.status == Status.PENDING else []
        return cls(proposal, conflicts, new_category=proposal.category not in known, voice=live_voice.get())

    @property
    def options(self) -> list[str]:
        return ["replace", "keep_both", "no", "edit"] if self.conflicts else ["yes", "no", "edit"]

    @property
    def is_change(self) -> bool:
        """Whether the user has already said that it takes the place of all that it conflicts with."""
        return bool(self.conflicts) and all(map(self.proposal.succeeds, self.conflicts))

    @property
    def yes_replaces(self) -> bool:
        """Also where both cannot hold, so that a yes has one meaning. A need is never given up so lightly."""
        are_opposed = (
            old.kind == Kind.STYLE or (old.kind == Kind.TASTE and old.polarity != self.proposal.polarity)
            for old in self.conflicts
        )
        return self.is_change or (bool(self.conflicts) and all(are_opposed))

    @property
    def prompt(self) -> str:
        proposal = self.proposal
        line = "change_question" if self.is_change else "conflict_question" if self.conflicts else "question"
        return self.voice.say(
            line,
            preference=proposal.describe(),
            phrase=self.voice.say(_phrase_for(proposal), thing=proposal.describe_thing()),
            category=f"{proposal.category} (new)" if self.new_category else proposal.category,
            confidence=round(proposal.confidence, 2),
            cue=proposal.cue,
            saved=self._saved(self.voice.texts[line]),
        )

    @property
    def bubble(self) -> str:
        return self.voice.with_options(self.prompt, self.options)

    def _saved(self, question: str) -> str:
        """Where {saved} ends its line, each further conflict repeats that line."""
        line = re.search(r"^([^{}\n]*)\{saved\}$", question, re.MULTILINE)
        return (f"\n{line[1]}" if line else "; ").join(conflict.describe() for conflict in self.conflicts)


def _phrase_for(proposal: Proposal) -> str:
    if proposal.polarity == Polarity.AVOID:
        return "avoid_phrase"
    return "like_phrase" if proposal.kind == Kind.TASTE and not _IS_FACT.match(proposal.value) else "other_phrase"


def previews(user: ChatUser, proposal_ids: list[int]) -> list[Preview]:
    """Those of the proposals that still have their words, in the order given."""
    if not proposal_ids:
        return []
    found, saved = user.proposals.exclude(value="").in_bulk(proposal_ids), list(user.preferences.holding())
    return [Preview.of(found[pk], saved) for pk in proposal_ids if pk in found]


def saved_reply(preference: Content, voice: Voice) -> str:
    subject = _subject(preference)
    return voice.say("saved" if subject else "saved_plainly", subject=subject, preference=preference.describe())


def _subject(preference: Content) -> str:
    """tea for green tea, seat from seat_preference, or else the category's word: food for sushi."""
    category, key = preference.category.rpartition(".")[2], preference.key
    if key.endswith(("_preference", "_preferences")):
        return key.rpartition("_")[0].replace("_", " ")
    if category in _VAGUE or not category.isalpha():
        return ""
    if key == thing(preference.value).rpartition(" ")[2] and not key.endswith("s"):
        return key
    return category.removesuffix("ies") + "y" if category.endswith("ies") else re.sub(r"(?<!s)s$", "", category)
