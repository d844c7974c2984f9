"""The wordings in which a message asks to change a proposal."""

import re
from functools import lru_cache

from django.utils import timezone

from hintsite.language import packs
from hintsite.language.glossary import pattern_of, things
from hintsite.language.model.reader import Reading
from hintsite.language.text import Text
from preferences.reading import Change, read_end
from preferences.reading.filing.relevance import has_content

MAX_CHANGE_LENGTH = 300
MAX_BARE_WORDS = 8
MAX_ADDITION_LENGTH = 60

_LEAD = r"(?:(?:yes|yeah|no|nope|ok|okay|actually|but|and|please|edit|can you|could you)[ ,:]+){0,3}"
_TAIL = r"(?:,? (?:instead|please|pls))*[ .!?]*"
_PUT_IT = r"(?:put|file|save|move) (?:it|that|this)"
_OPENINGS = {
    "category": rf"{_PUT_IT} under|(?:change |set )?(?:the )?category(?: to| is| should be|(?=:))",
    "destination": rf"{_PUT_IT} (?:in|into|to)",  # A category only if one has that name: "put it in my notes".
    "qualifier": r"(?:make it )?(?:only|just)(?! in case)(?= (?:on|in|at|for|when|during|after|before) )",
    "value": r"make (?:it|that)|change (?:(?:it|that|this|the value) )?to|it should (?:be|say)"
    r"|i meant|(?:value|edit)(?=:)",
}
# Outside an edit, "category theory" and "change the time to 3pm" are meant for the chat.
_LABELS = {"category": "category|under", "time": "time(?= to | is | should |:)|qualifier", "value": "value|preference"}
_LABELLED = {
    field: re.compile(
        rf"{_LEAD}(?:change |set )?(?:the )?(?:{label})(?: to| is| should be)?[ :=]+(?P<words>.+?){_TAIL}"
    )
    for field, label in _LABELS.items()
}
_CHANGES = {
    field: re.compile(rf"{_LEAD}(?:{opening})[ :]+(?P<words>.+?){_TAIL}") for field, opening in _OPENINGS.items()
}
_NEXT_CHANGE = re.compile(rf"(?:,| and|, and) (?={'|'.join(_OPENINGS.values())})")
_FIELD_ALONE = re.compile(
    rf"{_LEAD}(?:(?:i want to |id like to |i'd like to )?change )?(?:the |its )?"
    rf"(?:category|value|preference|qualifier|time(?: of day)?|wording|confidence)(?: is wrong)?{_TAIL}"
    rf"|{pattern_of('fields')}{_TAIL}"
)
_SWAP = re.compile(rf"{_LEAD}(?:change|swap|switch|replace) (?!my )(?P<old>.+?) (?:to|for|with) (?P<words>.+?){_TAIL}")
_ALWAYS = r"(?:all day(?: long)?|any ?time(?: of day)?|always|all the time|whenever|every day|for good|forever)"
_ANY_TIME = re.compile(rf"{_LEAD}(?:(?:make it|change (?:it |the time )?to|it'?s) )?{_ALWAYS}{_TAIL}")
_DROP = re.compile(
    rf"{_LEAD}(?:remove|drop|delete|lose|take out|leave out|get rid of|without|not (?:just|only)) "
    rf"(?P<words>.+?)(?: (?:part|bit|thing))?{_TAIL}"
)
_UNTIL = re.compile(rf"{_LEAD}(?:(?:make it|it'?s|only|just) )*(?P<words>(?:until|till?|through|for) .+?){_TAIL}")
_NEED = re.compile(
    rf"{_LEAD}(?:it'?s|it is|that'?s|i have) (?:actually |really )?an? (?:\w+ )?(?P<words>allergy|intolerance)"
    rf"(?:,? (?:actually|btw|though|tho))?{_TAIL}"
)
_IT_IS = re.compile(rf"(?:no,? )?(?P<opening>{pattern_of('it_is')} )?(?P<words>[\w' ]{{1,30}}?){_TAIL}")
_BARE = re.compile(r"(?:(?:actually|it's|its|to)[ ,]+)?(?P<words>[^?]+?)(?:,? (?:instead|please|pls))*[ .!]*")
_NOT_A_THING = re.compile(
    r"(?:i|we|you|u|he|she|they|it|that|this|what|whats|when(?! i )|where|who|why|how|can|could|would|will|do|does|did"
    r"|is|are|am|let|lets|please|tell|show|find|book me|play|remind|hi|hey|hello|thanks|thank|hmm+|lol|maybe|idk|not"
    r"|yes|yeah|no|nothing|wait|anyway|brb|bye|ok|okay)\b"
)
_SENTENCE = re.compile(
    r"^(?:order|get|book|buy|send|make|bring|give|add|search|cancel|try|use)\b|\b(?:im?|me|is|are|was|were|not)\b|n't\b"
)


