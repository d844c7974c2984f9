"""Sentences that hold a cue and still state no lasting preference of the user's own."""

import re

from hintsite.language.words import Words, stem
from preferences.reading.cues.mentions import Mention
from preferences.reading.definitions import Form
from preferences.reading.english import grammar, lexicon
from preferences.reading.english.clauses import complement, last_clause
from preferences.reading.english.morphology import is_adverb, is_content
from preferences.reading.english.phrases import Phrases, at, has, listed, since, until
from preferences.reading.english.qualifiers import is_clock

HEDGE_FACTOR = 0.85

_ASKS = grammar.AUXILIARIES | grammar.QUESTION_WORDS | {"what's"}
_POLITE = Phrases("""
    can you, could you, will you, would you, want you to, need you to, like you to, please, just, also, and, to, do,
    you can, you may, you should, always, only, from now on, going forward, in future, in the future, prefer you,
    prefer that you, prefer it if you, prefer if you, rather you, would, make sure to, try to, would prefer that you,
    would prefer you, would like you to
""")
# Cues that read as advice, or as something else, with no "I": "Enjoy your dinner".
_ORDERS = (lexicon.CHOOSING - listed("love prefer")) | listed("avoid only dig have try steer refuse favor value live")
_DROPS_I = listed("love hate can't prefer not always never")
_NO_LONGER = Phrases("no longer, anymore, any more, is not, but gave up, but quit, but stopped, but not now")
_ASIDES = Phrases("heads up, by the way, for the record, just so you know, sorry")
_TOLD = (Form.ORDER, Form.NAME)
_OTHERS = (grammar.OTHER_SUBJECTS - {"it's", "that's"}) | lexicon.REPORTING | {"who", "that"}


def is_asserted(mention: Mention) -> bool:
    """Whether the user says it, of themselves, as true from now on."""
    guards = (_is_denied, _is_supposed, _is_reported, _is_dictated, _is_title, _is_joke, _is_someone_elses, is_passing)
    return not any(guard(mention) for guard in guards)


def is_question(mention: Mention) -> bool:
    if mention.cue.form in _TOLD:
        return not is_request(mention)
    clause = last_clause(mention.before)
    if has(mention.said[:1], grammar.FIRST_PERSON) and at(clause, -1) in grammar.AUXILIARIES:
        return len(clause) == 1 or has(clause[:-1], grammar.QUESTION_WORDS) or at(mention.later, 0) == "?"
    if at(mention.later, 0) != "?":
        return False
    if at(clause, 0) in _ASKS and at(clause, -1) not in ("since", "as"):
        return True
    return not has(mention.after, _ASKS | {",", "you", "your", "any", "yours"})  # Else a question only follows it.


def is_request(mention: Mention) -> bool:
    """Whether it asks, as "please remember that" does, and "I remember that" and "do you remember that" do not."""
    clause = since(last_clause(mention.before), lambda word: word.text in grammar.INTERJECTIONS | {"and"})
    clause = clause[1:] if at(clause, 0) in ("i", "i'd") and has(clause, ("you", "please")) else clause
    asked_politely = bool(clause) and at(clause, 0) != "do"
    if at(last_clause(mention.before), 0) == "is":  # "Is it ok to…"
        return False
    return not _POLITE.strip_from(clause) and (asked_politely or at(mention.later, 0) != "?")


def drops_subject(mention: Mention) -> bool:
    """Whether a cue that needs a subject has none, as in "can't stand cilantro"."""
    if mention.cue.form in (Form.VERDICT, Form.FAVOURITE, Form.REQUEST, Form.ORDER, Form.NAME):
        return False
    follows = mention.after[:2] if mention.cue.form is Form.TRAIT else ()  # "As a vegan, I…"
    return not has(
        [*_lead(mention)[-1:], *mention.said, *follows], grammar.FIRST_PERSON | {"am", "my", "me", "we", "we're"}
    )


