"""Where the words that belong to a cue end, and how a list among them divides."""

from collections.abc import Iterator

from preferences.reading import grammar
from preferences.reading.lexicon import PEOPLE, VERBS
from preferences.reading.morphology import is_adjective, is_adverb, is_content, is_gerund, is_past
from preferences.reading.qualifiers import qualifier_start
from preferences.reading.vocabulary import Vocabulary
from preferences.reading.words import Word, Words, at, has, listed, since

_QUOTES = frozenset("\"'*_")
_SUBJECTS = grammar.FIRST_PERSON | grammar.OTHER_SUBJECTS
_TIME_CLAUSES = listed("when whenever while")
_AWAITS_MORE = grammar.PREPOSITIONS | grammar.DETERMINERS | grammar.JOINERS | grammar.RELATIVES | grammar.COPULAS
_TAKES_TAIL = (grammar.PREPOSITIONS - grammar.PLACE_PREPOSITIONS) | grammar.RELATIVES | {"such"}
_FINITE = grammar.AUXILIARIES | listed("""
    likes loves hates prefers makes gives helps keeps gets goes says sounds looks seems tastes works sucks rocks
""")


def complement(words: Words) -> tuple[Words, Words]:
    """The words up to the end of the clause that they start in, and the rest."""
    words = [word for word in words if word.text not in _QUOTES]
    start = len(words) - len(grammar.LEAD_INS.strip_from(words))
    end = next((index for index in range(start, len(words)) if _ends_at(words, index, start)), len(words))
    phrase = words[:end]
    if at(words, end) in _FINITE and at(words, end + 1) not in _SUBJECTS:
        phrase = _without_next_subject(phrase)
    while phrase and phrase[-1].text in grammar.JOINERS | grammar.ARTICLES:
        phrase = phrase[:-1]
    return phrase, words[len(phrase) :]


def last_clause(words: Words) -> Words:
    """The words since the last punctuation mark or conjunction."""
    return since(words, lambda word: word.is_mark or word.text in ("but", "because", "so", "though", "although"))


def _ends_at(words: Words, index: int, start: int) -> bool:
    word, previous = words[index], at(words, index - 1) if index > start else ""
    if word.is_mark:
        return word.text not in grammar.JOINERS
    if index > start and _within_name(words, index):
        return False
    if word.text in _SUBJECTS or word.text in _FINITE:
        return not _continues_clause(words[start:index], word)
    if word.text in grammar.QUESTION_WORDS and word.text not in _TIME_CLAUSES:
        return word.text not in grammar.RELATIVES or previous in ("", ",")
    if word.text in grammar.INTERJECTIONS:
        return word.text not in ("well", "la") or not (at(words, index + 1).isalpha() and is_content(words[index + 1]))
    if not previous:
        return False
    if word.text in grammar.ARTICLES | {"my", "its", "it"} and previous not in _AWAITS_MORE:
        return not (index - start <= 2 or previous in VERBS | grammar.OBJECTS or _in_tail(words[start:index]))
    return _turns_away(words, index, start)


def _turns_away(words: Words, index: int, start: int) -> bool:
    """Whether a reason, a comparison or an afterthought starts here."""
    word, previous = words[index].text, words[index - 1].text
    if word == "as":
        return previous != "such" and at(words, index + 1) not in ("dessert", "pets")
    if word in ("more", "most", "best", "better", "only"):
        return previous not in _AWAITS_MORE | {"no"} and not (word == "only" and previous in VERBS | {"to"})
    if word == "to" and index > start + 1:
        return at(words, index + 1) in VERBS - {"work", "be", "bed"} and previous not in VERBS | {"how", "me"}
    if previous in (_AWAITS_MORE | grammar.AUXILIARIES) - grammar.JOINERS and word not in ("because", "but", "so"):
        return False
    return any(
        ends.length_at(words, index) for ends in (grammar.CLAUSE_OPENERS, grammar.COMPARISONS, grammar.AFTERTHOUGHTS)
    )


def _within_name(words: Words, index: int) -> bool:
    """As "Will" and "the" are in "Good Will Hunting" and "Winnie the Pooh"."""
    word, previous = words[index], words[index - 1]
    if not previous.is_capitalised or previous.written.isupper() or word.text in grammar.FIRST_PERSON:
        return False
    following = words[index + 1] if word.text == "the" and index + 1 < len(words) else word
    return following.is_capitalised and not following.written.isupper() and at(words, index + 1) != "you"


