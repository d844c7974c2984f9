"""Favourites, which come either way round: "my favourite colour is teal", "teal is my favourite colour"."""

from dataclasses import replace

from preferences.reading import grammar, lexicon
from preferences.reading.clauses import complement, items, last_clause
from preferences.reading.cues import Mention
from preferences.reading.morphology import is_adverb, is_content, is_gerund, is_past
from preferences.reading.pronouns import PRONOUNS, antecedent
from preferences.reading.values import Value, value_of
from preferences.reading.vocabulary import Vocabulary
from preferences.reading.words import Phrases, Words, at, has, since, until

_IS = Phrases(
    "is, are, :, =, include, includes, would be, has to be, have to be, would have to be, has always been, must be, being, has got to be"
)
_WAS_ALREADY = Phrases(
    "is, are, has become, have become, has always been, have always been, would be, has to be, remains"
)
_AMONG = Phrases("one of, among, some of, by far, also, probably, definitely")
_MAX_KIND = 7
_MAX_SUBJECT = 6


def favourites(mention: Mention, vocabulary: Vocabulary) -> list[Value]:
    kind = until(
        mention.after,
        lambda word: (
            word.is_mark
            or word.text in grammar.AUXILIARIES - {"do"} | {"include", "includes", "being", "but", "because"}
        ),
    )
    if has(kind[:2], lexicon.PEOPLE | {"part", "memory", "moment"}):
        return []
    rest = mention.after[len(kind) :]
    values = (
        _named_before(mention, vocabulary)
        or _named_after(mention, kind, rest, vocabulary)
        or _beside(mention, kind, rest, vocabulary)
    )
    called = (
        [
            *mention.said,
            *until(
                kind,
                lambda word: (
                    word.start >= values[0].words[0].start > mention.start
                    or word.text in grammar.FIRST_PERSON | {"and"}
                ),
            ),
        ]
        if values
        else []
    )
    return [replace(value, kind=called) for value in values]


def subjects(before: Words, mention: Mention, vocabulary: Vocabulary, *, general: bool = False) -> list[Value]:
    """The things that the clause starts with. With `general`, "the food" is one meal and does not count."""
    clause = last_clause(before)
    clause = since(
        clause,
        lambda word: word.text in grammar.INTERJECTIONS | grammar.FIRST_PERSON | {"think", "say", "guess", "know"},
    )
    while clause and (is_adverb(clause[0].text) or clause[0].text in ("and", "no")):
        clause = clause[1:]
    if at(clause, -1) in PRONOUNS | {"that", "that's", "which"}:
        found = (
            None
            if general
            else antecedent(at(clause, -1).replace("that's", "that").replace("which", "that"), mention, vocabulary)
        )
        return [found] if found else []
    if (
        len(clause) > _MAX_SUBJECT
        or has(clause, grammar.AUXILIARIES | grammar.OTHER_SUBJECTS)
        or (general and at(clause, 0) == "the")
    ):
        return []
    return _values(clause, vocabulary)


def _values(phrase: Words, vocabulary: Vocabulary) -> list[Value]:
    found = (value_of(item, vocabulary) for item in items(phrase, vocabulary, of_verbs=at(phrase, 0) == "to"))
    return [value for value in found if value]


def _named_before(mention: Mention, vocabulary: Vocabulary) -> list[Value]:
    before = mention.before
    while before and (is_adverb(before[-1].text) or _AMONG.closes(before)):
        before = before[: -2 if _AMONG.length_at(before[-2:]) == 2 else -1]
    if at(before, -1) in ("it's", "that's", "he's", "she's", "they're", "its"):
        return subjects(before, mention, vocabulary)
    length = next((n for n in (3, 2, 1) if _WAS_ALREADY.length_at(before[-n:]) == n), 0)
    return [replace(v, doubtful=False) for v in subjects(before[:-length], mention, vocabulary)] if length else []


def _named_after(mention: Mention, kind: Words, rest: Words, vocabulary: Vocabulary) -> list[Value]:
    length = _IS.length_at(rest)
    if (
        not length
        or len(kind) > _MAX_KIND
        or has(kind, grammar.OTHER_SUBJECTS | grammar.QUESTION_WORDS | {"it", "about"})
    ):
        return []
    phrase, _ = complement(rest[length:])
    if not phrase or _tells_news([*mention.said, *kind], grammar.LEAD_INS.strip_from(phrase), vocabulary):
        return []
    return [replace(value, doubtful=False) for value in _values(phrase, vocabulary)]


def _tells_news(kind: Words, phrase: Words, vocabulary: Vocabulary) -> bool:
    """ "My favourite café is closing" names no favourite."""
    if not phrase or phrase[0].is_capitalised or vocabulary.lists(phrase[:1]) or vocabulary.is_compound(phrase):
        return False
    if is_gerund(phrase[0].text):
        return not has(kind, lexicon.PURSUITS) and not (len(phrase) == 2 and is_content(phrase[1]))
    return is_past(phrase[0].text) and not (len(phrase) > 1 and is_content(phrase[1]))


def _beside(mention: Mention, kind: Words, rest: Words, vocabulary: Vocabulary) -> list[Value]:
    """With no verb between: "my favourite sport, hockey", "my favourite band Queen", "sushi, my favourite"."""
    if not kind or not vocabulary.lists(kind[:2]):
        alone = not kind and at(mention.before, -1) in ("", ",") and not rest
        return [found] if alone and (found := antecedent("that", mention, vocabulary)) else []
    if len(kind) > 1 and (kind[1].is_capitalised or vocabulary.is_example(kind[1:], of=kind[0])):
        return _values(complement(kind[1:])[0], vocabulary)
    following = rest or mention.later
    if len(kind) > 2 or at(following, 0) not in (",", "-", "."):
        return []
    phrase, remainder = complement(following[1:])
    if (
        remainder
        and not remainder[0].is_mark
        or at(phrase, 0) in lexicon.VERBS
        or is_past(at(phrase, 0))
        or len(phrase) > 5
    ):
        return []
    return [replace(value, doubtful=at(following, 0) == ".") for value in _values(phrase, vocabulary)[:1]]