def confidence(mention: Mention) -> float:
    """The cue's, lowered once for each hedge beside it."""
    _, rest = complement(mention.after)
    around = [*own_lead(mention)[-5:], *mention.said, *mention.after[:1]]
    hedges = grammar.HEDGES.count_in(around) + (grammar.HEDGES.count_in(rest) if len(rest) <= 3 else 0)
    return round(mention.cue.confidence * HEDGE_FACTOR**hedges, 2) if hedges else mention.cue.confidence


def _lead(mention: Mention) -> Words:
    """What precedes the cue, less any adverbs just before it."""
    before = mention.before
    while is_adverb(at(before, -1)) and before[-1].text not in ("so", "do"):
        before = before[:-1]
    return before


def _is_denied(mention: Mention) -> bool:
    if _NO_LONGER.count_in(mention.after[:8]) and mention.cue.form in (Form.TRAIT, Form.FAVOURITE, Form.VERDICT):
        return mention.cue.polarity == "like" or mention.cue.form is Form.VERDICT
    if has(mention.said, {"use"}) and mention.cue.polarity == "avoid" and has(mention.after[:3], lexicon.AIDS):
        return True  # To need no wheelchair is not to avoid them.
    return has(mention.said, lexicon.UNDERMINING) or bool(lexicon.DENYING.length_closing(mention.before))


def _is_supposed(mention: Mention) -> bool:
    clause = last_clause(mention.before)
    if lexicon.SUPPOSING.length_closing(clause[:-1] if at(clause, -1) == "that" else clause):
        return True
    still_supposing = at(clause, -1) in ("and", "or") or mention.cue.form in (Form.VERDICT, Form.FAVOURITE)
    return still_supposing and has(clause, ("if", "suppose", "imagine", "pretend"))


def _is_reported(mention: Mention) -> bool:
    """Whether someone else says it, or the user denies saying it."""
    before = mention.before
    clause = last_clause(before[:-1] if at(before, -1) in (",", ":", '"', "'") else before)
    speaker = until(clause, lambda word: word.text in lexicon.REPORTING)
    while at(speaker, 0) in ("no", "sorry", "oops") and has(clause, ("mean", "meant", "said")):  # A self-correction.
        speaker, clause = speaker[1:], clause[1:]
    if len(speaker) == len(clause):
        return False
    verb = clause[len(speaker)].text
    if has(speaker[-3:], grammar.NEGATIONS) or verb == "thought":
        return True
    return bool(speaker) and not has(speaker[-5:], grammar.FIRST_PERSON | {"to", "gotta", "must", "me"})


def _is_dictated(mention: Mention) -> bool:
    """Such as "tell Jake I hate olives": words to pass on or work with."""
    clause = _POLITE.strip_from(last_clause(mention.before))
    return at(clause, 0) in lexicon.DICTATING and not has(clause, ("me", "you", "and"))


def _is_title(mention: Mention) -> bool:
    """Such as "play I Love Rock n Roll", unless the user writes every word so."""
    title = [*mention.said[1:], *mention.after[:1]]
    in_lower_case = any(word.written.islower() for word in mention.sentence)
    return len(title) > 1 and all(word.is_title_case for word in title) and in_lower_case


def _is_joke(mention: Mention) -> bool:
    return bool(lexicon.JOKING.count_in([*mention.after, *mention.later[:6]]))


