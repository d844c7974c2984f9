"""A typed client for Hintsite. `turn` and `check_for_hint` fail open; the other calls raise `HintsiteError`."""

from hintsite_client.async_client import AsyncClient
from hintsite_client.client import Client
from hintsite_client.errors import (
    BadResponse,
    Conflict,
    HintsiteError,
    Invalid,
    NotFound,
    TooLarge,
    Unauthorized,
    Unavailable,
)
from hintsite_client.results import (
    Candidate,
    Confirmation,
    Hint,
    HintDecision,
    ImportResult,
    Metrics,
    Preference,
    Proposal,
    Rates,
    Recall,
)
from hintsite_client.turn import Proposed, Turn

__all__ = [
    "AsyncClient",
    "BadResponse",
    "Candidate",
    "Client",
    "Confirmation",
    "Conflict",
    "Hint",
    "HintDecision",
    "HintsiteError",
    "ImportResult",
    "Invalid",
    "Metrics",
    "NotFound",
    "Preference",
    "Proposal",
    "Proposed",
    "Rates",
    "Recall",
    "TooLarge",
    "Turn",
    "Unauthorized",
    "Unavailable",
]
