"""Varies training lines at random, in ways that leave their labels true."""

import random
import unicodedata
from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace

from hintsite.language.model.labels import ANSWERS
from training.lines import Line, Mark

_PREFIXES = ("@helperbot ", "@assistant ", "[Wed 08:15] ", "[21:40] ", "[Telegram id:4821] ", "[WhatsApp] ", "@bot, ")
_ENDINGS = (".", ".", "!", "!!", "")


class Variations:
    def __init__(self, lines: list[Line]) -> None:
        self._things: dict[tuple[str, ...], list[str]] = defaultdict(list)
        self._openers: dict[str, list[str]] = defaultdict(list)
        self._sentences: dict[str, list[Line]] = defaultdict(list)
        for line in lines:
            for mark in filter(_can_swap, line.marks):
                self._things[_sort(line, mark)].append(mark.text)
            if not line.labels and not any(mark.in_previous for mark in line.marks):
                self._openers[line.language].append(line.previous or line.message)
            if _can_join(line) and not line.labels and not line.only:
                self._sentences[line.language].append(line)

    def of(self, line: Line, chance: random.Random) -> Line:
        if chance.random() < 0.2:
            line = self._with_other_things(line, chance)
        if (
            chance.random() < (0.4 if "distress" in line.labels else 0.14)
            and _can_join(line)
            and (others := self._sentences[line.language])
        ):
            first, second = chance.sample([line, chance.choice(others)], 2)
            line = _joined(first, second, chance.choice([". ", ". ", ", ", "! "]))
        if chance.random() < 0.3 and not line.previous and (openers := self._openers[line.language]):
            opener = chance.choice(openers)
            if "?" not in opener or len(line.message.split()) > 5:
                line = replace(line, previous=opener)
            elif not line.only and not line.marks:  # A short reply to a question could state a preference.
                line = replace(line, previous=opener, only="answers")
        return _retyped(line, chance)

    def _with_other_things(self, line: Line, chance: random.Random) -> Line:
        """Swaps things for others of their sort, so that the model learns the wording and not the thing."""
        for index, mark in enumerate(line.marks):
            if _can_swap(mark) and (others := self._things[_sort(line, mark)]):
                now = line.marks[index]
                line = _edited(line, now.start, now.end, chance.choice(others))
        return line


def _can_swap(mark: Mark) -> bool:
    return not mark.in_previous and mark.kind in ("taste", "allergy", "intolerance") and mark.role != "limit"


def _sort(line: Line, mark: Mark) -> tuple[str, ...]:
    return line.language, line.only, "owner" if mark.role == "owner" else mark.kind


def _can_join(line: Line) -> bool:
    """Whether its labels stay true beside another sentence."""
    has_details = any(not mark.is_thing for mark in line.marks)
    return not (line.previous or has_details or line.labels & set(ANSWERS)) and len(line.message.split()) > 3


def _joined(first: Line, second: Line, sign: str) -> Line:
    opening = first.message + (" " if first.message[-1] in ".!?" else sign)
    moved = (replace(mark, start=mark.start + len(opening), end=mark.end + len(opening)) for mark in second.marks)
    marks, labels = (*first.marks, *moved), first.labels | second.labels
    return Line("", opening + second.message, marks, labels, first.language, first.only or second.only)


def _retyped(line: Line, chance: random.Random) -> Line:
    """The same words as someone else might type them."""
    if chance.random() < 0.15:
        line = _mapped(line, str.lower)
    elif chance.random() < 0.2:
        line = replace(line, message=line.message[0].upper()[0] + line.message[1:])
    if chance.random() < 0.1:
        line = _mapped(line, lambda sign: "" if sign in "'\u2019," else unicodedata.normalize("NFD", sign)[0])
    elif chance.random() < 0.05:
        line = _mapped(line, lambda sign: "\u2019" if sign == "'" else sign)
    if chance.random() < 0.04:
        line = _mapped(line, lambda sign: f" {sign}" if sign in ".,!?" else sign)
    if (
        chance.random() < 0.2
        and len(bare := line.message.rstrip(".!")) >= len(line.message) - 1
        and bare[-1:].isalnum()
    ):
        line = replace(line, message=bare + chance.choice(_ENDINGS))
    if chance.random() < 0.1 and len(line.message) > 15:
        at = chance.randrange(1, len(line.message) - 3)
        if line.message[at - 1 : at + 3].isalpha():
            first, second = line.message[at], line.message[at + 1]
            line = _edited(line, at, at + 2, chance.choice([second + first, first, first + first + second]))
    if chance.random() < 0.02:
        line = _edited(line, 0, 0, chance.choice(_PREFIXES))
    return line


def _edited(line: Line, start: int, end: int, text: str) -> Line:
    """Replaces part of the message, and moves the marks to suit."""
    growth = len(text) - (end - start)
    return _moved(line, line.message[:start] + text + line.message[end:], lambda at: at + growth * (at >= end))


def _mapped(line: Line, change: Callable[[str], str]) -> Line:
    signs = [change(sign) for sign in line.message]
    return _moved(line, "".join(signs), lambda at: sum(map(len, signs[:at]))) if any(signs) else line


def _moved(line: Line, message: str, move: Callable[[int], int]) -> Line:
    marks = []
    for mark in line.marks:
        start, end = move(mark.start), move(mark.end)
        marks.append(mark if mark.in_previous else replace(mark, text=message[start:end], start=start, end=end))
    return replace(line, message=message, marks=tuple(marks))
