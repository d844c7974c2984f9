"""Looking up one chat user. It lives here because export and erasure span both features."""

from collections.abc import Iterable
from typing import Any

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import URLPattern, path
from django.utils import timezone
from django.views.decorators.http import require_POST

from capabilities.admin.reasons import EXPLANATIONS
from hintsite.core.admin.base import UserRecordAdmin
from hintsite.core.db.locking import locked_user_if_known
from hintsite.core.models import ChatUser
from hintsite.core.policy import live_policy
from hintsite.core.refusals import Refusal
from hintsite.privacy.erasure import erase
from hintsite.privacy.silences import LIFTS, silences_of
from hintsite.privacy.user_data import as_download, user_data

EVENTS_LISTED = 100


@admin.register(ChatUser)
class ChatUserAdmin(UserRecordAdmin):
    user_path = ""
    list_display = ["external_id", "opted_out"]
    fields = ["external_id"]
    actions = ["export"]

    def get_urls(self) -> list[URLPattern]:
        lift = self.admin_site.admin_view(require_POST(self.lift_view))
        download = self.admin_site.admin_view(require_POST(self.download_view))
        return [
            path("<int:pk>/lift/<slug:reason>/", lift, name="core_chatuser_lift"),
            path("<int:pk>/download/", download, name="core_chatuser_download"),
            *super().get_urls(),
        ]

    def render_change_form(self, request: HttpRequest, context: dict[str, Any], *args: Any, **options: Any) -> Any:
        user: ChatUser = context["original"]
        sees_each_hint = request.user.has_perm("capabilities.view_cooldown")
        silences = silences_of(user, live_policy.get().rules, timezone.now())
        events = user.hint_events.order_by("-at", "-pk")[:EVENTS_LISTED]
        context["silences"] = [silence for silence in silences if sees_each_hint or not silence.capability]
        context["cooldowns"] = user.cooldowns.order_by("capability")
        context["events"] = [(event, EXPLANATIONS.get(event.reason)) for event in events]
        return super().render_change_form(request, context, *args, **options)

    def lift_view(self, request: HttpRequest, pk: int, reason: str) -> HttpResponse:
        """Lift one thing that keeps hints or questions from this user, such as a cooldown or a mute."""
        if not (lift := LIFTS.get(reason)):
            raise Http404
        if not (self.has_view_permission(request) and request.user.has_perm(lift.permission)):
            raise PermissionDenied
        capability, now = request.POST.get("capability", ""), timezone.now()
        with locked_user_if_known(get_object_or_404(self.get_queryset(request), pk=pk).key) as user:
            silences = silences_of(user, live_policy.get().rules, now) if user else []
            if user and any((each.reason, each.capability) == (reason, capability) for each in silences):
                lift.apply(user, capability, now)
                outcome = f"{lift.outcome} for {capability}." if capability else f"{lift.outcome}."
                self.log_change(request, user, outcome)
                messages.success(request, outcome)
            else:
                messages.info(request, "Nothing was changed: that no longer applies.")
        return redirect("admin:core_chatuser_change", pk)

    def download_view(self, request: HttpRequest, pk: int) -> HttpResponse:
        """The action's download, for the user whose page is open."""
        if not (self.has_view_permission(request) and self.has_export_permission(request)):
            raise PermissionDenied
        return self.export(request, [get_object_or_404(self.get_queryset(request), pk=pk)])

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
        """What the confirmation page says will be erased."""
        # Django's own list would show the user's preferences, and ask for the permission to delete each row.
        erased = [f"{user.external_id}: preferences, proposals, cooldowns, mutes and any opt-out" for user in objs]
        kept = "Their hint events move to a random id, so past metrics stand."
        return [*erased, kept], {"chat users": len(erased)}, set(), []

    def delete_model(self, request: HttpRequest, obj: ChatUser) -> None:
        self.delete_queryset(request, [obj])

    def delete_queryset(self, request: HttpRequest, queryset: Iterable[ChatUser]) -> None:
        """Erase these users, as the API does."""
        for user in queryset:
            try:
                erase(user.key)
            except Refusal as refusal:  # The rows are gone, but not the mirrored file.
                self.message_user(request, refusal.message, messages.ERROR)
