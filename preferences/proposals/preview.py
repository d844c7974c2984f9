"""A proposal as the user sees it, and our replies about it."""

import re
from dataclasses import dataclass

from hintsite.core.models import ChatUser
from preferences.models import Content, Preference, Proposal, Status
from preferences.reading import thing
from preferences.saved.conflicts import conflicts_of
from preferences.vocabulary import live_reader

DECLINED = "No problem, I won't store that."

_VAGUE = ("personal", "general", "other")


@dataclass(frozen=True)
class Preview:
    proposal: Proposal
    conflicts: list[Preference]
    new_category: bool

    @classmethod
    def of(cls, proposal: Proposal, saved: list[Preference]) -> "Preview":
        known = live_reader.get().slugs | {preference.category for preference in saved}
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


def previews(user: ChatUser, proposal_ids: list[int]) -> list[Preview]:
    """Those of the proposals that still have their words, in the order given."""
    if not proposal_ids:
        return []
    found, saved = user.proposals.exclude(value="").in_bulk(proposal_ids), list(user.preferences.holding())
    return [Preview.of(found[pk], saved) for pk in proposal_ids if pk in found]


def with_options(question: str, options: list[str]) -> str:
    return f"{question}\n\n" + " ".join(f"[{option.replace('_', ' ').capitalize()}]" for option in options)


def saved_reply(preference: Content) -> str:
    subject = _subject(preference)
    return f"✓ Saved to preferences. I'll remember {f'your {subject} preference' if subject else 'that'}."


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
