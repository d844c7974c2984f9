"""Staff can find one user's preferences and delete them. Only the user adds, edits or confirms one."""

from typing import Any

from django.contrib import admin
from django.contrib.admin.templatetags.admin_urls import add_preserved_filters
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.html import format_html_join

from hintsite.core.admin.base import user_id_in
from hintsite.core.db.locking import locked_user_if_known
from hintsite.core.models import ChatUser
from preferences.models import Preference
from preferences.saved import save


@admin.register(Preference)
class PreferenceAdmin(admin.ModelAdmin[Preference]):
    list_display = [
        "value",
        "polarity",
        "qualifier",
        "kind",
        "note",
        "ends_at",
        "category",
        "key",
        "confidence",
        "updated_at",
    ]
    search_fields = ["user__external_id"]
    search_help_text = "A user id, exactly as the chat server sends it."
    show_full_result_count = False
    fields = [
        "owner",
        "value",
        "polarity",
        "qualifier",
        "kind",
        "note",
        "ends_at",
        "category",
        "key",
        "confidence",
        "cue",
        "learned_from",
        "created_at",
        "updated_at",
        "earlier",
    ]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Preference]:
        return Preference.objects.holding().filter(user__playground=False)

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Preference], search_term: str
    ) -> tuple[QuerySet[Preference], bool]:
        """Find the preferences of exactly this user id.

        No id is empty, so without a search there is nothing to browse or to delete in bulk.
        """
        return queryset.filter(user__external_id=user_id_in(search_term)), False

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Preference | None = None) -> bool:
        return False

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> tuple[list[Any], dict[str, int], set[str], Any]:
        """Name each by its words on the confirmation page. The admin's log, which outlives them, gets a number."""
        return [f"{one.describe()}, with its history" for one in objs], {"preferences": len(objs)}, set(), []

    def delete_model(self, request: HttpRequest, obj: Preference) -> None:
        self.delete_queryset(request, Preference.objects.filter(pk=obj.pk))

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Preference]) -> None:
        for owner in ChatUser.objects.filter(pk__in=queryset.values("user")):
            with locked_user_if_known(owner.key) as user:
                if user:
                    save.forget(user, queryset.filter(user=user))

    def response_delete(self, request: HttpRequest, obj_display: str, obj_id: int) -> HttpResponse:
        """Redirect to the user's list. Django sends anyone who cannot edit to the admin's front page."""
        super().response_delete(request, obj_display, obj_id)
        search: dict[str, Any] = {"preserved_filters": self.get_preserved_filters(request), "opts": self.opts}
        return redirect(add_preserved_filters(search, reverse("admin:preferences_preference_changelist")))

    @admin.display(description="User id")
    def owner(self, preference: Preference) -> str:
        return preference.user.external_id

    def learned_from(self, preference: Preference) -> str:
        return ", ".join(preference.sources)

    def earlier(self, preference: Preference) -> str:
        """The preference's history, as HTML."""
        changes = [(old.describe(), old.action, old.at.date().isoformat()) for old in preference.history.all()]
        return format_html_join("", "<div>{} ({} on {})</div>", changes) or self.get_empty_value_display()
