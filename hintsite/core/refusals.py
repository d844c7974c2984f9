"""Why a request cannot be carried out, in terms that the API, the admin and the commands can all show."""

from typing import Any


class Refusal(Exception):
    """A request that cannot be carried out, with its HTTP status and the field at fault."""

    status = 400
    code = "invalid"

    def __init__(self, field: str | None, message: str, **extra: Any) -> None:
        super().__init__(f"{field}: {message}" if field else message)
        self.field, self.message, self.extra = field, message, extra


class Unknown(Refusal):
    status = 404
    code = "not_found"


class WrongState(Refusal):
    status = 409
    code = "conflict"


class TooLarge(Refusal):
    status = 413
    code = "too_large"
