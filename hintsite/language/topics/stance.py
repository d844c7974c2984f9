"""Marks of tense, person and mood. They tell a plan from a memory, whatever the topic."""

import re
from collections.abc import Sequence

from hintsite.language.patterns import PatternSet
from hintsite.language.sentences import Lexeme

_PERIOD = r"(night|week|weekend|month|year|time|semester|fall|<day>|<month>)"

# Matched against a sentence's words, with each classed word written as its class.
_MARKS = {
    "past": r" (was|were|wasn't|weren't|had|hadn't|went|came|took|saw|felt|thought|knew|did|ended|spent|couldn't|met"
    r"|stayed|enjoyed|loved|visited|travell?ed|flew|drove|missed|happened|turned|realized|looked|walked|gave) ",
    "done": r" (i|we|he|she|it|they|<person>) (just |finally |never )?[a-z]+[^e ]ed ",
    "over": rf" (ago|yesterday|last {_PERIOD}|this past|the other day|used to|back (in|from|when)|(got|came) back"
    r"|(i|we) once|when (i|we) (was|were)|as a <person>|i remember|one time|returned from) |^ once ",
    "lately": r" (lately|recently|these days|(have|has|i've|we've|it's)( \S+)? been) ",
    "future": rf" (next( \S+)? {_PERIOD}s?|this coming|soon|upcoming|coming up|later|about to"
    r"|in (a|a few|a couple( of)?|two|three|<number>) (day|week|month)s?) ",
    "current": rf" this {_PERIOD} ",
    "will": r" (will|i'll|we'll|shall|gonna) ",
    "when": r" (<day>|(at|by|from|until|after|before|between|the) <number>|in <month>|<month> <number>|what time) ",
    "plan": r" (plan|plans|planning|planned|book|booked|booking|thinking (of|about)|saving|can't wait"
    r"|(looking|look) forward|arrange|arranging) ",
    "want": r" (i|we|i'd|we'd)( \S+)? (need|want|wanna|have to|gotta|must|should|hope|like to|love to) ",
    "request": r" (please|(can|could|would|will) you|help me|(do|can|should|am|shall) (i|we)|let's|(is|are) there) "
    r"|^ ((hey|ok|alexa|siri|google|now) )*(find|show|tell|give|get|check|search|look|book|add|set|make|put|send|read"
    r"|list|open|cancel|delete|remove|clear|erase|create|write|compose|reply|forward|reserve|suggest|schedule) ",
    "habit": r" (always|usually|often|sometimes|every|a lot|all the time|favou?rite|hobby|hobbies|whenever"
    r"|(i|you)( really| also| do)? (love|like|enjoy|hate|dislike)|i work|for a living) ",
    "wish": r" (have an? (\S+ )?(good|great|nice|safe|fun|wonderful|lovely|pleasant)|enjoy (your|the)|hope (you|your)"
    r"|how (was|is|did) (your|the)|take care) ",
    "supposed": r" (if (i|we) (was|were|had|could|won)|if only|wish (i|we)|imagine|would have|would've|supposed? to) ",
    "place": r" <place> ",
    "amount": r" (<money>|how much) ",
    "gloom": r" (<grave>|<anguish>) ",
}
_PATTERNS = PatternSet(_MARKS.items())

_SUBJECTS = {
    **dict.fromkeys(["i", "i'm", "i've", "i'll", "i'd", "we", "we're", "we've", "we'll", "we'd", "let's"], "self"),
    **dict.fromkeys(["me", "us", "our", "family"], "self"),
    **dict.fromkeys(["you", "your", "you're", "you've", "you'll"], "listener"),
    **dict.fromkeys(["he", "she", "they", "he's", "she's", "they're", "his", "her", "their", "who"], "other"),
    **dict.fromkeys(["<person>", "people", "someone", "everyone"], "other"),
    **dict.fromkeys(["it", "it's", "that's"], "thing"),
}
# After one of these, a person is a companion, a recipient or the one asked a favour: the affair is not theirs.
_BEFORE_AN_OBJECT = {
    *("with", "for", "to", "from", "see", "visit", "take", "taking", "can", "could", "would"),
    *("send", "sent", "sending", "write", "wrote", "give", "gave", "tell", "told", "forward", "need", "want"),
}
_DETERMINERS = {"my", "our", "the", "a"}
_NEGATIONS = {"no", "not", "never", "don't", "doesn't", "didn't", "won't", "can't", "aren't", "isn't", "without"}
_NEGATION_REACH = 4

# A message that differs from an example in one of these says something else, however alike its words.
DECISIVE = frozenset({"past", "over", "supposed", "wish", "negated", "listener", "other"})


# "I don't want to miss my flight" still wants the flight.
REFUSAL = re.compile(
    r"""\b(?:
        (?:don'?t|do\ not|won'?t)\ (?:really\ |even\ )?(?:want|wanna|need)
        (?!\ (?:to\ )?(?:miss|forget|lose|be|pay|overpay|spend|wait|get|waste|mess)\b)
      | (?:not|(?:are|is|ai)n'?t)\ (?:really\ |even\ )?
        (?:planning|booking|looking\ (?:for|to)|asking\ (?:for|about)|interested)
      | (?:don'?t|do\ not)\ (?:help|bother) | (?:please|pls)\ (?:don'?t|do\ not)(?!\ forget|\ let)
      | no\ need | never\ ?mind | nvm
    )\b""",
    re.VERBOSE,
)
_CLAUSE_BREAK = re.compile(r"[,:]| - |\b(?:but|just|so|and|because|only|instead|i)\b")


def is_refused(lead: str) -> bool:
    """Whether the next words are turned down, as after "no need to" or "I'm not planning a"."""
    return bool(REFUSAL.search(_CLAUSE_BREAK.split(lead)[-1]))


def sentence_marks(words: Sequence[Lexeme]) -> set[str]:
    """The marks, and the fields of the words."""
    marks = {name for name, _ in _PATTERNS.matches(f" {' '.join(word.kind for word in words)} ")}
    if not marks.isdisjoint(("past", "done", "over")) and marks.isdisjoint(("future", "will", "want", "request")):
        marks.add("memory")
    return marks | {word.field for word in words if word.field}


def lead_in_marks(before: Sequence[Lexeme]) -> set[str]:
    """Whose affair the next word is, and whether it is denied."""
    kinds = [word.kind for word in before]
    reach = kinds[-_NEGATION_REACH:]
    negated = not _NEGATIONS.isdisjoint(reach) and "wait" not in reach
    return {_subject(kinds), "negated"} if negated else {_subject(kinds)}


def _subject(kinds: list[str]) -> str:
    for index in reversed(range(len(kinds))):
        subject = _SUBJECTS.get(kinds[index])
        if subject == "self" or (subject and not _is_object(kinds, index)):
            return subject
    return "self" if "my" in kinds else "nobody"


def _is_object(kinds: list[str], index: int) -> bool:
    previous = next((kind for kind in reversed(kinds[:index]) if kind not in _DETERMINERS), "^")
    if kinds[index] == "<person>":
        return previous in _BEFORE_AN_OBJECT or previous == "and"
    return kinds[index] == "you" and (previous in _BEFORE_AN_OBJECT or kinds[index + 1 : index + 2] == ["know"])
