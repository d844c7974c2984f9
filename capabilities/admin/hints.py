from typing import Any

from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse

from capabilities.admin.forms import SAMPLE_FIELDS, HintForm
from capabilities.engine.match import Catalogue, live_catalogue
from capabilities.engine.react import ever_used
from capabilities.models import Hint
from hintsite.core.admin.base import TunedByStaffAdmin

_PATTERNS = "Regular expressions (optional)"
_SECTIONS: list[tuple[str | None, dict[str, Any]]] = [
    (None, {"fields": ["slug", "name", "enabled", "text"]}),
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
        "When it is shown",
        {"fields": ["cooldown_days", "priority", "requires_disconnected", "exclude_if_active", "holdout_percent"]},
    ),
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
    list_display = ["__str__", "text", "enabled", "priority", "cooldown"]
    list_filter = ["enabled"]
    search_fields = ["slug", "name", "text", "keywords", "triggers"]

    @admin.display(ordering="cooldown_days")
    def cooldown(self, hint: Hint) -> str:
        return f"{hint.cooldown_days:g} day{'' if hint.cooldown_days == 1 else 's'}"

    def get_fieldsets(self, request: HttpRequest, obj: Hint | None = None) -> list[Any]:
        can_preview = not self.is_reverting(request) and (obj is None or self.has_change_permission(request, obj))
        sections = super().get_fieldsets(request, obj)
        if not (obj and (obj.triggers or obj.exclusions)) and not request.POST.get("triggers"):
            sections = [
                (name, part | {"classes": ["collapse"]} if name == _PATTERNS else part) for name, part in sections
            ]
        return [*sections, _SAMPLE_SECTION] if can_preview else sections

    def get_changeform_initial_data(self, request: HttpRequest) -> dict[str, Any]:
        return {"catch_paraphrases": True, **super().get_changeform_initial_data(request)}

    def get_readonly_fields(self, request: HttpRequest, obj: Hint | None = None) -> list[str]:
        # Events, cooldowns and the chat server all know a hint by its slug.
        return ["slug"] if obj else []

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
