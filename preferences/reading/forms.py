"""The values that a cue speaks of: one reading for each form of cue."""

from collections.abc import Callable
from dataclasses import replace

from preferences.reading import grammar, lexicon
from preferences.reading.clauses import complement, items, last_clause
from preferences.reading.cues import Mention
from preferences.reading.definitions import Form
from preferences.reading.favourites import favourites, subjects
from preferences.reading.morphology import is_adjective, is_adverb, is_content, is_gerund, is_past
from preferences.reading.pronouns import PRONOUNS, antecedent
from preferences.reading.qualifiers import is_qualifier
from preferences.reading.values import Value, core, value_of
from preferences.reading.vocabulary import Vocabulary
from preferences.reading.words import Phrases, Words, at, has, since, until

_ASKING = Phrases("can you, could you, will you, would you, please, find, search, help me, looking for, show me, need")
_EXCEPTIONS = Phrases("but not, just not")
_CLEFTS = Phrases("is, are, most is, the most is, best is")


def values_of(mention: Mention, vocabulary: Vocabulary) -> list[Value]:
    values = _READINGS[mention.cue.form](mention, vocabulary)
    shared = _fronted_qualifier(mention) or (values[-1].qualifier if values else ())
    return [replace(value, qualifier=value.qualifier or shared) for value in values]


def _things(mention: Mention, vocabulary: Vocabulary) -> list[Value]:
    after = mention.after
    if has(mention.before[-3:], ("what", "thing", "things")):  # "What I really love is jazz"
        after = after[_CLEFTS.length_at(after) :]
    phrase, rest = complement(after)
    if at(phrase, 0) == "not":  # "I prefer not to fly", "I'd rather not fly"
        return [replace(value, inverted=True) for value in _listed(phrase[1:], vocabulary, is_verb=True)]
    if len(phrase) == 1 and phrase[0].text in PRONOUNS:
        return [found] if (found := antecedent(phrase[0].text, mention, vocabulary)) else []
    if _is_errand(mention, phrase):
        return []
    if has(mention.said, {"prefer"}):
        phrase = _without_runner_up(phrase)
    is_verb = at(mention.said, -1) in ("to", "rather") and at(phrase, 0) in lexicon.VERBS
    values = [_negated(value) for value in _listed(phrase, vocabulary, is_verb=is_verb)]
    return values + (_exceptions(rest, vocabulary) if values and mention.cue.polarity == "like" else [])


def _listed(phrase: Words, vocabulary: Vocabulary, *, is_verb: bool) -> list[Value]:
    of_verbs = is_verb or at(phrase, 0) == "to"
    values: list[Value] = []
    for position, item in enumerate(items(phrase, vocabulary, of_verbs=of_verbs)):
        is_action = bool(values) and values[-1].is_action and len(values[-1].words) == len(item) == 1
        starts_with_verb = of_verbs and (position == 0 or is_action or at(item, 0) in lexicon.VERBS)
        if value := value_of(item, vocabulary, is_verb=starts_with_verb):
            inherits = values and not value.verb and not value.is_action
            values.append(
                replace(
                    value,
                    verb=values[-1].verb,
                    doubtful=value.doubtful or values[-1].doubtful and bool(values[-1].verb),
                )
                if inherits
                else value
            )
        elif position == 0 and at(item, 0) not in lexicon.PEOPLE | {"my"}:
            break
    return values


def _negated(value: Value) -> Value:
    """ "I prefer no onions" avoids onions."""
    return (
        replace(value, words=value.words[1:], inverted=True)
        if at(value.words, 0) == "no" and len(value.words) > 1
        else value
    )


def _exceptions(rest: Words, vocabulary: Vocabulary) -> list[Value]:
    """ "I like fish but not anchovies"."""
    rest = rest[1:] if at(rest, 0) == "," else rest
    if not (length := _EXCEPTIONS.length_at(rest)):
        return []
    values = _listed(complement(rest[length:])[0], vocabulary, is_verb=False)
    return [replace(value, inverted=True, doubtful=True) for value in values]


def _without_runner_up(phrase: Words) -> Words:
    """ "Tea to coffee" is about tea, but "trips to Spain" and "going to bed" are whole."""
    for index in range(1, len(phrase) - 1):
        if phrase[index].text == "to" and not lexicon.TAKES_TO.closes(phrase[:index]):
            return phrase[:index]
    return phrase


def _is_errand(mention: Mention, phrase: Words) -> bool:
    """ "I like to book a table" means "I'd like to"."""
    if at(phrase, 0) != "to" or mention.cue.polarity == "avoid":
        return False
    one_off = has(phrase[2:4], ("a", "an", "some", "the", "my")) or any(word.text.isdigit() for word in phrase)
    if not has(mention.said, {"like"}):
        return False
    if at(phrase, 1) in lexicon.ERRANDS:
        return one_off or at(phrase, 1) in ("find", "search", "check", "save", "reserve", "transfer", "cancel")
    return one_off and _ASKING.count_in([*mention.earlier, *mention.sentence, *mention.later]) > 0


