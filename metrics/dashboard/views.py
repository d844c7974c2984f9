from collections.abc import Callable
from functools import wraps
from typing import Any

from django.conf import settings
from django.contrib import admin
from django.contrib.admin.views.decorators import staff_member_required
from django.contrib.auth.decorators import permission_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from rest_framework.exceptions import ValidationError

from hintsite.core.api.errors import first_problem
from hintsite.core.refusals import Refusal
from metrics.api.query import report_for
from metrics.counting.periods import Period
from metrics.dashboard.adopting import adopt, undo_stop
from metrics.dashboard.downloads import DOWNLOADS, as_csv, file_name
from metrics.dashboard.notes import simulated_on
from metrics.measures.capability import hints_without_examples
from metrics.measures.report import Report

PRESET_DAYS = (7, 30, 90)


def with_report(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Decorate a view: require permission to view metrics, and pass it the report that the query asks for.

    A bad filter gets the form back, with the cause.
    """

    @never_cache
    @require_safe
    @staff_member_required
    @permission_required("capabilities.view_metrics", raise_exception=True)
    @wraps(view)
    def checked(request: HttpRequest, **arguments: str) -> HttpResponse:
        try:
            return view(request, report_for(request.GET, sliced=True), **arguments)
        except ValidationError as error:
            problem = Refusal(*first_problem(error.detail))
        except Refusal as refusal:
            problem = refusal
        return render(
            request, "metrics/frame.html", _page_context(request) | {"problem": problem}, status=problem.status
        )

    return checked


@with_report
def dashboard(request: HttpRequest, report: Report) -> HttpResponse:
    # Imported here so that a worker which only serves the API never loads Plotly.
    from metrics.dashboard.sections import sections_of

    return render(request, "metrics/dashboard.html", _page_context(request) | sections_of(report))


@with_report
def download(request: HttpRequest, report: Report, table: str) -> HttpResponse:
    """One of the dashboard's tables as a CSV file."""
    if table not in DOWNLOADS:
        raise Http404
    response = HttpResponse(as_csv(DOWNLOADS[table].rows(report)), content_type="text/csv; charset=utf-8")
    name = file_name(table, report)
    response["Content-Disposition"] = str(content_disposition_header(as_attachment=True, filename=name))
    return response


def _page_context(request: HttpRequest) -> dict[str, Any]:
    return admin.site.each_context(request) | {
        "title": "Metrics",
        "hints": hints_without_examples(),
        "presets": [Period.ending(timezone.localdate(), days=days) for days in PRESET_DAYS],
        "downloads": DOWNLOADS,
        "simulated": simulated_on(),
        "time_zone": settings.TIME_ZONE,
        "retention_days": settings.HINTSITE_RETENTION_DAYS,
    }


urlpatterns = [
    path("", dashboard, name="metrics"),
    path("adopt/<int:hint_id>/", adopt, name="metrics-adopt"),
    path("undo-stop/<int:stop_id>/", undo_stop, name="metrics-undo-stop"),
    path("<slug:table>.csv", download, name="metrics-download"),
]
