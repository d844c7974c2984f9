"""From one item of a list to a clean value: without its verb, articles or qualifier, and only if it names a thing."""

from dataclasses import dataclass, replace

from preferences.reading import grammar, lexicon
from preferences.reading.morphology import is_adverb, is_content, is_gerund, is_past, plain_verb
from preferences.reading.qualifiers import is_qualifier, qualifier_start
from preferences.reading.vocabulary import Vocabulary
from preferences.reading.words import Words, at, has, listed, until

MAX_WORDS = 8

_TAIL_OPENERS = grammar.PREPOSITIONS | grammar.RELATIVES | {"such"}
_BREAKS = _TAIL_OPENERS | grammar.JOINERS
_LOOSE_ENDS = _BREAKS | grammar.ARTICLES | grammar.AUXILIARIES | grammar.FIRST_PERSON | listed("my when while as very")
_SENSES = listed("smell taste texture scent feel flavor flavour sound sight look")
_PLACEHOLDERS = listed("anything everything something things stuff ones")


@dataclass(frozen=True)
class Value:
    words: Words
    verb: Words = ()  # What the user does with it.
    qualifier: Words = ()
    kind: Words = ()  # What the user calls it: "my favourite colour".
    is_action: bool = False
    doubtful: bool = False  # The wording alone does not show a preference, so the thing must be a familiar one.
    inverted: bool = False  # Its polarity is the opposite of its cue's.
    inferred: bool = False  # A pronoun stood for it.


def core(words: Words) -> Words:
    """The noun and what stands before it: "quiet hotels" in "quiet hotels near the sea"."""
    return [*words[:1], *until(words[1:], lambda word: word.text in _TAIL_OPENERS)]


def value_of(item: Words, vocabulary: Vocabulary, *, is_verb: bool = False) -> Value | None:
    """`is_verb` says that the item starts with a plain verb, as it does after "to" or "always"."""
    if at(item, 0) == "to":
        item, is_verb = item[1:], True
    while len(item) > 1 and is_verb and is_adverb(item[0].text) and item[0].text != "do":
        item = item[1:]
    if not item:
        return None
    is_verb = is_verb or is_gerund(item[0].text)
    value = _action(item, vocabulary) if is_verb and not vocabulary.is_compound(item) else _thing(item, vocabulary)
    return replace(value, words=_shortened(value.words)) if value else None


def _action(item: Words, vocabulary: Vocabulary) -> Value | None:
    verb, rest = plain_verb(item[0].text), item[1:]
    if verb in lexicon.UNCHOSEN or is_past(verb) or has(rest, grammar.POINTERS - {"such"}):
        return None
    if verb == "try" and at(rest, 0) == "to":
        return value_of(rest, vocabulary)
    if verb in lexicon.CHOOSING | lexicon.LIGHT and (target := _target(verb, rest)):
        value = value_of(target, vocabulary)
        doubtful = verb in lexicon.LIGHT and not (value and value.is_action and verb == "go")
        return value and replace(value, verb=item[:1], doubtful=value.doubtful or doubtful)
    return _whole_action(item, verb)


def _target(verb: str, rest: Words) -> Words:
    """What a verb of choosing chooses, or nothing where the verb itself is the point: "eat out", "fly at night"."""
    if at(rest, 0) in ("me", "us"):
        rest = rest[1:]
    if (
        not rest
        or is_qualifier(rest)
        and not (verb in ("stay", "eat") and at(rest, 0) in ("at", "in") and rest[-1].is_plural)
    ):
        return ()
    if at(rest, 0) in grammar.PARTICLES and not (
        len(rest) > 1 and is_content(rest[1]) and rest[1].text not in grammar.PARTICLES
    ):
        return ()
    if verb in ("like", "love", "prefer", "want") and at(rest, 0) == "to":
        return rest
    if at(rest, 0) in grammar.PREPOSITIONS:
        keeps_verb = at(rest, 1) in grammar.POSSESSIVES | lexicon.PEOPLE or at(rest, 1) in ("bed", "sleep", "work")
        return () if keeps_verb or at(rest, 0) in ("without", "around", "near") else rest[1:]
    return () if verb in lexicon.TELLING and (len(rest) == 1 or at(rest, 0) == "my") else rest


