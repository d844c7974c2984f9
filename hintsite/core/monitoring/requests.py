"""How long the API's requests take, and how many fail."""

from prometheus_client import Counter, Histogram

from hintsite.core.monitoring.series import Family

QUEUED_AT = "hintsite.queued_at"  # By perf_counter. An overloaded worker's requests spend their time waiting.
BUCKETS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10)  # The clients give up at 0.5.
STATUSES = (400, 401, 403, 404, 405, 409, 413, 429, 500, 503)

durations = Family(Histogram, "hintsite_request_seconds", "Time spent on API requests.", "route", buckets=BUCKETS)
errors = Family(Counter, "hintsite_errors_total", "API requests that were refused or failed.", "status", STATUSES)


def count_request(route: str, status: int, seconds: float) -> None:
    """Record a request's duration, and any error status, for Prometheus."""
    durations[route].observe(seconds)
    if status >= 400:
        errors[status if status in STATUSES else status // 100 * 100].inc()
