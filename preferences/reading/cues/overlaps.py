"""Cues that bear on the same words: which is read, and which sets the confidence."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from operator import attrgetter

from preferences.reading.cues import guards
from preferences.reading.cues.mentions import Mention
from preferences.reading.definitions import Form
from preferences.reading.english.grammar import FIRST_PERSON, JOINERS
from preferences.reading.english.morphology import is_content
from preferences.reading.english.phrases import at
from preferences.reading.extraction.facts import requested_words


def with_orders(mentions: list[Mention]) -> list[Mention]:
    """In "always answer in Spanish", the habit lends its confidence to the order that follows it."""
    forms = (Form.ORDER, Form.NAME)
    orders = {order.start: order for order in mentions if order.cue.form in forms and guards.is_request(order)}

    def led(mention: Mention) -> Mention:
        order = orders.get(mention.after[0].start) if mention.cue.form is Form.HABIT and mention.after else None
        return credited(order, [mention], None) if order else mention

    return [led(mention) for mention in mentions]


def by_start(mentions: Sequence[Mention], requests: Sequence[Mention]) -> Iterator[list[Mention]]:
    """Grouped by their first word."""
    stated = [mention for mention in mentions if mention.cue.form is not Form.REQUEST]
    alone = [fact for request in requests if (fact := _first_fact(request, stated))]
    start = attrgetter("start")
    return (list(rivals) for _, rivals in groupby(sorted(stated + alone, key=start), key=start))


def covers(request: Mention, mention: Mention) -> bool:
    """Whether "remember that" is about this cue: it leads up to it, or stands alone after it."""
    if request.start <= mention.start:
        return request is mention or mention.said[0] in request.after
    return not any(is_content(word) for word in request.after)


def _first_fact(request: Mention, stated: Sequence[Mention]) -> Mention | None:
    """The request, cut down to what no other cue reads: "remember I have two kids, and I love jazz"."""
    covered = next((other for other in stated if covers(request, other)), None)
    if covered is None:
        return request
    lead = [word for word in requested_words(request) if word.start < covered.start]
    is_clause = at(lead, 0) in FIRST_PERSON | {"my"} and at(lead, -1) in JOINERS | {"but"}
    return replace(request, after=lead[:-1]) if is_clause else None


def without_request(mention: Mention, request: Mention | None) -> Mention:
    """In "remember that window seats are best", the thing starts after the request."""
    if request is None or request.start >= mention.start or mention.cue.form not in (Form.VERDICT, Form.FAVOURITE):
        return mention
    return replace(mention, before=[word for word in requested_words(request) if word.start < mention.start])


def credited(mention: Mention, rivals: Sequence[Mention], request: Mention | None) -> Mention:
    """The mention under the cue that sets its confidence: "remember that", or the "usually" of "I usually avoid"."""
    habit = next((rival for rival in rivals if rival.cue.form is Form.HABIT and rival.cue.polarity == "like"), None)
    source = request or habit or mention
    form = Form.REQUEST if request else mention.cue.form
    return replace(mention, cue=replace(mention.cue, name=source.cue.name, confidence=source.cue.confidence, form=form))
