"""An answer with more words after it: "yes, and find me a flight", "no, that was just for today"."""

import re
from dataclasses import dataclass
from itertools import islice

from hintsite.language.text import Text
from preferences.conversation.answers import MAX_ANSWER_LENGTH, Answer, AnswerReader, plain_words
from preferences.conversation.edits import read_change

MAX_OPENING_WORDS = 5
MAX_REFUSAL_LENGTH = 120

_PAUSE = re.compile(r"[ ,.!\n]+")
_OPENS_ANY_SENTENCE = re.compile(r"(?:ok+\w*|k+|y|ya|si|ja|bet|alright|perfect|exactly|totally|why not|do it|go on) ")
_DO_NOT_SAVE = re.compile(
    r"(?<!\bi )\b(?:don'?t|do not|no need to) (?:save|store|remember|keep|note|make a note of) (?:it|that|this)\b"
    r"(?! (?:as|to|in|on|under|until)\b)"
)
_NOT_LASTING = re.compile(
    r"\b(?:(?:just|only) (?:for )?(?:this|today|tonight|now|once)|joking|kidding|jk|no need|not necessary|leave it"
    r"|one.?(?:off|time)|not always|don'?t bother)\b"
)
_TAKES_IT_BACK = re.compile(
    r"\b(?:kidding|jk|what for|what do (?:you|u) mean|(?:forget|delete) (?:it|that))\b"
    r"|^(?:no|nah|nope|not|only|just|keep)\b|^\w+ (?:it|that|this|one)\W*(?:please\W*)?$"
)
_ABOUT_THE_QUESTION = re.compile(r"\b(?:keep|kept|leave|cancel|delete|sav(?:e|ing)|sarcas\w+|which ones?)\b")
_DOUBT = re.compile(
    r"\b(?:but|except|unless|only|though|tho|not|no|never|why|maybe|later|whatever|guess|think|actually|wait)\b|n't\b"
)
_JOINT = re.compile(r"(?:oh |and )?(?:and|also|btw|now|anyway|plus)\b[ ,]*")
_REQUEST = re.compile(r"(?:can|could) (?:you|u)\b|(?:find|book|show|tell|get|give) (?:me|us)\b")
_REQUEST_AFTER_A_PAUSE = re.compile(r"(?:find|book|show|what'?s?|where|when|how|which|i (?:need|want|also))\b")
_EMPHASIS = re.compile(r"(?:it'?s|it is|that'?s|that is|they'?re|very|really|always|so much|big time)\b")


@dataclass(frozen=True)
class Response:
    """What a message would answer, if a question is open."""

    answer: Answer | None
    rest: Text  # The part that may hold a subject of its own.
    opens_with_yes: bool = False
    goes_on: bool = False  # There is something in it for the chat to reply to.
    changes_subject: bool = False  # What follows is surely not about the question.


def read_response(text: Text, answers: AnswerReader) -> Response:
    if answer := answers.read(text):
        return Response(answer, text)
    is_short = len(text.folded) <= MAX_REFUSAL_LENGTH
    if is_short and _DO_NOT_SAVE.search(text.folded):
        return Response(Answer.NO, text)
    if not answers.could_open(text):
        return Response(None, text)
    for pause in reversed(list(islice(_PAUSE.finditer(text.folded, 0, MAX_ANSWER_LENGTH), MAX_OPENING_WORDS))):
        opening, rest = _part(text, 0, pause.start()), _part(text, pause.end(), None)
        answer = answers.read(opening)
        if answer == Answer.NO:
            return Response(Answer.NO if is_short and _NOT_LASTING.search(rest.folded) else None, text)
        if answer == Answer.YES and not _OPENS_ANY_SENTENCE.fullmatch(plain_words(opening.folded)):
            return _after_a_yes(pause[0].strip(" "), rest) or Response(None, text)
    return Response(None, text)


def _after_a_yes(marks: str, rest: Text) -> Response | None:
    if joint := _JOINT.match(rest.folded):
        rest = _part(rest, joint.end(), None)
    if _TAKES_IT_BACK.search(rest.folded) or read_change(rest, editing=False):
        return None
    if (joint or marks) and _ABOUT_THE_QUESTION.search(rest.folded):
        return Response(Answer.UNCLEAR, rest, goes_on=True)
    if joint or _REQUEST.match(rest.folded) or (marks and _REQUEST_AFTER_A_PAUSE.match(rest.folded)):
        return Response(Answer.YES, rest, opens_with_yes=True, goes_on=True, changes_subject=True)
    if _DOUBT.search(rest.folded[:MAX_ANSWER_LENGTH]):
        return None
    if not marks:  # "Yes to the flight"
        return Response(None, rest, opens_with_yes=True)
    stands_alone = marks.strip(",") and ".." not in marks
    answer = Answer.YES if stands_alone or _EMPHASIS.match(rest.folded) else Answer.UNCLEAR
    return Response(answer, rest, opens_with_yes=True, goes_on=True)


def _part(text: Text, start: int, end: int | None) -> Text:
    return Text(text.written[start:end], text.folded[start:end])
