"""What a message says in reply to a question. Only a plain answer counts, so a doubtful one never saves."""

import re
from collections.abc import Iterable, Sequence
from enum import Enum, auto
from functools import lru_cache
from itertools import groupby

from hintsite.language.text import Text
from preferences.conversation.edits import read_change
from preferences.models import Content
from preferences.reading import thing
from preferences.voice import Voice

MAX_ANSWER_LENGTH = 60


class Answer(Enum):
    YES = auto()
    YES_TO_ALL = auto()
    NO = auto()
    EDIT = auto()
    REPLACE = auto()
    KEEP_BOTH = auto()
    UNCLEAR = auto()  # Meant as an answer, so the question is shown again.


_UNSPOKEN = str.maketrans(dict.fromkeys(".,!¡。、-_[]*\n🙂😊😀😃😄😁🙏❤🏻🏼🏽🏾🏿\ufe0f", " ") | {"'": ""})
_SMILEY = re.compile(r"[:;]-?[)d](?!\w)")
_WORD_OR_SIGN = re.compile(r"\w+|\S")
_POLITE = (
    r"(?:please|pls|plz|(?:thanks|thank you)(?: (?:so|very) much| a lot)?|thx|ty|ta|cheers|oh|ah|haha|lol|lmao|omg|just"
    r"|actually|bro|dude|mate|dear|yaar)"
)
_IT = r"(?:it|(?:that|this)(?: one| preference)?|(?:the|my) preference)"
_SAVE = rf"(?:save(?: {_IT})?|remember {_IT})"
_DELETE = r"(?:please )?(?:forget|delete|remove|drop|erase|clear)"
_ALL = r"(?:(?:them )?all(?: of (?:them|it|those))?|everything)"
# These count only after a yes or a no. On their own they may be about the chat's reply.
_GLADLY = (
    r"(?:cool|great|good|fine|nice|awesome|do|i (?:really )?(?:do|am|would)|(?:you|u) (?:can|may)|to me|very much"
    r"|that works(?: for me)?|(?:thats|that is|how) (?:most |very |so )?kind(?: of you)?|much appreciated"
    r"|(?:that|this)(?: one)? (?:too|as well)"
    r"|(?:that would|thatd|it would) be (?:great|good|nice|kind|helpful|lovely|perfect|awesome)|id (?:like|love) that)"
)
_NO_MATTER = r"(?:(?:thats|that is|its|it is|im|i am) (?:ok|okay|fine|alright|all right|(?:all )?good)|all good|i dont)"
_REFUSAL = (
    r"forget it|forget that|(?:id |i would )?(?:rather|prefer) (?:not|you didnt)"
    rf"|(?:dont|do not)(?: (?:save|store|remember)(?: {_IT})?| bother)?"
    r"|(?:keep )?(?:the )?(?:old|saved)(?: one)?(?: is right)?|(?:leave|keep) it(?: as (?:it )?(?:is|was))"
)
_REPLACE = (
    r"(?:replace|overwrite|update|swap)(?: it| that| the old one)?"
    r"|(?:use |keep |go with )?(?:the )?new(?: one)?(?: is right)?"
)
_KEEP_BOTH = (
    r"(?:keep|save|remember) (?:them )?both|(?:i like |theyre )?both(?: (?:are )?(?:right|fine|good|ok|true)| of them)?"
)
_EDIT = r"(?:i want to |id like to |let me )?(?:edit|change|modify)(?: it| that| this)?"
_FILLER = re.compile(
    r"(?>(?:lo+l|lmf?ao+|a?(?:ha|he|ja)+h?|h+m+|m{2,}|u+[mh]+|e+r+m*|[oa]+h+|oo+f|oops|wo+w|omg|huh|what|why|wait|well"
    r"|hold on|hang on|(?:one |a )?(?:sec|second|moment)|brb|back|sorry|thanks|thank you|thx|ty|cool|nice|great|neat"
    r"|cute|creepy|weird|interesting|really|seriously|fr|idk|maybe|not sure|i guess|i see|let me think|bruh|\W) )*"
)


