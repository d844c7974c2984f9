"""Tells drf-spectacular what `operations` says, and how our fields and keys look."""

from typing import Any

from drf_spectacular.extensions import OpenApiAuthenticationExtension, OpenApiSerializerFieldExtension
from drf_spectacular.openapi import AutoSchema
from drf_spectacular.utils import Direction, OpenApiExample, OpenApiParameter, OpenApiRequest, OpenApiResponse

from hintsite.core.api.authentication import BearerKeyAuthentication
from hintsite.core.api.fields import AnyText
from hintsite.openapi import answers
from hintsite.openapi.examples import PREFERENCE, Json, error
from hintsite.openapi.operations import BY_TAG, Operation

REFUSALS = {
    400: ("Bad input. Nothing changed.", error("invalid", "user_id", "This field is required.")),
    401: ("No valid key.", error("unauthorized", "Authorization", "This key is unknown or revoked.")),
    404: ("An unknown object, or another user's.", error("not_found", "id", "This user has no proposal with this id.")),
    409: (
        "The wrong state: the proposal has expired or was answered, or a saved preference is in the way.",
        error("conflict", "resolution", "This conflicts with a saved preference.") | {"conflicts": [PREFERENCE]},
    ),
    413: ("The body is too large.", error("too_large", "body", "The body is larger than 1 MiB.")),
    503: ("The database is away.", error("unavailable", None, "The database is away or busy. Try again.")),
}


class Inspector(AutoSchema):
    @property
    def route(self) -> str:
        return f"{self.method} {self.path.removeprefix('/api/v1/')}"

    @property
    def operation(self) -> Operation:
        return BY_TAG[self.get_tags()[0]][self.route]

    def get_tags(self) -> list[str]:
        if tags := [tag for tag, operations in BY_TAG.items() if self.route in operations]:
            return tags
        raise LookupError(f"Describe {self.route} in hintsite/openapi/operations.py.")

    def get_operation_id(self) -> str:
        return self.operation.name

    def get_summary(self) -> str:
        return self.operation.name.replace("_", " ").capitalize()

    def get_override_parameters(self) -> list[Any]:
        parameters: list[Any] = [self.operation.query] if self.operation.query else []
        if "{id}" in self.path:
            parameters.append(OpenApiParameter("id", {"type": "string", "format": "uuid"}, "path"))
        return parameters

    def get_request_serializer(self) -> Any:
        operation = self.operation
        return operation.body and OpenApiRequest(operation.body, examples=_examples(operation.bodies))

    def get_response_serializers(self) -> Any:
        operation = self.operation
        statuses = sorted([400, 401, 503, *operation.refusals, *([413] if operation.body else [])])
        done = OpenApiResponse(operation.answer, "Done.", _examples(operation.answers))
        return {200: done} | {status: _refusal(status) for status in statuses}


def _examples(values: dict[str, Any]) -> list[OpenApiExample]:
    return [OpenApiExample(name, value, summary=name) for name, value in values.items()]


def _refusal(status: int) -> OpenApiResponse:
    description, example = REFUSALS[status]
    shape = answers.Conflict if status == 409 else answers.Error
    return OpenApiResponse(shape, description, _examples({"Refused": example}))


class BearerKey(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class = BearerKeyAuthentication
    name = "apiKey"

    def get_security_definition(self, auto_schema: AutoSchema) -> Json:
        return {"type": "http", "scheme": "bearer", "description": "From the admin, or `hintsite create_api_key NAME`."}


class TextLimits(OpenApiSerializerFieldExtension):  # type: ignore[no-untyped-call]
    """These fields check their own length, so there is no validator to read it from."""

    target_class = AnyText
    match_subclasses = True

    def map_serializer_field(self, auto_schema: AutoSchema, direction: Direction) -> Json:
        limits = {"minLength": 0 if self.target.allow_blank else 1, "maxLength": self.target.max_length}
        return {"type": "string"} | {name: limit for name, limit in limits.items() if limit}
