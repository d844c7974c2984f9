"""Which things a message states: those that the model marks, credited to a cue where one stands beside them."""

from collections.abc import Container, Iterator, Sequence
from typing import NamedTuple

from hintsite.language.model.labels import NEEDS, STATED
from hintsite.language.model.reader import Reading, Span
from preferences.reading.cues.mentions import Mention
from preferences.reading.definitions import INFERRED, Form
from preferences.reading.english import EVERYDAY, LEAD_INS, is_adjective, is_content, words_in

# The model's probability from which a thing is worth a question. A cue is evidence too, and a missed need costs more.
ENOUGH, ENOUGH_WITH_A_CUE, ENOUGH_FOR_A_NEED = 0.7, 0.5, 0.45
BESIDE_A_SURER_THING = 0.15  # A taste that is so much less sure than another is mostly only a word that stands near it.
ENOUGH_FOR_A_FACT = 0.15  # That "remember that…" is a request to keep something, and no passing reminder.
# An inferred thing's confidence, from `ENOUGH` to certainty. The first is the default of the rule for proposing.
LEAST_INFERRED, MOST_INFERRED = 0.7, 0.9


class Found(NamedTuple):
    span: Span
    cue: str
    confidence: float
    requested: bool = False
    mention: Mention | None = None


def find(reading: Reading | None, mentions: Sequence[Mention], plain: Container[Mention] = ()) -> list[Found]:
    """The things in message order.

    Where the model marks nothing, a cue is read by rule if it is staff's own or `plain`, or if `reading` is None.
    """
    requests = [mention for mention in mentions if mention.cue.form is Form.REQUEST and mention.cue.enabled]
    cues = [mention for mention in mentions if mention.cue.form is not Form.REQUEST]
    spans = [_as_cues_say(span, cues) for span in reading.things] if reading else []
    stated = [span for span in spans if span and span.role in STATED]
    least = max((span.confidence for span in stated), default=0) - BESIDE_A_SURER_THING
    stated = [span for span in stated if span.confidence >= least or span.kind in NEEDS]
    found = [one for span in stated if (one := _credited(_trimmed(span), cues))]
    for mention in cues:
        is_read_by_rule = not (reading and mention.is_known) or mention in plain
        if is_read_by_rule and not any(mention.covers(one.span) for one in found):
            found += [Found(span, mention.cue.name, mention.confidence, mention=mention) for span in mention.things()]
    found = [one for one in found if not one.mention or one.mention.cue.enabled]
    return sorted(_with_requests(found, reading, requests), key=lambda one: (not one.span.in_previous, one.span.start))


def _as_cues_say(span: Span, cues: Sequence[Mention]) -> Span | None:
    """A cue for a need, or one of staff's own, outranks the model on the polarity of the thing that it names.

    None where staff's pattern has brackets, which say exactly what the thing is.
    """
    for mention in cues:
        if mention.covers(span) and (mention.cue.kind == "need" or not mention.is_known):
            if mention.cue.form in (Form.TRAIT, Form.ORDER):
                return None
            if any(thing.start < span.end and span.start < thing.end for thing in mention.things()):
                return span._replace(role=mention.cue.polarity)
    return span


def _trimmed(span: Span) -> Span:
    """Without words such as "eating" or "the" in front, if what is left still names the thing."""
    words = words_in(span.text)
    lead = next((index for index, word in enumerate(words) if word.text not in LEAD_INS), 0)
    lead += 0 < lead < len(words) - 1 and words[lead].text in ("to", "in", "at")
    is_title = sum(word.is_title_case for word in words[:3]) > 1  # "The Who"
    if not lead or is_title or span.kind == "style" or not is_content(words[lead]):
        return span
    if words[-1].text in EVERYDAY or is_adjective(words[-1].text):  # "Eating out", "staying active"
        return span
    return span._replace(text=span.text[words[lead].start :], start=span.start + words[lead].start)


def _credited(span: Span, cues: Sequence[Mention]) -> Found | None:
    """The thing with the nearest cue that covers it, or else as inferred. None if it is too unsure, or no thing."""
    if not any(is_content(word) or word.is_capitalised for word in words_in(span.text)[:3]):
        return None
    covering = [mention for mention in cues if mention.covers(span) and mention.is_asserted]
    mention = min(covering, key=lambda one: (abs(one.said[-1].end - span.start), one.is_known), default=None)
    if mention and span.role == mention.cue.polarity and span.confidence >= ENOUGH_WITH_A_CUE:
        return Found(span, mention.cue.name, mention.confidence, mention=mention)
    if len(span.text) == 1 and span.text.islower():  # Mostly a kiss or a slip, and no name.
        return None
    # A cue of the other polarity is still evidence: "I prefer not to fly".
    enough = ENOUGH_FOR_A_NEED if span.kind in NEEDS else ENOUGH_WITH_A_CUE if mention else ENOUGH
    confidence = LEAST_INFERRED + (MOST_INFERRED - LEAST_INFERRED) * (span.confidence - enough) / (1 - enough)
    return Found(span, INFERRED, round(confidence, 2)) if span.confidence >= enough else None


def _with_requests(found: list[Found], reading: Reading | None, requests: Sequence[Mention]) -> Iterator[Found]:
    """After "remember that", each thing is requested. If there is none, the words are kept as they were said."""
    chance = reading.probabilities.get("remember", 0) if reading else 1
    request = next((mention for mention in requests if mention.is_request), None)
    if not request or (request.is_reminder and (reading is None or "remember" not in reading.labels)):
        is_asked_for = reading is not None and "remember" in reading.labels and not requests
        yield from (one._replace(requested=is_asked_for) for one in found)
        return
    credit = request.cue.name, request.cue.confidence
    yield from (Found(one.span, *credit, requested=True, mention=one.mention) for one in found)
    may_be_a_fact = (chance >= ENOUGH_FOR_A_FACT or not request.is_known) and not request.is_reminder
    if not found and may_be_a_fact and (fact := request.fact()):
        yield Found(fact, *credit, requested=True)
