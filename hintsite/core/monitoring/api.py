from collections.abc import Callable, Iterator

from django.db import Error
from django.http import HttpResponse
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4, Metric, generate_latest
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.registry import Collector
from rest_framework.request import Request
from rest_framework.views import APIView

from hintsite.core.api.schema import operation
from hintsite.core.db import outage
from hintsite.core.monitoring import series
from hintsite.language import encoder

_EXAMPLE = """\
# HELP hintsite_database_up Whether the database takes writes.
# TYPE hintsite_database_up gauge
hintsite_database_up 1.0
"""

gauges: list[Callable[[], Metric]] = []  # Those of the layers above, which urls.py adds. They need no database.


class PrometheusView(APIView):
    @operation("prometheus", tag="Metrics", answer=str, answers={"An excerpt": _EXAMPLE})
    def get(self, request: Request) -> HttpResponse:
        """Prometheus text for all workers of this server. It answers while the database is away, too."""
        return HttpResponse(generate_latest(_ServerCollector()), content_type=CONTENT_TYPE_PLAIN_0_0_4)


class _ServerCollector(Collector):
    """Collects the workers' counts, and gauges that are checked at each scrape, so as to hold for an idle server."""

    def collect(self) -> Iterator[Metric]:
        yield GaugeMetricFamily("hintsite_database_up", "Whether the database takes writes.", _database_is_up())
        yield GaugeMetricFamily(
            "hintsite_model_loaded", "Whether the sentence model is loaded.", encoder.current() is not None
        )
        for gauge in gauges:
            yield gauge()
        yield from series.of_all_workers()


def _database_is_up() -> bool:
    try:
        outage.check_database()
    except Error:
        return False
    return True
