"""Numbers as people read them."""

from metrics.measures.intervals import Estimate
from metrics.measures.rates import Rate

NO_DATA = "no data"


def percent(rate: Rate) -> str:
    if rate.value is None:
        return NO_DATA
    # One repeat in a million must not read as none.
    return "<0.1%" if 0 < rate.value < 0.0005 else f"{rate.value:.1%}"


def points(difference: float) -> str:
    """A difference between two rates, in percentage points."""
    rounded = round(difference * 100, 1)
    return f"{rounded:+.1f}".replace("-", "\N{MINUS SIGN}") if rounded else "0.0"


def interval(estimate: Estimate) -> str:
    return f"{points(estimate.low)} to {points(estimate.high)}"
