"""Whether a preference is a taste, a need or a style, and why."""

import re

from hintsite.language.text import fold
from hintsite.language.words import Words, stem
from preferences.reading.cues.mentions import Mention
from preferences.reading.definitions import Cue, Kind, Statement
from preferences.reading.english import grammar, lexicon
from preferences.reading.english.phrases import at, has, listed
from preferences.reading.extraction.nouns import core
from preferences.reading.extraction.values import Value
from preferences.reading.filing.vocabulary import Vocabulary

COMMUNICATION = "communication"
HEALTH = "personal.health"
_EDIBLE = frozenset({"personal.food", "personal.beverages", HEALTH})
_BODILY = _EDIBLE | {"personal.animals", "personal.style"}
_UNSPECIFIC = listed(
    "food seasonal severe serious mild bad terrible awful multiple several many various few known skin anymore now yet"
)
_NOT_BODILY = listed("work communication personal.entertainment personal.routine exercise outings sports hobbies")
_ONE = listed("a an the another my to for")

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
_ABSTAINING = listed("eat drink avoid")
_REPLIES = re.compile(
    r"\b(?:answers?|repl(?:y|ies)|respon(?:d|ses?)|emojis?|emoticons?|bullet\w*|jargon|markdown|be(?:ing)? called)\b"
)
_STYLE_KEYS = listed("language name length hours units temperature clock")
_FIGURATIVE = listed("""
    drama bullshit bs nonsense stupidity stupid idiot idiocy commitment responsibility effort mornings lie liar lying
    negativity negative fake love romance relationship feeling emotion hard mediocrity boredom boring failure losing
    authority rule politic politician ignorance hater vibe stress crap shit excuse change adulting being broke poverty
    criticism rudeness rude cringe deadline paperwork bureaucracy conflict cheap ad advert hype cliche gossip
""")


def kind_of(value: str, polarity: str, category: str, key: str, cue: str) -> Verdict:
    """From what is stored, where neither the cue nor the sentence says."""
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


def kind_in(mention: Mention, value: Words, statement: Statement) -> Verdict:
    """By the reason that the sentence gives, or else by the cue, or else by the thing."""
    cue = mention.cue
    by_cue = cue.kind != "taste" and statement.polarity == cue.polarity
    if statement.polarity == "avoid" and (not by_cue or cue.note == "diet"):
        note = _reason_for(value, mention.sentence)
        if note and statement.category not in _NOT_BODILY:
            return "need", note
    if by_cue:
        return cue.kind, cue.note or statement.key
    name = "avoid" if has(mention.said, _ABSTAINING) else statement.cue  # A request or a habit lends its own name.
    return kind_of(statement.value, statement.polarity, statement.category, statement.key, name)


def _reason_for(value: Words, clause: Words) -> str:
    """The need that the user gives for it, as in "I avoid nuts because of an allergy"."""
    rest = [word for word in clause if word not in value]
    for index, word in enumerate(rest):
        lead = rest[max(index - 4, 0) : index]
        if not (note := _reason_in(word.text)) or has(lead, lexicon.PEOPLE) or has(lead[-2:], ("not", "no", "isn't")):
            continue
        is_of_another = at(rest, index + 1) == "to" and at(rest, index + 2) not in grammar.OBJECTS
        if not is_of_another:
            return note
    return ""


def is_reaction(cue: Cue) -> bool:
    return cue.kind == "need" and cue.polarity == "avoid" and cue.note != "access"


def is_literal(mention: Mention, value: Value, vocabulary: Vocabulary) -> bool:
    """False for "I can't eat lunch" or "I have food allergies", which name nothing to avoid."""
    if not is_reaction(mention.cue):
        return True
    if _reason_in(value.words[-1].text) or all(word.text in _UNSPECIFIC for word in value.words):
        return False
    if mention.cue.note == "diet":
        entries = [entry for term in vocabulary.terms(core(value.words)) for entry in term.entries]
        is_edible = any(entry.key and entry.category in _EDIBLE for entry in entries)
        if not has(mention.said, ("eat", "drink", "consume")):
            is_occasion = value.qualifier or has(mention.after[:1], _ONE) or has(mention.after, ("you", "already"))
            return is_edible and not is_occasion and not value.is_action
        is_edible |= len(value.words) > 1 and at(value.words, -1) in ("food", "foods")
        return is_edible or not (entries or value.is_description or is_figurative(value.words, vocabulary))
    return not is_figurative(value.words, vocabulary)


def is_figurative(value: Words, vocabulary: Vocabulary) -> bool:
    """Whether nobody's body could react to it, as in "allergic to drama". An unknown word may well be a medicine."""
    entries = [entry for term in vocabulary.terms(value) for entry in term.entries]
    if any(entry.category in _BODILY for entry in entries):
        return False
    if any({entry.category, entry.key and entry.key.name} & _NOT_BODILY for entry in entries):
        return True
    abstract = _FIGURATIVE | lexicon.TIMES | lexicon.PEOPLE | lexicon.ABSTRACT
    return any({word.text, stem(word.text)} & abstract for word in value)


def _reason_in(text: str) -> str:
    found = _REASON.search(text)
    return found.lastgroup or "" if found else ""