def _is_someone_elses(mention: Mention) -> bool:
    """A cue with no "I" is the user's where it opens the sentence or carries on from an "I"."""
    if not drops_subject(mention):
        return False
    lead = _lead(mention)
    telling = [word for word in lead if not (word.is_mark or word.text in grammar.INTERJECTIONS | grammar.CONJUNCTIONS)]
    if not _ASIDES.strip_from(lexicon.FROM_NOW_ON.strip_from(telling)):
        verb = next((word.text for word in mention.said if not is_adverb(word.text)), "")
        is_own_trait = mention.cue.kind == "need" or at(mention.after, 0) in ("here", "btw", "fyi")  # "Vegan here"
        return verb in _ORDERS or (mention.cue.form is Form.TRAIT and not is_own_trait)
    if at(lead, -1) not in grammar.CONJUNCTIONS | {",", ";", "please"}:
        return True
    if at(mention.said, 0) == "like" and at(lead, -1) != "but" and at(mention.after, 0) != "to":
        return True  # "…, like jazz" gives an example.
    if mention.cue.kind == "need" and has(lead, ("me", "my")) and not has(lead, _OTHERS | lexicon.PEOPLE):
        return False  # "Milk upsets my stomach, lactose intolerant"
    return not _carries_on(lead) and not has(mention.said, {"ever"})


def _carries_on(lead: Words) -> bool:
    latest = since(lead, lambda word: word.text in grammar.FIRST_PERSON)
    opened_by_user = len(latest) < len(lead) or at(lead, 0) in _DROPS_I
    others_act = has(latest[:-2], lexicon.PEOPLE)  # Unlike in "I live with my dad and love golf".
    return opened_by_user and not others_act and not has(latest, _OTHERS)


_DATE = re.compile(r"\b(?:on|for|by|from|until) (?:the |[a-z]+ )?\d\d?(?:st|nd|rd|th)(?: of [a-z]+)?$")
_STARTS_CLAUSE = grammar.FIRST_PERSON | grammar.OTHER_SUBJECTS | grammar.AUXILIARIES | lexicon.ERRANDS
_JUST_NOW = Phrases("right now, just now, just this, just for this, just for now, just for today, for the moment")
_MAX_AFTERTHOUGHT = 5


def is_passing(mention: Mention) -> bool:
    if mention.cue.form is Form.FAVOURITE:
        return False
    if mention.cue.form is Form.REQUEST:
        return bool(lexicon.FOR_NOW.count_in(mention.after))
    phrase, rest = complement(mention.after)
    afterthought = rest[1:] if at(rest, 0) == "," else rest
    if _JUST_NOW.length_at(afterthought) or (at(rest, 0) == "yet" and not any(map(is_content, rest))):
        return True
    if len(rest) <= _MAX_AFTERTHOUGHT and lexicon.FOR_NOW.length_at(afterthought):
        return True
    clause = [*own_lead(mention), *mention.said, *phrase]
    is_bygone = lexicon.BYGONE.count_in(clause) and not has(clause, ("now", "since"))
    return bool(is_bygone or lexicon.FOR_NOW.count_in(clause) or _fixes_a_time(mention, phrase))


def own_lead(mention: Mention) -> Words:
    """What precedes the cue in its own clause, with a phrase set off by a comma: "For this trip, I want…"."""
    before = mention.before
    clause = last_clause(before[:-1] if at(before, -1) == "," else before)
    is_another_clause = at(before, -1) in (",", "and") and has(clause, _STARTS_CLAUSE) and at(clause, 0) != "when"
    return () if is_another_clause else clause


def _fixes_a_time(mention: Mention, phrase: Words) -> bool:
    """Such as "I prefer Tuesday" or "I'd rather go at 5pm", which arrange one appointment."""
    if mention.cue.form is Form.HABIT or not phrase:
        return False
    if has(mention.said, ("hate", "love")) and stem(phrase[0].text) in lexicon.WEEKDAYS:  # "I hate Mondays" is a sigh.
        return True
    times = [word for word in phrase if word.text in lexicon.WEEKDAYS or is_clock(word.text)]
    is_errand = at(phrase, 1) in lexicon.ERRANDS and is_clock(phrase[-1].text) and has(phrase[-3:], {"at"})
    if times and (mention.is_conditional or is_errand or len(times) == len(phrase)):
        return True
    return bool(_DATE.search(" ".join(word.text for word in phrase)))
