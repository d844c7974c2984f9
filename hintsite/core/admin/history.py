"""Earlier versions of what staff edit: what changed, reverting, and restoring what was deleted."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.db import models
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.urls import URLPattern, path
from simple_history.admin import SimpleHistoryAdmin

from hintsite.core.line_lists import lines


@dataclass(frozen=True)
class Difference:
    """The lines removed from and added to one field. With neither, only the order or the spacing changed."""

    field: Any
    removed: list[str]
    added: list[str]

    @classmethod
    def between(cls, field: Any, old: Any, new: Any) -> "Difference":
        before, after = (dict.fromkeys(_as_lines(field, value)) for value in (old, new))
        return cls(
            field, [line for line in before if line not in after], [line for line in after if line not in before]
        )


def _as_lines(field: Any, value: Any) -> Iterable[str]:
    """A field's value as lines of text, for comparing versions."""
    match value:
        case None | "":
            return []
        case bool():
            return ["on" if value else "off"]
        case dict():
            return [f"{name}: {', '.join(map(str, to)) if isinstance(to, list) else to}" for name, to in value.items()]
    return lines(value) if isinstance(field, models.TextField) else [str(value)]


class HistoryAdmin(SimpleHistoryAdmin):  # type: ignore[misc]
    """django-simple-history's admin, with line-by-line differences and a page of deleted rows."""

    change_list_template = "admin/history/change_list.html"
    object_history_list_template = "admin/history/versions.html"
    object_history_form_template = "admin/history/version.html"
    not_reverted: tuple[str, ...] = ()

    def get_urls(self) -> list[URLPattern]:
        prefix, guarded = f"{self.opts.app_label}_{self.opts.model_name}", self.admin_site.admin_view
        version = f"{prefix}_simple_history"
        return [
            path("deleted/", guarded(self.deleted_view), name=f"{prefix}_deleted"),
            # In place of the library's route, which takes any text for a number.
            path("<int:object_id>/history/<int:version_id>/", guarded(self.history_form_view), name=version),
            *(url for url in super().get_urls() if url.name != version),
        ]

    def is_reverting(self, request: HttpRequest) -> bool:
        """Whether the request is for the page of an earlier version."""
        return bool(request.resolver_match and "version_id" in request.resolver_match.kwargs)

    def set_history_delta_changes(self, request: HttpRequest, versions: Iterable[Any]) -> None:
        """Give each version its `differences` from the one before, for the history page."""
        for version in versions:
            version.earlier = earlier = version.prev_record
            changes = version.diff_against(earlier, foreign_keys_are_objs=True).changes if earlier else []
            version.differences = [
                Difference.between(self.opts.get_field(change.field), change.old, change.new) for change in changes
            ]

    def deletions(self) -> "models.QuerySet[Any]":
        """The last version of each row that is gone."""
        gone: models.QuerySet[Any] = self.model.history.exclude(id__in=self.model.objects.values("pk"))
        last_versions = gone.order_by().values("id").annotate(last=models.Max("history_id")).values("last")
        return gone.filter(history_id__in=last_versions).select_related("history_user")

    def deleted_view(self, request: HttpRequest) -> HttpResponse:
        """List the deleted rows, so that staff can restore one."""
        if not self.has_view_or_change_permission(request):
            raise PermissionDenied
        context = {
            "title": f"Deleted {self.opts.verbose_name_plural}",
            "opts": self.opts,
            "versions": Paginator(self.deletions(), self.list_per_page).get_page(request.GET.get("p")),
        }
        return TemplateResponse(request, "admin/history/deleted.html", self.admin_site.each_context(request) | context)

    def history_form_view(self, request: HttpRequest, object_id: int, version_id: int) -> HttpResponse:
        """Show or revert to an earlier version. Restoring a deleted row also takes the permission to add."""
        is_deleted = self.get_object(request, object_id) is None
        may_revert = self.has_change_permission(request) and (not is_deleted or self.has_add_permission(request))
        # django-simple-history hides the Revert button from viewers, but would accept their POST.
        if request.method == "POST" and not may_revert:
            raise PermissionDenied
        context: dict[str, Any] = {"is_deleted": is_deleted, "revert_disabled": not may_revert}
        context["differences"] = self._changes_by_reverting(object_id, version_id)
        response: HttpResponse = super().history_form_view(request, object_id, version_id, context)
        return response

    def _changes_by_reverting(self, object_id: int, version_id: int) -> list[Difference]:
        """How an earlier version differs from the row as it is now."""
        row, version = self.model.objects.filter(pk=object_id), self.model.history.filter(id=object_id, pk=version_id)
        fields = [one for one in self.opts.concrete_fields if one.editable and one.name not in self.not_reverted]
        return [
            Difference.between(field, getattr(now, field.name), getattr(then, field.name, None))
            for now, then in zip(row, version, strict=False)
            for field in fields
            if getattr(now, field.attname) != getattr(then, field.attname)
        ]

    def response_change(self, request: HttpRequest, obj: Any) -> Any:
        if not self.is_reverting(request):
            return super().response_change(request, obj)
        messages.success(request, f"Restored that version of “{obj}”.")
        return self.response_post_save_change(request, obj)

    def history_form_view_title(self, request: HttpRequest, obj: Any) -> str:
        is_deleted = self.get_object(request, str(obj.pk)) is None
        return f"Restore {obj}" if is_deleted else str(super().history_form_view_title(request, obj))
