"""95% intervals for a rate, and for the difference between two."""

from collections.abc import Sequence
from math import hypot, sqrt
from statistics import NormalDist
from typing import NamedTuple

from metrics.measures.rates import Rate

Z = NormalDist().inv_cdf(0.975)


class Estimate(NamedTuple):
    value: float
    low: float
    high: float


def wilson(rate: float, size: float) -> Estimate:
    """Unlike the usual "plus or minus", it holds for small groups and for rates near 0."""
    centre = (rate * size + Z**2 / 2) / (size + Z**2)
    reach = Z * sqrt(max(rate * (1 - rate), 0) * size + Z**2 / 4) / (size + Z**2)
    return Estimate(rate, centre - reach, centre + reach)


def weighted(rates: Sequence[Rate], weights: Sequence[float]) -> Estimate:
    """The weighted mean of several rates, as sure as one group of their effective size would be."""
    shares = [(weight / sum(weights), rate) for weight, rate in zip(weights, rates, strict=True)]
    mean = sum(share * rate.part / rate.whole for share, rate in shares)
    return wilson(mean, 1 / sum(share**2 / rate.whole for share, rate in shares))


def difference(one: Estimate, other: Estimate) -> Estimate:
    """Newcombe's method: each limit combines the two intervals' reaches on that side."""
    gap = one.value - other.value
    return Estimate(
        gap,
        gap - hypot(one.value - one.low, other.high - other.value),
        gap + hypot(one.high - one.value, other.value - other.low),
    )
