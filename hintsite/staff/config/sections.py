"""Each kind of row that staff tune: its fields in the file, and what the admin would refuse."""

from collections.abc import Mapping
from typing import Any

from django.core.exceptions import ValidationError

from capabilities.models import Hint
from capabilities.transfer import hints
from hintsite.core.definitions import BadDefinition, Path, column_value, file_value, of_kind
from hintsite.core.line_lists import lines
from hintsite.core.models import Rules
from preferences.models import Category, CategoryKey, Cue, VoiceLine
from preferences.reading import PreferenceReader

Address = tuple[str, ...]  # A row's name. A key's has its category's first, and the one row of rules has none.
Definition = dict[str, Any]


class Section:
    """How one model's rows go to and from a configuration file."""

    model: Any
    name_field: str
    fields: Mapping[str, type]
    can_rename = False

    def new(self, address: Address) -> Any:
        """An unsaved row with this name."""
        return self.model(**{self.name_field: address[-1]})

    def definition(self, row: Any) -> Definition:
        """The row's fields as they stand in the file."""
        return {field: file_value(getattr(row, field), kind) for field, kind in self.fields.items()}

    def assign(self, row: Any, definition: Definition, path: Path) -> None:
        """Check the types of the file's fields, and set them on the row without saving."""
        for field, value in definition.items():
            is_emptied = value is None and self.model._meta.get_field(field).null
            setattr(row, field, None if is_emptied else column_value([*path, field], value, self.fields[field]))

    def validate(self, row: Any, path: Path) -> None:
        """Raise BadDefinition for what the admin would refuse."""
        try:
            row.clean_fields(exclude=["category"])  # A key's category may be new too.
        except ValidationError as error:
            field, (cause, *_) = next(iter(error.message_dict.items()))
            if choices := self.model._meta.get_field(field).choices:
                cause = f"this must be one of: {', '.join(value for value, _ in choices)}"
            raise BadDefinition([*path, field], cause) from None


class Hints(Section):
    model, name_field, fields = Hint, "slug", hints.FIELDS

    def definition(self, row: Hint) -> Definition:
        return hints.definition_of(row)

    def assign(self, row: Hint, definition: Definition, path: Path) -> None:
        hints.assign(row, definition, path)

    def validate(self, row: Hint, path: Path) -> None:
        hints.validate(row, path)
        if both := set(lines(row.examples)) & set(lines(row.counter_examples)):
            raise BadDefinition([*path, "counter_examples"], f"“{min(both)[:60]}” is in both lists of examples.")


class GlobalRules(Section):
    model = Rules
    fields = {
        "lifetime_cap": int,
        "daily_cap": int,
        "minutes_between_hints": int,
        "skip_off_topic": bool,
        "skip_already_used": bool,
        "yield_to_questions": bool,
        "stop_annoying": bool,
        "sensitive_intents": list,
        "detect_distress": bool,
        "quiet_minutes": int,
        "crisis_phrases": list,
        "honour_opt_outs": bool,
        "dismissal_mute_days": int,
        "complaint_mute_days": int,
        "complaint_minutes": int,
        "complaint_phrases": list,
        "opt_out_phrases": list,
        "opt_in_phrases": list,
        "min_confidence": float,
        "proposal_hours": int,
        "answer_minutes": int,
        "daily_questions": int,
        "ignored_days": int,
        "declined_days": int,
        "stop_asking_phrases": list,
        "resume_asking_phrases": list,
    }


class Replies(Section):
    """The section of replies. In the file, a reply's one field stands directly under its name."""

    model, name_field, fields = VoiceLine, "name", {"text": str}

    def definition(self, row: VoiceLine) -> Definition:
        return {"text": list(lines(row.text)) if _lists_words(row) else row.text}

    def assign(self, row: VoiceLine, definition: Definition, path: Path) -> None:
        for text in definition.values():
            if _lists_words(row):
                row.text = column_value(path, text, list)
            else:
                row.text = of_kind(path, text, str).replace("\r\n", "\n").rstrip()

    def validate(self, row: VoiceLine, path: Path) -> None:
        try:
            row.clean()
        except ValidationError as error:
            raise BadDefinition(path, error.messages[0]) from None
        if row.name.endswith("_label") and len(lines(row.text)) > 1:
            raise BadDefinition(path, "A label has one line.")


def _lists_words(reply: VoiceLine) -> bool:
    """Whether this line is a list of answer words or of terms, and not a text to say."""
    return reply.name.endswith(("_words", "terms"))


class Cues(Section):
    model, name_field, can_rename = Cue, "name", True
    fields = {
        "enabled": bool,
        "form": str,
        "polarity": str,
        "confidence": float,
        "kind": str,
        "note": str,
        "patterns": list,
    }

    def validate(self, row: Cue, path: Path) -> None:
        super().validate(row, path)
        if row.enabled and (cause := PreferenceReader([row.definition()], []).broken.get(row.name)):
            raise BadDefinition([*path, "patterns"], f"These cannot be used: {cause}.")


class Categories(Section):
    model, name_field, can_rename = Category, "slug", True
    fields = {"vocabulary": list}


class Keys(Section):
    model, name_field, can_rename = CategoryKey, "name", True
    fields = {"single": bool, "vocabulary": list}


HINTS, RULES, REPLIES, CUES, CATEGORIES, KEYS = Hints(), GlobalRules(), Replies(), Cues(), Categories(), Keys()
SECTIONS = (HINTS, RULES, REPLIES, CUES, CATEGORIES, KEYS)  # Categories are written before their keys.
