from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from hintsite.core.api.schema import NOT_FOUND, operation
from hintsite.core.db import outage
from metrics.api.query import MetricsQuery, report_for
from metrics.api.serializers import MetricsSerializer

_JANUARY = {
    "relevant_messages": 500,
    "hints_shown": 200,
    "closed_pairs": 160,
    "adopted_pairs": 48,
    "open_windows": 30,
    "unmeasured_windows": 0,
    "repeats": 0,
    "annoyances": 2,
    "shown_rate": 0.4,
    "adoption_rate": 0.3,
    "repeat_rate": 0.0,
    "annoyance_rate": 0.01,
    "held_back": {"cooldown": 300},
}
_UNTESTED: dict[str, object] = {
    "ever_used": True,
    "lift": None,
    "verdict": "unproven",
    "variants": {},
    "winner": None,
    "users_needed": None,
    "lopsided": False,
    "finished_tests": [],
}
_EXAMPLE = {
    "from": "2026-01-01",
    "to": "2026-01-31",
    "time_zone": "UTC",
    "past_retention": False,
    "total": _JANUARY,
    "capabilities": {"trip_planner": _JANUARY | _UNTESTED},
    "preferences": {name: {} for name in ("by_cue", "by_category", "by_source", "by_language")}
    | {"needs": dict.fromkeys(["proposed", "accepted", "edited", "declined", "ignored", "waiting"], 0)},
}


class MetricsView(APIView):
    @operation(
        "metrics",
        tag="Metrics",
        parameters=[MetricsQuery],
        answer=MetricsSerializer,
        answers={"One hint": _EXAMPLE},
        refusals=NOT_FOUND,
    )
    def get(self, request: Request) -> Response:
        """Shown rate, adoption, repeat rate, annoyance, lift and wording tests, in total and for each capability."""
        with outage.guard(may_be_slow=True):
            return Response(MetricsSerializer(report_for(request.query_params)).data)
