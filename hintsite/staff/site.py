"""The admin site, and what all staff pages share."""

from secrets import token_urlsafe
from typing import Any

from django.contrib import admin
from django.http import HttpRequest

from hintsite.core.models import Rules
from hintsite.language import encoder
from hintsite.staff.guards import refuses_malformed_ids, saves_once

_APPS_FIRST = ["capabilities", "preferences", "core"]


class HintsiteAdminSite(admin.AdminSite):
    site_header = site_title = "Hintsite"
    index_title = "Administration"
    site_url = None

    def admin_view(self, view: Any, cacheable: bool = False) -> Any:
        return super().admin_view(saves_once(refuses_malformed_ids(view)), cacheable)

    def get_app_list(self, request: HttpRequest, app_label: str | None = None) -> list[Any]:
        """The apps, with those for daily work before accounts and logins."""
        places = {label: place for place, label in enumerate(_APPS_FIRST)}
        return sorted(
            super().get_app_list(request, app_label), key=lambda app: places.get(app["app_label"], len(places))
        )


def page_context(request: HttpRequest) -> dict[str, Any]:
    """The context processor for staff pages. Its values are callables, so a page pays only for those it uses."""
    return {
        "form_token": token_urlsafe,
        "has_sentence_model": lambda: encoder.current() is not None,
        # Not from the snapshot, which would lag on the page that follows the save.
        "hints_are_paused": Rules.objects.filter(paused=True).exists,
    }
