"""A whole statement from the little that the chat's LLM must give."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from preferences.reading import Statement
from preferences.reading.filing.categories import OTHER
from preferences.vocabulary import live_reader

CUE = "assistant"
CONFIDENCE = 0.8


def statement_from(given: Mapping[str, Any], *, min_confidence: float) -> Statement:
    reader, value, polarity = live_reader.get(), given["value"], given["polarity"]
    by_key = next((slug for slug, key in sorted(reader.places) if key == given.get("key")), None)
    place = reader.classify(value, given.get("category") or by_key) or reader.classify(value, OTHER)
    assert place  # A category that is given always has a key.
    category, key = place[0], given.get("key", place[1])
    # A note such as "allergy" tells the kind as a key of that name would.
    kind, note = reader.kind_of(value, polarity, category, f"{key} {given['note']}" if given.get("note") else key)
    inferred = Statement(
        category=category,
        key=key,
        value=value,
        polarity=polarity,
        qualifier=None,
        confidence=max(CONFIDENCE, min_confidence),
        cue=CUE,
        new_category=category not in reader.slugs,
        kind=kind,
        note=note if given.get("kind", kind) == kind else "",
    )
    names = ("qualifier", "confidence", "kind", "note", "ends_at")
    return replace(inferred, **{name: given[name] for name in names if name in given})
