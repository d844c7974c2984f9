from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db.models import PositiveIntegerField, QuerySet
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.urls import reverse
from django.utils import timezone

from hintsite.core.models import ApiKey
from hintsite.core.models.keys import MAX_RATE, Scope, every_scope

_SHOWN_ONCE = "The key was shown once, when it was made. If nobody copied it, revoke it and add another."


class ApiKeyForm(forms.ModelForm[ApiKey]):
    """The form for an API key's name, scopes and rate.

    A new key has every scope unless it is given some. Later, taking the last one away must not grant them all.
    """

    scopes = forms.MultipleChoiceField(
        choices=[(scope, scope) for scope in Scope.values],
        help_text="<br>".join(f"<b>{scope}</b>: {scope.label}" for scope in Scope),
        widget=forms.CheckboxSelectMultiple,
        error_messages={"required": "Tick at least one. To stop a key, revoke it."},
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if not self.instance.pk:
            self.initial["scopes"] = []
            scopes = self.fields["scopes"]
            scopes.required = False
            scopes.help_text = f"{scopes.help_text}<br>With none ticked, the key has them all."

    def clean_scopes(self) -> list[str]:
        return [scope for scope in Scope.values if scope in self.cleaned_data["scopes"]] or every_scope()


@admin.register(ApiKey)
class ApiKeyAdmin(admin.ModelAdmin[ApiKey]):
    form = ApiKeyForm
    formfield_overrides = {PositiveIntegerField: {"min_value": 1, "max_value": MAX_RATE}}
    list_display = ["name", "prefix", "scope_names", "rate", "created_at", "last_used_at", "revoked_at"]
    actions = ["revoke"]

    @admin.display(description="scopes")
    def scope_names(self, key: ApiKey) -> str:
        return ", ".join(key.scopes)

    def has_delete_permission(self, request: HttpRequest, obj: ApiKey | None = None) -> bool:
        """Keys are revoked and not deleted, since restoring a backup would bring a deleted one back."""
        return False

    def get_readonly_fields(self, request: HttpRequest, obj: ApiKey | None = None) -> list[str]:
        return ["prefix", "created_at", "last_used_at", "revoked_at"] if obj else []

    def get_fieldsets(self, request: HttpRequest, obj: ApiKey | None = None) -> list[Any]:
        return [(None, {"fields": self.get_fields(request, obj), "description": _SHOWN_ONCE if obj else ""})]

    def save_model(self, request: HttpRequest, obj: ApiKey, form: Any, change: bool) -> None:
        if change:
            obj.save(update_fields=["name", "scopes", "rate"])
        else:
            request.META["hintsite.new_key"] = obj.issue()

    def response_change(self, request: HttpRequest, obj: ApiKey) -> HttpResponse:
        if "_revoke" not in request.POST:
            return super().response_change(request, obj)
        self.revoke(request, ApiKey.objects.filter(pk=obj.pk))
        return self.response_post_save_change(request, obj)

    def response_add(self, request: HttpRequest, obj: ApiKey, post_url_continue: str | None = None) -> HttpResponse:
        """Show the new key, this once."""
        # A page of its own: an admin message would store the key in a cookie or the session.
        page_of_key = reverse("admin:core_apikey_change", args=[obj.pk])
        context = self.admin_site.each_context(request) | {
            "title": f"New API key for {obj}",
            "key": request.META["hintsite.new_key"],
            "scopes": obj.scopes,
            "rate": obj.rate,
            "page_of_key": page_of_key,
        }
        return TemplateResponse(request, "admin/new_api_key.html", context, headers={"Location": page_of_key})

    @admin.action(description="Revoke the selected keys", permissions=["change"])
    def revoke(self, request: HttpRequest, keys: QuerySet[ApiKey]) -> None:
        for key in keys.filter(revoked_at=None):
            key.revoked_at = timezone.now()
            key.save(update_fields=["revoked_at"])
            self.log_change(request, key, "Revoked.")
        self.message_user(request, "Revoked. The keys stop working within 2 seconds.", messages.SUCCESS)
