"""Looking up one chat user. It lives here because export and erasure span both features."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import URLPattern, path
from django.utils import timezone
from django.views.decorators.http import require_POST

from capabilities.admin.records import CooldownAdmin
from capabilities.models import Cooldown, Hint
from hintsite.core.admin.base import UserRecordAdmin
from hintsite.core.models import ChatUser
from hintsite.core.policy import live_policy
from hintsite.core.refusals import Refusal
from hintsite.privacy.erasure import erase
from hintsite.privacy.user_data import as_download, user_data

EVENTS_LISTED = 100


@dataclass(frozen=True)
class StandingRow:
    cooldown: Cooldown
    runs_until: datetime | None
    muted: bool


@admin.register(ChatUser)
class ChatUserAdmin(UserRecordAdmin):
    user_path = ""
    list_display = ["external_id", "opted_out"]
    fields = ["external_id", "opted_out", "sensitive_at"]
    actions = ["export"]

    def get_urls(self) -> list[URLPattern]:
        clear = self.admin_site.admin_view(require_POST(self.clear_view))
        return [path("<int:pk>/clear/", clear, name="core_chatuser_clear"), *super().get_urls()]

    def render_change_form(self, request: HttpRequest, context: dict[str, Any], *args: Any, **options: Any) -> Any:
        user: ChatUser = context["original"]
        context["standing"] = _standing(user)
        context["events"] = user.hint_events.order_by("-at", "-pk")[:EVENTS_LISTED]
        return super().render_change_form(request, context, *args, **options)

    def clear_view(self, request: HttpRequest, pk: int) -> HttpResponse:
        cooldowns = CooldownAdmin(Cooldown, self.admin_site)
        if not cooldowns.has_clear_permission(request):
            raise PermissionDenied
        cooldowns.clear(request, [get_object_or_404(Cooldown, user=pk, capability=request.POST.get("capability"))])
        return redirect("admin:core_chatuser_change", pk)

    def has_export_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("core.export_chatuser")

    @admin.action(description="Download everything held about the selected users", permissions=["export"])
    def export(self, request: HttpRequest, users: Iterable[ChatUser]) -> HttpResponse:
        held = []
        for user in users:
            held.append(user_data(user.key))
            self.log_change(request, user, "Downloaded everything held.")
        headers = {"Content-Disposition": 'attachment; filename="user-data.json"'}
        return HttpResponse(as_download(held[0] if len(held) == 1 else held), "application/json", headers=headers)

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> tuple[list[Any], dict[str, int], set[str], Any]:
        # Django's own list would show the user's preferences, and ask for the permission to delete each row.
        erased = [f"{user.external_id}: preferences, proposals, cooldowns, mutes and any opt-out" for user in objs]
        kept = "Their hint events move to a random id, so past metrics stand."
        return [*erased, kept], {"chat users": len(erased)}, set(), []

    def delete_model(self, request: HttpRequest, obj: ChatUser) -> None:
        self.delete_queryset(request, [obj])

    def delete_queryset(self, request: HttpRequest, queryset: Iterable[ChatUser]) -> None:
        for user in queryset:
            try:
                erase(user.key)
            except Refusal as refusal:  # The rows are gone, but not the mirrored file.
                self.message_user(request, refusal.message, messages.ERROR)


def _standing(user: ChatUser) -> list[StandingRow]:
    cooldowns = list(user.cooldowns.order_by("capability"))
    hints = Hint.objects.in_bulk([cooldown.capability for cooldown in cooldowns], field_name="slug")
    rules, now = live_policy.get().rules, timezone.now()

    def runs_until(cooldown: Cooldown) -> datetime | None:
        hint = hints.get(cooldown.capability)
        ends = cooldown.last_shown_at + hint.cooldown if hint and cooldown.last_shown_at else now
        return ends if ends > now else None

    return [StandingRow(cooldown, runs_until(cooldown), cooldown.is_muted(rules, now)) for cooldown in cooldowns]
