"""The many ways that chat spells a word."""

import re
from functools import lru_cache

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
