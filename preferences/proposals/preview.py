"""A proposal as the user sees it, and our replies about it."""

import re
from dataclasses import dataclass

from hintsite.core.models import ChatUser
from hintsite.language.packs import TRANSLATED
from preferences.models import Content, Kind, Polarity, Preference, Proposal, Status
from preferences.proposals import inferring
from preferences.reading import INFERRED, comparison_key
from preferences.saved.conflicts import conflicts_of, twin_of, weakens
from preferences.vocabulary import live_reader
from preferences.voice import Voice, live_voice

_IS_FACT = re.compile(r"(?:i|im|my|we|our)\b", re.IGNORECASE)
_BASES = {INFERRED: "inferred_basis", inferring.CUE: "proposed_basis"}
_VAGUE = ("personal", "general", "other")


@dataclass(frozen=True)
class Preview:
    """A proposal with its conflicts, and the question to ask about it."""

    proposal: Proposal
    conflicts: list[Preference]
    new_category: bool
    voice: Voice

    @classmethod
    def of(cls, proposal: Proposal, saved: list[Preference], voice: Voice | None = None) -> "Preview":
        """Preview a proposal against the user's saved preferences, by default in the proposal's own language."""
        known = live_reader.get().slugs | {preference.category for preference in saved}
        conflicts = _at_stake(proposal, saved) if proposal.status == Status.PENDING else []
        voice = voice or live_voice.get().speaking(proposal.language)
        return cls(proposal, conflicts, new_category=proposal.category not in known, voice=voice)

    @property
    def options(self) -> list[str]:
        """The answers that the user can give."""
        if self.conflicts and twin_of(self.proposal, self.conflicts):  # One thing cannot be saved twice.
            return ["replace", "no", "edit"]
        return ["replace", "keep_both", "no", "edit"] if self.conflicts else ["yes", "no", "edit"]

    @property
    def is_change(self) -> bool:
        """Whether the user has already said that it takes the place of all that it conflicts with."""
        return bool(self.conflicts) and all(map(self.proposal.succeeds, self.conflicts))

    @property
    def yes_replaces(self) -> bool:
        """Whether a plain yes replaces the conflicting preferences.

        It does if the user said so, or where both cannot hold, so that a yes has one meaning. A need is never given up
        so lightly.
        """
        are_opposed = (
            old.kind == Kind.STYLE or (old.kind == Kind.TASTE and old.polarity != self.proposal.polarity)
            for old in self.conflicts
        )
        return self.is_change or (bool(self.conflicts) and all(are_opposed))

    @property
    def prompt(self) -> str:
        """The question to show the user."""
        proposal, wording = self.proposal, self.voice.wording
        category = wording.term(proposal.category)
        line = "change_question" if self.is_change else "conflict_question" if self.conflicts else "question"
        return self.voice.say(
            line,
            preference=proposal.describe(wording),
            phrase=self.voice.say(_phrase_for(proposal), thing=proposal.describe_thing(wording)),
            category=self.voice.say("new_category", category=category) if self.new_category else category,
            confidence=round(proposal.confidence, 2),
            basis=self.voice.say(_BASES.get(proposal.cue, "explicit_basis"), cue=proposal.cue),
            cue=proposal.cue,
            saved=self._conflicts_text(self.voice.text(line)),
        )

    def _conflicts_text(self, question: str) -> str:
        """The conflicting preferences, as text for {saved}.

        Where {saved} ends its line, each further conflict repeats that line.
        """
        line = re.search(r"^([^{}\n]*)\{saved\}$", question, re.MULTILINE)
        return (f"\n{line[1]}" if line else "; ").join(old.describe(self.voice.wording) for old in self.conflicts)


def _at_stake(proposal: Proposal, saved: list[Preference]) -> list[Preference]:
    """The saved preferences that the proposal conflicts with, and any need that it would weaken."""
    conflicts, twin = conflicts_of(proposal, saved), twin_of(proposal, saved)
    return [*conflicts, twin] if twin and weakens(proposal, twin) and twin not in conflicts else conflicts


def _phrase_for(proposal: Proposal) -> str:
    """The name of the voice line that words this proposal."""
    if proposal.polarity == Polarity.AVOID:
        return "avoid_phrase"
    # Other languages may leave out the "I", so there anything long is taken for a sentence.
    is_fact = len(proposal.value.split()) > 2 if proposal.language in TRANSLATED else _IS_FACT.match(proposal.value)
    return "like_phrase" if proposal.kind == Kind.TASTE and not is_fact else "other_phrase"


def previews(user: ChatUser, proposal_ids: list[int]) -> list[Preview]:
    """Load and preview those of these proposals that have not been wiped, in the order given."""
    if not proposal_ids:
        return []
    found, saved = user.proposals.exclude(value="").in_bulk(proposal_ids), list(user.preferences.holding())
    return [Preview.of(found[pk], saved) for pk in proposal_ids if pk in found]


def saved_reply(preference: Content, voice: Voice) -> str:
    """What the assistant says once a preference is saved."""
    subject, described = _subject(preference), preference.describe(voice.wording)
    return voice.say("saved" if subject else "saved_plainly", subject=subject, preference=described)


def _subject(preference: Content) -> str:
    """A word for what a preference is about: tea for green tea, seat from seat_preference, food for sushi."""
    category, key = preference.category.rpartition(".")[2], preference.key
    if key.endswith(("_preference", "_preferences")):
        return key.rpartition("_")[0].replace("_", " ")
    if category in _VAGUE or not category.isalpha():
        return ""
    if key == comparison_key(preference.value).rpartition(" ")[2] and not key.endswith("s"):
        return key
    return category.removesuffix("ies") + "y" if category.endswith("ies") else re.sub(r"(?<!s)s$", "", category)
