"""What a habit or a wish says that the user prefers, if anything."""

from dataclasses import replace

from hintsite.language.words import Words
from preferences.reading.cues.mentions import Mention
from preferences.reading.english import grammar, lexicon
from preferences.reading.english.clauses import complement
from preferences.reading.english.morphology import is_adjective, is_content, is_gerund, is_past, without_adverbs
from preferences.reading.english.phrases import at, has, listed, since
from preferences.reading.english.qualifiers import fronted_qualifier, qualifier_start
from preferences.reading.extraction.lists import values_in
from preferences.reading.extraction.nouns import core
from preferences.reading.extraction.values import Value
from preferences.reading.filing.vocabulary import Vocabulary

_CHOSEN = lexicon.CHOOSING | lexicon.DOING
_KNOWN = _CHOSEN | lexicon.LIGHT
_HOW_IT_GOES = listed("well fine badly hard enough")
_OWNING = listed("use own support wear live stay")
_GOING_WITHOUT = listed("get have see hear be make keep give go do")  # "I never get a window seat" is a complaint.


def habits(mention: Mention, vocabulary: Vocabulary) -> list[Value]:
    if at(mention.before, -1) in ("what", "whatever"):  # "Order what I always get from Pret"
        return []
    after = without_adverbs(lexicon.TRYING.strip_from(mention.after))
    denial = lexicon.DENIALS.length_at(after)  # "I usually don't take the bus"
    values = _chosen(after[denial:], (mention.cue.polarity == "avoid") != bool(denial), vocabulary)
    return [value.opposite for value in values] if denial else values


def _chosen(after: Words, is_negated: bool, vocabulary: Vocabulary) -> list[Value]:
    phrase, _ = complement(after)
    if lexicon.IDIOMS.length_at(after) or not _starts_with_choice(phrase) or at(after, len(phrase)) == "well":
        return []
    verb, following = phrase[0].text, at(phrase, 1)
    if is_negated and has(phrase, {"without"}):
        return _never_without(phrase, vocabulary)
    if is_negated and verb in _GOING_WITHOUT and following not in ("me", "to") and not is_gerund(following):
        return []
    if is_negated and len(phrase) == 1 and verb not in lexicon.PASTIMES - {"sleep"}:  # "I never learn"
        return []
    values = values_in(phrase, vocabulary, is_verb=True)
    if following == "my" and verb in lexicon.CHOOSING | lexicon.LIGHT:  # "I never visit my uncle" is a confession.
        values = [value for value in values if not value.is_action]
    return values if verb in _CHOSEN else [replace(value, doubtful=True) for value in values]


def _starts_with_choice(phrase: Words) -> bool:
    """Whether the verb is one that a person does on purpose."""
    verb = at(phrase, 0)
    if at(phrase, 1) in _HOW_IT_GOES and not (len(phrase) > 2 and is_content(phrase[2])):  # Not "drink hard cider".
        return False
    if not verb or is_past(verb) or is_gerund(verb):
        return False
    if verb in _KNOWN or has(phrase, {"without"}):
        return True
    if verb in lexicon.ERRANDS or is_adjective(verb):
        return False
    # An unknown verb done to one's own things, on no set occasion, is mostly a mishap: "scorch the rice".
    return at(phrase, 1) not in ("the", "my") or has(phrase, {"with"}) or qualifier_start(phrase) is not None


def _never_without(phrase: Words, vocabulary: Vocabulary) -> list[Value]:
    """Whoever never flies without their neck pillow likes the pillow."""
    needed = since(phrase, lambda word: word.text == "without")
    needed = needed[1:] if at(needed, 0) == "my" else needed
    doubtful = phrase[0].text not in _CHOSEN or is_gerund(at(needed, 0))
    return [replace(v, inverted=True, verb=phrase[:1], doubtful=doubtful) for v in values_in(needed, vocabulary)]


def wishes(mention: Mention, vocabulary: Vocabulary) -> list[Value]:
    """Most wishes are for now. One lasts if it says so, names a recurring occasion, or picks among standing options."""
    phrase, _ = complement(mention.after)
    if lexicon.FROM_NOW_ON.count_in(mention.sentence):
        return values_in(phrase, vocabulary)
    is_refusal = mention.cue.polarity == "avoid"
    if (at(phrase, 0) == "to" and not (is_refusal and at(phrase, 1) in _OWNING)) or has(mention.sentence, {"now"}):
        return []
    fronted = fronted_qualifier(mention.before)
    just_one = has(phrase[:1], grammar.DETERMINERS - {"all", "no"})
    return [
        value
        for value in values_in(phrase, vocabulary)
        if _recurs(value.qualifier or fronted)
        or _is_standing_option(value, just_one, vocabulary)
        or (is_refusal and _is_class(value, phrase, vocabulary))
    ]


def _is_class(value: Value, phrase: Words, vocabulary: Vocabulary) -> bool:
    """Such as "horror films" or "any pet that sheds", but not "the tickets" or "onions"."""
    noun = core(value.words)
    is_any = has(phrase[:3], {"any"}) or (noun[-1].is_plural and not has(phrase[:3], grammar.DETERMINERS))
    return is_any and len(value.words) > 1 and not value.qualifier and vocabulary.lists(value.words)


def _recurs(qualifier: Words) -> bool:
    if not qualifier or has(qualifier, grammar.DEMONSTRATIVES | {"my"}):
        return False
    return qualifier[-1].is_plural or qualifier[0].text in ("every", "each", "whenever") or at(qualifier, 1) == "i"


def _is_standing_option(value: Value, just_one: bool, vocabulary: Vocabulary) -> bool:
    """Such as "quiet rooms" or "a window seat", but not "a pizza" or "tacos"."""
    words = value.words
    if value.qualifier or value.is_action or len(words) < 2 or len(core(words)) < len(words):
        return False
    described = is_adjective(words[0].text) and words[0].text not in lexicon.STATES
    general = described and words[-1].is_plural and not just_one
    return (general and vocabulary.lists(words)) or vocabulary.is_exclusive(words)
