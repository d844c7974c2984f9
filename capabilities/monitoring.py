from contextlib import suppress

from django.db import Error
from prometheus_client.core import GaugeMetricFamily

from capabilities.engine.match import live_catalogue


def stopped_texts() -> GaugeMetricFamily:
    """For Prometheus: how many of the live hints' texts the guard has stopped."""
    stopped = 0
    with suppress(Error):  # The worker started during an outage.
        hints = (hint for hint in live_catalogue.get().hints.values() if hint.stopped)
        stopped = sum(len(hint.stopped.keys() & hint.texts) for hint in hints)
    return GaugeMetricFamily("hintsite_wordings_stopped", "Texts that the guard has stopped for annoying.", stopped)
