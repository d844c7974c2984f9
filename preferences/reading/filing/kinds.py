"""Whether a preference that the model has not read is a taste, a need or a style: one from a file, an LLM or a cue."""

import re

from hintsite.language.glossary import pattern_of
from hintsite.language.text import fold
from preferences.reading.definitions import MAX_NOTE, Kind

COMMUNICATION = "communication"

Verdict = tuple[Kind, str]
TASTE: Verdict = ("taste", "")

_REASONS = {
    "allergy": r"allerg\w+|anaphyla\w+|epi.?pen|hives",
    "intolerance": r"intoleran\w+|sensitivit\w+|digest",
    "medical": r"co?eliac|diabet\w+|ibs|crohn'?s|gout|asthma\w*|epilep\w+|migraines?|reflux|medical|doctor'?s orders",
    "access": r"wheelchairs?|step.free|mobility|disabilit\w+|accessibility|screen reader|deaf|hard of hearing",
    "diet": r"religio\w+|dietary",
}
_REASON = re.compile("|".join(rf"\b(?P<{note}>{words})\b" for note, words in _REASONS.items()))
_ALLERGY_IN_ANY_LANGUAGE = re.compile(r"all?erg|ana(?:ph|f)[iy]la")  # Also inside "Erdnussallergie".
_DENIED_REASON = re.compile(rf"\b{pattern_of('not_a')}[ '-]\w+")  # Such as "not an allergy".
_DIET = re.compile(
    r"""(?:strict\w*\ )?
    (?:vegan|vegetarian|veggie|pesc[ae]tarian|flexitarian|halal|kosher|jain|keto|paleo|teetotal\w*|plant.based
      |(?:gluten|dairy|sugar|nut|lactose).free)(?:\ lifestyle|\ only)?
    | .+\ diet""",
    re.VERBOSE,
)
_KEEPS_DIET = re.compile(
    r"\b(?:(?:is|are|'s|'re) (?:an? )?(?:vegan|vegetarian|pesc[ae]tarian)|(?:can'?t|cannot|doesn'?t) (?:eat|have))\b"
)
_DENIED = re.compile(r"\b(?:not|no|isn'?t|aren'?t|(?:don'?t|doesn'?t) have)\b")
_RITUAL = re.compile(r"\b(?:halal|kosher|(?:gluten|dairy|nut|lactose).free)\b")
# Going without one of these is a diet, where going without mushrooms is a taste.
_STAPLE = re.compile(
    r"""(?:red\ |added\ |refined\ |tree\ )?
    (?:meat|pork|beef|fish|seafood|shellfish|dairy|lactose|gluten|wheat|egg|nut|peanut|soy|sugar|carb|alcohol|drink|animal)s?
    (?:\ products)?""",
    re.VERBOSE,
)
_ABSTAINING_CUES = frozenset({"never", "avoid", "don't ever", "don't do", "can't have", "none for me"})
_REPLIES = re.compile(
    r"\b(?:answers?|repl(?:y|ies)|respon(?:d|ses?)|emojis?|emoticons?|bullet\w*|jargon|markdown|be(?:ing)? called)\b"
)
_STYLE_KEYS = frozenset({"language", "name", "length", "hours", "units", "temperature", "clock"})


def kind_of(value: str, polarity: str, category: str, key: str, cue: str) -> Verdict:
    """Its kind and note. The cue, category and key go by their shipped names."""
    value = fold(value)
    if note := _reason_in(key.replace("_", " ")) or _reason_in(category.replace("_", " ")):
        return "need", note
    if polarity == "like" and (_DIET.fullmatch(value) or _RITUAL.search(value)):
        return "need", "diet"
    if polarity == "avoid" and cue in _ABSTAINING_CUES and _STAPLE.fullmatch(value):
        return "need", "diet"
    if polarity == "like" and not _DENIED.search(value):  # A fact: "my son is allergic to nuts".
        if (note := _reason_in(value)) and note != "diet":
            return "need", note
        if _KEEPS_DIET.search(value):
            return "need", "diet"
    if category == COMMUNICATION and (key in _STYLE_KEYS or _REPLIES.search(value)):
        return "style", key if key in _STYLE_KEYS else "tone"
    return TASTE


def need_in_note(note: str) -> str:
    """The kind of need that a note gives in its own words, if any: "allergy" for "Severe allergy"."""
    note = _DENIED_REASON.sub("", fold(note[:MAX_NOTE]))
    return "allergy" if _ALLERGY_IN_ANY_LANGUAGE.search(note) else _reason_in(note)


def need_named_by(value: str) -> str:
    """The kind of need that a value is in itself, if any: "vegan" is a diet, while "vegan cheese" is none."""
    if found := _REASON.fullmatch(value := fold(value)):
        return found.lastgroup or ""
    return "diet" if _DIET.fullmatch(value) else ""


def _reason_in(text: str) -> str:
    found = _REASON.search(text)
    return found.lastgroup or "" if found else ""
