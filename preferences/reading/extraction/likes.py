"""The things that follow "I like" or "I hate", with their exceptions."""

from dataclasses import replace

from hintsite.language.words import Words
from preferences.reading.cues.mentions import Mention, ends_sentence
from preferences.reading.english import grammar, lexicon
from preferences.reading.english.clauses import complement
from preferences.reading.english.grammar import NEGATIONS
from preferences.reading.english.lexicon import VERBS
from preferences.reading.english.morphology import plain_verb, without_adverbs
from preferences.reading.english.phrases import Phrases, at, has, listed, until
from preferences.reading.english.qualifiers import qualifier_start
from preferences.reading.extraction.lists import values_in
from preferences.reading.extraction.pronouns import pointed_at
from preferences.reading.extraction.values import MAX_WORDS, Value
from preferences.reading.filing.vocabulary import Vocabulary

_CLEFTS = Phrases("is, are, most is, the most is, best is")
_EXCEPTIONS = Phrases("but not, just not, not, except, except for, apart from, other than")
_BUT = Phrases("but, but not, just not, except, except for, apart from, other than")  # After "everything".
_NARROWINGS = Phrases("especially, particularly, specifically, mostly, mainly")
_ADDITIONS = Phrases("as well as, and, that and, also, too")
_NO_FRAGMENT = grammar.FIRST_PERSON | grammar.OTHER_SUBJECTS | grammar.AUXILIARIES | VERBS - lexicon.PASTIMES
_NO_FRAGMENT |= lexicon.TIMES | {"now", "then"}
_MAX_FRAGMENT = 4
_SENSED = listed("looks tastes smells sounds feels taste smell")
_ASKING = Phrases("can you, could you, will you, would you, please, find, search, help me, looking for, show me, need")
_REASONS = listed("because but so")
_ONLY_ERRANDS = listed("find search check save reserve transfer cancel")
_VERBS_ONLY = lexicon.IRREGULAR_PAST | {"never"}
_ONE_OFF = grammar.ARTICLES | grammar.NUMBERS | listed("some my")


def likes(mention: Mention, vocabulary: Vocabulary) -> list[Value]:
    phrase, rest = complement(_after_cleft(mention))
    while at(phrase, 0) in (at(mention.said, -1), ",") and len(phrase) > 1:  # "I love love love it"
        phrase = phrase[1:]
    if (named := pointed_at(phrase, mention, vocabulary)) is not None:
        return named
    if general := _general_clause(mention, vocabulary):
        return [Value(general)]
    if at(phrase, 0) in ("not", "neither"):  # "I'd rather not fly"
        return _inverted(values_in(phrase[1:], vocabulary, is_verb=phrase[0].text == "not"))
    is_plain_like = at(mention.said, -1) == "like" and mention.cue.polarity == "like"
    if _is_sigh(phrase, mention) or (is_plain_like and (_is_filler(phrase) or _is_errand(phrase, mention))):
        return []
    if has(mention.said, {"prefer"}):
        phrase = _without_runner_up(phrase)
    is_verb = at(mention.said, -1) in ("to", "rather") and at(phrase, 0) in lexicon.VERBS
    values = values_in(phrase, vocabulary, is_verb=is_verb)
    if mention.is_conditional:  # "I'd prefer" is mostly about the matter in hand.
        one_off = has(phrase[:2], _ONE_OFF)
        values = [replace(v, doubtful=True) for v in values if not one_off or vocabulary.is_exclusive(v.words)]
    if not values and at(phrase, -1) not in ("everything", "anything"):
        return []
    rest = rest if grammar.AFTERTHOUGHTS.strip_from(rest) else _fragment(mention.later)
    exceptions = _EXCEPTIONS if values else _BUT
    compares = at(rest, 0) == "as" and has(mention.said, NEGATIONS)  # "I don't like tea as well as coffee"
    more = [] if compares else _following(_ADDITIONS, rest, vocabulary)
    # What one is not allergic to is not thereby liked.
    excepted = [] if mention.cue.kind == "need" else _inverted(_following(exceptions, rest, vocabulary))
    return _narrowed(values, rest, vocabulary) + more + excepted


def _is_sigh(phrase: Words, mention: Mention) -> bool:
    """Such as "I'm avoiding my homework" or "I hate being a burden"."""
    is_role = at(phrase, 0) == "being" and at(phrase, 1) in grammar.ARTICLES and mention.cue.polarity == "avoid"
    return is_role or (has(mention.said, {"avoiding"}) and has(phrase, lexicon.DUTIES))


