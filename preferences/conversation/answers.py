"""What a message says in reply to a question. Only a whole, plain answer counts, so a doubtful one never saves."""

import re
from collections.abc import Sequence
from enum import Enum, auto

from hintsite.language.text import Text
from preferences.models import Content
from preferences.reading import thing

MAX_ANSWER_LENGTH = 60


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
_POLITE = r"(?:please|pls|plz|thanks|thank you|thx|ty|oh|ah|haha|lol|just|actually)"
_YES = (
    r"(?:y|ye+s+|yea+h*|ye+p+|yu+p+|ya+h?|yeh|aye|sure(?: thing)?|for sure|ok+(?:ay)?|k+|alright|correct|exactly"
    r"|confirm(?:ed)?|absolutely|definitely|of course|go ahead|go for it|do it|(?:please|pls) do|why not|perfect"
    r"|(?:that )?(?:sounds|looks) (?:good|great|right|fine)(?: to me)?|thats (?:right|correct|fine))"
)
_IT = r"(?:it|(?:that|this)(?: one| preference)?|(?:the|my) preference)"
_SAVE = rf"(?:save(?: {_IT})?|remember {_IT})"
# These count only after a yes or a no. On their own they may be about the chat's reply.
_GLADLY = (
    r"(?:cool|great|good|fine|nice|awesome|do|i do|i would|you can|that works(?: for me)?"
    r"|(?:that would|thatd|it would) be (?:great|good|nice|helpful|lovely|perfect|awesome)|id (?:like|love) that)"
)
_NO_MATTER = r"(?:(?:thats|that is|its|it is|im|i am) (?:ok|okay|fine|alright|all right|(?:all )?good)|all good|i dont)"
_NO = (
    r"(?:n|no+|nope|na+h*|no way|no need|not now|not really|never ?mind|nvm|cancel|skip(?: it)?|forget it|forget that"
    rf"|(?:dont|do not)(?: (?:save|store|remember)(?: {_IT})?| bother)?|not (?:this time|right now|today)"
    r"|(?:id |i would )?(?:rather|prefer) (?:not|you didnt)"
    r"|(?:keep )?(?:the )?(?:old|old one|saved one)(?: is right)?)"
)
_REPLACE = (
    r"(?:(?:replace|overwrite|update)(?: it| that| the old one)?|(?:use |keep )?(?:the )?new(?: one)?(?: is right)?)"
)
_KEEP_BOTH = r"(?:(?:keep|save|remember) (?:them )?both|both(?: are right| of them)?)"
_EDIT = r"(?:(?:i want to |id like to |let me )?(?:edit|change|modify)(?: it| that| this)?)"


def _whole(core: str, *, after: str = _POLITE, most: int = 4) -> re.Pattern[str]:
    return re.compile(rf"(?:(?:{after}|{_POLITE}) ){{0,3}}(?:{core} ){{1,{most}}}(?:{_POLITE} ){{0,2}}")


_ANSWERS = {
    Answer.YES: _whole(rf"(?:{_YES}(?: (?:and )?{_SAVE}| {_GLADLY})?|save(?: {_IT})?)"),
    Answer.NO: _whole(rf"(?<!^oh ){_NO}(?: {_NO_MATTER})?"),  # "oh no" is dismay at the chat's own reply.
    Answer.REPLACE: _whole(_REPLACE, after=_YES),
    Answer.KEEP_BOTH: _whole(_KEEP_BOTH, after=f"{_YES}|no"),
    Answer.EDIT: _whole(_EDIT, after=f"{_YES}|no"),
}
_FORGET_IT = _whole(rf"(?:{_YES} (?:forget|delete) (?:it|that|them|those)|(?:forget|delete) (?:them|those))")
_ABOUT_SAVING = re.compile(r"\b(?:save|remember)\b")
_CHOICE = _whole(r"(?:(?:its|keep|use) )?(?P<words>[\w&]+(?: [\w&]+){0,2}?)(?: one)?(?: (?:is|are) right)?", most=1)


def read_answer(text: Text) -> Answer | None:
    words = _plain_words(text)
    return next((answer for answer, pattern in _ANSWERS.items() if pattern.fullmatch(words)), None)


def says_forget_it(text: Text) -> bool:
    """A yes to "Should I forget these?". Without the yes, "forget it" can also mean "never mind"."""
    words = _plain_words(text)
    is_yes = _ANSWERS[Answer.YES].fullmatch(words) and not _ABOUT_SAVING.search(words)
    return bool(is_yes or _FORGET_IT.fullmatch(words))


def read_choice(text: Text, new: Content, saved: Sequence[Content]) -> Answer | None:
    """Which side of a conflict the message names. A name that fits both gives YES, which asks again."""
    if not saved or not (named := _named_thing(text)):
        return None
    is_new = any(_names(named, new, beside=old) for old in saved)
    is_old = any(_names(named, old, beside=new) for old in saved)
    if is_new and is_old:
        return Answer.YES
    return Answer.REPLACE if is_new else Answer.NO if is_old else None


def _named_thing(text: Text) -> str:
    """The few words that a message consists of, if it could be no more than a name."""
    found = _CHOICE.fullmatch(_plain_words(text))
    return thing(found["words"]) if found else ""


def _names(named: str, content: Content, *, beside: Content) -> bool:
    """By its whole name, or by the words that set it apart: "high" for high floors beside low floors."""
    own, other = thing(content.value).split(), thing(beside.value).split()
    apart = " ".join(word for word in own if word not in other)
    if content.shorten(named) == content.short_name:
        return True
    return named == apart and content.short_name != beside.short_name


def _plain_words(text: Text) -> str:
    if len(text.folded) > MAX_ANSWER_LENGTH:
        return ""
    return "".join(f"{word} " for word in _SMILEY.sub(" ", text.folded).translate(_THUMBS).split())