def _whole_action(item: Words, verb: str) -> Value | None:
    """An activity that is its own value: "dance", "walking the dog", "work from home"."""
    cut = qualifier_start(item)
    words, qualifier = (item, item[:0]) if cut in (None, 1) else (item[:cut], item[cut:])
    needs_object = verb in (lexicon.CHOOSING | lexicon.LIGHT) - lexicon.PASTIMES or verb == "try"
    if (needs_object and len(words) == 1) or not is_content(item[0]) and verb not in lexicon.LIGHT:
        return None
    if at(words, 1) in grammar.OBJECTS - {"me"} or at(words, 1) == "that" or at(words, -1) in ("it", "them", "that"):
        return None
    doubtful = verb in lexicon.LIGHT - {"go"} or has(words, {"me", "myself", "their", "everyone", "someone"})
    return Value(words, qualifier=qualifier, is_action=True, doubtful=doubtful)


def _thing(item: Words, vocabulary: Vocabulary) -> Value | None:
    words = grammar.LEAD_INS.strip_from(item)
    if not words:
        return None
    dropped = item[: len(item) - len(words)]
    if has(dropped, {"of"}) and is_gerund(words[0].text):
        return value_of(words, vocabulary)
    if dropped and dropped[-1].written == "The" and words[0].is_capitalised:
        words = item[len(dropped) - 1 :]
    cut = qualifier_start(words)
    if cut is not None and cut == 1 and vocabulary.names_subject(words[0]):
        cut = None  # "Flights in the morning" is not a liking for flights.
    value = Value(
        words[:cut], qualifier=words[cut:] if cut else (), kind=[w for w in dropped if w.text.startswith("colo")]
    )
    if words[0].text == "my":
        return _as_served(value, vocabulary)
    if _is_title(value.words):
        return value
    return (
        replace(value, doubtful=_is_particular(dropped, value.words))
        if _names_a_thing(value.words, dropped, vocabulary)
        else None
    )


def _as_served(value: Value, vocabulary: Vocabulary) -> Value | None:
    """ "My coffee black" is a preference; "my dog" and "my new job" are not."""
    words = value.words[1:]
    served = len(words) > 1 and vocabulary.lists(words[:1]) and not vocabulary.is_compound(words)
    how = at(words, 1) in ("with", "without", "in", "as", "on") or at(words, -1) in lexicon.ADJECTIVES | lexicon.SERVED
    return (
        replace(value, words=words)
        if served and (how or is_past(at(words, -1))) and not has(words, grammar.POINTERS)
        else None
    )


def _is_title(words: Words) -> bool:
    return (
        sum(word.is_capitalised and not word.written.isupper() for word in words[:3]) >= 2 and words[0].is_capitalised
    )


def _names_a_thing(words: Words, dropped: Words, vocabulary: Vocabulary) -> bool:
    first, noun = words[0], core(words)
    if first.text in _PLACEHOLDERS and len(words) > 1:
        return any(is_content(word) for word in words[1:]) and not has(words, grammar.POINTERS | grammar.FIRST_PERSON)
    if not is_content(first) and not (len(noun) > 1 and first.text in lexicon.MODIFIERS and is_content(noun[1])):
        return False
    if has(words, grammar.POINTERS - {"such"}) or at(words, -1) in ("it", "that", "them") and len(words) <= 3:
        return False
    if vocabulary.is_compound(noun[-2:]) or (first.is_capitalised and vocabulary.lists(noun)):
        return True
    head = noun[-1].text
    if head in _SENSES and at(words, len(noun)) == "of":
        return True
    if head in lexicon.PEOPLE or first.text in lexicon.PEOPLE and len(noun) > 1 and is_gerund(noun[1].text):
        return False
    if head in grammar.STAND_INS - _PLACEHOLDERS or all(
        word.text in lexicon.STATES or is_adverb(word.text) for word in noun
    ):
        return False
    bare = len(noun) == 1 or at(dropped, -1) == "the" or noun[0].text in lexicon.STATES
    return not (head in lexicon.ABSTRACT and bare and not (has(words, {"by", "with"}) and vocabulary.lists(noun)))


def _is_particular(dropped: Words, words: Words) -> bool:
    """ "The enthusiasm" or "a challenge" may be a remark on the moment; plurals and names are not."""
    noun = core(words)
    general = noun[-1].is_plural or noun[0].is_capitalised or noun[-1].text in _SENSES and len(words) > len(noun)
    return at(dropped, -1) == "the" and not general


def _shortened(words: Words) -> Words:
    """At most `MAX_WORDS`, cut between phrases where there is a choice."""
    if len(words) > MAX_WORDS:
        breaks = [index for index in range(2, MAX_WORDS + 1) if words[index].text in _BREAKS]
        words = words[: breaks[-1] if breaks and breaks[-1] > 3 else MAX_WORDS]
    while len(words) > 1 and words[-1].text in _LOOSE_ENDS - {"in", "on", "outside", "inside", "around"}:
        words = words[:-1]
    return words
