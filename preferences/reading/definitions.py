"""What staff define (cues, categories and keys), and what reading a message gives (statements)."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from typing import Literal, Protocol

from hintsite.language.glossary import in_english

Polarity = Literal["like", "avoid"]
Kind = Literal["taste", "need", "style"]

INFERRED = "inferred"  # The cue of what only the model found.
MAX_VALUE = 200
MAX_QUALIFIER = 100
MAX_NOTE = 40
MAX_KEY = 60
RESERVED_KEYS = frozenset({"avoid", "confidence", "details", "learned_from", "last_updated"})


class Form(StrEnum):
    """Where the value stands, and what else must be true of the sentence."""

    THING = "thing"  # The value follows: "I love jazz".
    HABIT = "habit"  # A verb of choosing or using follows, then the value: "I always book aisle seats".
    WISH = "wish"  # The value follows, and counts only if it is general: "I want high floors at hotels".
    VERDICT = "verdict"  # The value comes first: "Winter is the best".
    FAVOURITE = "favourite"  # Either way round: "My favourite colour is teal", "Teal is my favourite".
    TRAIT = "trait"  # The pattern's last brackets hold the value: "I'm (vegan)".
    REQUEST = "request"  # The user asks for what follows to be kept: "Remember that…".
    ORDER = "order"  # The assistant is told, and the last brackets hold the value: "Answer in (Spanish)".
    NAME = "name"  # A name follows: "Call me Doc".


@dataclass(frozen=True)
class Cue:
    """A way of saying that something is liked or avoided.

    name: Shown to the user as the reason for the confidence.
    patterns: Plain phrases or RE2 patterns, matched as whole words in any case. Write standard spelling: "don't" also
        matches "dont" and "do not", and "i love" also matches "i really luv".
    polarity: Whether the value is liked or avoided.
    confidence: From 0 to 1. Hedges in the message lower it.
    form: Where the value stands. See `Form`.
    kind: What it states. A taste may still prove a need or a style by its thing, as "I'm vegan" does.
    note: Why it is a need, such as "allergy". For a style, the key that it is filed under, such as "language".
    enabled: If not, what it covers is not proposed, even where the model finds it.
    """

    name: str
    patterns: tuple[str, ...]
    polarity: Polarity
    confidence: float
    form: Form = Form.THING
    kind: Kind = "taste"
    note: str = ""
    enabled: bool = True


@dataclass(frozen=True)
class Key:
    """A kind of preference within a category.

    name: A lower-case identifier, read out in "I'll remember your tea preference".
    single: It takes one liked value, so a second one is a conflict.
    vocabulary: Words and phrases that belong under this key, and so under its category.
    """

    name: str
    single: bool = False
    vocabulary: tuple[str, ...] = ()


@dataclass(frozen=True)
class Category:
    """A group of preferences.

    slug: A dotted lower-case name, such as travel.hotels.
    vocabulary: Words and phrases that name or suggest the subject. Words of similar meaning count too.
    """

    slug: str
    vocabulary: tuple[str, ...] = ()
    keys: tuple[Key, ...] = ()


@dataclass(frozen=True)
class Statement:
    """One lasting preference that a message states. `requested` means that the user said "remember that…"."""

    category: str
    key: str
    value: str
    polarity: Polarity
    qualifier: str | None
    confidence: float
    cue: str
    new_category: bool = False
    requested: bool = False
    kind: Kind = "taste"
    note: str = ""
    ends_at: datetime | None = None
    language: str = ""  # Of its words, if known.
    replaces: tuple[int, ...] = ()  # The saved preferences that the chat's LLM says it succeeds.

    @property
    def english(self) -> str:
        """The value word for word in English."""
        return in_english(self.value, self.language)


class Remembered(Protocol):
    """A saved preference, as far as recall needs to know it."""

    @property
    def category(self) -> str: ...
    @property
    def key(self) -> str: ...
    @property
    def english(self) -> str: ...
    @property
    def qualifier(self) -> str | None: ...
