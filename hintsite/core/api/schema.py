"""Describing a route for the OpenAPI document, beside its view."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeVar

from drf_spectacular.utils import (
    OpenApiExample,
    OpenApiParameter,
    OpenApiRequest,
    OpenApiResponse,
    extend_schema,
    extend_schema_field,
)
from rest_framework import serializers

Json = dict[str, Any]
Output = serializers.Serializer[Any]
Handler = TypeVar("Handler", bound=Callable[..., Any])

EXAMPLE_USER: Json = {"user_id": "u1"}
ID_IN_PATH = OpenApiParameter("id", {"type": "string", "format": "uuid"}, "path")


@extend_schema_field({})
class AnyJson(serializers.JSONField):
    pass


class ProblemSerializer(Output):
    code = serializers.ChoiceField(
        [
            "invalid",
            "unauthorized",
            "forbidden",
            "not_found",
            "method_not_allowed",
            "conflict",
            "too_large",
            "rate_limited",
            "unavailable",
        ]
    )
    field = serializers.CharField(allow_null=True, help_text="The field or header at fault, as a dotted path.")
    message = serializers.CharField(help_text="The cause.")


class ErrorSerializer(Output):
    error = ProblemSerializer()


def _examples(values: Mapping[str, Json | str], media_type: str = "application/json") -> list[OpenApiExample]:
    return [OpenApiExample(name, value, summary=name, media_type=media_type) for name, value in values.items()]


def refusal(
    when: str, code: str, field: str | None, message: str, shape: type[Output] = ErrorSerializer, **extra: Any
) -> OpenApiResponse:
    """Describe an error response, with an example."""
    example = {"error": {"code": code, "field": field, "message": message}, **extra}
    return OpenApiResponse(shape, when, _examples({"Refused": example}))


UNAVAILABLE = refusal("The database is away.", "unavailable", None, "The database is away or busy. Try again.")
NOT_FOUND = {
    404: refusal("An unknown object, or another user's.", "not_found", "id", "This user has no proposal with this id.")
}
_TOO_LARGE = {413: refusal("The body is too large.", "too_large", "body", "The body is larger than 1 MiB.")}
_FROM_ANY_ROUTE = {
    400: refusal("Bad input. Nothing changed.", "invalid", "user_id", "This field is required."),
    401: refusal("No valid key.", "unauthorized", "Authorization", "This key is unknown or revoked."),
    403: refusal("Outside the key's scopes.", "forbidden", "Authorization", "This key lacks the scope 'data'."),
    429: refusal(
        "Over the key's rate. Nothing changed.", "rate_limited", None, "This key is over its rate of 5 a second."
    ),
    503: UNAVAILABLE,
}
_RETRY_AFTER = OpenApiParameter("Retry-After", int, "header", description="Seconds to wait.", response=[429, 503])


def operation(
    name: str,
    *,
    tag: str,
    parameters: Sequence[type[Output] | OpenApiParameter] = (),
    body: type[Output] | None = None,
    bodies: Mapping[str, Json] = {},
    answer: type[Output] | Output | type[str],
    answers: Mapping[str, Json | str],
    refusals: Mapping[int, OpenApiResponse] = {},
) -> Callable[[Handler], Handler]:
    """Decorate a view's method with its OpenAPI description, whose text is the method's docstring.

    `name` is the Python client's name for the call. `bodies` and `answers` are example requests and responses.
    """
    refused = {**_FROM_ANY_ROUTE, **(_TOO_LARGE if body else {}), **refusals}
    media_type = "text/plain" if answer is str else "application/json"
    done = OpenApiResponse(answer, "Done.", _examples(answers, media_type))
    return extend_schema(
        operation_id=name,
        summary=name.replace("_", " ").capitalize(),
        tags=[tag],
        parameters=[*parameters, _RETRY_AFTER],
        request=OpenApiRequest(body, examples=_examples(bodies)) if body else None,
        responses={(200, media_type): done, **dict(sorted(refused.items()))},
    )
