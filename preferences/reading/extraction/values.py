"""From one item of a list to a clean value: without its verb, articles or qualifier, and only if it names a thing."""

from dataclasses import dataclass, replace

from hintsite.language.words import Words
from preferences.reading.english import grammar, lexicon
from preferences.reading.english.morphology import (
    is_adjective,
    is_adverb,
    is_content,
    is_gerund,
    is_past,
    plain_verb,
    without_adverbs,
)
from preferences.reading.english.phrases import at, has, listed, until
from preferences.reading.english.qualifiers import is_qualifier, qualifier_start
from preferences.reading.extraction.nouns import TAIL_OPENERS, core, is_as_served, is_general, is_title, names_a_thing
from preferences.reading.filing.vocabulary import Vocabulary

MAX_WORDS = 8
_MIN_HEAD = 4
_MAX_WHOLE = 20
_VOCATIVES = listed("mate buddy boss dear sir fam man")
_OPENS_TAIL = TAIL_OPENERS - listed("of than to")
_PLACED = listed("in near off on within more less")
_SPANS_LIST = grammar.NEGATIONS | listed("without free lack lacks between both either ,")
_MAX_LETTERS = 40

_BREAKS = TAIL_OPENERS | grammar.JOINERS
_LOOSE_ENDS = _BREAKS | grammar.ARTICLES | grammar.AUXILIARIES | grammar.FIRST_PERSON | listed("my when while as very")
_ADVERBS_TOO = listed("in on outside inside around")
_TAKES_TARGET = lexicon.CHOOSING | lexicon.LIGHT
_KEEPS_VERB = grammar.POSSESSIVES | lexicon.PEOPLE | listed("bed sleep work home")  # "Go to bed" is not about beds.
_WAYS_TO_BE = listed("""
    active fit alone healthy creative organized organised cold hot warm busy social outside outdoors indoors barefoot
    spontaneous productive independent
""")
_WITH_OWN = listed("play wear visit watch")
_IT = listed("it them that")


@dataclass(frozen=True)
class Value:
    words: Words
    verb: Words = ()  # What the user does with it.
    qualifier: Words = ()
    tail: Words = ()  # The end of a long phrase, which goes with the qualifier.
    kind: Words = ()  # What the user calls it: "my favourite colour".
    is_action: bool = False
    is_sole: bool = False  # It is the one favourite of its kind.
    doubtful: bool = False  # The wording alone does not show a preference, so the thing must be a familiar one.
    inverted: bool = False  # Its polarity is the opposite of its cue's.
    inferred: bool = False  # A pronoun stood for it.

    @property
    def opposite(self) -> "Value":
        return replace(self, inverted=not self.inverted)

    @property
    def is_description(self) -> bool:
        """Such as "positive" or "very late", which say how, not what."""
        return all(not word.is_capitalised and (is_adjective(word.text) or is_adverb(word.text)) for word in self.words)


def value_of(item: Words, vocabulary: Vocabulary, *, is_verb: bool = False) -> Value | None:
    """`is_verb` says that the item starts with a plain verb, as it does after "to" or "always"."""
    if at(item, 0) == "to":
        item, is_verb = item[1:], True
    item = without_adverbs(item) if is_verb else item
    if not item or any(len(word.text) > _MAX_LETTERS for word in item):
        return None
    if len(item) > 1 and item[-1].written in _VOCATIVES and (item[-2].is_plural or vocabulary.is_compound(item[:-1])):
        item = item[:-1]
    is_verb = is_verb or is_gerund(item[0].text)
    value = _action(item, vocabulary) if is_verb and not vocabulary.is_compound(item) else _thing(item, vocabulary)
    return value and _shortened(_without_loose_end(value))


