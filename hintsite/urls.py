from django.contrib import admin
from django.urls import include, path, re_path

from capabilities.monitoring import stopped_texts
from hintsite.core.api import errors
from hintsite.core.api.routes import route
from hintsite.core.models.keys import Scope
from hintsite.core.monitoring.api import PrometheusView, gauges
from hintsite.core.server import health, static
from hintsite.privacy.api import MergeView, UserDataView
from hintsite.privacy.page.api import MemoryLinkView
from hintsite.privacy.page.views import memory_page
from hintsite.staff.bench import bench
from hintsite.staff.home.views import home
from hintsite.turns.api import HintCheckView, TurnView
from hintsite.turns.proposal_api import DetectView, ProposalsView
from hintsite.turns.report_api import EventView, ReportsView
from metrics.api.views import MetricsView
from preferences.api import proposals, saved

gauges.append(stopped_texts)

# The busiest routes come first, since Django tries them in order. The OpenAPI document follows this order too.
api_v1 = [
    *route("turns", TurnView, Scope.CHAT),
    # A message that got a 429 must still be reported, or a later yes would answer the wrong question.
    *route("turns/reports", ReportsView, Scope.CHAT, is_rate_limited=False),
    *route("hints/check", HintCheckView, Scope.CHAT),
    *route("hints/events", EventView, Scope.CHAT),
    *route("preferences/detect", DetectView, Scope.CHAT),
    *route("proposals", ProposalsView, Scope.CHAT),
    *route("proposals/<str:id>", proposals.ProposalView, Scope.CHAT),
    *route("proposals/<str:id>/confirm", proposals.ConfirmView, Scope.CHAT),
    *route("proposals/<str:id>/decline", proposals.DeclineView, Scope.CHAT),
    *route("preferences", saved.PreferenceListView, Scope.CHAT),
    *route("preferences/recall", saved.RecallView, Scope.CHAT),
    *route("preferences/export", saved.ExportView, Scope.DATA),
    *route("preferences/import", saved.ImportView, Scope.DATA),
    *route("preferences/<str:id>", saved.PreferenceView, Scope.CHAT),
    *route("metrics", MetricsView, Scope.METRICS),
    *route("prometheus", PrometheusView, Scope.METRICS),
    *route("user-data", UserDataView, Scope.DATA),
    *route("users/merge", MergeView, Scope.DATA),
    *route("memory-links", MemoryLinkView, Scope.CHAT),
]

urlpatterns = [
    re_path(r"^healthz/?$", health.healthz),
    path("api/v1/", include(api_v1)),
    re_path(r"^readyz/?$", health.readyz),
    path("static/<path:name>", static.static_file),
    path("", home, name="home"),
    re_path(r"^memory/(?P<token>.*)$", memory_page),
    path("metrics/", include("metrics.dashboard.views")),
    path("playground/", include("hintsite.staff.playground.views")),
    path("admin/bench/", bench, name="bench"),
    path("admin/", admin.site.urls),
    path("api/", include("hintsite.openapi.urls")),
    re_path(r"^api/", errors.unknown_route),
]

handler400 = errors.bad_request
handler500 = errors.server_error
