"""What the admin's pages about chat users share."""

from typing import Any, ClassVar

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest


class UserRecordAdmin(admin.ModelAdmin[Any]):
    """Rows that only the engine writes, found by a user's exact id."""

    user_path: ClassVar[str] = "user__"
    search_help_text = "The chat server's id for the user, exactly."
    show_full_result_count = False
    show_facets = admin.ShowFacets.NEVER

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        return super().get_queryset(request).filter(**{f"{self.user_path}playground": False})

    def get_search_fields(self, request: HttpRequest) -> list[str]:
        return [f"{self.user_path}external_id"]

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Any], search_term: str
    ) -> tuple[QuerySet[Any], bool]:
        # Django's search would split an id at its spaces, ignore case and scan the table.
        return queryset.filter(**{f"{self.user_path}external_id": search_term}) if search_term else queryset, False

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False
