"""Dividing "tea, jazz and long walks" into its things."""

from collections.abc import Iterator
from dataclasses import replace

from hintsite.language.words import Word, Words
from preferences.reading.english import grammar
from preferences.reading.english.lexicon import CHOOSING, FEELING, PEOPLE, VERBS
from preferences.reading.english.morphology import (
    is_adjective,
    is_content,
    is_gerund,
    is_past,
    plain_verb,
    without_adverbs,
)
from preferences.reading.english.phrases import at, has, listed, until
from preferences.reading.english.qualifiers import qualifier_start
from preferences.reading.extraction.nouns import SENSES, TAIL_OPENERS
from preferences.reading.extraction.values import Value, value_of
from preferences.reading.filing.vocabulary import Vocabulary

_TAIL_OPENERS = (grammar.PREPOSITIONS - grammar.PLACE_PREPOSITIONS) | {"such"}
_STARTS_NO_ITEM = FEELING | PEOPLE | grammar.POSSESSIVES | grammar.OBJECTS | (grammar.PREPOSITIONS - {"to"})
_QUALITIES = listed("vegan vegetarian halal kosher minimalist acoustic")
_WARES = listed("products items goods materials resources services")
_LIMITERS = grammar.RELATIVES | listed("involving featuring containing requiring without")
_MAX_AFTER_COMMA = 4


def values_in(phrase: Words, vocabulary: Vocabulary, *, is_verb: bool = False) -> list[Value]:
    """A value for each thing in the phrase. `is_verb` says that it starts with a plain verb."""
    of_verbs = is_verb or at(phrase, 0) == "to"
    values: list[Value] = []
    for position, item in enumerate(_items(phrase, vocabulary, of_verbs)):
        previous = values[-1] if values else None
        follows_bare_verb = previous is not None and previous.is_action and len(previous.words) == len(item) == 1
        starts_with_verb = of_verbs and (position == 0 or follows_bare_verb or at(item, 0) in VERBS)
        if value := value_of(item, vocabulary, is_verb=starts_with_verb):
            values.append(_sharing_verb(value, previous))
        elif at(item, -1) not in PEOPLE and at(item, 0) != "my":
            break
    return values


def _sharing_verb(value: Value, previous: Value | None) -> Value:
    """In "drink tea and mate", mate is drunk too."""
    if previous is None or not previous.verb or value.verb or value.is_action:
        return value
    return replace(value, verb=previous.verb, doubtful=value.doubtful or previous.doubtful)


def _items(phrase: Words, vocabulary: Vocabulary, of_verbs: bool) -> Iterator[Words]:
    """Stops where what follows a comma or "and" is not one more of the list."""
    pieces = _pieces(phrase, vocabulary)
    for position, (joiner, piece) in enumerate(pieces):
        if position and not _is_one_more(piece, vocabulary, of_verbs):
            return
        if joiner == "," and _is_remark(piece, vocabulary, in_long_list=len(pieces) > 2):
            return
        yield piece


def _is_remark(piece: Words, vocabulary: Vocabulary, *, in_long_list: bool) -> bool:
    """After a comma comes another thing ("dogs, cats") or a remark ("dogs, cats make me sneeze")."""
    if in_long_list:
        return len(piece) > _MAX_AFTER_COMMA or has(piece, grammar.OBJECTS)
    return len(piece) > 2 or not any(term.end == len(piece) for term in vocabulary.terms(piece))


def _pieces(phrase: Words, vocabulary: Vocabulary) -> list[tuple[str, Words]]:
    """Each with the joiner before it."""
    pieces: list[tuple[str, Words]] = []
    joiner, start = "", 0
    for index, word in enumerate(phrase):
        if word.text not in grammar.JOINERS or _joins_a_name(phrase, index):
            continue
        if index == start:
            joiner, start = word.text, index + 1
        elif _divides(phrase[start:index], word.text, phrase[index + 1 :], vocabulary):
            pieces.append((joiner, phrase[start:index]))
            joiner, start = word.text, index + 1
    return [*pieces, (joiner, phrase[start:])]


def _joins_a_name(phrase: Words, index: int) -> bool:
    """Such as "Marks & Spencer"."""
    neighbours = [*phrase[index - 1 : index], *phrase[index + 1 : index + 2]]
    return phrase[index].written in ("&", "n") and all(word.is_title_case for word in neighbours)


