"""What surrounds the routes in the document."""

from typing import Any

from drf_spectacular.plumbing import get_lib_doc_excludes

from hintsite.core.api.fields import Input
from hintsite.core.message import MAX_MESSAGE_LENGTH
from hintsite.openapi.examples import USER, Json
from hintsite.openapi.inspector import REFUSALS
from hintsite.openapi.operations import BY_TAG

INTRODUCTION = f"""\
Capability hints and confirmed preferences for chat assistants. Most chat servers need only `POST /api/v1/turns`.

- Send `Authorization: Bearer KEY`. To try a route here, press **Authorize** first. Such calls are real.
- `user_id` is your own id for the user, who needs no registration. A JSON integer means its digits.
- An optional field that is `null` counts as absent, and unknown fields are ignored. Answers may gain fields.
- The limits are {MAX_MESSAGE_LENGTH:,} characters for a message, 1 MiB for a body and 5 MiB for an imported file.
- Times are ISO 8601 in UTC. Each route also answers with a trailing slash.
"""


def each_route_once(endpoints: list[tuple[str, str, str, Any]]) -> list[tuple[str, str, str, Any]]:
    """The API's routes without their trailing-slash twins, in the order of `operations`."""
    order = [route for operations in BY_TAG.values() for route in operations]

    def position(endpoint: tuple[str, str, str, Any]) -> int:
        path, _, method, _ = endpoint
        route = f"{method} {path.removeprefix('/api/v1/')}"
        return order.index(route) if route in order else len(order)

    ours = [endpoint for endpoint in endpoints if endpoint[0].startswith("/api/v1/") and not endpoint[0].endswith("/")]
    return sorted(ours, key=position)


def classes_with_docstrings_for_developers() -> list[type]:
    return [*get_lib_doc_excludes(), Input]  # type: ignore[no-untyped-call]


def add_example_user(result: Json, **context: Any) -> Json:
    """A query's serializer cannot carry an example."""
    operations = [operation for methods in result["paths"].values() for operation in methods.values()]
    for parameter in (parameter for operation in operations for parameter in operation.get("parameters", [])):
        if parameter["name"] == "user_id":
            parameter["example"] = USER["user_id"]
    return result


def add_introduction_and_probes(result: Json, **context: Any) -> Json:
    """The probes are plain Django views, which the generator does not see."""
    result["info"]["description"] = INTRODUCTION
    cause, example = REFUSALS[503]
    away = _response(cause, {"$ref": "#/components/schemas/Error"}, example)
    result["paths"] |= {
        "/healthz": _probe("check_health", "The server runs. This does not touch the database.", {}),
        "/readyz": _probe("check_ready", "The server runs and its database answers.", {"503": away}),
    }
    return result


def _probe(name: str, description: str, refusals: Json) -> Json:
    status = {"type": "object", "properties": {"status": {"const": "ok"}}, "required": ["status"]}
    operation = {
        "operationId": name,
        "summary": name.replace("_", " ").capitalize(),
        "description": description,
        "tags": ["Probes"],
        "responses": {"200": _response("All is well.", status, {"status": "ok"}), **refusals},
    }
    return {"get": operation}


def _response(description: str, schema: Json, example: Json) -> Json:
    content = {"schema": schema, "examples": {"Example": {"value": example}}}
    return {"description": description, "content": {"application/json": content}}
