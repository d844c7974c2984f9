from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils.html import format_html, format_html_join
from django.utils.text import Truncator, capfirst

from capabilities.admin.fields import AudienceField, TranslationsWidget, VariantsWidget, WordingField, audience_rows
from capabilities.admin.forms import SAMPLE_FIELDS, HintForm
from capabilities.engine.match import Catalogue, live_catalogue
from capabilities.engine.react import ever_used
from capabilities.models import Hint
from hintsite.core.admin.base import TunedByStaffAdmin
from hintsite.language.packs import SPOKEN, name_of

_AUDIENCE_HELP = (
    "Empty means everyone. Otherwise every row must fit the attributes that the chat server sends with a message. "
    "Case is ignored, and the locale “en” covers “en-GB”."
)
_VARIANTS_HELP = (
    "Other wordings to test against the text, which is wording a. Users are split evenly and keep theirs, and Metrics "
    "says which wins. Editing one starts its count afresh; emptying it removes it."
)
_TRANSLATIONS_HELP = (
    "Users get the text in their message's language, and no hint if there is none. Examples in one language serve "
    "for all. The shipped translations are model-written."
)
# Django would show these to a viewer as JSON.
_IN_WORDS = {name: f"{name}_in_words" for name in ("audience", "variants", "translations")}
_PATTERNS = "Regular expressions (optional)"
_SECTIONS: list[tuple[str | None, dict[str, Any]]] = [
    (None, {"fields": ["slug", "name", "enabled", "text", "variants"]}),
    ("Languages", {"fields": ["languages", "translations"]}),
    (
        "What it is about",
        {
            "fields": ["keywords", "examples", "counter_examples", "catch_paraphrases"],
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
    list_display = ["__str__", "wording", "shown_in", "enabled", "priority", "cooldown"]
    list_filter = ["enabled"]
    search_fields = ["slug", "name", "text", "keywords", "triggers"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Hint]:
        hints: QuerySet[Hint] = super().get_queryset(request)
        return hints.prefetch_related("stops")

    @admin.display(description="text", ordering="text")
    def wording(self, hint: Hint) -> str:
        """The list's text column, with badges for the audience and any test: a phone shows no further column."""
        test = f"Testing {len(hint.wordings)} wordings" if hint.is_testing else ""
        reach = Truncator(capfirst(hint.reach)).chars(120)
        silent = f"Silent in {', '.join(hint.silent_languages)}" if hint.silent_languages else ""
        stopped = (f"Stopped: {stop.label}" for stop in hint.stops_in_force)
        notes = ([note] for note in (reach, test, silent, *stopped) if note)
        badges = format_html_join("", '<span class="badge">{}</span>', notes)
        return format_html("<div>{}</div>{}", hint.text or "-", badges)

    @admin.display(description="languages")
    def shown_in(self, hint: Hint) -> str:
        """The codes of the languages in which users can get it."""
        return ", ".join(filter(hint.as_topic().speaks, SPOKEN)) if hint.text else "-"

    @admin.display(ordering="cooldown_days")
    def cooldown(self, hint: Hint) -> str:
        return f"{hint.cooldown_days:g} day{'' if hint.cooldown_days == 1 else 's'}"

    @admin.display(description="audience")
    def audience_in_words(self, hint: Hint) -> str:
        """The audience's conditions, or "Everyone", or what is wrong with it."""
        rows = "\n".join(f"{name} is one of: {values}" for name, values in audience_rows(hint.audience))
        return hint.faults().get("audience") or rows or "Everyone"

    @admin.display(description="variants")
    def variants_in_words(self, hint: Hint) -> str:
        if not hint.is_testing:
            return hint.faults().get("variants", "None")
        return "\n".join(f"{name}: {text}" for name, text in sorted(hint.variants.items()))

    @admin.display(description="translations")
    def translations_in_words(self, hint: Hint) -> str:
        if fault := hint.faults().get("translations"):
            return fault
        return "\n".join(f"{name_of(code)}: {text}" for code, text in sorted(hint.translations.items())) or "None"

    def formfield_for_dbfield(self, db_field: Any, request: HttpRequest, **options: Any) -> Any:
        if db_field.name == "text":
            return db_field.formfield(form_class=WordingField)
        if db_field.name == "audience":
            return AudienceField(required=False, help_text=_AUDIENCE_HELP)
        if db_field.name == "variants":
            return forms.Field(required=False, widget=VariantsWidget, help_text=_VARIANTS_HELP)
        if db_field.name == "translations":
            return forms.Field(required=False, widget=TranslationsWidget, help_text=_TRANSLATIONS_HELP)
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
            for notice in _broken_hint_notices(Hint.objects.all()):
                messages.warning(request, notice)
        response: HttpResponse = super().changelist_view(request, extra_context)
        return response

    def render_change_form(self, request: HttpRequest, context: dict[str, Any], **options: Any) -> HttpResponse:
        if request.method == "GET" and (hint := options["obj"]):
            broken = _broken_hint_notices(Hint.objects.filter(pk=hint.pk))
            context["notices"] = [*broken, *_stop_notices(hint), *_language_notices(hint), *_adoption_notices(hint)]
        response: HttpResponse = super().render_change_form(request, context, **options)
        return response


def _broken_hint_notices(hints: QuerySet[Hint]) -> list[str]:
    """A warning for each of these hints that is off because its definition is broken."""
    # The live catalogue may not have seen a repair yet.
    broken = Catalogue(hints.filter(slug__in=live_catalogue.get().broken)).broken
    return [f"The hint {slug} is off until it is repaired: {cause}." for slug, cause in broken.items()]


def _stop_notices(hint: Hint) -> list[str]:
    """A warning for each of its texts that the guard has stopped."""
    advice = f"Reword it, or {'' if hint.enabled else 'enable the hint and '}undo that on the home page."
    return [f"The guard stopped {stop.label}: {stop.cause} {advice}" for stop in hint.stops_in_force]


def _language_notices(hint: Hint) -> list[str]:
    """A warning if the hint is for a language that we do not speak, or for one alone that staff did not name."""
    if hint.silent_languages:
        return [f"This hint stays silent in {', '.join(hint.silent_languages)}, since distress cannot be judged there."]
    if hint.text and not (hint.languages or hint.translations):
        return [f"Its text reads as {name_of(hint.own_languages[0])}, so it stays silent in every other language."]
    return []


def _adoption_notices(hint: Hint) -> list[str]:
    """A warning if the chat server has never reported a use of this hint's feature."""
    if not hint.text or hint.slug in ever_used():
        return []
    return [
        f"The chat server has never sent “used” for {hint.slug}. Until it does, adoption cannot be measured, "
        "and users who already have the feature still get the hint."
    ]
