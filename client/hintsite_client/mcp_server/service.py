"""The service as a tool reaches it: for one user, and with failures that tell the agent what to do."""

from collections.abc import Iterator
from contextlib import contextmanager
from http import HTTPStatus
from typing import Any, NamedTuple

from mcp.server.mcpserver import Context
from mcp.server.mcpserver.exceptions import ToolError

from hintsite_client import AsyncClient, HintsiteError, Unavailable


class Service(NamedTuple):
    client: AsyncClient
    user_id: str


ToolContext = Context[Service, Any]


@contextmanager
def service(context: ToolContext) -> Iterator[Service]:
    """Yield the client and the user's id, and turn the client's errors into a ToolError for the agent."""
    try:
        yield context.request_context.lifespan_context
    except HintsiteError as error:
        raise ToolError(_explained(error)) from None


def _explained(error: HintsiteError) -> str:
    """What went wrong and what to do about it, for the agent."""
    if isinstance(error, Unavailable):
        return f"Hintsite is away or busy. {error} Carry on without it, and check HINTSITE_URL if this lasts."
    if error.status in (HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN):
        return f"Hintsite refuses the key in HINTSITE_KEY. {error}"
    if error.status and not error.code:
        return f"What answers at HINTSITE_URL does not seem to be Hintsite. {error}"
    return str(error)
