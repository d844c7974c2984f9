"""How the user asks to be spoken to: "keep your answers short", "call me Doc"."""

from hintsite.language.words import Words, likely
from preferences.reading.cues.mentions import Mention
from preferences.reading.english import grammar, lexicon
from preferences.reading.english.clauses import complement
from preferences.reading.english.morphology import is_adjective, is_adverb, is_content, is_gerund
from preferences.reading.english.phrases import at, has, listed, until
from preferences.reading.english.qualifiers import is_qualifier
from preferences.reading.extraction.values import Value
from preferences.reading.filing.vocabulary import Vocabulary

_MAX_NAME = 3
_WHEN_TO_RING = listed("""
    soon later ltr l8r asap now sometime anytime tonight today tomorrow once next right straight urgent immediately
    aft b4 bk wen whn again maybe instead crazy lazy stupid paranoid picky weird biased naive silly names old-fashioned
    mad insane dumb basic cab taxi uber lyft ambulance dear darling bus train car bike foot plane tram boat
""")
_NO_NAME = _WHEN_TO_RING | grammar.PARTICLES | grammar.NUMBERS | lexicon.TIMES | lexicon.STATES


def orders(mention: Mention, _: Vocabulary) -> list[Value]:
    """Beside a task, an order is for that task, unless it says otherwise or speaks of answers in general."""
    following = _following(mention.after)
    if not mention.bracketed or (following and not is_qualifier(following)):
        return []
    others = [word for word in mention.surroundings if word not in (*mention.said, *following)]
    lasts = lexicon.FROM_NOW_ON.count_in(mention.sentence) or mention.ends_at or mention.limit or following
    is_general = has(mention.said, ("me", "stop", "your")) or any(word.is_plural for word in mention.said)
    has_task = sum(map(is_content, others)) > 1 and not has(others, grammar.FIRST_PERSON | {"my"})
    is_one_off = has(others, ("this", "translate", "write", "draft")) or (has_task and not is_general)
    is_one_off |= [word.text for word in mention.sentence] == ["speak", "english"]  # It means "say that plainly".
    return [Value(mention.bracketed, qualifier=following)] if lasts or not is_one_off else []


def names(mention: Mention, _: Vocabulary) -> list[Value]:
    name, rest = complement(mention.after)
    name = until(name, lambda word: word.text == ",")
    if not 0 < len(name) <= _MAX_NAME or at(rest, 0) in ("if", "but", "then", "is"):
        return []
    is_capitalised = all(word.is_title_case for word in name)
    for word in name:
        spelt = likely(word.text)
        is_word = is_adjective(spelt) or is_adverb(spelt) or is_gerund(spelt) or spelt in lexicon.STATES
        if not is_content(word) or not spelt[0].isalpha() or spelt in _NO_NAME or (is_word and not is_capitalised):
            return []
    is_meant = is_capitalised or len(name) == 1 or lexicon.FROM_NOW_ON.count_in(mention.sentence)
    return [Value(name)] if is_meant else []


def _following(after: Words) -> Words:
    is_over = at(after, 0) in grammar.JOINERS or any(
        ends.length_at(after) for ends in (grammar.AFTERTHOUGHTS, grammar.CLAUSE_OPENERS, grammar.COMPARISONS)
    )
    return () if is_over or at(after, 0) == "only" or at(after, 1) == "me" else complement(after)[0]