def _habits(mention: Mention, vocabulary: Vocabulary) -> list[Value]:
    after = lexicon.TRYING.strip_from(mention.after)
    while is_adverb(at(after, 0)) and at(after, 0) != "do":
        after = after[1:]
    phrase, _ = complement(after)
    verb = at(phrase, 0)
    needed = since(phrase, lambda word: word.text == "without")
    if mention.cue.polarity == "avoid" and len(needed) < len(phrase) and not is_past(verb):
        needed = needed[1:] if at(needed, 0) == "my" else needed
        return [replace(v, inverted=True, verb=phrase[:1]) for v in _listed(needed, vocabulary, is_verb=False)]
    if verb in lexicon.ERRANDS - lexicon.CHOOSING - lexicon.DOING - lexicon.LIGHT or is_gerund(verb):
        return []
    if mention.cue.polarity == "avoid" and verb in ("get", "have", "see", "hear", "be", "make", "keep", "give"):
        if at(phrase, 1) != "me":
            return []  # "I never get a window seat" is a complaint.
    sure = verb in lexicon.CHOOSING | lexicon.DOING
    values = _listed(phrase, vocabulary, is_verb=True)
    return [replace(value, doubtful=value.doubtful or not sure) for value in values]


def _wishes(mention: Mention, vocabulary: Vocabulary) -> list[Value]:
    phrase, _ = complement(mention.after)
    standing = lexicon.FROM_NOW_ON.count_in(mention.sentence) > 0
    if at(phrase, 0) == "to" and not standing:
        return []
    fronted = _fronted_qualifier(mention)
    values = [_negated(value) for value in _listed(phrase, vocabulary, is_verb=False)]
    one_off = has(phrase[:1], grammar.DETERMINERS - {"all", "no"})
    return [
        value
        for value in values
        if standing or _recurs(value.qualifier or fronted) or _is_standing_choice(value, one_off, vocabulary)
    ]


def _recurs(qualifier: Words) -> bool:
    if has(qualifier, grammar.DEMONSTRATIVES | {"my"}) or not qualifier:
        return False
    return qualifier[-1].is_plural or qualifier[0].text in ("every", "each", "whenever") or at(qualifier, 1) == "i"


def _is_standing_choice(value: Value, one_off: bool, vocabulary: Vocabulary) -> bool:
    """ "Quiet rooms" or "a window seat", but not "a pizza" or "tacos"."""
    words = value.words
    if value.qualifier or value.is_action or len(core(words)) < len(words) or len(words) < 2:
        return False
    general = (
        not one_off and words[-1].is_plural and is_adjective(words[0].text) and words[0].text not in lexicon.STATES
    )
    return (general and vocabulary.lists(words)) or vocabulary.is_exclusive(words)


def _verdicts(mention: Mention, vocabulary: Vocabulary) -> list[Value]:
    if complement(mention.after)[0] and not is_qualifier(mention.after) and not vocabulary.lists(mention.after[:1]):
        return []
    personal = has(mention.said, ("my", "me"))
    return [
        replace(v, doubtful=v.doubtful or not personal)
        for v in subjects(mention.before, mention, vocabulary, general=not personal)
    ]


def _traits(mention: Mention, vocabulary: Vocabulary) -> list[Value]:
    following, _ = complement(mention.after)
    if following and (is_content(following[0]) or following[0].text in grammar.DETERMINERS | grammar.OBJECTS):
        if not grammar.AFTERTHOUGHTS.length_at(following) and not grammar.CLAUSE_OPENERS.length_at(following):
            return []
    words = mention.bracketed
    while words and (words[0].text in lexicon.DEGREES or not is_content(words[0])):
        words = words[1:]
    qualifier = following if is_qualifier(following) else ()
    return [Value(words, qualifier=qualifier)] if words and all(is_content(word) for word in words) else []


def _requests(mention: Mention, vocabulary: Vocabulary) -> list[Value]:
    """What follows "remember that" where it holds no other cue: "…I take my coffee black", "…my shoe size is 9"."""
    after = since(mention.after[:2], lambda word: word.text in ("that", ":", ","))
    after = [*after, *mention.after[2:]]
    if at(after, 0) == "my" and has(after, grammar.COPULAS) and not has(after[:3], lexicon.PEOPLE):
        fact = until(after[1:], lambda word: word.is_mark)
        return [Value(fact)] if at(fact, -1) not in grammar.COPULAS and len(fact) <= 12 else []
    if at(after, 0) not in ("i", "i'm"):
        return []
    is_verb = after[0].text == "i" and at(after, 1) != "am"
    rest = after[1:] if at(after, 1) != "am" else after[2:]
    denial = lexicon.DENIALS.length_at(rest)
    phrase, _ = complement(rest[denial:])
    if at(phrase, 0) == "need" and at(phrase, 1) != "to":
        phrase, is_verb = phrase[1:], False
    if at(phrase, 1) == "to" and at(phrase, 0) in ("have", "need", "going") or is_gerund(at(phrase, 0)):
        return []
    return [
        replace(value, inverted=bool(denial), doubtful=False) for value in _listed(phrase, vocabulary, is_verb=is_verb)
    ]


def _fronted_qualifier(mention: Mention) -> Words:
    """ "On long flights, I prefer the aisle"."""
    before = mention.before[:-1] if at(mention.before, -1) == "," else mention.before
    clause = last_clause(before)
    clause = clause[1:] if at(clause, 0) == "and" else clause
    return clause if is_qualifier(clause) and len(clause) <= 7 and at(clause, -1) != "and" else ()


_READINGS: dict[Form, Callable[[Mention, Vocabulary], list[Value]]] = {
    Form.THING: _things,
    Form.HABIT: _habits,
    Form.WISH: _wishes,
    Form.VERDICT: _verdicts,
    Form.FAVOURITE: favourites,
    Form.TRAIT: _traits,
    Form.REQUEST: _requests,
}
