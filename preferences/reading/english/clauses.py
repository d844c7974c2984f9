"""Where the words that belong to a cue end."""

import re

from hintsite.language.words import Word, Words
from preferences.reading.english import grammar
from preferences.reading.english.lexicon import FEELING, VERBS
from preferences.reading.english.morphology import is_adjective, is_adverb, is_content, is_gerund, is_past, plain_verb
from preferences.reading.english.phrases import at, has, listed, since

_QUOTES = frozenset("\"'*_")
_SUBJECTS = grammar.FIRST_PERSON | grammar.OTHER_SUBJECTS
_OPENS_TAIL = grammar.RELATIVES | grammar.TIME_CONJUNCTIONS
_OPENS_NOUN = grammar.ARTICLES | listed("my its it")
_AWAITS_MORE = grammar.PREPOSITIONS | grammar.DETERMINERS | grammar.JOINERS | grammar.RELATIVES | grammar.COPULAS
_HOLDS_NEXT_WORD = (_AWAITS_MORE | grammar.AUXILIARIES | {"not"}) - grammar.JOINERS
_CONSONANT_SOUND = re.compile(r"[bcdgjkptvw]|[flmnrs][a-z]{3}")
_TAKES_YOU = listed("to with for from at love miss meet see trouble disturb call tease help hug kiss")
_ROLES = listed("pet pets gift gifts snack snacks topping toppings decor")
_DEGREES = listed("more most best better only")
_PURPOSES = VERBS - listed("work be eat read watch drink")  # Not "walks to work" or "things to read".
_FINITE = grammar.AUXILIARIES | listed("""
    likes loves hates prefers makes gives helps keeps gets goes says sounds looks seems tastes works sucks rocks
""")


def complement(words: Words) -> tuple[Words, Words]:
    """The words up to the end of the clause that they start in, and the rest."""
    words = _without_abbreviations([word for word in words if word.text not in _QUOTES])
    words = [word._replace(text="and") if _is_and(words, index) else word for index, word in enumerate(words)]
    start = len(words) - len(grammar.LEAD_INS.strip_from(words))
    end = next((index for index in range(start, len(words)) if _ends_at(words, index, start)), len(words))
    phrase: Words = words[:end]
    if at(words, end) in _FINITE and at(words, end + 1) not in _SUBJECTS:
        phrase = _without_next_subject(phrase, start)
    while phrase and phrase[-1].text in grammar.JOINERS | grammar.ARTICLES:
        phrase = phrase[:-1]
    return phrase, words[len(phrase) :]


def last_clause(words: Words) -> Words:
    """The words since the last punctuation mark or conjunction."""
    return since(words, lambda word: word.is_mark or word.text in ("but", "because", "so", "though", "although"))


def _without_abbreviations(words: Words) -> Words:
    """Leaves "virtual reality games" of "virtual reality (VR) games"."""
    opened = [index for index in range(1, len(words)) if (at(words, index), at(words, index + 2)) == ("(", ")")]
    return [word for index, word in enumerate(words) if not any(0 <= index - start <= 2 for start in opened)]


def _is_and(words: Words, index: int) -> bool:
    """As "an" is in "chess an poker", where no article could stand."""
    return index > 0 and words[index].text == "an" and bool(_CONSONANT_SOUND.match(at(words, index + 1)))


def _ends_at(words: Words, index: int, start: int) -> bool:
    word, phrase = words[index], words[start:index]
    if word.is_mark:
        return word.text not in grammar.JOINERS | {"£", "€"}
    if phrase and _within_name(words, index):
        return False
    if word.text in _SUBJECTS or word.text in _FINITE:
        return not _continues_clause(phrase, word)
    if word.text in grammar.QUESTION_WORDS - grammar.TIME_CONJUNCTIONS:
        return word.text not in grammar.RELATIVES or at(phrase, -1) in ("", ",")
    if word.text in grammar.INTERJECTIONS:
        return not (word.text in grammar.MODIFIERS and any(map(is_content, words[index + 1 : index + 2])))
    if not phrase:
        return False
    if word.text == "it" and at(words, index + 1).endswith("s") and is_content(words[index + 1]):  # "…it wrecks me"
        return True
    if word.text in _OPENS_NOUN and phrase[-1].text not in _AWAITS_MORE:
        return not _takes_object(phrase) or bool(grammar.AFTERTHOUGHTS.length_at(words, index))
    return _turns_away(phrase, words[index:])


