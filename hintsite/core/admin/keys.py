from typing import Any

from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.urls import reverse
from django.utils import timezone

from hintsite.core.models import ApiKey

_SHOWN_ONCE = "The key was shown once, when it was made. If nobody copied it, revoke it and add another."


@admin.register(ApiKey)
class ApiKeyAdmin(admin.ModelAdmin[ApiKey]):
    list_display = ["name", "prefix", "created_at", "revoked_at"]
    actions = ["revoke"]

    def get_readonly_fields(self, request: HttpRequest, obj: ApiKey | None = None) -> list[str]:
        return ["prefix", "created_at", "revoked_at"] if obj else []

    def get_fieldsets(self, request: HttpRequest, obj: ApiKey | None = None) -> list[Any]:
        return [(None, {"fields": self.get_fields(request, obj), "description": _SHOWN_ONCE if obj else ""})]

    def save_model(self, request: HttpRequest, obj: ApiKey, form: Any, change: bool) -> None:
        if change:
            obj.save(update_fields=["name"])
        else:
            request.META["hintsite.new_key"] = obj.issue()

    def response_add(self, request: HttpRequest, obj: ApiKey, post_url_continue: str | None = None) -> HttpResponse:
        # A page of its own: an admin message would store the key in a cookie or the session.
        page_of_key = reverse("admin:core_apikey_change", args=[obj.pk])
        context = self.admin_site.each_context(request) | {
            "title": f"New API key for {obj}",
            "key": request.META["hintsite.new_key"],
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
