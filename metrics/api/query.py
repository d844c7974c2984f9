"""The query that the API, the dashboard and the CSV share."""

from datetime import date
from typing import Any

from django.utils import timezone
from rest_framework import serializers

from capabilities.models import Hint
from hintsite.core.api.fields import Input, StoredText
from hintsite.core.refusals import Refusal, Unknown
from metrics.counting.periods import Period
from metrics.measures.report import Report

DEFAULT_DAYS = 30
EARLIEST, LATEST = date(1900, 1, 1), date(2999, 12, 31)


class Day(serializers.DateField):
    default_error_messages = {
        "invalid": "This must be a date such as 2026-01-31.",
        "range": f"This must be a date from {EARLIEST} to {LATEST}.",
    }

    def to_internal_value(self, value: Any) -> date:
        if not EARLIEST <= (day := super().to_internal_value(value)) <= LATEST:
            self.fail("range")
        return day


class MetricsQuery(Input):
    def get_fields(self) -> dict[str, Any]:
        # `from` cannot be the name of an attribute.
        return {
            "from": Day(required=False, help_text="The first day, in TIME_ZONE. By default, the range is 30 days."),
            "to": Day(required=False, help_text="The last day, which is included. By default, today."),
            "capability": StoredText(required=False, max_length=255, help_text="Only the hint with this slug."),
        }


def report_for(query: Any, *, sliced: bool = False) -> Report:
    """Validate the query parameters, and build the report that they ask for.

    An empty value counts as absent, since that is what an empty box of a form sends.
    """
    values, now = MetricsQuery.parse({name: value for name, value in query.items() if value}), timezone.now()
    last = values.get("to", timezone.localdate(now))
    period = Period(values["from"], last) if "from" in values else Period.ending(last, days=DEFAULT_DAYS)
    if period.first > period.last:
        raise Refusal("from", f"The range starts on {period.first}, after its last day, {period.last}.")
    capability = values.get("capability", "")
    if capability and not any(hints.filter(slug=capability).exists() for hints in (Hint.objects, Hint.history)):
        raise Unknown("capability", f"No hint has the slug {capability!r}.")
    return Report(period, now, capability, sliced)
