"""Which language a text is in."""

import re
from collections.abc import Collection
from functools import cache
from typing import NamedTuple

from py3langid.langid import MODEL_FILE, LanguageIdentifier

from hintsite.language.model import screen
from hintsite.language.packs import ENGLISH, SPOKEN

_COMMON = """
    am ar bg bn cs da de el en es fa fi fr gu he hi hu hy id it ja ka km kn ko lo ml my nl no pa pl pt ro ru si sv ta te
    th tl tr uk ur vi zh"""
_RARE = "af az be bs ca cy et eu ga gl hr is kk lt lv mk mn mr ms ne sk sl sq sr sw uz"
CODES = frozenset([*_COMMON.split(), *_RARE.split(), *SPOKEN])  # ISO 639-1

_FEWEST_LETTERS = 7  # "ok" and "no" belong to many.
_MAX_CHARACTERS, _MAX_SEARCHED = 300, 3000
# In log-odds. A few words of slang always resemble one of so many languages, hence the priors.
_PLAINLY_ENGLISH, _ENOUGH, _FAR = 2.5, 1.0, 3.0
_PRIORS = dict.fromkeys(CODES, -4) | dict.fromkeys(_COMMON.split(), -2) | dict.fromkeys(SPOKEN, 0) | {ENGLISH: 1}
_TRUST = 0.3  # py3langid takes each run of letters for new evidence, so it is far too sure of itself.
_PAST_LATIN = "\u0250"
_LOCALE = re.compile(r"[a-z]{2}(?![a-z])")
_BRANDS = re.compile(r"\b(?:venmo|zelle|paypal|gmail)\b", re.IGNORECASE)
# Numbers, links, emoji and drawn-out letters.
_OF_NO_LANGUAGE = re.compile(r"(?<!\S)\S*[\d@/]\S*|[\U0001f000-\U0001faff\u2600-\u27bf]|(.)\1{3,}")
# "hotel in rio de janeiro" is not Portuguese.
_ENGLISH_BEFORE_A_NAME = re.compile(
    r"\b(at|near|from|with|w|visiting|(?<=\w )to|in(?=(?: \S+){1,3}$))\b/?(?: [\w'\u2019-]+){1,4}", re.IGNORECASE
)


@cache
def identifier() -> LanguageIdentifier:
    whole = LanguageIdentifier.from_model_file(MODEL_FILE)
    whole.set_languages(CODES)
    # A new one, so that the tables of the other 70 languages are freed.
    return LanguageIdentifier(
        whole.nb_ptc, whole.nb_pc, whole.nb_classes, whole.tk_nextmove, whole.tk_output, tk_row=whole.tk_row
    )


class Guess(NamedTuple):
    best: str | None  # None if the text is too short to tell, or could as well be English as not.
    plausible: frozenset[str]  # What the chat around it could make it.


def guess(text: str, glance: screen.Glance | None = None) -> Guess:
    """The text's language. `glance` spares the first stage a second look at it."""
    if len(text) > _MAX_CHARACTERS:  # A word that is said again is no new evidence.
        text = " ".join(dict.fromkeys(text[:_MAX_SEARCHED].split()))[:_MAX_CHARACTERS]
    by_letters = (glance or screen.glance(text)).languages
    lead = by_letters[ENGLISH] - max(by_letters[code] for code in screen.LANGUAGES[1:])
    if lead >= _PLAINLY_ENGLISH and len(text) > _FEWEST_LETTERS and " " in text:  # Most messages end here.
        return Guess(ENGLISH, frozenset([ENGLISH]))
    words = _OF_NO_LANGUAGE.sub("", text)
    letters = "".join(filter(str.isalpha, words))
    is_latin = max(letters, default="") < _PAST_LATIN
    if len(letters) < _FEWEST_LETTERS and is_latin:
        return Guess(None, CODES)
    scores = _scores(words)
    best, second = sorted(scores, key=scores.__getitem__, reverse=True)[:2]
    is_sure = scores[best] - scores[second if best == ENGLISH else ENGLISH] >= _ENOUGH
    if is_latin and " " not in words.strip():  # One word, which several languages may have.
        is_sure = scores[best] - scores[second] >= _FAR
    return Guess(best if is_sure else None, frozenset(code for code in CODES if scores[best] - scores[code] < _FAR))


def identify(text: str) -> str | None:
    return guess(text).best


def likeliest_of(languages: Collection[str], text: str) -> str:
    """The best guess among these, however little there is to go by."""
    return max(languages, key=_scores(text).__getitem__)


def code_in(locale: str) -> str | None:
    """The language of a locale: "pt" for "pt-BR" or "pt_BR"."""
    found = _LOCALE.match(locale.strip().lower())
    return found[0] if found else None


def _scores(words: str) -> dict[str, float]:
    """Log-odds for each language. What may be a name is left out if the rest is English."""
    scores = _scores_of_all(without_names := _ENGLISH_BEFORE_A_NAME.sub(r"\1", words))
    return scores if without_names == words or scores[ENGLISH] == max(scores.values()) else _scores_of_all(words)


def _scores_of_all(words: str) -> dict[str, float]:
    """Our first stage knows chat in the spoken languages, and py3langid knows the others."""
    ours, theirs = screen.glance(words).languages, dict(identifier().rank(" ".join(_BRANDS.sub("", words).split())))
    return {code: ours.get(code, ours[screen.OTHER]) + _TRUST * theirs[code] + _PRIORS[code] for code in CODES}