def _takes_object(phrase: Words) -> bool:
    last = phrase[-1].text
    return len(phrase) <= 2 or last in VERBS or last in grammar.OBJECTS or is_gerund(last) or has(phrase, _OPENS_TAIL)


def _turns_away(phrase: Words, rest: Words) -> bool:
    """Whether the rest starts with a reason, a purpose, a comparison or an afterthought."""
    word, previous = rest[0].text, phrase[-1].text
    if _measures(rest) or (word == "than" and has(phrase, grammar.RELATIVES) and previous.endswith(("er", "more"))):
        return False
    if word == "as":  # But "snakes as pets" is one thing.
        role = rest[2:] if at(rest, 1) in ("a", "an") else rest[1:]
        return previous != "such" and at(role, 0) not in _ROLES
    if word in _DEGREES:
        return not (previous in _AWAITS_MORE | {"no"} or (word == "only" and plain_verb(previous) in VERBS))
    if word in ("so", "too") and at(rest, 1) in ("early", "late"):
        return False
    if word in ("for", "to") and has(phrase, grammar.RELATIVES) and (is_past(previous) or is_adjective(previous)):
        return False  # "Bars that are known for their noise", "plants that are easy to grow"
    if word == "to" and len(phrase) > 1:
        return at(rest, 1) in _PURPOSES and previous not in VERBS | {"how", "me"}
    if previous == "," and is_gerund(word) and plain_verb(word) in FEELING:
        return True
    if previous in _HOLDS_NEXT_WORD and word not in ("because", "but", "so"):
        return False
    return any(ends.length_at(rest) for ends in (grammar.CLAUSE_OPENERS, grammar.COMPARISONS, grammar.AFTERTHOUGHTS))


def _measures(rest: Words) -> bool:
    """Whether it sets a limit, as "over 3 hours" and "more than two stops" do, and compares nothing."""
    rest = rest[1:] if at(rest, 0) in ("more", "less") else rest
    is_amount = at(rest, 1) in grammar.NUMBERS | {"an", "half"} or at(rest, 1).lstrip("$£€")[:1].isdigit()
    return at(rest, 0) in ("than", "over") and is_amount and (at(rest, 1) != "an" or at(rest, 2) == "hour")


def _within_name(words: Words, index: int) -> bool:
    """As "Will" and "the" are in "Good Will Hunting" and "Winnie the Pooh"."""
    word = words[index]
    if not words[index - 1].is_title_case or word.text in grammar.FIRST_PERSON or at(words, index + 1) == "you":
        return False
    return (words[index + 1] if word.text == "the" and index + 1 < len(words) else word).is_title_case


def _continues_clause(phrase: Words, word: Word) -> bool:
    """Whether a subject or verb belongs to the phrase: "hotels that are quiet", "tea when I am ill", "to have tea"."""
    previous = at(phrase, -1)
    if (
        previous in _OPENS_TAIL
        or (previous, word.text) == ("the", "am")
        or (word.text in ("have", "do") and previous in ("to", "not", ""))
    ):
        return True
    if word.text == "you":
        return plain_verb(previous) in _TAKES_YOU
    if word.text in _FINITE and has(phrase[-4:], ("whose", "where")) and not has(phrase, _FINITE):
        return True
    if word.text in _FINITE and has(phrase, grammar.RELATIVES):
        return previous in _SUBJECTS | grammar.AUXILIARIES | {"not", "and", "or"} or is_adverb(previous)
    return word.text in _FINITE and previous in _SUBJECTS


def _without_next_subject(phrase: Words, start: int) -> Words:
    """The phrase ran into a verb, whose subject is not part of it: "tea and coffee is fine", "tea my mum is out"."""
    for openers in (grammar.JOINERS, _OPENS_NOUN):
        for index in range(len(phrase) - 1, start, -1):
            if phrase[index].text in openers and phrase[index - 1].text not in grammar.PREPOSITIONS:
                return phrase[:index]
    return phrase
