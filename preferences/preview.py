"""A proposal as the user sees it, and our replies about it."""

from dataclasses import dataclass

from preferences.conflicts import conflicts_of
from preferences.models import Content, Preference, Proposal, Status
from preferences.vocabulary import live_vocabulary

DECLINED = "No problem, I won't store that."

_VAGUE_KEYS = ("primary", "general", "other")


@dataclass(frozen=True)
class Preview:
    proposal: Proposal
    conflicts: list[Preference]
    new_category: bool

    @classmethod
    def of(cls, proposal: Proposal, saved: list[Preference]) -> "Preview":
        known = live_vocabulary.get().categories | {preference.category for preference in saved}
        conflicts = conflicts_of(proposal, saved) if proposal.status == Status.PENDING else []
        return cls(proposal, conflicts, new_category=proposal.category not in known)

    @property
    def options(self) -> list[str]:
        return ["replace", "keep_both", "no", "edit"] if self.conflicts else ["yes", "no", "edit"]

    @property
    def prompt(self) -> str:
        proposal = self.proposal
        details = (
            f"• Category: {proposal.category}{' (new)' if self.new_category else ''}\n"
            f"• Preference: {proposal.describe()}\n"
            f"• Confidence: {round(proposal.confidence, 2)} (explicit '{proposal.cue}')"
        )
        if not self.conflicts:
            return f"Should I remember this preference?\n\n{details}"
        saved = "\n".join(f"• Saved: {conflict.describe()}" for conflict in self.conflicts)
        return f"This differs from what I remember. Which is right?\n\n{saved}\n\n{details}"

    @property
    def bubble(self) -> str:
        return with_options(self.prompt, self.options)


def with_options(question: str, options: list[str]) -> str:
    return f"{question}\n\n" + " ".join(f"[{option.replace('_', ' ').capitalize()}]" for option in options)


def saved_reply(preference: Content) -> str:
    return f"✓ Saved to preferences. I'll remember your {_subject(preference)} preference."


def _subject(preference: Content) -> str:
    """tea from the key tea, seat from seat_preference, and hotel from primary_chain in travel.hotels."""
    if preference.key.startswith(_VAGUE_KEYS):
        leaf = preference.category.rpartition(".")[2]
        subject = leaf.removesuffix("ies") + "y" if leaf.endswith("ies") else leaf.removesuffix("s")
    else:
        subject = preference.key.removesuffix("_preferences").removesuffix("_preference")
    return subject.replace("_", " ")
