"""A typed client for Hintsite. `turn` and `check_for_hint` fail open; the other calls raise `HintsiteError`."""

from hintsite_client.async_client import AsyncClient
from hintsite_client.client import Client
from hintsite_client.errors import (
    BadResponse,
    Conflict,
    Forbidden,
    HintsiteError,
    Invalid,
    NotFound,
    RateLimited,
    TooLarge,
    Unauthorized,
    Unavailable,
)
from hintsite_client.measures import (
    CapabilityRates,
    Lift,
    Metrics,
    PreferenceOutcomes,
    ProposalOutcomes,
    Rates,
    VariantRates,
)
from hintsite_client.results import (
    Candidate,
    Confirmation,
    Hint,
    HintDecision,
    ImportResult,
    Preference,
    Proposal,
    Recall,
)
from hintsite_client.turn import Proposed, Turn

__all__ = [
    "AsyncClient",
    "BadResponse",
    "Candidate",
    "CapabilityRates",
    "Client",
    "Confirmation",
    "Conflict",
    "Forbidden",
    "Hint",
    "HintDecision",
    "HintsiteError",
    "ImportResult",
    "Invalid",
    "Lift",
    "Metrics",
    "NotFound",
    "Preference",
    "PreferenceOutcomes",
    "Proposal",
    "ProposalOutcomes",
    "Proposed",
    "RateLimited",
    "Rates",
    "Recall",
    "TooLarge",
    "Turn",
    "Unauthorized",
    "Unavailable",
    "VariantRates",
]
