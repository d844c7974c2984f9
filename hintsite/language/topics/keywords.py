"""Plain words and phrases as patterns that also match their inflections."""

import re

from hintsite.language.text import Text
from hintsite.language.words import stem

MAX_KEYWORD_LENGTH = 100

_IRREGULAR = """
    buy bought, sell sold, pay paid, fly flew flown, eat ate eaten, drink drank drunk, drive drove driven, run ran,
    ride rode ridden, swim swam swum, sleep slept, spend spent, send sent, lend lent, make made, take took taken,
    get got gotten, go went gone, give gave given, write wrote written, speak spoke spoken, teach taught, meet met,
    lose lost, find found, forget forgot forgotten, break broke broken, build built, freeze froze frozen, steal stole
    stolen, sing sang sung, draw drew drawn, grow grew grown, wear wore worn, child children, man men, woman women,
    person people, foot feet, tooth teeth, mouse mice, knife knives, leaf leaves, shelf shelves, wife wives
"""
_OTHER_FORMS = {word: forms for word, *forms in map(str.split, _IRREGULAR.split(","))}
_SHORT_SYLLABLE = re.compile(r"(?P<alone>^)?(?:qu|[^aeiou])+[aeiou][^aeiouwxy]$")
_LOOKS_LIKE_A_PATTERN = re.compile(r"[\\|*\[\]^{}]")


def keywords_in(line: str) -> list[str]:
    """People list them one a line, or with commas between."""
    return [keyword for part in re.split("[,;]", line) if (keyword := part.strip().strip('"“”'))]


def keyword_pattern(keyword: str) -> str:
    """Raises a `ValueError` with the cause if this is no word or phrase."""
    if _LOOKS_LIKE_A_PATTERN.search(keyword):
        raise ValueError("this looks like a pattern. Put it under triggers, or write the plain word")
    if len(keyword) > MAX_KEYWORD_LENGTH:
        raise ValueError(f"a keyword can have {MAX_KEYWORD_LENGTH} characters. Put a whole message under the examples")
    if not (words := Text.of(keyword).folded.replace("-", " ").split()):
        raise ValueError("it has no word")
    gap = "[ -]?" if "-" in keyword else "[ -]"  # "wi-fi" is also written "wifi".
    pattern = gap.join(f"(?:{'|'.join(map(re.escape, _forms(word)))})" for word in words)
    return _edge(words[0][0]) + pattern + _edge(words[-1][-1])


def _edge(character: str) -> str:
    """There is no edge beside the plus of "c++", nor in scripts that put no space between words."""
    return r"\b" if character.isalnum() and character < "\u0e00" else ""


def _forms(word: str) -> list[str]:
    if "'" in word:
        return [word, word.replace("'", "")]
    if not (word.isascii() and word.isalpha()) or len(word) < 2:
        return [word]
    if stem(word) != word and word.endswith("s") and not word.endswith(("us", "is")):
        return [word, *(form for form in (word[:-1], word[:-2], f"{word[:-3]}y") if word in _plurals(form))]
    verb_forms = [root + ending for root in _roots(word) for ending in ("ed", "ing")] if len(word) > 2 else []
    return [word, *_plurals(word), *verb_forms, *_OTHER_FORMS.get(word, ())]


def _plurals(word: str) -> list[str]:
    if re.search("[^aeiou]y$", word):
        return [f"{word[:-1]}ies"]
    if word.endswith(("s", "x", "z", "sh")):
        return [f"{word}es"]
    return [f"{word}s", f"{word}es"] if word.endswith(("o", "ch")) else [f"{word}s"]


def _roots(word: str) -> list[str]:
    """What -ed and -ing follow: "bak", "plann", "travel" and "travell". So "car" does not give "caring"."""
    if syllable := _SHORT_SYLLABLE.search(word):
        return [word + word[-1]] if syllable["alone"] is not None else [word, word + word[-1]]
    if re.search("[^aeiou]y$", word):
        return [word, f"{word[:-1]}i"]
    return [word, word[:-1]] if word.endswith("e") else [word]
