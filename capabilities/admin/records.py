"""What the engine recorded: read-only, but for clearing a cooldown."""

from collections.abc import Iterable
from typing import Any

from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils import timezone
from django.utils.html import format_html

from capabilities.engine.react import clear_cooldown
from capabilities.models import Cooldown, Hint, HintEvent
from hintsite.core.admin.base import UserRecordAdmin
from hintsite.core.db.locking import locked_user_if_known


class CapabilityFilter(admin.SimpleListFilter):
    """Filter by hint. Django's own filter would read every row to find the choices."""

    title = parameter_name = "capability"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [(slug, slug) for slug in Hint.objects.values_list("slug", flat=True)]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        return queryset.filter(capability=self.value()) if self.value() else queryset


class HintRecordAdmin(UserRecordAdmin):
    list_select_related = ["user"]

    @admin.display(description="user")
    def chat_user(self, row: Cooldown | HintEvent) -> str:
        url = reverse("admin:core_chatuser_change", args=[row.user_id])
        return format_html('<a class="users-words" href="{}">{}</a>', url, row.user.external_id)

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


@admin.register(HintEvent)
class HintEventAdmin(HintRecordAdmin):
    list_display = ["at", "chat_user", "kind", "capability", "reason"]
    list_filter = ["kind", CapabilityFilter, "reason"]
    ordering = ["-at", "-pk"]
    exclude = ["playground"]


@admin.register(Cooldown)
class CooldownAdmin(HintRecordAdmin):
    list_display = ["capability", "chat_user", "last_shown_at", "times_shown", "used_at"]
    list_filter = [CapabilityFilter]
    ordering = ["-user_id", "capability"]
    exclude = ["recent_showings", "exposed"]
    actions = ["clear"]

    def has_clear_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("capabilities.clear_cooldown")

    @admin.action(description="Clear the selected cooldowns", permissions=["clear"])
    def clear(self, request: HttpRequest, cooldowns: Iterable[Cooldown]) -> None:
        for cooldown in cooldowns:
            with locked_user_if_known(cooldown.user.key) as user:
                if user:
                    clear_cooldown(user, cooldown.capability, timezone.now())
                    self.log_change(request, cooldown, "Cleared.")
        self.message_user(
            request, "Cleared. Caps and mutes still apply; the user's page lifts those.", messages.SUCCESS
        )
