"""Splitting text into words, normalising chat spelling, and stemming."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

SPELLINGS = {
    "i'm": ("i am", "im", "iam"),
    "i'd": ("i would", "id", "i wud"),
    "i've": ("i have", "ive"),
    "don't": ("do not", "dont", "dnt", "dun", "donot"),
    "can't": ("can not", "cannot", "cant"),
    "won't": ("will not", "wont"),
    "isn't": ("is not", "isnt"),
    "aren't": ("are not", "arent"),
    "doesn't": ("does not", "doesnt"),
    "didn't": ("did not", "didnt"),
    "wouldn't": ("would not", "wouldnt"),
    "that's": ("thats",),
    "what's": ("whats",),
    "they're": ("theyre",),
    "you're": ("youre",),
    "love": ("luv", "lov", "luvv", "wuv"),
    "like": ("lyk", "lik", "liek"),
    "hate": ("h8",),
    "prefer": ("perfer", "preffer", "prefere"),
    "always": ("alwys", "allways", "alway"),
    "never": ("nvr", "neva", "nevr"),
    "usually": ("usu", "usualy"),
    "really": ("rly", "rlly", "realy"),
    "favorite": ("favourite", "fave", "fav", "favorit", "favs", "faves", "favorites", "favourites"),
    "remember": ("rmb", "rember"),
    "because": ("cause", "cuz", "coz", "cos", "bc", "bcoz", "becuz"),
    "you": ("u", "ya", "yu", "y'all", "yall", "ye"),
    "your": ("ur",),
    "and": ("&", "n"),
    "though": ("tho",),
    "please": ("pls", "plz"),
    "thanks": ("thx",),
    "tonight": ("tonite", "2nite"),
    "tomorrow": ("tmr", "tmrw", "2morrow", "2moro"),
    "today": ("2day", "tdy"),
    "now": ("rn",),
    "that": ("dat",),
    "this": ("dis",),
    "people": ("ppl",),
    "something": ("sth", "smth"),
    "a lot": ("alot",),
}
# Safe only where a message is judged as a whole. In a preference, "R" may be the thing that the user likes.
_GUESSES = {
    "are": ("r",),
    "haven't": ("havent",),
    "let's": ("lets",),
    "tomorrow": ("tml", "tomolo", "tommorow", "tommorrow", "tomorow"),
    "yesterday": ("ytd",),
    "next": ("nxt",),
    "week": ("wk",),
    "what": ("wat",),
    "message": ("msg",),
    "appointment": ("appt", "apointment", "appointement"),
    "meeting": ("mtg", "metting", "meetin"),
    "calendar": ("calender", "calandar", "calander"),
    "vacation": ("vacay", "vaction", "vaccation"),
    "mom": ("mum",),
    "about": ("abt",),
    "losing": ("loosing",),
    "stressed": ("stresed",),
    "depressed": ("depresed",),
    "anxiety": ("anxeity",),
    "overwhelmed": ("overwelmed",),
    "marriage": ("marraige",),
    "meetings": ("mettings",),
    "schedule": ("schedual", "shedule", "scedule"),
    "email": ("emial",),
    "itinerary": ("itinery", "itenerary"),
    "event": ("evnt",),
    "delete": ("delet",),
    "receipt": ("reciept",),
    "planning": ("planing",),
}
STANDARD = {variant: word for word, variants in SPELLINGS.items() for variant in variants}
LIKELY = STANDARD | {variant: word for word, variants in _GUESSES.items() for variant in variants}

_DRAWN_OUT = re.compile(r"([a-z])\1{2,}")
_LAUGHTER = re.compile(r"a?(?:h[ae]+){2,}h?|lo+l+z?")


@lru_cache(maxsize=8192)
def standard(word: str) -> str:
    """The dictionary's spelling of "luv", "don ' t" or "youuuu", where it is known."""
    word = _DRAWN_OUT.sub(r"\1", word.replace(" ", ""))
    return "haha" if _LAUGHTER.fullmatch(word) else STANDARD.get(word, word)


def likely(word: str) -> str:
    """The standard spelling, with shorthand and common typos guessed too."""
    word = standard(word)
    return LIKELY.get(word, word)


if TYPE_CHECKING:
    from hintsite.language.text import Text

_LETTERS = r"[\w\u0300-\u1dff]+"  # \w leaves out the vowel signs of Indic scripts and Thai.
_WORD = re.compile(
    rf"""
      (?:dr|mr|mrs|st|mt)\. | (?:[a-z]\.){{2,}} | (?<!\S)\.net\b
    | \$?{_LETTERS} (?: \ ?'\ ?(?:s|t|m|d|re|ve|ll)\b | (?:['&-]|(?<=\d)[.:,](?=\d)){_LETTERS} )*
      (?: \+\+? | \# | % | \.(?:js|com|org|net|io)\b )?
    """,
    re.VERBOSE,
)
_TOKEN = re.compile(rf"{_WORD.pattern} | [^ ]", re.VERBOSE)


class Word(NamedTuple):
    text: str  # Folded, in standard spelling. A punctuation mark or an emoji is a word too.
    written: str
    start: int
    end: int

    @property
    def is_mark(self) -> bool:
        return len(self.text) == 1 and not self.text.isalnum()

    @property
    def is_capitalised(self) -> bool:
        return self.written[0].isupper() and self.text != "i"

    @property
    def is_title_case(self) -> bool:
        return self.is_capitalised and not self.written.isupper()

    @property
    def is_plural(self) -> bool:
        return self.text.endswith("s") and not self.text.endswith(("ss", "'s", "ous"))


Words = Sequence[Word]


def split(text: "Text", start: int, end: int) -> list[Word]:
    return [
        Word(standard(token[0]), text.written[token.start() : token.end()], *token.span())
        for token in _TOKEN.finditer(text.folded, max(start, 0), end)
    ]


def bare_words(folded: str) -> list[str]:
    """As typed, with compounds taken apart and no marks. It is several times faster than `split`."""
    return _WORD.findall(folded.replace("-", " "))


def as_written(words: Words) -> str:
    """The user's own spelling and case."""
    return "".join(
        " " * (index > 0 and word.start > words[index - 1].end and word.text != ",") + word.written.replace(" ", "")
        for index, word in enumerate(words)
    )


_IRREGULAR = {"men": "man", "women": "woman", "children": "child", "mice": "mouse", "feet": "foot", "buses": "bus"}
_SAME_IN_BOTH = frozenset({"news", "blues", "series", "species"})
_VERB_ENDING = re.compile(r"(?<=\w\w\w)(?:ing|ed|e)$")
_ROOT_LETTERS = 6


@lru_cache(maxsize=8192)
def stem(word: str) -> str:
    """The same for a noun and its plural, though not always a word: "movie" and "movies" give "movy"."""
    word = word.replace("'", "") or word
    if word in _IRREGULAR or word in _SAME_IN_BOTH or len(word) < 4:
        return _IRREGULAR.get(word, word)
    if word.endswith("s") and not word.endswith("ss"):
        word = word[:-1]
    if len(word) > 3 and word.endswith("ie"):
        return word[:-2] + "y"
    if len(word) > 4 and word.endswith(("che", "she", "sse", "oe")):
        return word[:-1]
    return word[:-1] if word.endswith("xe") else word


def root(word: str) -> str:
    """The stem, cut further so that "booked" and "bookings" meet. Too rough to tell two things apart."""
    return _VERB_ENDING.sub("", stem(word))[:_ROOT_LETTERS]
