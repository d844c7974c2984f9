"""The admin site, and the home page that leads to it."""

from typing import Any

from django.contrib import admin
from django.contrib.admin.views.decorators import staff_member_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from hintsite.language import encoder

_APPS_FIRST = ["capabilities", "preferences", "core"]


class HintsiteAdminSite(admin.AdminSite):
    site_header = site_title = "Hintsite"
    index_title = "Administration"
    site_url = None

    def each_context(self, request: HttpRequest) -> dict[str, Any]:
        return super().each_context(request) | {"has_sentence_model": encoder.current() is not None}

    def get_app_list(self, request: HttpRequest, app_label: str | None = None) -> list[Any]:
        """Daily work comes before accounts and logins."""
        places = {label: place for place, label in enumerate(_APPS_FIRST)}
        return sorted(
            super().get_app_list(request, app_label), key=lambda app: places.get(app["app_label"], len(places))
        )


@staff_member_required
def home(request: HttpRequest) -> HttpResponse:
    return render(request, "home.html", admin.site.each_context(request) | {"title": "Welcome"})
