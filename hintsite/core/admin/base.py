"""What the admin's pages share: those that staff edit, and those about chat users."""

from copy import copy
from typing import Any, ClassVar, TypeVar

from django import forms
from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db import models
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern, path
from django.views.decorators.http import require_POST

from hintsite.core.admin.history import HistoryAdmin
from hintsite.core.install.defaults import answer_offer, offers_for
from hintsite.core.models import ChatUser, UserKey

Row = TypeVar("Row", bound=models.Model)

_INVISIBLE = "\u200b\u200e\u200f\u2060\ufeff"
_CHANGED_MEANWHILE = (
    "Nothing was saved: {editor} changed this after you opened the page. "
    "See History in another tab, and bring that change over. Saving again replaces it with what is here."
)


class LinesField(forms.CharField):
    """A text field that keeps leading blank lines, so that an error's line number is the one on screen."""

    def to_python(self, value: Any) -> str:
        """The text with plain line endings, trimmed only at its end."""
        self.strip = False
        return (super().to_python(value) or "").replace("\r\n", "\n").rstrip()


class PlainNumberInput(forms.NumberInput):
    """Shows a whole float as 7, not 7.0."""

    def format_value(self, value: Any) -> str | None:
        return super().format_value(int(value) if isinstance(value, float) and value.is_integer() else value)


class TunedByStaffForm(forms.ModelForm[Row]):
    """A model form that refuses a save, once, if someone changed the row after the page was opened."""

    seen_version = forms.IntegerField(widget=forms.HiddenInput, required=False)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        row: Any = self.instance
        self._latest = row.history.order_by("history_id").last() if row.pk else None
        self.initial["seen_version"] = self._latest and self._latest.history_id

    @property
    def changed_data(self) -> list[str]:
        """The model's fields that changed, without the form's own. The admin's log lists these."""
        return [field for field in super().changed_data if field not in self.declared_fields]

    def clean(self) -> None:
        super().clean()
        seen = self.cleaned_data.pop("seen_version", None)
        if self._latest and seen not in (None, self._latest.history_id):
            self.data = copy(self.data)
            self.data["seen_version"] = self._latest.history_id  # type: ignore[index]
            editor = self._latest.history_user or "someone"
            self.add_error(None, _CHANGED_MEANWHILE.format(editor=editor))

    def validate_unique(self) -> None:
        """Check read-only unique fields too.

        Django skips what cannot be edited, but a deleted row's name may have been given to another since.
        """
        super().validate_unique()
        if self.instance.pk and not self.errors:
            try:
                self.instance.validate_unique()
            except forms.ValidationError as error:
                self.add_error(None, f"{' '.join(error.messages)} Delete that one first, or edit it instead.")


class TunedByStaffAdmin(HistoryAdmin):
    """Base admin for what staff configure: it has a history to revert to, and offers newer shipped defaults."""

    form: type[TunedByStaffForm[Any]] = TunedByStaffForm
    save_on_top = True
    formfield_overrides = {
        models.TextField: {
            "form_class": LinesField,
            "widget": forms.Textarea({"rows": 6, "class": "lines", "wrap": "off", "spellcheck": "false"}),
        },
        models.FloatField: {"widget": PlainNumberInput},
    }

    def get_fieldsets(self, request: HttpRequest, obj: Any = None) -> list[Any]:
        (name, first), *others = super().get_fieldsets(request, obj)
        return [(name, first | {"fields": list(dict.fromkeys([*first["fields"], "seen_version"]))}), *others]

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(require_POST(self.offer_view))
        return [path("<path:object_id>/default/", view), *super().get_urls()]

    def render_change_form(self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any) -> Any:
        if request.method == "GET" and (row := context["original"]):
            context["offers"] = offers_for(row)
        return super().render_change_form(request, context, *args, **kwargs)

    def offer_view(self, request: HttpRequest, object_id: str) -> HttpResponse:
        """Take or decline a newer shipped default for one field."""
        row = self.get_object(request, object_id)
        if not self.has_change_permission(request, row):
            raise PermissionDenied
        if row is None:
            raise Http404
        take = "take" in request.POST
        if offer := answer_offer(row, request.POST.get("take" if take else "keep", ""), take=take, user=request.user):
            outcome = f"{'Took' if take else 'Declined'} the newer default for “{offer.field.verbose_name}”."
            self.log_change(request, row, outcome)
            messages.success(request, outcome)
        else:
            messages.warning(request, "Nothing was changed: that default is no longer on offer.")
        return redirect("../change/")


def user_id_in(search: str) -> str:
    """The user id in a search box, trimmed of pasted spaces unless they are part of a real user's id."""
    trimmed = search.strip().strip(_INVISIBLE).strip()
    return search if trimmed == search or not trimmed or ChatUser.find(UserKey(search)) else trimmed


class UserRecordAdmin(admin.ModelAdmin[Any]):
    """Base admin for rows that only the engine writes. They are searched by a user's exact id."""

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
        found = queryset.filter(**{f"{self.user_path}external_id": user_id_in(search_term)})
        return found if search_term else queryset, False

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False
