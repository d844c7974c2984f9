"""From a message to the preferences that it states."""

import re
from collections.abc import Iterable, Sequence

from hintsite.language.patterns import PatternError, PatternSet, compile_pattern
from hintsite.language.text import Text
from preferences.reading.definitions import MAX_VALUE, Category, Cue, Form, Remembered, Statement
from preferences.reading.secrets import holds_secret
from preferences.reading.things import thing

_END = re.compile(r"[.,!?;]| (?:and|but|over) |$")
_QUALIFIER = re.compile(r" (?:in the (morning|evening)|(on .*))$")


class PreferenceReader:
    def __init__(self, cues: Iterable[Cue], categories: Iterable[Category]) -> None:
        self.broken: dict[str, str] = {}
        self._categories = list(categories)
        self._cues = PatternSet((cue, pattern) for cue in cues if self._compiles(cue) for pattern in cue.patterns)

    def _compiles(self, cue: Cue) -> bool:
        try:
            for pattern in cue.patterns:
                compile_pattern(pattern)
        except PatternError as error:
            self.broken[cue.name] = str(error)
        return cue.name not in self.broken

    def read(self, text: Text, recent_messages: Sequence[str] = ()) -> list[Statement]:
        found = {}
        matches = self._cues.matches(text.folded)
        requested = any(cue.form is Form.REQUEST for cue, _ in matches)
        for cue, pattern in matches:
            for match in compile_pattern(pattern).finditer(text.folded):
                rest = _END.split(text.written[match.end() :][:MAX_VALUE])[0].strip()
                value = rest.partition(" ")[2] if cue.form is Form.HABIT else rest
                when = _QUALIFIER.search(value)
                value = value[: when.start()] if when else value
                if value and cue.form is not Form.REQUEST and not holds_secret(text.written):
                    qualifier = (when[2] or when[1] + "s") if when else None
                    place = self.classify(value)
                    found[match.start()] = Statement(
                        *(place or ("personal.other", "general")),
                        *(value, cue.polarity, qualifier, cue.confidence, cue.name, not place, requested),
                    )
        return [found[start] for start in sorted(found)]

    def classify(self, value: str, category: str | None = None) -> tuple[str, str] | None:
        for known in self._categories:
            for key in known.keys if category in (None, known.slug) else ():
                if _mentions(value, key.vocabulary):
                    return known.slug, key.name
        return (category, "general") if category else None

    def takes_one_value(self, category: str, key: str) -> bool:
        return any(k.single and k.name == key for c in self._categories if c.slug == category for k in c.keys)

    def categories_named(self, phrase: str) -> list[str]:
        return [c.slug for c in self._categories if _mentions(phrase, c.slug.split("."))]

    def relevance(self, text: Text, preferences: Sequence[Remembered]) -> list[float]:
        subjects = {c.slug for c in self._categories if _mentions(text.folded, c.vocabulary)}
        return [float(preference.category in subjects) for preference in preferences]


def _mentions(text: str, vocabulary: Iterable[str]) -> bool:
    spaced = f" {thing(text)} "
    return any(f" {thing(entry)} " in spaced for entry in vocabulary)
