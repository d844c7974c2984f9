"""Favourites, which come either way round: "my favourite colour is teal", "teal is my favourite colour"."""

from dataclasses import replace

from hintsite.language.words import Words
from preferences.reading.cues.mentions import Mention
from preferences.reading.english import grammar, lexicon
from preferences.reading.english.clauses import complement, last_clause
from preferences.reading.english.morphology import is_adverb, is_content, is_gerund, is_past, without_adverbs
from preferences.reading.english.phrases import Phrases, at, has, listed, since, until
from preferences.reading.extraction.lists import values_in
from preferences.reading.extraction.pronouns import PRONOUNS, antecedents
from preferences.reading.extraction.values import Value
from preferences.reading.filing.vocabulary import Vocabulary

_IS = Phrases("""
    is, are, :, =, include, includes, being, remains, would be, must be, has to be, have to be, would have to be,
    has got to be, has always been, have always been, has become, have become
""")
_AMONG = Phrases("one of, some of, among, by far, hands down")
_ENDS_KIND = (grammar.AUXILIARIES - {"do"}) | listed("include includes being remains but because")
_NO_KIND = lexicon.PEOPLE | listed("part memory moment")
_BEFORE_SUBJECT = grammar.INTERJECTIONS | grammar.FIRST_PERSON | listed("think say guess know")
_CONTRACTIONS = listed("it's its that's he's she's they're")
_RANKS = listed("of among second other")
_MAX_KIND = 7
_MAX_SUBJECT = 6
_MAX_BESIDE = 5


def favourites(mention: Mention, vocabulary: Vocabulary) -> list[Value]:
    kind = until(mention.after, lambda word: word.is_mark or word.text in _ENDS_KIND)
    if has(kind[:2], _NO_KIND):
        return []
    values = (
        _colour_meant(mention, kind, vocabulary)
        or _named_before(mention, vocabulary)
        or _named_after(mention, kind, vocabulary)
        or _named_beside(mention, kind, vocabulary)
    )
    is_ranked = has([*mention.before[-2:], *mention.said], _RANKS) or mention.cue.polarity == "avoid"
    is_sole = len(values) == 1 and has(mention.said, ("favorite", "preferred")) and not is_ranked
    is_sole = is_sole and not has(kind, ("thing", "things", "way", "place"))
    return [replace(value, kind=[*mention.said, *_own_part(kind, values)], is_sole=is_sole) for value in values]


def subjects(before: Words, mention: Mention, vocabulary: Vocabulary, *, general: bool = False) -> list[Value]:
    """The things that the clause starts with. With `general`, "the food" is one meal and does not count."""
    clause = since(last_clause(before), lambda word: word.text in _BEFORE_SUBJECT)
    clause = without_adverbs(clause[1:] if at(clause, 0) in ("and", "no") else clause)
    if at(clause, -1) in PRONOUNS | grammar.BACK_REFERENCES:
        return [] if general else antecedents(clause[-1].text, mention, vocabulary)
    if len(clause) > _MAX_SUBJECT or has(clause, grammar.AUXILIARIES | grammar.OTHER_SUBJECTS):
        return []
    return [] if general and at(clause, 0) == "the" else values_in(clause, vocabulary)


def _own_part(kind: Words, values: list[Value]) -> Words:
    """The kind, where it runs on into the value or another clause."""
    return until(kind, lambda word: word in values[0].words or word.text in grammar.FIRST_PERSON | {"and"})


def _colour_meant(mention: Mention, kind: Words, vocabulary: Vocabulary) -> list[Value]:
    """A colour mostly comes as an adjective: "I drive a teal van, it's my favourite colour"."""
    points_back = has(mention.before[-2:], ("it", "it's", "which", "that", "that's", "like"))
    if not points_back or at(mention.after, len(kind)) in grammar.COPULAS:
        return []
    lead = [*mention.earlier, *mention.before]
    colours = [word for word in lead if _is_colour([word], kind, vocabulary)]
    return [Value(colours, inferred=True)] if len(colours) == 1 and not has(lead, grammar.NEGATIONS) else []