def _action(item: Words, vocabulary: Vocabulary) -> Value | None:
    verb, rest = plain_verb(item[0].text), item[1:]
    is_unchosen = verb in lexicon.UNCHOSEN and at(rest, 0) not in ("jokes", "stories", "weight")
    if is_unchosen or is_past(verb) or has(rest, grammar.POINTERS):
        return None
    if verb == "try" and at(rest, 0) == "to":
        return value_of(rest, vocabulary)
    if verb in ("avoid", "skip"):
        value = value_of(rest, vocabulary)
        return value and value.opposite
    if verb in ("be", "stay", "keep") and len(rest) == 1 and rest[0].text in _WAYS_TO_BE:
        return Value(item, is_action=True)
    if verb not in _TAKES_TARGET or not (target := _target(verb, rest)):
        return _whole_action(item, verb, vocabulary)
    value = value_of(target, vocabulary)
    is_role = item[0].text == "being" and at(rest, 0) in grammar.ARTICLES and len(rest) > 1
    is_own = value is None and at(rest, 0) == "my" and item[0].text not in ("have", "get", "send", "show", "add")
    is_own = is_own and (verb in _WITH_OWN or (verb in lexicon.LIGHT and len(rest) > 2))
    if is_role or is_own:  # "Being a nurse", "take my dog to the park"
        return _whole_action(item, verb, vocabulary)
    if value is None or (verb in ("stay", "be", "get", "keep") and value.is_description):
        return None
    if verb == "go" and at(rest, 0) == "to":  # In "going to the dentist", no one dentist is meant.
        return replace(value, verb=item[:1], doubtful=False)
    is_repeated = verb in ("go", "make", "do", "take") or (is_gerund(item[0].text) and verb not in ("have", "see"))
    is_pastime = is_repeated and (value.is_action or core(value.words)[-1].is_plural)  # "Make candles"
    return replace(value, verb=item[:1], doubtful=value.doubtful or (verb in lexicon.LIGHT and not is_pastime))


def _target(verb: str, rest: Words) -> Words:
    """What a verb of choosing chooses, or nothing where the verb itself is the point: "eat out", "fly at night"."""
    rest = rest[1:] if at(rest, 0) in ("me", "us") or (at(rest, 0) == "out" and is_gerund(at(rest, 1))) else rest
    if not rest:
        return ()
    first, second = rest[0].text, at(rest, 1)
    names_venues = verb in ("stay", "eat") and first in ("at", "in") and not has(rest[:3], lexicon.TIMES | {"home"})
    if is_qualifier(rest) and not names_venues:
        return ()
    if first in grammar.PARTICLES and not (second and is_content(rest[1]) and second not in grammar.PARTICLES):
        return ()
    if first == "to" and verb in lexicon.FEELING:
        return rest
    if first in grammar.PREPOSITIONS:
        is_setting = verb in lexicon.PASTIMES and (first, second) == ("in", "the")  # "Driving in the snow"
        return () if is_setting or first in ("without", "around", "near") or second in _KEEPS_VERB else rest[1:]
    is_half = len(rest) == 1 or first == "my" or rest[-1].text == "distances"
    return () if verb in lexicon.TELLING and is_half else rest


def _whole_action(item: Words, verb: str, vocabulary: Vocabulary) -> Value | None:
    """An activity that is its own value: "dance", "walking the dog", "work from home"."""
    words, qualifier = _apart_from_qualifier(item, vocabulary, keeps_short=verb in _TAKES_TARGET)
    if len(words) == 1 and verb in (_TAKES_TARGET - lexicon.PASTIMES) | {"try", "wait", "live"}:
        return None
    if not is_content(item[0]) and verb not in lexicon.LIGHT:
        return None
    if at(words, 1) in (grammar.OBJECTS - {"me"}) | {"that"} or at(words, -1) in _IT:
        return None
    about_people = has(words, ("myself", "their", "everyone", "someone")) or (
        has(words, {"me"}) and verb not in lexicon.DOING
    )
    is_idiom = verb in lexicon.LIGHT - {"go"} and not (item[0].text == "being" and len(words) > 2)
    return Value(words, qualifier=qualifier, is_action=True, doubtful=about_people or is_idiom)


