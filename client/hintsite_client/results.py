"""What the service answers. Codes such as `reason` are plain strings, so a newer service may add to them."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from hintsite_client.measures import Metrics as Metrics  # Programs import these two from here.
from hintsite_client.measures import Rates as Rates


@dataclass(frozen=True, kw_only=True)
class Hint:
    id: str | None  # None in a dry run.
    capability: str
    text: str
    language: str | None = None  # The text's, in two letters.
    variant: str | None = None  # While staff test wordings: which this is.


@dataclass(frozen=True, kw_only=True)
class Candidate:
    capability: str
    reason: str
    detail: str | None = None


@dataclass(frozen=True, kw_only=True)
class HintDecision:
    hint: Hint | None
    reason: str
    candidates: list[Candidate] = field(default_factory=list)


@dataclass(frozen=True, kw_only=True)
class Statement:
    category: str
    key: str
    value: str
    polarity: str
    qualifier: str | None = None
    kind: str = "taste"  # Or "need" or "style".
    note: str | None = None  # Why, such as "allergy".
    expires_at: datetime | None = None  # When the preference stops holding.
    confidence: float
    cue: str | None = None


@dataclass(frozen=True, kw_only=True)
class Preference(Statement):
    id: str
    sources: list[str] = field(default_factory=list)
    created_at: datetime
    updated_at: datetime
    history: list[dict[str, Any]] = field(default_factory=list)  # Only `get_preference` fills it.


@dataclass(frozen=True, kw_only=True)
class Proposal(Statement):
    id: str | None  # None in a dry run.
    status: str
    new_category: bool = False
    conflicts: list[Preference] = field(default_factory=list)
    prompt: str
    options: list[str]


@dataclass(frozen=True, kw_only=True)
class Confirmation:
    preference: Preference
    message: str


@dataclass(frozen=True, kw_only=True)
class Recall:
    results: list[Preference]
    prompt: str


@dataclass(frozen=True, kw_only=True)
class PreferencePage:
    results: list[Preference]
    next: str | None = None


@dataclass(frozen=True, kw_only=True)
class ImportResult:
    imported: int
    proposed: int | None = None  # Of another assistant's memories, which the user must confirm.
    unchanged: int
    clashes: list[dict[str, Any]]
    replaced: list[Preference] = field(default_factory=list)
    not_read: list[str] = field(default_factory=list)
    warning: str | None = None
    dry_run: bool


@dataclass(frozen=True, kw_only=True)
class MergeClash:
    kept: Preference
    other: Preference  # It went to the kept one's history, unless both stay.
    both_stay: bool


@dataclass(frozen=True, kw_only=True)
class Merged:
    merged: bool  # False if the guest was unknown.
    clashes: list[MergeClash]


@dataclass(frozen=True, kw_only=True)
class MemoryLink:
    url: str
    expires_at: datetime
