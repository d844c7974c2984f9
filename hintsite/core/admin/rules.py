from typing import Any

from django import forms
from django.contrib import admin, messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from hintsite.core.admin.base import TunedByStaffAdmin
from hintsite.core.defaults import load_rules
from hintsite.core.models import Rules


@admin.register(Rules)
class RulesAdmin(TunedByStaffAdmin):
    not_reverted = ("paused",)
    fieldsets = [
        (None, {"fields": ["paused"]}),
        (
            "Hints",
            {
                "fields": [
                    "lifetime_cap",
                    "daily_cap",
                    "minutes_between_hints",
                    "skip_off_topic",
                    "skip_already_used",
                    "yield_to_questions",
                    "stop_annoying",
                ]
            },
        ),
        ("Sensitive messages", {"fields": ["sensitive_intents", "detect_distress", "quiet_minutes", "crisis_phrases"]}),
        (
            "Complaints",
            {"fields": ["dismissal_mute_days", "complaint_mute_days", "complaint_minutes", "complaint_phrases"]},
        ),
        ("Opting out", {"fields": ["honour_opt_outs", "opt_out_phrases", "opt_in_phrases"]}),
        ("Preference proposals", {"fields": ["min_confidence", "proposal_hours", "declined_days"]}),
        (
            "Preference questions",
            {
                "fields": [
                    "answer_minutes",
                    "daily_questions",
                    "ignored_days",
                    "stop_asking_phrases",
                    "resume_asking_phrases",
                ]
            },
        ),
    ]

    def get_fieldsets(self, request: HttpRequest, obj: Rules | None = None) -> list[Any]:
        pause, *others = super().get_fieldsets(request, obj)
        if self.is_reverting(request):
            pause = (None, {"fields": ["seen_version"], "description": "Reverting leaves the pause as it is."})
        return [pause, *others]

    def save_model(self, request: HttpRequest, obj: Rules, form: Any, change: bool) -> None:
        if self.is_reverting(request):
            obj.paused = any(rules.paused for rules in Rules.objects.select_for_update())
        super().save_model(request, obj, form, change)

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        """Redirect to the one row of rules, creating it if it is missing."""
        load_rules()
        return redirect("admin:core_rules_change", 1)

    def render_change_form(self, request: HttpRequest, context: dict[str, Any], **options: Any) -> HttpResponse:
        if request.method == "GET":
            try:
                options["obj"].clean_fields()
            except forms.ValidationError as error:
                for field, problems in error.message_dict.items():
                    messages.warning(request, f"Repair {field.replace('_', ' ')}. {' '.join(problems)}")
        response: HttpResponse = super().render_change_form(request, context, **options)
        return response

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Rules | None = None) -> bool:
        return False