def _apart_from_qualifier(words: Words, vocabulary: Vocabulary, *, keeps_short: bool = False) -> tuple[Words, Words]:
    """A bare subject keeps its qualifier: "flights in the morning" is not a liking for flights."""
    cut = qualifier_start(words)
    if cut is None or (cut == 1 and (keeps_short or vocabulary.names_subject(words[0]))):
        return words, ()
    return words[:cut], words[cut:]


def _thing(item: Words, vocabulary: Vocabulary) -> Value | None:
    words = grammar.LEAD_INS.strip_from(item)
    dropped = item[: len(item) - len(words)]
    if not words:
        return None
    if has(dropped, {"of"}) and is_gerund(words[0].text):  # "The idea of flying"
        return value_of(words, vocabulary)
    if dropped and dropped[-1].written == "The" and words[0].is_capitalised:
        words = item[len(dropped) - 1 :]
    words, qualifier = _apart_from_qualifier(words, vocabulary)
    value = Value(words, qualifier=qualifier, kind=[word for word in dropped if word.text in ("color", "colour")])
    if words[0].text == "my":
        return replace(value, words=words[1:]) if is_as_served(words[1:], vocabulary) else None
    if not names_a_thing(words, at(dropped, -1) == "the", vocabulary):
        return None
    if words[0].text == "no" and not is_title(words):  # "I prefer no onions" avoids onions.
        return replace(value, words=words[1:], inverted=True)
    return replace(value, doubtful=at(dropped, -1) == "the" and not is_general(words))


def _without_loose_end(value: Value) -> Value:
    words = value.words
    while len(words) > 1 and words[-1].text in _LOOSE_ENDS - _ADVERBS_TOO and not is_title(words[-2:]):
        words = words[:-1]
    return replace(value, words=words)


def _shortened(value: Value) -> Value | None:
    """Past `MAX_WORDS`, the last phrase goes with the qualifier, if what is left still says much. None is lost."""
    if len(value.words) <= MAX_WORDS:
        return value
    for words in (_without_that_is(value.words), value.words):
        for index in range(min(MAX_WORDS, len(words)), _MIN_HEAD - 1, -1):
            tail = words[index + (at(words, index) == ",") :]
            if not tail or _can_part(words[:index], tail):
                return replace(value, words=words[:index], tail=tail)
    return value if len(value.words) <= _MAX_WHOLE else None


def _without_that_is(words: Words) -> Words:
    """Leaves "chairs made of cane" of "chairs that are made of cane"."""
    head = until(words, lambda word: word.text in grammar.RELATIVES)
    rest = words[len(head) + 2 :]
    first, second = at(without_adverbs(rest), 0), at(without_adverbs(rest), 1)
    stands_alone = first in _PLACED or ((is_past(first) or first == "free") and second in grammar.PREPOSITIONS)
    is_one_clause = not has(rest, grammar.AUXILIARIES | _TAKES_TARGET)
    return [*head, *rest] if at(words, len(head) + 1) in grammar.COPULAS and stands_alone and is_one_clause else words


def _can_part(head: Words, tail: Words) -> bool:
    """Whether "head, tail" says the same. After a denial it would not: "cars that are not electric, or hybrid"."""
    last = head[-1].text
    if not is_content(head[-1]) or plain_verb(last) in lexicon.LIGHT or at(head, -2) == "take":
        return False
    describes = is_past(last) or is_adjective(last) or is_adverb(last)
    if tail[0].text in ("and", "or"):
        is_whole = not describes or is_adverb(last) or has(head[-3:], grammar.COPULAS)
        return is_whole and has(head, TAIL_OPENERS) and not has(head, _SPANS_LIST)
    return tail[0].text in _OPENS_TAIL and not describes