def _divides(left: Words, joiner: str, right: Words, vocabulary: Vocabulary) -> bool:
    following = at(right, 0)
    if _describes(left[-1], right, vocabulary) or (joiner == "and" and _is_pair(left[-1], right, vocabulary)):
        return False
    if has(left, grammar.RELATIVES):
        return False
    if at(without_adverbs(right), 0) in VERBS:
        return True
    if following in grammar.JOINERS:  # The comma before a list's last "and".
        return not _has_open_tail(_without_lead_in(left), "or", vocabulary) or not has(left, {","})
    if qualifier_start(left) is not None or (is_gerund(left[0].text) and is_gerund(following)):
        return True
    noun = _without_lead_in(left)
    if _has_open_tail(noun, joiner, vocabulary):
        return joiner == "," and not has(right[:5], ("and", "or", "such")) and not is_adjective(left[-1].text)
    names_venues = plain_verb(at(noun, 0)) in ("stay", "dine", "shop") and len(right) > 1 and is_content(right[0])
    if joiner == "or" and has(noun[1 + names_venues :], grammar.PLACE_PREPOSITIONS):
        return False
    return joiner not in ("and", "or") or not _shares_words(left, joiner, right, vocabulary)


def _shares_words(left: Words, joiner: str, right: Words, vocabulary: Vocabulary) -> bool:
    """Whether one side leans on the other, so that apart they would say more than was meant."""
    first, second = _noun(left), until(grammar.LEAD_INS.strip_from(right), lambda word: word.text in grammar.JOINERS)
    if not first or not second or is_gerund(second[0].text) or second[0].text in grammar.POSSESSIVES:
        return False
    if _is_limited(second, joiner):  # "Shows or films that run late"
        return not has(first, TAIL_OPENERS) and not has(second, grammar.POSSESSIVES)
    if len(second) == 1:  # "Old castles or forts", "the hustle and bustle"
        if len(first) == 1:
            return at(left, 0) == "the" and not first[0].is_plural and not vocabulary.lists([*first, *second])
        are_alike = first[-1].is_plural == second[0].is_plural and not vocabulary.is_compound(first[-2:])
        return second[0].text in _WARES or (are_alike and (joiner == "or" or (len(first) > 2 and first[-1].is_plural)))
    if len(first) > 1 and _may_describe(first[0]) and second[-1].text in _WARES and not _may_describe(second[0]):
        return True  # "Organic soap and hair products"
    if first[-1].is_plural or is_gerund(first[-1].text) or first[-1].is_capitalised or has(second, TAIL_OPENERS):
        return False
    if len(first) == 1:  # "Wicker or cane furniture"
        return joiner == "or"
    return not vocabulary.lists(first) and second[-1].is_plural and not vocabulary.is_compound(second)


def _noun(item: Words) -> Words:
    item = _without_lead_in(item)
    return item[1:] if len(item) > 1 and plain_verb(item[0].text) in CHOOSING else item


def _is_limited(item: Words, joiner: str) -> bool:
    for index, word in enumerate(item[1:], start=1):
        is_participle = is_past(word.text) and at(item, index + 1) in grammar.PREPOSITIONS
        if is_participle or word.text in _LIMITERS or (joiner == "or" and word.text in TAIL_OPENERS):
            return True
    return False


def _is_pair(word: Word, right: Words, vocabulary: Vocabulary) -> bool:
    """Such as "fish and chips" or "the look and feel of velvet"."""
    return vocabulary.is_pair(word.text, at(right, 0)) or (word.text in SENSES and at(right, 0) in SENSES)


def _without_lead_in(item: Words) -> Words:
    """Leaves "wool" of "to wear any kind of wool"."""
    item = item[1:] if at(item, 0) == "to" else item
    has_verb = at(item, 0) in VERBS or is_gerund(at(item, 0))
    return grammar.LEAD_INS.strip_from(item[1:] if has_verb and grammar.LEAD_INS.length_at(item, 1) else item)


def _has_open_tail(noun: Words, joiner: str, vocabulary: Vocabulary) -> bool:
    """Whether what follows may belong to the tail, as in "hotels with a gym and a pool"."""
    complete = (
        joiner != "or"
        and has(noun, {"of"})
        and not has(noun, {"like"})
        and vocabulary.lists(noun[-3:])
        and noun[0].text not in SENSES
    )
    return has(noun[1:], _TAIL_OPENERS) and not complete


def _describes(word: Word, right: Words, vocabulary: Vocabulary) -> bool:
    """Whether the word is the first of two adjectives, as in "small, quiet hotels"."""
    noun_follows = len(right) > 1 and (is_content(right[1]) or right[1].text in grammar.JOINERS)
    if not noun_follows or not _may_describe(word):
        return False
    return _may_describe(right[0]) or not vocabulary.lists([word])


def _may_describe(word: Word) -> bool:
    return is_adjective(word.text) or word.text in _QUALITIES or ("-" in word.text and not word.is_plural)


def _is_one_more(piece: Words, vocabulary: Vocabulary, of_verbs: bool) -> bool:
    if at(piece, 0) in ("only", "just"):  # "I don't like tea, only coffee"
        return False
    piece = without_adverbs(piece)
    if not piece or piece[0].text in _STARTS_NO_ITEM:
        return False
    if piece[0].text in VERBS:
        return of_verbs or (vocabulary.lists(piece) and not has(piece, grammar.DETERMINERS | grammar.PREPOSITIONS))
    return not is_past(piece[0].text) or (len(piece) > 1 and is_content(piece[1]))
