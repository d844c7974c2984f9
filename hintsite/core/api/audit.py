"""The log of imports, exports, merges and erasures. It names the key, never the user, so erasure leaves no trace."""

import logging

from django.http import HttpRequest, HttpResponseBase

logger = logging.getLogger("hintsite.audit")

_LINE = "action=%s route=%s status=%d key=%s name=%r"
ACTIONS = {"GET": "export", "HEAD": "export", "POST": "import", "DELETE": "erasure"}


def log_call(route: str, request: HttpRequest, status: int, response: HttpResponseBase | None) -> None:
    """Write one line to the audit log, if the request had a valid key and a method that the route allows."""
    key, action = getattr(request, "auth", None), ACTIONS.get(request.method or "")
    if not key or not action or status == 405:
        return
    if route == "users/merge":
        action = "merge"
    if action == "import" and getattr(response, "data", {}).get("dry_run"):
        action = "dry_run"
    logger.info(_LINE, action, route, status, key.prefix, key.name)


def log_from_page(action: str) -> None:
    """Write the line for what a user did on their own page, which takes a link and no key."""
    logger.info(_LINE, action, "memory", 200, "-", "link")
