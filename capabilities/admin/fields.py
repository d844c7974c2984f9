"""An audience, a test's wordings and the translations, as rows of ordinary inputs. The model checks what they mean."""

import csv
import re
from collections.abc import Iterable, Mapping
from itertools import zip_longest
from string import ascii_lowercase
from typing import Any

from django import forms
from django.template.loader import render_to_string

from capabilities.models.audience import Value, as_typed, named_twice
from capabilities.models.wordings import MAX_TEXT_LENGTH, MAX_VARIANTS
from hintsite.language import packs

Rows = tuple[tuple[str, str], ...]  # As typed: an attribute, and its values with commas.

SPARE_ATTRIBUTES = 5

_OTHER_SEPARATOR = re.compile(r"[;|]|\s(or|and|[&+/])\s", re.IGNORECASE)
_NEEDS_QUOTES = re.compile(f'[,"]|{_OTHER_SEPARATOR.pattern}', re.IGNORECASE)


class RowsWidget(forms.Widget):
    """Base for a widget made of several inputs, each named `<field>_<something>`."""

    use_fieldset = True

    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> Any:
        # The forms' own renderer does not look in templates/.
        return render_to_string(self.template_name, self.get_context(name, value, attrs))

    def value_omitted_from_data(self, data: Mapping[str, Any], files: Any, name: str) -> bool:
        return not any(key.startswith(f"{name}_") for key in data)

    def id_for_label(self, id_: str) -> str:
        return ""


class AudienceWidget(RowsWidget):
    template_name = "capabilities/audience.html"

    def format_value(self, value: Any) -> Any:
        """The rows to draw: those typed or saved, then some empty ones."""
        return [*(value if isinstance(value, tuple) else audience_rows(value)), *[("", "")] * SPARE_ATTRIBUTES]

    def value_from_datadict(self, data: Any, files: Any, name: str) -> Rows:
        rows = zip_longest(data.getlist(f"{name}_attribute"), data.getlist(f"{name}_values"), fillvalue="")
        return tuple((attribute.strip(), values.strip()) for attribute, values in rows if (attribute + values).strip())


class AudienceField(forms.Field):
    """Turns rows of attribute and comma-separated values into a hint's `audience`."""

    widget = AudienceWidget

    def to_python(self, value: Any) -> dict[str, list[str]]:
        audience: dict[str, list[str]] = {}
        for name, values in value:
            if name in audience and name:
                raise named_twice(name)
            audience[name] = _split_values(name, values)
        return audience

    def has_changed(self, initial: Any, data: Any) -> bool:
        return audience_rows(initial) != tuple(sorted(data))


def audience_rows(audience: object) -> Rows:
    """An audience as (attribute, comma-separated values) rows. Malformed entries are left out."""
    items = audience.items() if isinstance(audience, dict) else ()
    return tuple(sorted((name, _join_values(values)) for name, values in items if isinstance(values, list)))


def _join_values(values: Iterable[Value]) -> str:
    """Join values with commas, quoting any that holds a separator."""
    typed = map(as_typed, values)
    return ", ".join('"{}"'.format(text.replace('"', '""')) if _NEEDS_QUOTES.search(text) else text for text in typed)


def _split_values(name: str, values: str) -> list[str]:
    """Split comma-separated values, which may be quoted. Any other separator is an error."""
    try:
        cells = next(csv.reader([values], skipinitialspace=True, strict=True), [])
    except csv.Error:
        raise forms.ValidationError(f"The values of “{name[:60]}” have a stray quote, or one is too long.") from None
    if _OTHER_SEPARATOR.search(re.sub('"[^"]*"', "", values)):
        raise forms.ValidationError(f"Put commas between the values of “{name[:60]}”. If this is one value, quote it.")
    return [value for cell in cells if (value := cell.strip())]


class WordingField(forms.CharField):
    """A text area for a hint's text.

    A one-line input would drop the line breaks of an adopted or imported text at the next save.
    """

    widget = forms.Textarea({"rows": 2})

    def to_python(self, value: Any) -> str:
        return (super().to_python(value) or "").replace("\r\n", "\n")


class VariantsWidget(RowsWidget):
    template_name = "capabilities/variants.html"

    def __init__(self) -> None:
        super().__init__({"maxlength": MAX_TEXT_LENGTH})

    def format_value(self, value: Any) -> Any:
        """The (name, text) rows to draw: the variants, then empty rows under unused letters.

        Names never shift, since users keep theirs.
        """
        variants = value if isinstance(value, dict) else {}
        free = [name for name in ascii_lowercase[1 : MAX_VARIANTS + 1] if name not in variants]
        return sorted(variants.items()) + [(name, "") for name in free[: max(MAX_VARIANTS - len(variants), 0)]]

    def value_from_datadict(self, data: Any, files: Any, name: str) -> dict[str, str]:
        texts = {key.removeprefix(f"{name}_"): data[key].strip() for key in data if key.startswith(f"{name}_")}
        return {variant: text.replace("\r\n", "\n") for variant, text in texts.items() if text}


class TranslationsWidget(VariantsWidget):
    template_name = "capabilities/translations.html"

    def format_value(self, value: Any) -> Any:
        """The (code, language, text) rows to draw: one for each language that we speak, and any other that is saved."""
        texts = value if isinstance(value, dict) else {}
        return [(code, packs.name_of(code), texts.get(code, "")) for code in dict.fromkeys([*packs.SPOKEN, *texts])]
