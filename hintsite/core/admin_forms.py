"""What the admin's editing pages share."""

from typing import Any

from django import forms
from django.core.exceptions import PermissionDenied
from django.db import models
from django.http import HttpRequest, HttpResponse
from simple_history.admin import SimpleHistoryAdmin


class LinesField(forms.CharField):
    """Keeps leading blank lines, so that an error's line number is the one on screen."""

    def to_python(self, value: Any) -> str:
        self.strip = False
        return (super().to_python(value) or "").replace("\r\n", "\n").rstrip()


class PlainNumberInput(forms.NumberInput):
    def format_value(self, value: Any) -> str | None:
        return super().format_value(int(value) if isinstance(value, float) and value.is_integer() else value)


class TunedByStaffAdmin(SimpleHistoryAdmin):  # type: ignore[misc]
    """Behaviour that staff edit: with a history to revert to, and roomy boxes for one entry a line."""

    save_on_top = True
    formfield_overrides = {
        models.TextField: {
            "form_class": LinesField,
            "widget": forms.Textarea({"rows": 6, "class": "lines", "wrap": "off", "spellcheck": "false"}),
        },
        models.FloatField: {"widget": PlainNumberInput},
    }

    def history_form_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        # django-simple-history hides the Revert button from viewers, but would accept their POST.
        if request.method == "POST" and not self.has_change_permission(request):
            raise PermissionDenied
        response: HttpResponse = super().history_form_view(request, *args, **kwargs)
        return response
