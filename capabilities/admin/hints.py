from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils.html import format_html, format_html_join
from django.utils.text import Truncator, capfirst

from capabilities.admin.fields import AudienceField, VariantsWidget, WordingField, audience_rows
from capabilities.admin.forms import SAMPLE_FIELDS, HintForm
from capabilities.engine.match import Catalogue, live_catalogue
from capabilities.engine.react import ever_used
from capabilities.models import Hint
from hintsite.core.admin.base import TunedByStaffAdmin

_AUDIENCE_HELP = (
    "Empty means everyone. Otherwise every row must fit the attributes that the chat server sends with a message. "
    "Case is ignored, and the locale “en” covers “en-GB”."
)
_VARIANTS_HELP = (
    "Other wordings to test against the text, which is wording a. Users are split evenly and keep theirs, and Metrics "
    "says which wins. Editing one starts its count afresh; emptying it removes it."
)
# Django would show these to a viewer as JSON.
_IN_WORDS = {"audience": "audience_in_words", "variants": "variants_in_words"}
_PATTERNS = "Regular expressions (optional)"
_SECTIONS: list[tuple[str | None, dict[str, Any]]] = [
    (None, {"fields": ["slug", "name", "enabled", "text", "variants"]}),
    (
        "What it is about",
        {
            "fields": ["keywords", "examples", "counter_examples", "catch_paraphrases", "languages"],
            "description": "Keywords or examples are enough. Together they do best: keywords find a message, "
            "and examples tell “I need a recipe” from “a recipe for disaster”.",
        },
    ),
    (_PATTERNS, {"fields": ["triggers", "exclusions"]}),
    (
        "Who gets it",
        {
            "fields": ["audience", "rollout_percent", "holdout_percent"],
            "description": "Users outside the audience or the rollout are left alone: they get no cooldown, and do "
            "not lower the shown rate. The control group is drawn from those inside.",
        },
    ),
    ("When it is shown", {"fields": ["cooldown_days", "priority", "requires_disconnected", "exclude_if_active"]}),
]
_SAMPLE_SECTION = (
    "Try before saving",
    {
        "fields": SAMPLE_FIELDS,
        "description": "Preview shows which examples, and which of these messages, would gain or lose the hint, "
        "and asks about those that it is least sure of. The sample is not kept.",
    },
)


@admin.register(Hint)
class HintAdmin(TunedByStaffAdmin):
    form = HintForm
    fieldsets = _SECTIONS
    list_display = ["__str__", "wording", "enabled", "priority", "cooldown"]
    list_filter = ["enabled"]
    search_fields = ["slug", "name", "text", "keywords", "triggers"]

    @admin.display(description="text", ordering="text")
    def wording(self, hint: Hint) -> str:
        """With who gets it and any test, since a phone shows no further column."""
        test = f"Testing {len(hint.wordings)} wordings" if hint.is_testing else ""
        reach = Truncator(capfirst(hint.reach)).chars(120)
        badges = format_html_join("", '<span class="badge">{}</span>', ([note] for note in (reach, test) if note))
        return format_html("<div>{}</div>{}", hint.text or "-", badges)

    @admin.display(ordering="cooldown_days")
    def cooldown(self, hint: Hint) -> str:
        return f"{hint.cooldown_days:g} day{'' if hint.cooldown_days == 1 else 's'}"

    @admin.display(description="audience")
    def audience_in_words(self, hint: Hint) -> str:
        rows = "\n".join(f"{name} is one of: {values}" for name, values in audience_rows(hint.audience))
        return hint.faults().get("audience") or rows or "Everyone"

    @admin.display(description="variants")
    def variants_in_words(self, hint: Hint) -> str:
        if not hint.is_testing:
            return hint.faults().get("variants", "None")
        return "\n".join(f"{name}: {text}" for name, text in sorted(hint.variants.items()))

    def formfield_for_dbfield(self, db_field: Any, request: HttpRequest, **options: Any) -> Any:
        if db_field.name == "text":
            return db_field.formfield(form_class=WordingField)
        if db_field.name == "audience":
            return AudienceField(required=False, help_text=_AUDIENCE_HELP)
        if db_field.name == "variants":
            return forms.Field(required=False, widget=VariantsWidget, help_text=_VARIANTS_HELP)
        return super().formfield_for_dbfield(db_field, request, **options)

    def get_fieldsets(self, request: HttpRequest, obj: Hint | None = None) -> list[Any]:
        sections = super().get_fieldsets(request, obj)
        if not (obj and (obj.triggers or obj.exclusions)) and not request.POST.get("triggers"):
            sections = [
                (name, part | {"classes": ["collapse"]} if name == _PATTERNS else part) for name, part in sections
            ]
        if obj and not self.has_change_permission(request, obj):
            return [
                (name, part | {"fields": [_IN_WORDS.get(field, field) for field in part["fields"]]})
                for name, part in sections
            ]
        return sections if self.is_reverting(request) else [*sections, _SAMPLE_SECTION]

    def get_changeform_initial_data(self, request: HttpRequest) -> dict[str, Any]:
        return {"catch_paraphrases": True, **super().get_changeform_initial_data(request)}

    def get_readonly_fields(self, request: HttpRequest, obj: Hint | None = None) -> list[str]:
        # Events, cooldowns and the chat server all know a hint by its slug.
        return ["slug", *_IN_WORDS.values()] if obj else []

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        if request.method == "GET" and self.has_view_or_change_permission(request):
            for notice in _notices(Hint.objects.all()):
                messages.warning(request, notice)
        response: HttpResponse = super().changelist_view(request, extra_context)
        return response

    def render_change_form(self, request: HttpRequest, context: dict[str, Any], **options: Any) -> HttpResponse:
        if request.method == "GET" and (hint := options["obj"]):
            context["notices"] = _notices(Hint.objects.filter(pk=hint.pk)) + _adoption_notices(hint)
        response: HttpResponse = super().render_change_form(request, context, **options)
        return response


def _notices(hints: QuerySet[Hint]) -> list[str]:
    # The live catalogue may not have seen a repair yet.
    broken = Catalogue(hints.filter(slug__in=live_catalogue.get().broken)).broken
    return [f"The hint {slug} is off until it is repaired: {cause}." for slug, cause in broken.items()]


def _adoption_notices(hint: Hint) -> list[str]:
    if not hint.text or hint.slug in ever_used():
        return []
    return [
        f"The chat server has never sent “used” for {hint.slug}. Until it does, adoption cannot be measured, "
        "and users who already have the feature still get the hint."
    ]
