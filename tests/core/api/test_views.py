import pytest
from rest_framework.permissions import BasePermission
from rest_framework.throttling import BaseThrottle
from rest_framework.views import APIView

from hintsite.core.models import ApiKey, ChatUser
from tests.capabilities.test_decide import TRIP
from tests.core.api.test_bad_input import MESSAGE_ROUTES


class OnlyOtherKeys(BasePermission):
    def has_permission(self, request, view):
        return request.auth != ApiKey.objects.get().digest


class NoCalls(BaseThrottle):
    def allow_request(self, request, view):
        return False


@pytest.mark.parametrize("route", MESSAGE_ROUTES)
@pytest.mark.parametrize(
    ("setting", "check", "status"), [("permission_classes", OnlyOtherKeys, 403), ("throttle_classes", NoCalls, 429)]
)
def test_permissions_and_throttles_hold_on_the_busy_routes_too(chat, monkeypatch, route, setting, check, status):
    monkeypatch.setattr(APIView, setting, [check])
    chat.send("post", route, message=TRIP, status=status)
    assert not ChatUser.objects.exists()
