"""What a message says in reply to a question. Only a plain answer counts, so a doubtful one never saves."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import cache, partial
from itertools import groupby

from hintsite.core.db.snapshot import Snapshot
from hintsite.core.line_lists import lines
from hintsite.language import packs
from hintsite.language.glossary import in_english, language_of_thing
from hintsite.language.text import Text, fold
from preferences.conversation.edits import read_change
from preferences.models import Content, VoiceLine
from preferences.models.voice import LINES
from preferences.reading import comparison_key
from preferences.vocabulary import live_reader
from preferences.voice import STANDARD, Voice, build_voice, read_texts

MAX_ANSWER_LENGTH = 60


class Answer(Enum):
    YES = auto()
    YES_TO_ALL = auto()
    NO = auto()
    EDIT = auto()
    REPLACE = auto()
    KEEP_BOTH = auto()
    FORGET = auto()  # Only to "Should I forget this?".
    UNCLEAR = auto()  # Meant as an answer, so the question is shown again.


@dataclass(frozen=True)
class Response:
    """What a message would answer, if a question is open."""

    answer: Answer | None = None
    to_forgetting: Answer | None = None  # To "Should I forget this?", where "keep it" and "save it" mean no.
    is_listed: bool = False  # It is made of the words that staff list, and nothing else.
    goes_on: bool = False  # There is something in it for the chat to reply to.
    says_replace: bool = False  # With that very word, or the button's label.


_STAFF_LISTS = ("yes", "no", "edit", "replace", "keep_both", "forget", "keep")
_QUOTES = '"“”„«»'
_UNSPOKEN = str.maketrans(dict.fromkeys(_QUOTES + ".,!¡。、-_[]*\n🙂😊😀😃😄😁🙏❤🏻🏼🏽🏾🏿\ufe0f", " ") | {"'": ""})
_SMILEY = re.compile(r"[:;]-?[)d](?!\w)")
_WORD_OR_SIGN = re.compile(r"\w+|\S")
_IT = r"(?:it|(?:that|this)(?: one| preference)?|(?:the|my) preference)"
_ALL = r"(?:(?:them )?all(?: of (?:them|it|those))?|everything)"
_LAUGHTER = re.compile(r"\b(?:j+[ae]+ ?){2,}\b|\bk{3}")
_NOISES = r"lo+l|lmf?ao+|a?(?:ha|he|ja)+h?|h+m+|m{2,}|u+[mh]+|e+r+m*|[oa]+h+|oo+f|wo+w|\W"
# The model's labels, the most cautious first.
_BY_LABEL = {
    "unsure": Answer.UNCLEAR,
    "edit": Answer.EDIT,
    "keep_both": Answer.KEEP_BOTH,
    "replace": Answer.REPLACE,
    "no": Answer.NO,
    "all": Answer.YES_TO_ALL,
    "yes": Answer.YES,
}


class AnswerReader:
    """Reads the words and labels that staff list, and leaves other wordings to the model."""

    def __init__(self, voice: Voice) -> None:
        yes, no, edit, replace, keep_both, forget, keep = (_any_of(voice.words_for(answer)) for answer in _STAFF_LISTS)
        replacing, deleting = _listed("replace"), f"(?:please )?{_listed('forget')}"
        self._answers = {
            Answer.YES: _whole(yes),
            Answer.NO: _whole(rf"(?<!^oh ){no}|forget it"),  # "oh no" is dismay at the chat's own reply.
            Answer.REPLACE: _whole(rf"{replace}(?: it| that| the old one)?|{replacing}", after=yes),
            Answer.KEEP_BOTH: _whole(f"{keep_both}|keep both", after=f"{yes}|{no}"),
            Answer.EDIT: _whole(f"{edit}|edit", after=f"{yes}|{no}"),
        }
        # The Yes button's label is left out: staff may have named it "Save".
        plain_yes = _any_of(_yes_words(voice))
        # Without a yes, "forget it" can mean "never mind", and "forget everything" only repeats the request.
        outright = rf"{forget}|{deleting}(?: (?:them|those|these|both)(?: all)?)?"
        after_yes = rf"{deleting} (?:{_IT}|{_ALL})|{_listed('forget_it')}"
        self._to_forgetting = {
            Answer.FORGET: _whole(rf"(?:{plain_yes} )?(?:{outright})|{plain_yes} (?:{after_yes})", most=1),
            Answer.NO: _whole(rf"(?:{keep}|{_listed('keep')})(?: {_IT}| them| {_ALL})?", after=no),
            Answer.YES: _whole(plain_yes),
            Answer.UNCLEAR: re.compile(f"{_listed('forget_it')} "),
        }
        # The patterns are large, and most messages open with a word that none of them has.
        phrases = [word for answer in _STAFF_LISTS for word in voice.words_for(answer)] + ["edit"]
        phrases += [word for kind in ("polite", "replace", "forget", "keep", "forget_it") for word in packs.words(kind)]
        self._openers = {_opener(plain_words(Text.of(phrase).folded)) for phrase in phrases}
        self._opening_yes = re.compile(rf"(?:(?:{_listed('polite')}|hell|heck) ){{0,2}}{plain_yes} ")
        struck_out = set(_yes_words(STANDARD)) - set(voice.words_for("yes"))
        self._struck_out = re.compile(rf"(?<!\S){_any_of(struck_out)} ")
        listed = (_words(entry) for name in ("yes", "no") for entry in voice.words_for(name))
        self._single_words = {words[0] for words in listed if len(words) == 1}
        self._single_words_folded = set(map(fold, self._single_words))

    def response_in(self, text: Text, labels: frozenset[str], *, is_edit: bool) -> Response:
        """`labels` are the model's. `is_edit` says that the message names a change, which is then all that it does."""
        if listed := self.read(text):
            other = self.read_for_forgetting(text) or (listed if listed == Answer.NO else Answer.UNCLEAR)
            return Response(listed, other, is_listed=True, says_replace=listed == Answer.REPLACE)
        if "yes" in labels and self._struck_out.search(plain_words(text.folded)):
            labels -= {"yes", "all"}  # Staff have said that this word is no yes.
        if "more" in labels and not self.opens_with_yes(text):
            labels -= {"yes", "all"}  # "RSVP yes and thank them"
        answer = None if is_edit else _answer_by_model(text, labels)
        goes_on = answer is not None and ("more" in labels or answer == Answer.UNCLEAR)
        # A yes with more words after it may be meant for the chat, which is too much doubt to delete anything on.
        agrees = answer in (Answer.YES, Answer.YES_TO_ALL) and not goes_on and not _speaks_of_keeping(text)
        to_forgetting = Answer.YES if agrees else answer if answer in (None, Answer.NO) else Answer.UNCLEAR
        return Response(answer, self.read_for_forgetting(text) or to_forgetting, goes_on=goes_on)

    def opens_with_yes(self, text: Text) -> bool:
        """Whether a listed yes stands at its start."""
        return bool(self._opening_yes.match(plain_words(text.folded[: MAX_ANSWER_LENGTH // 2])))

    def read(self, text: Text) -> Answer | None:
        """The answer, if the message is made of listed words."""
        return self._first_match(self._answers, text)

    def read_for_forgetting(self, text: Text) -> Answer | None:
        """The same, for "Should I forget this?"."""
        answer = self._first_match(self._to_forgetting, text)
        return Answer.UNCLEAR if answer == Answer.YES and _speaks_of_keeping(text) else answer

    def problem_with(self, word: str, answer: str) -> str | None:
        """Why staff may not list this word for the answer: it is unreadable, or means another. None if they may."""
        text = Text.of(word)
        if not plain_words(text.folded):
            return f"“{word:.80}” needs a letter or a sign, and {MAX_ANSWER_LENGTH} at most."
        meaning = self.read_for_forgetting(text) if answer in ("forget", "keep") else self.read(text)
        if meaning and meaning not in (Answer.UNCLEAR, Answer.NO if answer == "keep" else Answer[answer.upper()]):
            return f"“{word}” already means {meaning.name.lower().replace('_', ' ')}."
        return None

    def _first_match(self, patterns: dict[Answer, re.Pattern[str]], text: Text) -> Answer | None:
        if not (words := plain_words(text.folded)) or _opener(words) not in self._openers or _LAUGHTER.search(words):
            return None
        answer = next((answer for answer, pattern in patterns.items() if pattern.fullmatch(words)), None)
        if answer not in (Answer.FORGET, Answer.REPLACE) and any(mark in text.folded for mark in _QUOTES):
            return None  # A quoted "yes" may be irony, while the word that we ask for is shown in quotes.
        # An accent may be left out, but one that is written makes another word: "já" is not "ja".
        if answer in (Answer.YES, Answer.NO) and not all(map(self._is_spelt_as_listed, _words(text.written))):
            return None
        return answer

    def _is_spelt_as_listed(self, word: str) -> bool:
        return word in self._single_words or fold(word) == word or fold(word) not in self._single_words_folded


# Compiling the patterns takes longer than a client waits, so no message may have to.
live_answers = Snapshot(
    partial(read_texts, [name for name, line in LINES.items() if line.answer]),
    lambda texts: AnswerReader(build_voice(texts)),
    models=[VoiceLine],
)


def _answer_by_model(text: Text, labels: frozenset[str]) -> Answer | None:
    """The model's answer, unless the message is filler or laughter, or its marks cast doubt on it."""
    answer = next((answer for label, answer in _BY_LABEL.items() if label in labels), None)
    if answer is None or is_filler(text) or _LAUGHTER.search(text.folded):
        return None
    if answer == Answer.NO and "more" in labels:  # "No, find me a cheaper one" may be meant for the chat alone.
        return None
    if answer == Answer.NO and language_of_thing(text.written):  # "Nueces" only sounds like one.
        return None
    is_doubtful = any(mark in text.folded for mark in _QUOTES) or ("?" in text.folded and "more" not in labels)
    return None if is_doubtful and answer not in (Answer.EDIT, Answer.UNCLEAR) else answer


def _words(written: str) -> list[str]:
    """Its words in lower case, with their accents, and with drawn-out letters written once."""
    spelt = unicodedata.normalize("NFKC", written).casefold()
    return re.findall(r"\w+", re.sub(r"(\w)\1+", r"\1", spelt))


def _opener(words: str) -> str:
    """The first of these plain words, with drawn-out letters written once."""
    return "".join(letter for letter, _ in groupby(words.partition(" ")[0]))


def is_filler(text: Text) -> bool:
    """Such as "lol" or "hang on", which has no subject of its own."""
    return len(text.folded) <= MAX_ANSWER_LENGTH and bool(_filler().fullmatch(plain_words(text.folded)))


def is_filler_in(language: str, text: Text) -> bool:
    """Whether this language lists the message as filler. A yes in one may be none in another: "ja" is a laugh."""
    return plain_words(text.folded) in {plain_words(fold(word)) for word in packs.words("filler", language)}


@cache
def _filler() -> re.Pattern[str]:
    return re.compile(rf"(?>(?:{_listed('filler')}|{_NOISES}) )*")


def _speaks_of_keeping(text: Text) -> bool:
    return not _keeping().isdisjoint(re.findall(r"\w+", text.folded))


@cache
def _keeping() -> frozenset[str]:
    return frozenset(map(fold, packs.words("keep")))


def _yes_words(voice: Voice) -> list[str]:
    return [word for language in packs.SPOKEN for word in lines(voice.speaking(language).text("yes_words"))]


@cache
def _listed(kind: str) -> str:
    """A pattern for one of the lists in every language's pack."""
    return _any_of(sorted(packs.words(kind), key=len, reverse=True))


def plain_words(folded: str) -> str:
    """Each word or sign with a space after it. Empty for what is too long to be an answer."""
    if len(folded) > MAX_ANSWER_LENGTH:
        return ""
    return "".join(f"{word} " for word in _WORD_OR_SIGN.findall(_SMILEY.sub(" ", folded).translate(_UNSPOKEN)))


def _any_of(phrases: Iterable[str]) -> str:
    """Any letter may be drawn out, as in "yesss"."""
    spelt = dict.fromkeys(filter(None, (plain_words(Text.of(phrase).folded).strip() for phrase in phrases)))
    # "yy*+" and not "y++", since `re` skips an alternative quickly only if it starts with a literal.
    runs = ("".join(f"{re.escape(''.join(run) + sign)}*+" for sign, run in groupby(one)) for one in spelt)
    return f"(?:{'|'.join(runs) or '(?!)'})"


def _whole(core: str, *, after: str = "(?!)", most: int = 4) -> re.Pattern[str]:
    polite = _listed("polite")
    return re.compile(rf"(?:(?:{after}|{polite}) ){{0,3}}(?:(?:{core}) ){{1,{most}}}(?:{polite} ){{0,2}}")


# Conflicts, which can also be answered by naming a side

_CHOICE = _whole(
    r"(?:(?:its|keep|use|(?:lets |ill )?go with|make it|i said|i meant) )?(?P<words>[\w&]+(?: [\w&]+){0,2}?)"
    r"(?: one| now| from now on| these days)?(?: (?:is|are) right)?",
    most=1,
)
_CORRECTING = re.compile(r"^(?:no+|nope|nah|yes|yeah|not [\w ]+)[,.!-]+ ?|,? not [\w ]+$")
_BY_POSITION = re.compile(
    rf"(?:(?:{_listed('keep')}|use) )?(?:the )?(?:(?P<saved>{_listed('old_one')})|{_listed('new_one')}) (?:one )?"
)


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
    named = comparison_key(in_english(words, content.language))
    own, other = comparison_key(content.english).split(), comparison_key(beside.english).split()
    apart = " ".join(word for word in own if word not in other)
    short_name = live_reader.get().short_name
    if short_name(content, named) == short_name(content):
        return True
    return named == apart and short_name(content) != short_name(beside)
