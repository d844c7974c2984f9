"""Give a kind to the allergies, intolerances, diets and styles that were saved before preferences had one.

The rules are a frozen copy of those that 0.4.0 used. Do not change them.
"""

import re
import unicodedata
from typing import Any

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

TASTE, DIET = ("taste", ""), ("need", "diet")

REASON = re.compile(
    r"\b(?:(?P<allergy>allerg\w+|anaphyla\w+|epi.?pen|hives)"
    r"|(?P<intolerance>intoleran\w+|sensitivit\w+|digest)"
    r"|(?P<medical>co?eliac|diabet\w+|ibs|crohn'?s|gout|asthma\w*|epilep\w+|migraines?|reflux|medical|doctor'?s orders)"
    r"|(?P<access>wheelchairs?|step.free|mobility|disabilit\w+|accessibility|screen reader|deaf|hard of hearing)"
    r"|(?P<diet>religio\w+|dietary))\b"
)
NAMED_DIET = (
    r"(?:strict\w* )?(?:vegan|vegetarian|veggie|pesc[ae]tarian|flexitarian|halal|kosher|jain|keto|paleo|teetotal\w*"
    r"|plant.based|(?:gluten|dairy|sugar|nut|lactose).free)(?: lifestyle| only)?|.+ diet"
)
RITUAL = r"\b(?:halal|kosher|(?:gluten|dairy|nut|lactose).free)\b"
KEEPS_DIET = r"\b(?:(?:is|are|'s|'re) (?:an? )?(?:vegan|vegetarian|pesc[ae]tarian)|(?:can'?t|cannot|doesn'?t) (?:eat|have))\b"
DENIED = r"\b(?:not|no|isn'?t|aren'?t|(?:don'?t|doesn'?t) have)\b"
STAPLE = (
    r"(?:red |added |refined |tree )?(?:meat|pork|beef|fish|seafood|shellfish|dairy|lactose|gluten|wheat|egg|nut|peanut"
    r"|soy|sugar|carb|alcohol|drink|animal)s?(?: products)?"
)
REPLIES = r"\b(?:answers?|repl(?:y|ies)|respon(?:d|ses?)|emojis?|emoticons?|bullet\w*|jargon|markdown|be(?:ing)? called)\b"
ALLERGENS = r"(?i)(?:allerg(?:y|ies|ens?)|intolerances?|sensitivit(?:y|ies)|(?:allergic|intolerant)[_ -]to)$"
ABSTAINING_CUES = ("never", "avoid", "don't ever", "don't do", "none for me", "remember", "always", "usually")
STYLE_KEYS = ("language", "name", "length", "hours", "units", "temperature", "clock")
LOOKALIKES = {"'": "‘’‚‛ʼ´′", '"': "“”„‟", "-": "‐‑‒–—−", ".": "…", "o": "øØ", "l": "łŁ", "d": "đĐ", "i": "ı"}


def fold(character: str) -> str:
    """The character in lower case, without its accent."""
    if plain := next((plain for plain, variants in LOOKALIKES.items() if character in variants), ""):
        return plain
    code = ord(character)
    bare = "".join(part for part in unicodedata.normalize("NFKD", character) if not unicodedata.combining(part)).lower()
    is_folded = code < 0x3000 or 0xFF00 <= code < 0xFFF0 or 0x1D400 <= code < 0x1D800
    return bare if is_folded and len(bare) == 1 and not bare.isspace() else character


def reason_in(text: str) -> str:
    found = REASON.search(text)
    return found.lastgroup or "" if found else ""


def kind_by_words(category: str, key: str, value: str, polarity: str, cue: str) -> tuple[str, str]:
    value = "".join(map(fold, value))
    if note := reason_in(key.replace("_", " ")) or reason_in(category.replace("_", " ")):
        return "need", note
    if polarity == "like" and (re.fullmatch(NAMED_DIET, value) or re.search(RITUAL, value)):
        return DIET
    if polarity == "avoid" and cue in ABSTAINING_CUES and re.fullmatch(STAPLE, value):
        return DIET
    if polarity == "like" and not re.search(DENIED, value):
        if (note := reason_in(value)) and note != "diet":
            return "need", note
        if re.search(KEEPS_DIET, value):
            return DIET
    if category == "communication" and (key in STYLE_KEYS or re.search(REPLIES, value)):
        return "style", key if key in STYLE_KEYS else "tone"
    return TASTE


def kind_and_note(category: str, key: str, value: str, polarity: str, cue: str) -> tuple[str, str]:
    lower = value.casefold()
    if cue == "import":
        if re.fullmatch(r"(?i)no|none(?: known)?|nothing|false|n/?a|-", value.strip()):
            return TASTE
        said = key.replace("_", " ") if lower in ("yes", "true") else value
        found = kind_by_words(category.casefold(), key.casefold(), said, polarity, cue)
        return DIET if found == TASTE and re.search(r"(?i)(?:^|[_ .-])diets?(?:$|[_ -])", f"{category}.{key}") else found
    if (polarity, cue) == ("avoid", "allergic"):
        return "need", "intolerance" if lower == "lactose" else "allergy"
    if (polarity, cue) == ("avoid", "can't have"):  # It read both "I have a kiwi allergy" and "I'm not a kiwi fan".
        is_of_a_fan = category in ("personal.entertainment", "shopping") or key in ("sports", "exercise")
        if is_of_a_fan or lower.endswith(" person") or lower == "smoke":
            return TASTE
        if lower == "drink":
            return DIET
        return "need", "intolerance" if re.fullmatch("(?i)lactose|gluten|fructose|histamine|caffeine", value) else "allergy"
    return kind_by_words(category, key, value, polarity, cue)


def marks_for(category: str, key: str, value: str, polarity: str, cue: str) -> dict[str, Any]:
    """The fields to set. What a file listed under `allergies` is avoided, though it stood outside `avoid`."""
    kind, note = kind_and_note(category, key, value, polarity, cue)
    is_allergen = cue == "import" and kind == "need" and any(re.search(ALLERGENS, name) for name in (key, category))
    return {"kind": kind, "note": note, "polarity": "avoid" if is_allergen else polarity}


def mark_needs(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    for name in ("Preference", "PreferenceChange", "Proposal"):
        rows = apps.get_model("preferences", name).objects
        unmarked = rows.filter(kind="taste").exclude(value="")
        for old in unmarked.values("pk", "category", "key", "value", "polarity", "cue").iterator():
            pk = old.pop("pk")
            marks = marks_for(**old)
            if name == "Preference" and marks["polarity"] != old["polarity"]:
                marks |= {"polarity": old["polarity"]} if _is_also_avoided(rows, pk) else {"outside_avoid": True}
            if marks["kind"] != "taste":
                rows.filter(pk=pk).update(**marks)


def _is_also_avoided(rows: Any, pk: int) -> bool:
    """Whether the user also has this as avoided, so that changing its polarity would make the same row twice."""
    return bool(rows.filter(polarity="avoid", **rows.values("user", "category", "key", "value", "qualifier").get(pk=pk)))


class Migration(migrations.Migration):
    dependencies = [("preferences", "0006_cue_kinds")]

    operations = [migrations.RunPython(mark_needs, migrations.RunPython.noop)]
