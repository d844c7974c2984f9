from typing import Any

from django.contrib import admin
from django.contrib.admin.apps import AdminConfig
from django.http import HttpRequest

_APPS_FIRST = ["capabilities", "preferences", "core"]


class HintsiteAdminSite(admin.AdminSite):
    site_header = site_title = "Hintsite"
    index_title = "Administration"
    site_url = None

    def get_app_list(self, request: HttpRequest, app_label: str | None = None) -> list[Any]:
        """Daily work comes before accounts and logins."""
        places = {label: place for place, label in enumerate(_APPS_FIRST)}
        return sorted(
            super().get_app_list(request, app_label), key=lambda app: places.get(app["app_label"], len(places))
        )


class HintsiteAdminConfig(AdminConfig):
    default_site = "hintsite.core.admin_site.HintsiteAdminSite"