def _is_colour(words: Words, kind: Words, vocabulary: Vocabulary) -> bool:
    return at(kind, 0) in ("color", "colour") and vocabulary.is_alike(words[:1], kind[0])


def _named_before(mention: Mention, vocabulary: Vocabulary) -> list[Value]:
    before = mention.before
    while length := _AMONG.length_closing(before) or int(is_adverb(at(before, -1))):
        before = before[:-length]
    if at(before, -1) in _CONTRACTIONS:
        return subjects(before, mention, vocabulary)
    if at(before, -1) == "as" and at(before, 0) in ("save", "set", "remember"):
        return values_in(before[1:-1], vocabulary)
    length = _IS.length_closing(before)
    return _beyond_doubt(subjects(before[:-length], mention, vocabulary)) if length else []


def _named_after(mention: Mention, kind: Words, vocabulary: Vocabulary) -> list[Value]:
    length = _IS.length_at(mention.after, len(kind))
    is_clause = has(kind, grammar.OTHER_SUBJECTS | grammar.QUESTION_WORDS | {"it", "about"})
    if not length or len(kind) > _MAX_KIND or is_clause:
        return []
    phrase, _ = complement(mention.after[len(kind) + length :])
    if _tells_news([*mention.said, *kind], grammar.LEAD_INS.strip_from(phrase), vocabulary):
        return []
    return _beyond_doubt(values_in(phrase, vocabulary))


def _tells_news(kind: Words, phrase: Words, vocabulary: Vocabulary) -> bool:
    """Such as "my favourite café is closing", which names no favourite."""
    if not phrase or phrase[0].is_capitalised or vocabulary.lists(phrase[:1]) or vocabulary.is_compound(phrase):
        return False
    noun_follows = len(phrase) > 1 and is_content(phrase[1]) and phrase[1].text not in grammar.PARTICLES
    if is_gerund(phrase[0].text):
        return not has(kind, lexicon.PURSUITS) and not (noun_follows and len(phrase) == 2)
    return is_past(phrase[0].text) and not noun_follows


def _named_beside(mention: Mention, kind: Words, vocabulary: Vocabulary) -> list[Value]:
    """With no verb between: "my favourite sport, hockey", "my favourite band Queen", "sushi, my favourite"."""
    is_aside = at(mention.before, -1) in ("", ",") and len(mention.after) == len(kind) <= 1
    if is_aside and at(mention.later, 0) != "?":
        return antecedents("that", mention, vocabulary)
    following = mention.after[len(kind) :] or mention.later
    if not vocabulary.lists(kind[:2] if at(kind, 0) not in ("", "thing") else following[1:3]):
        return []
    is_named = len(kind) > 1 and (kind[1].is_capitalised or (kind[0].text, kind[1].text) == ("band", "the"))
    if is_named or (
        kind[1:] and (vocabulary.is_example(kind[1:], of=kind[0]) or _is_colour(kind[1:], kind, vocabulary))
    ):
        return values_in(complement(kind[1:])[0], vocabulary)
    if len(kind) > 2 or at(following, 0) not in (",", "-", ".", "?"):
        return []
    phrase, rest = complement(following[1:])
    is_clause = (
        (rest and not rest[0].is_mark and not grammar.AFTERTHOUGHTS.length_at(rest))
        or at(phrase, 0) in lexicon.VERBS
        or is_past(at(phrase, 0))
    )
    if is_clause or len(phrase) > _MAX_BESIDE:
        return []
    return [replace(value, doubtful=following[0].text in ".?") for value in values_in(phrase, vocabulary)[:1]]


def _beyond_doubt(values: list[Value]) -> list[Value]:
    return [replace(value, doubtful=False) for value in values]