class AnswerReader:
    """For one set of the words that staff allow."""

    def __init__(self, voice: Voice) -> None:
        yes, no, edit, replace, keep_both = (
            _any_of(voice.words_for(answer)) for answer in ("yes", "no", "edit", "replace", "keep_both")
        )
        self._answers = {
            Answer.YES: _whole(rf"(?:that )?{yes}(?: (?:and )?{_SAVE}| {_GLADLY}){{0,2}}|save(?: {_IT})?"),
            Answer.YES_TO_ALL: _whole(rf"{yes} (?:to |for )?{_ALL}|{yes} to both|(?:save|remember) {_ALL}", after=yes),
            # "oh no" is dismay at the chat's own reply.
            Answer.NO: _whole(rf"(?<!^oh )(?:{no}|{_REFUSAL})(?: {_NO_MATTER})?", after="wait|hm+"),
            Answer.REPLACE: _whole(f"{replace}|{_REPLACE}", after=yes),
            Answer.KEEP_BOTH: _whole(f"{keep_both}|{_KEEP_BOTH}", after=f"{yes}|{no}"),
            Answer.EDIT: _whole(f"{edit}|{_EDIT}", after=f"{yes}|{no}"),
        }
        self._opening = re.compile(rf"(?:{_POLITE} ){{0,3}}(?:{yes}|{no}) ")
        self._forget_it = _whole(rf"{yes} {_DELETE} (?:it|that|them|those)(?: all)?|{_DELETE} (?:them|those)")

    @classmethod
    @lru_cache(maxsize=2)
    def of(cls, voice: Voice) -> "AnswerReader":
        return cls(voice)

    def read(self, text: Text) -> Answer | None:
        if not (words := plain_words(text.folded)):
            return None
        return next((answer for answer, pattern in self._answers.items() if pattern.fullmatch(words)), None)

    def could_open(self, text: Text) -> bool:
        return bool(self._opening.match(plain_words(text.folded[: MAX_ANSWER_LENGTH // 2])))

    def agrees_to_forget(self, text: Text) -> bool:
        """A yes to "Should I forget these?". Without the yes, "forget it" can also mean "never mind"."""
        words = plain_words(text.folded)
        is_yes = self.read(text) in (Answer.YES, Answer.YES_TO_ALL) and not re.search(r"\b(?:save|remember)\b", words)
        return is_yes or bool(self._forget_it.fullmatch(words))


def is_filler(text: Text) -> bool:
    """Such as "lol" or "hang on", which has no subject of its own."""
    return len(text.folded) <= MAX_ANSWER_LENGTH and bool(_FILLER.fullmatch(plain_words(text.folded)))


def plain_words(folded: str) -> str:
    """Each word or sign with a space after it. Empty for what is too long to be an answer."""
    if len(folded) > MAX_ANSWER_LENGTH:
        return ""
    return "".join(f"{word} " for word in _WORD_OR_SIGN.findall(_SMILEY.sub(" ", folded).translate(_UNSPOKEN)))


def _any_of(phrases: Iterable[str]) -> str:
    """Any letter may be drawn out, as in "yesss"."""
    spelt = dict.fromkeys(filter(None, (plain_words(Text.of(phrase).folded).strip() for phrase in phrases)))
    runs = ("".join(f"{re.escape(sign)}{{{len(list(run))},}}+" for sign, run in groupby(one)) for one in spelt)
    return f"(?:{'|'.join(runs) or '(?!)'})"


def _whole(core: str, *, after: str = _POLITE, most: int = 4) -> re.Pattern[str]:
    return re.compile(rf"(?:(?:{after}|{_POLITE}) ){{0,3}}(?:(?:{core}) ){{1,{most}}}(?:{_POLITE} ){{0,2}}")


# Conflicts, which can also be answered by naming a side

_CHOICE = _whole(
    r"(?:(?:its|keep|use|(?:lets |ill )?go with|make it|i said|i meant) )?(?P<words>[\w&]+(?: [\w&]+){0,2}?)"
    r"(?: one| now| from now on| these days)?(?: (?:is|are) right)?",
    most=1,
)
_CORRECTING = re.compile(r"^(?:no+|nope|nah|yes|yeah|not [\w ]+)[,.!-]+ ?|,? not [\w ]+$")
_BY_POSITION = re.compile(r"(?:the )?(?:(?P<saved>first|former)|second|latter) (?:one )?")


def read_choice(text: Text, new: Content, saved: Sequence[Content]) -> Answer | None:
    """Which side of a conflict the message names. A name that fits both gives UNCLEAR."""
    if not saved:
        return None
    if position := _BY_POSITION.fullmatch(plain_words(text.folded)):  # The saved one is shown first.
        return Answer.NO if position["saved"] else Answer.REPLACE
    swap = read_change(text, editing=False)
    if "old" in swap:  # "Replace aisle with window"
        is_swap = (_names(swap["old"], old, beside=new) and _names(swap["new"], new, beside=old) for old in saved)
        if any(is_swap):
            return Answer.REPLACE
    if not (found := _CHOICE.fullmatch(plain_words(_CORRECTING.sub("", text.folded)))):
        return None
    is_new = any(_names(found["words"], new, beside=old) for old in saved)
    is_old = any(_names(found["words"], old, beside=new) for old in saved)
    if is_new and is_old:
        return Answer.UNCLEAR
    return Answer.REPLACE if is_new else Answer.NO if is_old else None


def _names(words: str, content: Content, *, beside: Content) -> bool:
    """By its whole name, or by the words that set it apart: "high" for high floors beside low floors."""
    named, own, other = thing(words), thing(content.value).split(), thing(beside.value).split()
    apart = " ".join(word for word in own if word not in other)
    if content.shorten(named) == content.short_name:
        return True
    return named == apart and content.short_name != beside.short_name