def read_change(text: Text, *, editing: bool) -> dict[str, str]:
    """The user's words by what they say of them. After "edit", words on their own count too."""
    if len(text.folded) > MAX_CHANGE_LENGTH:
        return {}
    if changes := _change_of_details(text.folded, editing=editing) or _stated_changes(text):
        return changes
    if editing:
        for field, pattern in _LABELLED.items():
            if found := pattern.fullmatch(text.folded):
                return {field: _own_words(text, found)}
    if found := _SWAP.fullmatch(text.folded):
        return {"old": found["old"], "new": _own_words(text, found)}
    if editing and (found := _BARE.fullmatch(text.folded)) and _could_be_a_thing(found["words"]):
        return {"bare": _own_words(text, found)}
    return {}


def read_marked_change(reading: Reading, changes: list[Change]) -> dict[str, str]:
    """The same from the model's marks, for other wordings than the documented ones."""
    if change := next((change for change in changes if change.new and (change.corrects or change.old)), None):
        assert change.new
        return {"old": change.old, "new": change.new.value} if change.old else {"alternative": change.new.value}
    roles = {"value": "alternative", "limit": "time"} if "edit" in reading.labels else {}
    return {roles[span.role]: span.text for span in reading.spans if span.role in roles and not span.in_previous}


def _change_of_details(folded: str, *, editing: bool) -> dict[str, str]:
    """When it holds, until when, and why."""
    if _ANY_TIME.fullmatch(folded) and (editing or re.search("make it|change", folded)):
        return {"any_time": folded}
    if (found := _UNTIL.fullmatch(folded)) and read_end(found["words"], timezone.now()):
        return {"end": found["words"]}
    for role, pattern in (("drop", _DROP), ("need", _NEED)):
        if found := pattern.fullmatch(folded):
            return {role: found["words"]}
    if (found := _IT_IS.fullmatch(folded)) and (editing or found["opening"]):
        meanings = (things(language).look_up(found["words"]) for language in packs.TRANSLATED)
        return next(({"need": note} for note in meanings if note in ("allergy", "intolerance")), {})
    return {}


def read_addition(text: Text, language: str | None, *, after_an_answer: bool) -> str:
    """The thing in "and pecans", "pecans too" or "yes, and pecans"."""
    start = text.folded.find(" ") + 1 if after_an_answer else 0
    found = _addition_in(language).fullmatch(text.folded, start) if len(text.folded) <= MAX_ADDITION_LENGTH else None
    if found and (found["joint"] or found["too"]) and _could_be_a_thing(found["words"]):
        return "" if _SENTENCE.search(found["words"]) or "?" in text.folded else _own_words(text, found)
    return ""


@lru_cache
def _addition_in(language: str | None) -> re.Pattern[str]:
    """The pattern in this language, or in any if it is none that we speak."""
    languages = [language] if language in packs.SPOKEN else []
    joints, endings, articles = (pattern_of(kind, *languages) for kind in ("and", "too", "articles"))
    return re.compile(
        rf"(?P<joint>(?:{joints}) )?(?:(?:{articles})[ '])*"
        rf"(?P<words>[\w'-]+(?: [\w'-]+){{0,2}}?)(?P<too>,? (?:{endings}))?\W*"
    )


def names_only_a_field(text: Text) -> bool:
    """Such as "the category", which says what to change but not to what."""
    return len(text.folded) <= MAX_CHANGE_LENGTH and bool(_FIELD_ALONE.fullmatch(text.folded))


def _could_be_a_thing(words: str) -> bool:
    return len(words.split()) <= MAX_BARE_WORDS and has_content(words) and not _NOT_A_THING.match(words)


def _stated_changes(text: Text, start: int = 0) -> dict[str, str]:
    """Such as "make it green tea and put it under work"."""
    for field, pattern in _CHANGES.items():
        if found := pattern.fullmatch(text.folded, start):
            joint = _NEXT_CHANGE.search(text.folded, found.start("words"))
            if joint and (first := pattern.fullmatch(text.folded, start, joint.start())):
                return {field: _own_words(text, first)} | _stated_changes(text, joint.end())
            return {field: _own_words(text, found)}
    return {}


def _own_words(text: Text, found: re.Match[str]) -> str:
    return text.written[slice(*found.span("words"))].strip("\"“”'‘’ ")  # noqa: RUF001