def _continues_clause(phrase: Words, word: Word) -> bool:
    """Whether a subject or verb belongs to the phrase: "hotels that are quiet", "tea when I am ill", "to have tea"."""
    previous = at(phrase, -1)
    if word.text in ("have", "do") and previous in ("to", "not", ""):
        return True
    if previous in grammar.RELATIVES | _TIME_CLAUSES:
        return True
    return word.text in _FINITE and previous in _SUBJECTS


def _in_tail(phrase: Words) -> bool:
    return has(phrase, grammar.RELATIVES | _TIME_CLAUSES) or is_gerund(at(phrase, -1))


def _without_next_subject(phrase: Words) -> Words:
    """In "I like tea and coffee is fine", coffee belongs to the next clause."""
    subject = since(phrase, lambda word: word.text in grammar.JOINERS)
    return phrase[: -len(subject)] if subject and len(subject) < len(phrase) else phrase


def items(phrase: Words, vocabulary: Vocabulary, *, of_verbs: bool) -> Iterator[Words]:
    """Each thing in a list. It stops where what follows a comma or "and" is not one more of them."""
    pieces = _pieces(phrase, vocabulary)
    for position, (joiner, piece) in enumerate(pieces):
        if position and not _is_one_more(piece, vocabulary, of_verbs):
            return
        is_list = len(pieces) > 2 and position < len(pieces) - 1 or position > 1
        if joiner == "," and not (len(piece) <= 4 and (is_list or vocabulary.lists(piece))):
            return
        yield piece


def _pieces(phrase: Words, vocabulary: Vocabulary) -> list[tuple[str, Words]]:
    pieces: list[tuple[str, Words]] = []
    joiner, start = "", 0
    for index, word in enumerate(phrase):
        if word.text not in grammar.JOINERS:
            continue
        if index == start:
            joiner, start = word.text, index + 1
        elif _divides(phrase[start:index], word.text, phrase[index + 1 :], vocabulary):
            pieces.append((joiner, phrase[start:index]))
            joiner, start = word.text, index + 1
    return [*pieces, (joiner, phrase[start:])]


def _divides(left: Words, joiner: str, right: Words, vocabulary: Vocabulary) -> bool:
    if joiner == "and" and vocabulary.is_pair(left[-1].text, at(right, 0)):
        return False
    if _describes(left[-1], right, vocabulary):
        return False
    if at(right, 0) in VERBS - {"work"} and not has(left, grammar.RELATIVES) or at(right, 0) in grammar.JOINERS:
        return True
    if qualifier_start(left) is not None or (is_gerund(left[0].text) and is_gerund(at(right, 0))):
        return True
    core = grammar.LEAD_INS.strip_from(left)
    if has(core[1:], _TAKES_TAIL) and not (has(core, {"of"}) and vocabulary.lists(core[-3:]) and joiner != "or"):
        return joiner == "," and not has(right[:5], ("and", "or"))
    return joiner != "or" or not has(core[2:], grammar.PLACE_PREPOSITIONS)


def _describes(word: Word, right: Words, vocabulary: Vocabulary) -> bool:
    """Whether the word is the first of two adjectives, as in "small, quiet hotels"."""
    noun_follows = len(right) > 1 and (is_content(right[1]) or right[1].text in grammar.JOINERS)
    if not noun_follows or not (is_adjective(word.text) or "-" in word.text and not word.is_plural):
        return False
    return is_adjective(right[0].text) or "-" in right[0].text or not vocabulary.lists([word])


def _is_one_more(piece: Words, vocabulary: Vocabulary, of_verbs: bool) -> bool:
    while piece and is_adverb(piece[0].text):
        piece = piece[1:]
    first = at(piece, 0)
    if first in ("like", "love", "hate", "prefer", "enjoy", "dislike", "avoid", "want", "need") or first in PEOPLE:
        return False
    if first in VERBS:
        return of_verbs or (vocabulary.lists(piece) and not has(piece, grammar.DETERMINERS | grammar.PREPOSITIONS))
    if is_past(first) and not (len(piece) > 1 and is_content(piece[1])):
        return False
    return bool(piece) and first not in grammar.POSSESSIVES | grammar.OBJECTS | (grammar.PREPOSITIONS - {"to"})
