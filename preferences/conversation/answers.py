"""What a message says in reply to a question. Only a whole, plain answer counts, so a doubtful one never saves."""

import re
from enum import Enum, auto

from hintsite.language.text import Text

MAX_ANSWER_LENGTH = 60
MAX_CHANGE_LENGTH = 300
MAX_BARE_WORDS = 8


class Answer(Enum):
    YES = auto()
    NO = auto()
    EDIT = auto()
    REPLACE = auto()
    KEEP_BOTH = auto()


_THUMBS = str.maketrans(
    dict.fromkeys("👍👌✅✔✓☑", " yes ")
    | dict.fromkeys("👎❌🚫", " no ")
    | dict.fromkeys(".,!-[]*\n🙂😊😀😃😄😁🙏❤🏻🏼🏽🏾🏿\ufe0f", " ")
    | {"_": " ", "'": ""}
)
_SMILEY = re.compile(r"[:;]-?[)d](?!\w)")
_POLITE = r"(?:please|pls|plz|thanks|thank you|thx|ty|oh|ah|haha|lol|just)"
_YES = (
    r"(?:y|ye+s+|yea+h*|ye+p+|yu+p+|ya+h?|yeh|aye|sure(?: thing)?|for sure|ok+(?:ay)?|k+|alright|correct|exactly"
    r"|confirm(?:ed)?|absolutely|definitely|of course|go ahead|go for it|do it|(?:please|pls) do|why not|perfect"
    r"|sounds (?:good|great|right)|looks (?:good|right)|thats (?:right|correct|fine))"
)
_SAVE = r"(?:save(?: it| that| this)?|remember (?:it|that|this))"
_NO = (
    r"(?:n|no+|nope|na+h*|no way|no need|not now|not really|never ?mind|nvm|cancel|skip(?: it)?|forget it|forget that"
    r"|(?:dont|do not)(?: (?:save|store|remember)(?: it| that| this)?| bother)?|keep (?:the )?old(?: one)?"
    r"|the old one)"
)
_REPLACE = r"(?:replace(?: it| that| the old one)?|overwrite(?: it)?|(?:use |keep )?the new one(?: is right)?)"
_KEEP_BOTH = r"(?:(?:keep|save|remember) (?:them )?both|both(?: are right| of them)?)"
_EDIT = r"(?:(?:i want to |id like to |let me )?(?:edit|change|modify)(?: it| that| this)?)"


def _whole(core: str, *, after: str = _POLITE) -> re.Pattern[str]:
    return re.compile(rf"(?:(?:{after}|{_POLITE}) ){{0,3}}(?:{core} ){{1,4}}(?:{_POLITE} ){{0,2}}")


_ANSWERS = {
    Answer.YES: _whole(rf"(?:{_YES}(?: (?:and )?{_SAVE}| do)?|save(?: it| that| this)?)"),
    Answer.NO: _whole(rf"(?<!^oh ){_NO}"),  # "oh no" is dismay at the chat's own reply.
    Answer.REPLACE: _whole(_REPLACE, after=_YES),
    Answer.KEEP_BOTH: _whole(_KEEP_BOTH, after=f"{_YES}|no"),
    Answer.EDIT: _whole(_EDIT, after=f"{_YES}|no"),
}
_FORGET_IT = _whole(rf"(?:{_YES} (?:forget|delete) (?:it|that|them|those)|(?:forget|delete) (?:them|those))")

_LEAD = r"(?:(?:yes|yeah|no|nope|ok|okay|actually|but|please|edit|can you|could you)[ ,:]+){0,3}"
_TAIL = r"(?:,? (?:instead|please|pls))*[ .!?]*"
_PUT_IT = r"(?:put|file|save|move) (?:it|that|this)"
_OPENINGS = {
    "category": rf"{_PUT_IT} under|(?:change |set )?(?:the )?category(?: to| is| should be|(?=:))",
    "destination": rf"{_PUT_IT} (?:in|into|to)",  # A category only if one has that name: "put it in my notes".
    "qualifier": r"(?:make it )?only(?= (?:on|in|at|for|when|during|after|before) )",
    "value": r"make (?:it|that)|change (?:(?:it|that|this|the value) )?to|it should (?:be|say)"
    r"|i meant|(?:value|edit)(?=:)",
}
_CHANGES = {
    field: re.compile(rf"{_LEAD}(?:{opening})[ :]+(?P<words>.+?){_TAIL}") for field, opening in _OPENINGS.items()
}
_NEXT_CHANGE = re.compile(rf"(?:,| and|, and) (?={'|'.join(_OPENINGS.values())})")
_BARE = re.compile(r"(?:(?:actually|it's|its|to)[ ,]+)?(?P<words>[^?]+?)(?:,? (?:instead|please|pls))*[ .!]*")
_NOT_A_THING = re.compile(
    r"(?:i|we|you|u|he|she|they|it|that|this|what|whats|when|where|who|why|how|can|could|would|will|do|does|did|is"
    r"|are|am|let|lets|please|tell|show|find|book me|play|remind|hi|hey|hello|thanks|thank|hmm+|lol|maybe|idk|not"
    r"|yes|yeah|no|nothing|wait|anyway|brb|bye|ok|okay)\b"
)


def read_answer(text: Text) -> Answer | None:
    words = _plain_words(text)
    return next((answer for answer, pattern in _ANSWERS.items() if pattern.fullmatch(words)), None)


def says_forget_it(text: Text) -> bool:
    """A yes to "Should I forget these?". Without the yes, "forget it" can also mean "never mind"."""
    return bool(_FORGET_IT.fullmatch(_plain_words(text)))


def _plain_words(text: Text) -> str:
    if len(text.folded) > MAX_ANSWER_LENGTH:
        return ""
    return "".join(f"{word} " for word in _SMILEY.sub(" ", text.folded).translate(_THUMBS).split())


def read_change(text: Text, *, bare: bool) -> dict[str, str] | None:
    """The fields to change and their new words. `bare` also accepts a value on its own, as after "edit"."""
    if len(text.folded) > MAX_CHANGE_LENGTH:
        return None
    if changes := _stated_changes(text):
        return changes
    if bare and (found := _BARE.fullmatch(text.folded)) and _could_be_a_thing(found["words"]):
        return {"value": _own_words(text, found)}
    return None


def _stated_changes(text: Text, start: int = 0) -> dict[str, str]:
    """Such as "make it green tea and put it under work"."""
    for field, pattern in _CHANGES.items():
        if found := pattern.fullmatch(text.folded, start):
            joint = _NEXT_CHANGE.search(text.folded, found.start("words"))
            if joint and (first := pattern.fullmatch(text.folded, start, joint.start())):
                return {field: _own_words(text, first)} | _stated_changes(text, joint.end())
            return {field: _own_words(text, found)}
    return {}


def _could_be_a_thing(words: str) -> bool:
    return len(words.split()) <= MAX_BARE_WORDS and any(map(str.isalnum, words)) and not _NOT_A_THING.match(words)


def _own_words(text: Text, found: re.Match[str]) -> str:
    return text.written[slice(*found.span("words"))].strip("\"“”'‘’ ")  # noqa: RUF001
