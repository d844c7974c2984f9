"""Reading a request's body, up to a limit on its size."""

import json
from collections.abc import Iterable, Mapping
from typing import IO, Any

from django.http import HttpRequest
from rest_framework.negotiation import BaseContentNegotiation
from rest_framework.parsers import BaseParser
from rest_framework.renderers import BaseRenderer
from rest_framework.request import Request

from hintsite.core.refusals import Refusal, TooLarge

MEBIBYTE = 1024 * 1024
MAX_EXPORT_BYTES = 20 * MEBIBYTE  # The largest body of any route: an export that is imported again.


def body_of(request: HttpRequest, *, limit: int) -> bytes:
    """The request's body. One that is over the limit, or was cut off, is refused."""
    length = request.META.get("CONTENT_LENGTH") or "0"
    if not length.isdecimal():
        raise Refusal("Content-Length", "It must be a number of bytes.")
    if int(length) > limit:
        raise TooLarge("body", f"The body is larger than {limit // MEBIBYTE} MiB.")
    if len(body := request.read()) < int(length):
        raise Refusal("body", "The body was cut off: it is shorter than its Content-Length.")
    return body


class JsonObjectParser(BaseParser):
    """Parses a body of up to 1 MiB, which must be a JSON object."""

    media_type = "application/json"

    def parse(
        self, stream: IO[Any], media_type: str | None = None, parser_context: Mapping[str, Any] | None = None
    ) -> dict[str, Any]:
        assert parser_context is not None
        body = body_of(parser_context["request"], limit=MEBIBYTE) or b"{}"
        try:
            data = json.loads(body.decode().removeprefix("\N{BYTE ORDER MARK}"))
        except UnicodeDecodeError as error:
            raise Refusal("body", f"The body is not valid UTF-8 at byte {error.start}.") from None
        except json.JSONDecodeError as error:
            raise Refusal("body", f"The body is not valid JSON: {error}.") from None
        except (RecursionError, ValueError):
            raise Refusal("body", "The body is nested too deeply, or holds a number that is too long.") from None
        if not isinstance(data, dict):
            raise Refusal("body", "The body must be a JSON object.")
        return data


class AlwaysJson(BaseContentNegotiation):
    """Reads and writes JSON whatever the Content-Type and Accept headers say."""

    def select_parser(self, request: Request, parsers: Iterable[BaseParser]) -> BaseParser:
        return next(iter(parsers))

    def select_renderer(
        self, request: Request, renderers: Iterable[BaseRenderer], format_suffix: str | None = None
    ) -> tuple[BaseRenderer, str]:
        renderer = next(iter(renderers))
        return renderer, renderer.media_type
