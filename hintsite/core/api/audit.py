"""The log of imports, exports and erasures. It names the key and never the user, so an erasure leaves no trace."""

import logging

from django.http import HttpRequest, HttpResponseBase

logger = logging.getLogger("hintsite.audit")

ACTIONS = {"GET": "export", "HEAD": "export", "POST": "import", "DELETE": "erasure"}


def log_call(route: str, request: HttpRequest, status: int, response: HttpResponseBase | None) -> None:
    key, action = getattr(request, "auth", None), ACTIONS.get(request.method or "")
    if not key or not action or status == 405:
        return
    if action == "import" and getattr(response, "data", {}).get("dry_run"):
        action = "dry_run"
    logger.info("action=%s route=%s status=%d key=%s name=%r", action, route, status, key.prefix, key.name)
