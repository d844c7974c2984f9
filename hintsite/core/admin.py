from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.utils import timezone

from hintsite.core.admin_forms import TunedByStaffAdmin, TunedByStaffForm
from hintsite.core.models import ApiKey, Rules
from hintsite.core.policy import Policy
from hintsite.core.shipped import load_rules
from hintsite.language.patterns import PatternError


class RulesForm(TunedByStaffForm[Rules]):
    def clean(self) -> None:
        super().clean()
        try:
            Policy.of(Rules(**self.cleaned_data))
        except PatternError as cause:
            raise forms.ValidationError(f"The phrase lists cannot be used: {cause}.") from None


@admin.register(Rules)
class RulesAdmin(TunedByStaffAdmin):
    form = RulesForm
    fieldsets = [
        (None, {"fields": ["paused"]}),
        (
            "Hints",
            {"fields": ["lifetime_cap", "daily_cap", "skip_off_topic", "skip_already_used", "yield_to_questions"]},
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

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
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


@admin.register(ApiKey)
class ApiKeyAdmin(admin.ModelAdmin[ApiKey]):
    list_display = ["name", "prefix", "created_at", "revoked_at"]
    actions = ["revoke"]

    def get_readonly_fields(self, request: HttpRequest, obj: ApiKey | None = None) -> list[str]:
        return ["prefix", "created_at", "revoked_at"] if obj else []

    def save_model(self, request: HttpRequest, obj: ApiKey, form: Any, change: bool) -> None:
        if change:
            obj.save(update_fields=["name"])
        else:
            request.META["hintsite.new_key"] = obj.issue()

    def response_add(self, request: HttpRequest, obj: ApiKey, post_url_continue: str | None = None) -> HttpResponse:
        # A page of its own: an admin message would store the key in a cookie or the session.
        context = {"title": f"New API key for {obj}", "key": request.META["hintsite.new_key"]}
        return TemplateResponse(request, "admin/new_api_key.html", self.admin_site.each_context(request) | context)

    @admin.action(description="Revoke the selected keys", permissions=["change"])
    def revoke(self, request: HttpRequest, keys: QuerySet[ApiKey]) -> None:
        for key in keys.filter(revoked_at=None):
            key.revoked_at = timezone.now()
            key.save(update_fields=["revoked_at"])
            self.log_change(request, key, "Revoked.")
        self.message_user(request, "Revoked. The keys stop working within 2 seconds.", messages.SUCCESS)
