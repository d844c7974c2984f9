from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from hintsite.core.db import outage
from metrics.api.query import report_for
from metrics.api.serializers import report_json


class MetricsView(APIView):
    def get(self, request: Request) -> Response:
        """Shown rate, adoption, repeat rate, annoyance and lift, in total and for each capability."""
        with outage.guard(may_be_slow=True):
            return Response(report_json(report_for(request.query_params)))
