"""A whole statement from the little that the chat's LLM must give."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from hintsite.language.glossary import in_english
from preferences.models import Preference
from preferences.reading import Statement, need_in_note
from preferences.reading.filing.categories import OTHER
from preferences.vocabulary import live_reader

CUE = "assistant"
CONFIDENCE = 0.8


def statement_from(given: Mapping[str, Any], language: str, min_confidence: float) -> Statement:
    """Build a statement from a value and a polarity, inferring the category, key and kind if they are not given."""
    reader, english, polarity = live_reader.get(), in_english(given["value"], language), given["polarity"]
    by_key = next((slug for slug, key in sorted(reader.places) if key == given.get("key")), None)
    place = reader.classify(english, given.get("category") or by_key) or reader.classify(english, OTHER)
    assert place  # A category that is given always has a key.
    category, key = place[0], given.get("key", place[1])
    kind, note = reader.kind_of(english, polarity, category, key, in_english(given.get("note", ""), language))
    inferred = Statement(
        category=category,
        key=key,
        value=given["value"],
        polarity=polarity,
        qualifier=None,
        confidence=max(CONFIDENCE, min_confidence),
        cue=CUE,
        new_category=category not in reader.slugs,
        kind=kind,
        note=note if given.get("kind", kind) == kind else "",
        language=language,
    )
    names = ("qualifier", "confidence", "kind", "note", "ends_at")
    stated = replace(inferred, **{name: given[name] for name in names if name in given})
    # What is avoided for an allergy is a need, whatever kind the LLM gave it.
    return replace(stated, kind="need") if polarity == "avoid" and need_in_note(stated.note) else stated


def successor_of(old: Preference, new: Statement) -> Statement:
    """The statement as one that replaces a saved preference. What replaces an allergy is one, unless it says more."""
    is_plain = (new.kind, new.note, new.polarity) == ("taste", "", old.polarity)
    details: dict[str, Any] = {"kind": old.kind, "note": old.note} if is_plain else {}
    return replace(new, replaces=(old.pk,), **details)
