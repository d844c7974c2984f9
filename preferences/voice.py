"""What the assistant says about preferences, as staff have worded it."""

import logging
from collections.abc import Mapping
from dataclasses import dataclass

from hintsite.core.db.snapshot import Snapshot
from hintsite.core.line_lists import lines
from preferences.models.voice import LINES, VoiceLine

logger = logging.getLogger(__name__)


@dataclass(frozen=True, eq=False)
class Voice:
    """The names of its lines, and their placeholders, are in defaults/voice.toml."""

    texts: Mapping[str, str]

    def say(self, name: str, /, **values: object) -> str:
        return self.texts[name].format(**values)

    def label(self, option: str) -> str:
        return self.texts[f"{option}_label"]

    def with_options(self, question: str, options: list[str]) -> str:
        last_line = " ".join(self.say("option", label=self.label(option)) for option in options).strip()
        return f"{question}\n\n{last_line}" if last_line else question

    def words_for(self, answer: str) -> list[str]:
        return [word for name, line in LINES.items() if line.answer == answer for word in lines(self.texts[name])]


STANDARD = Voice({name: line.standard for name, line in LINES.items()})
CASUAL = Voice({name: line.standard if line.casual is None else line.casual for name, line in LINES.items()})


def _read() -> dict[str, str]:
    return dict(VoiceLine.objects.filter(name__in=LINES).values_list("name", "text"))


def _build(rows: dict[str, str]) -> Voice:
    """A line that was broken or deleted outside the admin gives way to the standard one."""
    texts = dict(STANDARD.texts)
    for name, text in rows.items():
        if problem := LINES[name].problem_with(text):
            logger.warning("The reply %r has its standard text until it is repaired: %r", name, problem)
        else:
            texts[name] = text
    return Voice(texts)


live_voice = Snapshot(_read, _build, models=[VoiceLine])