def _fragment(later: Words) -> Words:
    """The next sentence, if it is too short to be one: "And scones." or "Scones too!", but not "And scones?"."""
    later = later[len(until(later, lambda word: not word.is_mark)) :]
    words = until(later, ends_sentence)
    if len(words) > _MAX_FRAGMENT or at(later, len(words)) == "?" or has(words, _NO_FRAGMENT):
        return ()
    return [words[-1], *words[:-1]] if at(words, -1) == "too" else words


def _general_clause(mention: Mention, vocabulary: Vocabulary) -> Words:
    """Such as "when hotels charge resort fees", "when it rains" or "how coffee tastes", which are about every time."""
    clause = until(mention.after[at(mention.after, 0) == "it" :], lambda word: word.is_mark or word.text in _REASONS)
    if not 2 < len(clause) <= MAX_WORDS:
        return ()
    if at(clause, 0) == "when" and at(clause, 1) in ("it", "it's"):
        return clause if len(clause) <= 4 and clause[-1].text in lexicon.WEATHER else ()
    if at(clause, 0) == "when":
        return clause if len(clause) > 3 and clause[1].is_plural and vocabulary.lists(clause[1:2]) else ()
    subject = clause[1:-1] if at(clause, 0) == "how" else clause[2:-1] if at(clause, 1) == "way" else ()
    is_known = at(subject, -1) in lexicon.UNIQUE or (len(subject) == 1 and vocabulary.lists(subject))
    return clause if is_known and clause[-1].text in _SENSED else ()


def _after_cleft(mention: Mention) -> Words:
    """Leaves "jazz" of "what I love is jazz"."""
    is_cleft = has(mention.before[-3:], ("what", "thing", "things"))
    return mention.after[_CLEFTS.length_at(mention.after) if is_cleft else 0 :]


def _inverted(values: list[Value]) -> list[Value]:
    return [value.opposite for value in values]


def _narrowed(values: list[Value], rest: Words, vocabulary: Vocabulary) -> list[Value]:
    """In "music, especially bluegrass", the first only names the kind."""
    narrower = _following(_NARROWINGS, rest, vocabulary)
    if narrower and len(values) == 1 and vocabulary.names_kind(values[0].words):
        return [replace(value, kind=values[0].words, doubtful=False) for value in narrower]
    return values + narrower


def _following(openers: Phrases, rest: Words, vocabulary: Vocabulary) -> list[Value]:
    """The things after one of these openers, unless a whole new clause starts there."""
    rest = rest[1:] if at(rest, 0) == "," else rest
    if not (length := openers.length_at(rest)):
        return []
    phrase, remainder = complement(rest[length:])
    if at(remainder, 0) in grammar.AUXILIARIES or has(phrase, grammar.PREPOSITIONS | grammar.TIME_CONJUNCTIONS):
        return []
    return [replace(value, doubtful=True) for value in values_in(phrase, vocabulary) if not value.is_description]


def _without_runner_up(phrase: Words) -> Words:
    """Leaves "tea" of "tea to coffee", but all of "trips to Spain" and "going to bed"."""
    for index in range(1, len(phrase) - 1):
        before = phrase[index - 1].text
        if phrase[index].text == "to" and before not in lexicon.TAKES_TO and plain_verb(before) not in lexicon.TAKES_TO:
            return phrase[:index]
    return phrase


def _is_filler(phrase: Words) -> bool:
    """Whether the real verb is still to come, as in "I like totally forgot"."""
    return any(word.written in _VERBS_ONLY for word in without_adverbs(phrase)[:1])


def _is_errand(phrase: Words, mention: Mention) -> bool:
    """Whether "I like to" stands for "I'd like to", as in "I like to book a table"."""
    if at(phrase, 0) != "to":
        return False
    verb = at(phrase, 1)
    if verb in _ONLY_ERRANDS or (has(phrase, {"from"}) and has(phrase[2:], {"to"})):
        return True
    is_counted = any(word.text.isdigit() or word.text in grammar.NUMBERS | {"some"} for word in phrase[2:4])
    if not is_counted and not has(phrase[2:4], _ONE_OFF):
        return False
    is_acquiring = verb in ("get", "have", "buy") and at(phrase, 2) != "my"
    is_one_off = (is_acquiring or (is_counted and verb not in lexicon.DOING)) and qualifier_start(phrase) is None
    return is_one_off or verb in lexicon.ERRANDS or bool(_ASKING.count_in(mention.surroundings))
