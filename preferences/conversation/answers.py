"""What a message says in reply to a question. Only a plain answer counts, so a doubtful one never saves."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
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
_POLITE = r"(?:please|pls|plz|thanks|thank you|thx|ty|oh|ah|haha|lol|lmao|omg|just|actually|bro|dude|mate|dear|yaar)"
_IT = r"(?:it|(?:that|this)(?: one| preference)?|(?:the|my) preference)"
_SAVE = rf"(?:save(?: {_IT})?|remember {_IT})"
_ALL = r"(?:(?:them )?all(?: of (?:them|it|those))?|everything)"
# These count only after a yes or a no. On their own they may be about the chat's reply.
_GLADLY = (
    r"(?:cool|great|good|fine|nice|awesome|do|i do|i am|i would|you can|to me|that works(?: for me)?"
    r"|(?:that would|thatd|it would) be (?:great|good|nice|helpful|lovely|perfect|awesome)|id (?:like|love) that)"
)
_NO_MATTER = r"(?:(?:thats|that is|its|it is|im|i am) (?:ok|okay|fine|alright|all right|(?:all )?good)|all good|i dont)"
_REFUSAL = (
    r"forget it|forget that|(?:id |i would )?(?:rather|prefer) (?:not|you didnt)"
    rf"|(?:dont|do not)(?: (?:save|store|remember)(?: {_IT})?| bother)?"
    r"|(?:keep )?(?:the )?(?:old|old one|saved one)(?: is right)?"
)
_REPLACE = r"(?:replace|overwrite|update)(?: it| that| the old one)?|(?:use |keep )?(?:the )?new(?: one)?(?: is right)?"
_KEEP_BOTH = r"(?:keep|save|remember) (?:them )?both|both(?: are right| of them)?"
_EDIT = r"(?:i want to |id like to |let me )?(?:edit|change|modify)(?: it| that| this)?"
_FILLER = re.compile(
    r"(?:(?:lo+l|lmf?ao+|a?(?:ha|he|ja)+h?|h+m+|m{2,}|u+[mh]+|e+r+m*|[oa]+h+|oo+f|oops|wo+w|omg|huh|what|why|wait|well"
    r"|hold on|hang on|(?:one |a )?(?:sec|second|moment)|brb|back|sorry|thanks|thank you|thx|ty|cool|nice|great|neat"
    r"|cute|creepy|weird|interesting|really|seriously|fr|idk|maybe|not sure|i guess|i see|let me think|bruh|\W) )*"
)

_FIRST_PAUSE = re.compile(r"[ ,.!\n]+")
_NEW_SUBJECT = re.compile(
    r"[ ,.!\n]+(?:(?:oh |and )?(?:and|also|btw|now|anyway|plus)\b[ ,]*|(?=(?:can|could) (?:you|u)\b))"
    r"| ?[,.!\n][ ,.!\n]*(?=(?:find|book|show|tell|get|give|what'?s?|where|when|how|which|i (?:need|want|also))\b)"
)
_OPENS_ANY_SENTENCE = re.compile(r"(?:ok+\w*|k+|y|ya|si|alright|perfect|exactly|why not|do it) ")
_SECOND_THOUGHTS = re.compile(
    r"\b(?:but|except|unless|only if|kidding|jk|what for|what do (?:you|u) mean|(?:forget|delete) (?:it|that))\b"
    r"|^no\b|(?:n'?t|not|never) (?:save|store|remember|keep)|^\w+ (?:it|that|this|one)\W*(?:please\W*)?$"
)


@dataclass(frozen=True)
class OpeningYes:
    rest: Text
    changes_subject: bool


class AnswerReader:
    """For one set of the words that staff allow."""

    def __init__(self, voice: Voice) -> None:
        yes, no, edit, replace, keep_both = (
            _any_of(voice.words_for(answer)) for answer in ("yes", "no", "edit", "replace", "keep_both")
        )
        self._answers = {
            Answer.YES: _whole(rf"(?:that )?{yes}(?: (?:and )?{_SAVE}| {_GLADLY})?|save(?: {_IT})?"),
            Answer.YES_TO_ALL: _whole(rf"{yes} (?:to |for )?{_ALL}|{yes} to both|(?:save|remember) {_ALL}", after=yes),
            # "oh no" is dismay at the chat's own reply.
            Answer.NO: _whole(rf"(?<!^oh )(?:{no}|{_REFUSAL})(?: {_NO_MATTER})?"),
            Answer.REPLACE: _whole(f"{replace}|{_REPLACE}", after=yes),
            Answer.KEEP_BOTH: _whole(f"{keep_both}|{_KEEP_BOTH}", after=f"{yes}|{no}"),
            Answer.EDIT: _whole(f"{edit}|{_EDIT}", after=f"{yes}|{no}"),
        }
        self._forget_it = _whole(rf"{yes} (?:forget|delete) (?:it|that|them|those)|(?:forget|delete) (?:them|those)")

    @classmethod
    @lru_cache(maxsize=2)
    def of(cls, voice: Voice) -> "AnswerReader":
        return cls(voice)

    def read(self, text: Text) -> Answer | None:
        words = plain_words(text.folded)
        return next((answer for answer, pattern in self._answers.items() if pattern.fullmatch(words)), None)

    def read_opening_yes(self, text: Text) -> OpeningYes | None:
        """A firm yes, and then more that does not take it back."""
        turn = _NEW_SUBJECT.search(text.folded, 0, MAX_ANSWER_LENGTH)
        for pause in filter(None, (turn, _FIRST_PAUSE.search(text.folded, 0, MAX_ANSWER_LENGTH))):
            opening = plain_words(text.folded[: pause.start()])
            if self._answers[Answer.YES].fullmatch(opening) and not _OPENS_ANY_SENTENCE.fullmatch(opening):
                rest = Text(text.written[pause.end() :], text.folded[pause.end() :])
                if _SECOND_THOUGHTS.search(rest.folded) or read_change(rest, editing=False):
                    return None
                return OpeningYes(rest, changes_subject=pause is turn and bool(rest.folded))
        return None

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
    r"(?:(?:its|keep|use|i said|i meant) )?(?P<words>[\w&]+(?: [\w&]+){0,2}?)(?: one| now)?(?: (?:is|are) right)?",
    most=1,
)
_CORRECTING = re.compile(r"^(?:no+|nope|nah|yes|yeah)[,.!-]+ ?")


def read_choice(text: Text, new: Content, saved: Sequence[Content]) -> Answer | None:
    """Which side of a conflict the message names. A name that fits both gives UNCLEAR."""
    if not saved:
        return None
    swap = read_change(text, editing=False)
    if "old" in swap:  # "Replace aisle with window"
        is_swap = (_names(swap["old"], old, beside=new) and _names(swap["new"], new, beside=old) for old in saved)
        return Answer.REPLACE if any(is_swap) else None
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
