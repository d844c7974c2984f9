from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from hintsite.core.api.fields import UserInput
from hintsite.privacy.erasure import erase
from hintsite.privacy.user_data import user_data


class UserDataView(APIView):
    def get(self, request: Request) -> Response:
        """Everything held about the user."""
        return Response(user_data(UserInput.parse(request.query_params)["user_id"]))

    def delete(self, request: Request) -> Response:
        """Erase everything held about the user, an opt-out included. Past metrics stand."""
        return Response({"erased": erase(UserInput.parse(request.query_params)["user_id"])})
