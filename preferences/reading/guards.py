"""Sentences that hold a cue and still state no lasting preference of the user's own."""

from preferences.reading import grammar, lexicon
from preferences.reading.clauses import complement, last_clause
from preferences.reading.cues import Mention
from preferences.reading.definitions import Form
from preferences.reading.morphology import is_adverb
from preferences.reading.words import Phrases, Words, at, has, listed, since, until

HEDGE_FACTOR = 0.85

_LED_BY_SUBJECT = (Form.THING, Form.HABIT, Form.WISH, Form.TRAIT)
_ORDERS = listed("like enjoy avoid want only dig have try stay steer stick value refuse need appreciate favor find")
_POLITE = Phrases(
    "can you, could you, will you, would you, want you to, need you to, like you to, please, just, also, and, to, do"
)
_ASKS = grammar.AUXILIARIES | grammar.QUESTION_WORDS | {"what's"}


def is_asserted(mention: Mention) -> bool:
    """Whether the user says it, of themselves, as true from now on."""
    return not any(guard(mention) for guard in (_is_supposed, _is_reported, _is_passing, _is_joke, _is_someone_elses))


def is_question(mention: Mention) -> bool:
    clause = last_clause(mention.before)
    if has(mention.said[:1], grammar.FIRST_PERSON) and at(clause, -1) in grammar.AUXILIARIES:
        return at(clause, -2) not in grammar.FIRST_PERSON | grammar.OTHER_SUBJECTS | {"it"}
    if at(mention.later, 0) != "?":
        return False
    if at(clause, 0) in _ASKS and at(clause, -1) not in ("since", "as"):
        return True
    return not has(mention.after, _ASKS | {",", "you", "your", "any", "yours"})


def is_request(mention: Mention) -> bool:
    """ "Please remember that…" asks; "I remember that…" and "do you remember that…" do not."""
    clause = since(last_clause(mention.before), lambda word: word.text in grammar.INTERJECTIONS | {"and"})
    clause = clause[1:] if at(clause, 0) in ("i", "i'd") and len(clause) > 1 else clause
    asked_politely = bool(clause) and at(clause, 0) != "do"
    return not _POLITE.strip_from(clause) and (asked_politely or at(mention.later, 0) != "?")


def drops_subject(mention: Mention) -> bool:
    return mention.cue.form in _LED_BY_SUBJECT and not has(
        [*_lead(mention)[-1:], *mention.said], grammar.FIRST_PERSON | {"am", "my", "me"}
    )


def confidence(mention: Mention, stated: float) -> float:
    phrase, rest = complement(mention.after)
    afterwards = [] if has(rest[3:4], grammar.FIRST_PERSON) or len(rest) > 3 else rest
    hedges = grammar.HEDGES.count_in(
        [*_own_lead(mention)[-5:], *mention.said, *mention.after[:1]]
    ) + grammar.HEDGES.count_in(afterwards)
    return round(stated * HEDGE_FACTOR**hedges, 2)


def _lead(mention: Mention) -> Words:
    """What precedes the cue, less any adverbs just before it."""
    before = mention.before
    while before and is_adverb(before[-1].text) and before[-1].text not in ("so", "do"):
        before = before[:-1]
    return before


def _own_lead(mention: Mention) -> Words:
    """What precedes the cue in its own clause, with a phrase set off by a comma: "For this trip, I want…"."""
    before = mention.before
    clause = last_clause(before[:-1] if at(before, -1) == "," else before)
    if (
        at(before, -1) in (",", "and")
        and has(clause, grammar.FIRST_PERSON | grammar.OTHER_SUBJECTS | grammar.AUXILIARIES | lexicon.ERRANDS)
        and at(clause, 0) != "when"
    ):
        return []
    return clause


def _is_supposed(mention: Mention) -> bool:
    clause = last_clause(mention.before)
    if lexicon.SUPPOSING.closes(clause) or (at(clause, -1) == "that" and lexicon.SUPPOSING.closes(clause[:-1])):
        return True
    still_supposing = at(clause, -1) in ("and", "or") or mention.cue.form in (Form.VERDICT, Form.FAVOURITE)
    return still_supposing and has(clause, ("if", "suppose", "imagine", "pretend"))


def _is_reported(mention: Mention) -> bool:
    before = mention.before
    clause = last_clause(before[:-1] if at(before, -1) in (",", ":", '"', "'") else before)
    speaker = until(clause, lambda word: word.text in lexicon.REPORTING)
    if len(speaker) == len(clause):
        return False
    verb = clause[len(speaker)].text
    if has(speaker[-3:], grammar.NEGATIONS) or verb == "thought":
        return True
    if verb in ("true", "sure") or (not speaker and verb != "say"):
        return False
    return not has(speaker[-5:], grammar.FIRST_PERSON | {"to", "gotta", "must", "me"})


def _is_passing(mention: Mention) -> bool:
    """Tied to one occasion, or to the past."""
    phrase, rest = complement(mention.after)
    tail = rest[:4] if lexicon.FOR_NOW.length_at(rest, at(rest, 0) == ",") and len(rest) <= 5 else rest[:0]
    clause = [*_own_lead(mention), *mention.said, *phrase, *tail]
    if mention.cue.form is Form.FAVOURITE:
        return False
    if (
        mention.cue.form is Form.WISH
        and has(mention.sentence, {"now"})
        and not lexicon.FROM_NOW_ON.count_in(mention.sentence)
    ):
        return True
    if at(rest, 0) in ("right", "just") and at(rest, 1) in ("now", "for", "this"):
        return True
    return bool(
        lexicon.FOR_NOW.count_in(clause) or (lexicon.BYGONE.count_in(clause) and not has(clause, ("now", "since")))
    )


def _is_joke(mention: Mention) -> bool:
    return bool(lexicon.JOKING.count_in([*mention.after, *mention.later[:6]]))


def _is_someone_elses(mention: Mention) -> bool:
    """A cue with no "I" is the user's where it opens the sentence or carries on from an "I"."""
    if not drops_subject(mention):
        return False
    lead = _lead(mention)
    if all(
        word.is_mark or word.text in grammar.INTERJECTIONS | grammar.CONJUNCTIONS for word in lead
    ) or lexicon.FROM_NOW_ON.closes([w for w in lead if not w.is_mark]):
        verb = next((word.text for word in mention.said if not is_adverb(word.text)), "")
        is_order = verb in _ORDERS or (
            mention.cue.form is Form.THING
            and at(mention.said, -1) in lexicon.CHOOSING - {"like", "love", "prefer", "enjoy"}
        )
        return is_order or mention.cue.form is Form.TRAIT
    if at(lead, -1) not in grammar.CONJUNCTIONS | {",", ";", "please"}:
        return True
    if at(mention.said, 0) == "like" and at(lead, -1) != "but" and at(mention.after, 0) != "to":
        return True
    return not _carries_on(lead) and not has(mention.said, {"ever"})


def _carries_on(lead: Words) -> bool:
    others = (grammar.OTHER_SUBJECTS - {"it's", "that's"}) | lexicon.PEOPLE | lexicon.REPORTING | {"who", "that"}
    latest = since(lead, lambda word: word.text in grammar.FIRST_PERSON)
    opened_by_user = len(latest) < len(lead) or at(lead, 0) in (
        "love",
        "hate",
        "can't",
        "prefer",
        "not",
        "always",
        "never",
    )
    return opened_by_user and not has(latest, others)
