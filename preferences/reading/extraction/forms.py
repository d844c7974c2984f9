"""The values that a cue speaks of: one reading for each form of cue."""

from collections.abc import Callable
from dataclasses import replace

from hintsite.language.words import Words
from preferences.reading.cues.mentions import Mention
from preferences.reading.definitions import Form
from preferences.reading.english import grammar, lexicon
from preferences.reading.english.clauses import complement
from preferences.reading.english.morphology import is_adverb, is_content
from preferences.reading.english.phrases import at, has
from preferences.reading.english.qualifiers import fronted_qualifier, is_qualifier
from preferences.reading.extraction.facts import facts
from preferences.reading.extraction.favourites import favourites, subjects
from preferences.reading.extraction.habits import habits, wishes
from preferences.reading.extraction.likes import likes
from preferences.reading.extraction.lists import values_in
from preferences.reading.extraction.orders import names, orders
from preferences.reading.extraction.values import Value
from preferences.reading.filing.vocabulary import Vocabulary

_NOUN_OF_VERB = {"drink": "alcohol", "smoke": "smoking", "train": "training"}


def values_of(mention: Mention, vocabulary: Vocabulary) -> list[Value]:
    """A qualifier before the cue, or after the last thing of a list, holds for all of them."""
    values = _READINGS[mention.cue.form](mention, vocabulary)
    shared = fronted_qualifier(mention.before) or (values[-1].qualifier if values else ())
    return [_as_a_noun(replace(value, qualifier=value.qualifier or shared), mention) for value in values]


def _as_a_noun(value: Value, mention: Mention) -> Value:
    """A lone verb can read as another thing: who does not drink avoids alcohol, and who trains takes no train."""
    verb, *rest = value.words
    is_verb = value.is_action or (verb in mention.said and at(mention.said, -2) == "don't")
    if not (is_verb and (noun := _NOUN_OF_VERB.get(verb.text))) or (rest and not is_qualifier(rest)):
        return value
    return replace(value, words=[verb._replace(text=noun, written=noun)], qualifier=rest or value.qualifier)


def _verdicts(mention: Mention, vocabulary: Vocabulary) -> list[Value]:
    goes_on = complement(mention.after)[0] and not is_qualifier(mention.after)
    if goes_on and not vocabulary.lists(mention.after[:1]):  # "The best policy", unlike "the best drink".
        return []
    if has(mention.said, ("my", "me")):
        return subjects(mention.before, mention, vocabulary)
    return [replace(value, doubtful=True) for value in subjects(mention.before, mention, vocabulary, general=True)]


def _traits(mention: Mention, vocabulary: Vocabulary) -> list[Value]:
    is_over = grammar.AFTERTHOUGHTS.length_at(mention.after) or at(mention.after, 0) == "here"
    following = () if is_over else complement(mention.after)[0]
    words = mention.bracketed
    while (
        words and (words[0].text in lexicon.DEGREES or is_adverb(words[0].text)) and not vocabulary.is_compound(words)
    ):
        words = words[1:]
    if (
        not words
        or not is_content(words[-1])
        or not (is_content(words[0]) or mention.cue.note == "medical")
        or _goes_on(following)
    ):
        return []
    if mention.cue.kind == "need" and _is_loose(mention, following):
        return []
    if mention.cue.kind == "need" and mention.cue.polarity == "avoid" and has(words, grammar.JOINERS):
        return values_in([word for word in words if word.text != "no"], vocabulary)
    if words[-1].text in lexicon.PEOPLE - {"person"} or has(words, grammar.POINTERS | grammar.OBJECTS):
        return []
    return [Value(words, qualifier=following if is_qualifier(following) else ())]


def _is_loose(mention: Mention, following: Words) -> bool:
    """Such as "I'm deaf to reason", "omg I'm blind" or "I need a wheelchair for my aunt"."""
    is_exclaimed = has(mention.said, ("blind", "deaf")) and has(mention.sentence, ("omg", "lol", "lmao", "haha", "oh"))
    return (
        is_exclaimed
        or at(following, 0) in ("to", "as", "with")
        or (at(following, 0), at(following, 1)) == ("for", "my")
    )


def _goes_on(following: Words) -> bool:
    """Whether the trait was only the start of a phrase, as in "I don't drink milk"."""
    if (
        not following
        or following[0].is_mark
        or grammar.AFTERTHOUGHTS.length_at(following)
        or grammar.CLAUSE_OPENERS.length_at(following)
    ):
        return False
    return is_content(following[0]) or following[0].text in grammar.DETERMINERS | grammar.OBJECTS | grammar.STAND_INS


_READINGS: dict[Form, Callable[[Mention, Vocabulary], list[Value]]] = {
    Form.THING: likes,
    Form.HABIT: habits,
    Form.WISH: wishes,
    Form.VERDICT: _verdicts,
    Form.FAVOURITE: favourites,
    Form.TRAIT: _traits,
    Form.REQUEST: facts,
    Form.ORDER: orders,
    Form.NAME: names,
}
