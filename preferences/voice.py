"""What the assistant says about preferences, as staff have worded it."""

import logging
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from datetime import tzinfo

from django.utils.functional import cached_property

from hintsite.core.db.snapshot import Snapshot
from hintsite.core.line_lists import lines
from hintsite.language.packs import ENGLISH, SPOKEN
from preferences.models.content import Wording
from preferences.models.voice import LINES, VoiceLine, line_name

logger = logging.getLogger(__name__)


@dataclass(frozen=True, eq=False)
class Voice:
    """The text of each reply in each language, and the language to speak. defaults/voice.toml defines the replies."""

    texts: Mapping[str, str]
    language: str = ENGLISH
    time_zone: tzinfo | None = None  # In which to give dates.

    def speaking(self, language: str | None, time_zone: tzinfo | None = None) -> "Voice":
        """This voice in that language, or in English if that is unknown or not spoken."""
        return replace(self, language=language if language in SPOKEN else ENGLISH, time_zone=time_zone)

    def text(self, name: str) -> str:
        return self.texts[line_name(name, self.language)]

    def say(self, name: str, /, **values: object) -> str:
        """The named reply, with its placeholders filled in."""
        return self.text(name).format(**values)

    def label(self, option: str) -> str:
        """The text on an option's button."""
        return self.text(f"{option}_label")

    @cached_property
    def wording(self) -> Wording:
        """The words with which to describe a preference."""
        terms = {
            name.strip(): to.strip() for name, _, to in (line.partition("=") for line in lines(self.text("terms")))
        }
        return Wording(self.text("avoided"), self.text("until"), terms, self.time_zone)

    def with_options(self, question: str, options: list[str]) -> str:
        """The question, followed by a line of its options, such as "[Yes] [No]"."""
        last_line = " ".join(self.say("option", label=self.label(option)) for option in options).strip()
        return f"{question}\n\n{last_line}" if last_line else question

    def words_for(self, answer: str) -> list[str]:
        """The words and labels that count as this answer, in every language."""
        return [word for name, line in LINES.items() if line.answer == answer for word in lines(self.texts[name])]


STANDARD = Voice({name: line.standard for name, line in LINES.items()})
CASUAL = Voice({name: line.standard if line.casual is None else line.casual for name, line in LINES.items()})


def read_texts(names: Iterable[str] = LINES) -> dict[str, str]:
    """Staff's texts for these replies."""
    return dict(VoiceLine.objects.filter(name__in=names).values_list("name", "text"))


def build_voice(rows: dict[str, str]) -> Voice:
    """A voice from staff's texts. A line that was broken or deleted outside the admin gets the standard text."""
    texts = dict(STANDARD.texts)
    for name, text in rows.items():
        if problem := LINES[name].problem_with(text):
            logger.warning("The reply %r has its standard text until it is repaired: %r", name, problem)
        else:
            # The spec's own wording would call an inferred preference explicit.
            texts[name] = text.replace("explicit '{cue}'", "{basis}") if "basis" in LINES[name].placeholders else text
    return Voice(texts)


live_voice = Snapshot(read_texts, build_voice, models=[VoiceLine])
