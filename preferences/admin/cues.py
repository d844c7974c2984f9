"""The phrases by which a preference is noticed."""

from typing import Any

from django.contrib import admin, messages
from django.http import HttpRequest

from hintsite.core.admin.base import TunedByStaffForm
from hintsite.core.policy import live_policy
from hintsite.language.patterns import compile_pattern
from preferences.admin.vocabulary import VocabularyAdmin, in_brief
from preferences.models import Cue
from preferences.reading import Form, PreferenceReader


class CueForm(TunedByStaffForm[Cue]):
    def clean(self) -> None:
        """Check that the cue's patterns compile together.

        Patterns grow as they are widened to chat's spellings, so sound ones can still be too much.
        """
        super().clean()
        if self.errors or not self.cleaned_data["enabled"]:
            return
        cue = Cue(**self.cleaned_data)
        if not cue.problems() and (cause := PreferenceReader([cue.definition()], []).broken.get(cue.name)):
            self.add_error("patterns", f"These cannot be used: {cause}.")
        elif cue.form in (Form.TRAIT.value, Form.ORDER.value):
            for pattern in (one for one in cue.definition().patterns if not compile_pattern(one).groups):
                self.add_error("patterns", f"In this form the thing stands in brackets, and “{pattern[:60]}” has none.")


@admin.register(Cue)
class CueAdmin(VocabularyAdmin):
    form = CueForm
    fields = ["name", "enabled", "patterns", "form", "polarity", "confidence", "kind", "note"]
    list_display = ["name", "state", "polarity", "confidence", "phrases"]
    search_fields = ["name", "patterns"]

    @admin.display(description="State")
    def state(self, row: Cue) -> str:  # type: ignore[override]
        if not row.problems() and not row.definition().patterns:
            return "Replaced by the model"
        return "Under the threshold" if _threshold_warning(row) and not row.problems() else super().state(row)

    def save_model(self, request: HttpRequest, obj: Cue, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
        if (warning := _threshold_warning(obj)) and "_continue" not in request.POST:  # Its own page warns anyway.
            messages.warning(request, warning)

    def render_change_form(self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any) -> Any:
        if request.method == "GET" and (cue := context["original"]) and (warning := _threshold_warning(cue)):
            messages.warning(request, warning)
        return super().render_change_form(request, context, *args, **kwargs)

    @admin.display(description="Patterns")
    def phrases(self, cue: Cue) -> str:
        """The start of the cue's patterns, for the list."""
        return in_brief(cue.patterns)


def _threshold_warning(cue: Cue) -> str | None:
    """A warning if the cue's confidence is too low for it ever to propose anything."""
    threshold = live_policy.get().rules.min_confidence
    if not cue.enabled or cue.confidence >= threshold:
        return None
    return (
        f"The cue “{cue}” will propose nothing: its confidence, {cue.confidence:g}, "
        f"is under the {threshold:g} that the global rules ask for."
    )
