"""Which fields of a proposal the words of a change are about."""

import re
from datetime import datetime
from typing import Any

from hintsite.language.glossary import in_english
from hintsite.language.packs import TRANSLATED
from preferences.models import Kind, Polarity, Preference, Proposal
from preferences.names import as_category
from preferences.reading import comparison_key, holds_secret, read_end, split_occasion
from preferences.vocabulary import live_reader

_NAMES_QUALIFIER = re.compile(r"\b(?:time(?: of day)?|qualifier|condition)$")
_NAMES_END = re.compile(r"\b(?:date|end|until|expiry|time limit)$")


def revised_fields(
    proposal: Proposal, said: dict[str, str], saved: list[Preference], *, editing: bool, now: datetime
) -> dict[str, Any]:
    """From what `read_change` found. Empty if the words turn out not to be about this proposal."""
    fields = _details(proposal, said, now)
    categories = sorted(live_reader.get().slugs | {preference.category for preference in saved})
    for role, words in said.items():
        is_an_end = editing and role in ("value", "bare", "alternative") and read_end(words, now, proposal.language)
        match "time" if is_an_end else role:
            case "qualifier":
                fields["qualifier"] = words
            case "time":
                end = read_end(words, now, proposal.language)
                fields |= {"expires_at": end} if end else {"qualifier": _occasion(words)}
            case "category":
                fields["category"] = _category(words, categories) or _new_category(words)
            case "destination" if known := (_category if editing else _category_named)(words, categories):
                fields["category"] = known
            case "bare" if known := _category_named(words, categories):
                fields["category"] = known
            case "value" | "bare":
                fields |= _value_or_occasion(proposal, words)
            case "alternative":
                fields |= _alternative(proposal, words, editing=editing)
            case "new":
                fields |= _swapped(proposal, said["old"], words)
    return fields


def _details(proposal: Proposal, said: dict[str, str], now: datetime) -> dict[str, Any]:
    match said:
        case {"any_time": words}:
            return {"qualifier": ""} | ({"expires_at": ""} if re.search("always|for good|forever", words) else {})
        case {"drop": words}:
            return _without(proposal, words)
        case {"end": words}:
            return {"expires_at": read_end(words, now)}
        case {"need": words} if proposal.polarity == Polarity.AVOID:
            return {"kind": Kind.NEED, "note": words}
    return {}


def _value_or_occasion(proposal: Proposal, words: str) -> dict[str, str]:
    """A time is the qualifier, unless the preference is itself for a time: "I love winter"."""
    value, qualifier = split_occasion(words)
    if holds_secret(words) or not (value or split_occasion(proposal.value)[0]):
        return {"value": words}
    return {name: text for name, text in (("value", value), ("qualifier", qualifier)) if text}


def _alternative(proposal: Proposal, words: str, *, editing: bool) -> dict[str, str]:
    if editing or _is_alternative(proposal, words):
        return _value_or_occasion(proposal, words)
    is_modifier = " " in proposal.value and " " not in words and _place_of(words, proposal)
    if is_modifier and proposal.language not in TRANSLATED:  # "Oat", of almond lattes
        return {"value": f"{words} {proposal.value.split()[-1]}"}
    return {}


def _is_alternative(proposal: Proposal, words: str) -> bool:
    """To a question about tea, "coffee instead" is a change, while "a taxi instead" is meant for the chat."""
    value, _ = split_occasion(words)
    if not value:
        return bool(proposal.qualifier)
    place = _place_of(value, proposal)
    return place is not None and place[0] == proposal.category


def _place_of(words: str, proposal: Proposal) -> tuple[str, str] | None:
    """Where words in the proposal's language would be filed."""
    return live_reader.get().classify(in_english(words, proposal.language))


def _swapped(proposal: Proposal, old: str, new: str) -> dict[str, str]:
    """For "change tea to coffee", where the old words must be in the preview."""
    named, words = set(comparison_key(old).split()), proposal.value.split()
    kept = [word for word in words if comparison_key(word) not in named]
    if named <= set(comparison_key(proposal.value).split()):
        # "Change aisle to window" keeps "seats".
        keeps_noun = kept[-1:] == words[-1:] and comparison_key(words[-1]) not in comparison_key(new).split()
        is_same_kind = _place_of(new, proposal) in (None, proposal.place)
        return {
            "value": f"{new} {words[-1]}"
            if keeps_noun and is_same_kind and proposal.language not in TRANSLATED
            else new
        }
    if named <= set(proposal.occasion.split()):
        return {"qualifier": _occasion(new)}
    return {}


def _without(proposal: Proposal, words: str) -> dict[str, str]:
    """For "remove the morning part", where those words must be in the preview, or name a part of it."""
    named = set(comparison_key(words).split())
    if proposal.qualifier and (named <= set(proposal.occasion.split()) or _NAMES_QUALIFIER.search(words)):
        return {"qualifier": ""}
    if proposal.ends_at and _NAMES_END.search(words):
        return {"expires_at": ""}
    kept = [word for word in proposal.value.split() if comparison_key(word) not in named]
    return {"value": " ".join(kept)} if kept and named <= set(comparison_key(proposal.value).split()) else {}


def _occasion(words: str) -> str:
    value, qualifier = split_occasion(words)
    return words if value else qualifier


def _category_named(words: str, categories: list[str]) -> str | None:
    """The known category of that name: "hotels" is travel.hotels."""
    if (name := as_category(words)) in categories:
        return name
    return next((slug for slug in categories if comparison_key(slug.rpartition(".")[2]) == comparison_key(words)), None)


def _category(words: str, categories: list[str]) -> str | None:
    """Also by its subject, as "drinks" is personal.beverages. "Travel" spans several, so it picks none."""
    reader = live_reader.get()
    is_group = any(slug.startswith(f"{as_category(words)}.") for slug in reader.slugs)
    return _category_named(words, categories) or (None if is_group else reader.category_about(words))


def _new_category(words: str) -> str:
    """Words that cannot make a name stay as they are, to be refused with the reason."""
    return words if holds_secret(words) else as_category(words) or words
