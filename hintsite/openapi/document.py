"""What surrounds the routes in the document, and how our keys and fields look there."""

from functools import cache
from typing import Any

from django.urls import resolve
from drf_spectacular.extensions import OpenApiAuthenticationExtension, OpenApiSerializerFieldExtension
from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.openapi import AutoSchema
from drf_spectacular.plumbing import get_lib_doc_excludes
from drf_spectacular.utils import Direction

from hintsite.core.api.authentication import BearerKeyAuthentication
from hintsite.core.api.fields import AnyText, Input
from hintsite.core.api.routes import scope_of
from hintsite.core.api.schema import EXAMPLE_USER, UNAVAILABLE, Json
from hintsite.core.message import MAX_MESSAGE_LENGTH
from hintsite.core.models.keys import Scope

INTRODUCTION = f"""\
Capability hints and confirmed preferences for chat assistants. Most chat servers need only `POST /api/v1/turns`.

- Send `Authorization: Bearer KEY`. To try a route here, press **Authorize** first. Such calls are real.
- Each route names the scope that it needs. A key has every scope unless it was given some, and may have a rate.
- `user_id` is your own id for the user, who needs no registration. A JSON integer means its digits.
- An optional field that is `null` counts as absent, and unknown fields are ignored. Answers may gain fields.
- The limits are {MAX_MESSAGE_LENGTH:,} characters for a message, 1 MiB for a body and 5 MiB for an imported file
  (20 MiB if it is an export).
- Times are ISO 8601 in UTC. Each route also answers with a trailing slash.
"""


@cache
def document() -> Any:
    """The OpenAPI document. It changes only with the code, and anyone may ask for it, so it is built once."""
    return SchemaGenerator().get_schema(public=True)  # type: ignore[no-untyped-call]


class BearerKey(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class = BearerKeyAuthentication
    name = "apiKey"

    def get_security_definition(self, auto_schema: AutoSchema) -> Json:
        scopes = "\n".join(f"- `{scope}`: {scope.label}" for scope in Scope)
        description = f"From the admin, or `hintsite create_api_key NAME`. The scopes:\n\n{scopes}"
        return {"type": "http", "scheme": "bearer", "description": description}


class TextLimits(OpenApiSerializerFieldExtension):  # type: ignore[no-untyped-call]
    """Documents the length limits of our text fields, which check their own and have no validator to read."""

    target_class = AnyText
    match_subclasses = True

    def map_serializer_field(self, auto_schema: AutoSchema, direction: Direction) -> Json:
        limits = {"minLength": 0 if self.target.allow_blank else 1, "maxLength": self.target.max_length}
        return {"type": "string"} | {name: limit for name, limit in limits.items() if limit}


def each_route_once(endpoints: list[tuple[str, str, str, Any]]) -> list[tuple[str, str, str, Any]]:
    """The API's routes without their trailing-slash twins."""
    return [endpoint for endpoint in endpoints if endpoint[0].startswith("/api/v1/") and not endpoint[0].endswith("/")]


def classes_with_docstrings_for_developers() -> list[type]:
    """The classes whose docstrings stay out of the document."""
    return [*get_lib_doc_excludes(), Input]  # type: ignore[no-untyped-call]


def add_example_user(result: Json, **context: Any) -> Json:
    """Give each `user_id` query parameter an example, which a query's serializer cannot carry."""
    operations = [operation for methods in result["paths"].values() for operation in methods.values()]
    for parameter in (parameter for operation in operations for parameter in operation.get("parameters", [])):
        if parameter["name"] == "user_id":
            parameter["example"] = EXAMPLE_USER["user_id"]
    return result


def add_introduction_and_probes(result: Json, **context: Any) -> Json:
    """Add the introduction, each route's scope, and the health probes, which the generator does not see."""
    result["info"]["description"] = INTRODUCTION
    _name_scopes(result["paths"])
    away = _response_object(
        UNAVAILABLE.description, {"$ref": "#/components/schemas/Error"}, UNAVAILABLE.examples[0].value
    )
    result["paths"] |= {
        "/healthz": _probe_operation("check_health", "The server runs. This does not touch the database.", {}),
        "/readyz": _probe_operation("check_ready", "The server runs and its database answers.", {"503": away}),
    }
    return result


def _name_scopes(paths: Json) -> None:
    """Add to each operation the key scope that it needs. Under `security`, generators expect only OAuth's."""
    for path, methods in paths.items():
        scope = scope_of(resolve(path).func).value
        for operation in methods.values():
            operation["description"] += f"\n\nNeeds the scope `{scope}`."
            operation["x-scope"] = scope


def _probe_operation(name: str, description: str, refusals: Json) -> Json:
    status = {"type": "object", "properties": {"status": {"const": "ok"}}, "required": ["status"]}
    operation = {
        "operationId": name,
        "summary": name.replace("_", " ").capitalize(),
        "description": description,
        "tags": ["Probes"],
        "responses": {"200": _response_object("All is well.", status, {"status": "ok"}), **refusals},
    }
    return {"get": operation}


def _response_object(description: object, schema: Json, example: Json) -> Json:
    content = {"schema": schema, "examples": {"Example": {"value": example}}}
    return {"description": description, "content": {"application/json": content}}
