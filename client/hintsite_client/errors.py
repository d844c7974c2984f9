"""One error for each way in which a call can fail."""

from collections.abc import Sequence

from hintsite_client.results import Preference


class HintsiteError(Exception):
    """A call failed.

    `status` is None where no answer came. `code` and `field` are the service's own, where it gave them.
    """

    def __init__(
        self, message: str, *, status: int | None = None, code: str | None = None, field: str | None = None
    ) -> None:
        super().__init__(f"{field}: {message}" if field else message)
        self.message, self.status, self.code, self.field = message, status, code, field


class Invalid(HintsiteError):
    """400, or an argument that cannot be sent."""


class Unauthorized(HintsiteError):
    """401: the key is unknown or revoked."""


class Forbidden(HintsiteError):
    """403: the call is outside the key's scopes."""


class NotFound(HintsiteError):
    """404: there is no such object, or it is another user's."""


class Conflict(HintsiteError):
    """409: the object is in the wrong state. After a save, `conflicts` lists the preferences in the way."""

    conflicts: Sequence[Preference] = ()


class TooLarge(HintsiteError):
    """413: the request is too large, or would take the user past a limit."""


class Unavailable(HintsiteError):
    """No answer in time, no connection, or 502, 503 or 504. A later try may work."""


class RateLimited(Unavailable):
    """429: the key is past its rate, and the service did nothing."""

    retry_after: float = 1.0  # Seconds.


class BadResponse(HintsiteError):
    """The answer is not what the API promises."""


BY_STATUS: dict[int, type[HintsiteError]] = {
    400: Invalid,
    401: Unauthorized,
    403: Forbidden,
    404: NotFound,
    409: Conflict,
    413: TooLarge,
    429: RateLimited,
    **dict.fromkeys((502, 503, 504), Unavailable),
}
CAUSES = {
    "unauthorized": "the key is unknown or revoked",
    "forbidden": "the key lacks the chat scope",
    "rate_limited": "the key is past its rate",
}


def for_log(error: Exception) -> str:
    """Describe an error for the log, without any wording from elsewhere, which might quote the user's message."""
    name = type(error).__name__
    if not isinstance(error, HintsiteError):
        return name
    if error.code is None:
        return f"{name}: {error}"
    details = (f"status {error.status}", error.field and f"field {error.field}", CAUSES.get(error.code))
    return f"{name}: {', '.join(filter(None, details))}"
