"""How sure a rate, or a gap between two, is: at one look, and at any number of looks."""

from collections.abc import Sequence
from math import hypot, lgamma, log, sqrt
from statistics import NormalDist

from metrics.measures.rates import Estimate, Rate

MIN_GROUP = 30
ONE_LOOK_Z = NormalDist().inv_cdf(0.975)

# The chance that an always-valid interval ever misses. A hint has 5% to spend: this for its lift, this for its
# wordings, and half of this for its annoyance, which is judged on one side only.
RISK = 0.02
# The sequence is tightest at about ten times this size, and only a little wider at a thousand times.
_SCALE = 25

# Two rates from users who came at the same time, under the same settings.
Pair = tuple[Rate, Rate]


def anytime_z(size: float, risk: float) -> float:
    """The z that replaces 1.96 for an interval that holds however often one looks.

    It is the asymptotic confidence sequence of Waudby-Smith et al., in standard errors.
    """
    return sqrt((1 + _SCALE / size) * (log(1 + size / _SCALE) - 2 * log(risk)))


def wilson(rate: float, size: float, z: float = ONE_LOOK_Z) -> Estimate:
    """The Wilson confidence interval of a rate.

    Unlike the usual "plus or minus", it holds for small groups, and does not shrink to nothing at 0% or 100%.
    """
    centre = (rate * size + z**2 / 2) / (size + z**2)
    reach = z * sqrt(max(rate * (1 - rate), 0) * size + z**2 / 4) / (size + z**2)
    return Estimate(rate, max(centre - reach, 0), min(centre + reach, 1))


def anytime_rate(rate: Rate) -> Estimate | None:
    """The rate with an interval that holds however often one looks. None with no data."""
    return wilson(rate.part / rate.whole, rate.whole, anytime_z(rate.whole, RISK)) if rate.whole else None


def difference(one: Estimate, other: Estimate) -> Estimate:
    """One estimate less the other, with an interval by Newcombe's method."""
    gap = one.value - other.value
    return Estimate(
        gap,
        gap - hypot(one.value - one.low, other.high - other.value),
        gap + hypot(one.high - one.value, other.value - other.low),
    )


def comparable(pairs: Sequence[Pair]) -> list[Pair]:
    """The pairs that have data on both sides."""
    return [pair for pair in pairs if pair[0].whole and pair[1].whole]


def gap(pairs: Sequence[Pair], *, risk: float | None = None) -> Estimate | None:
    """The first rate less the second: always valid at this risk, or with none, a 95% interval for one look.

    Pairs are compared one by one. Pooled, a season in which one side had more of the users would pass for an effect.
    """
    pairs = comparable(pairs)
    ones, others = [one for one, _ in pairs], [other for _, other in pairs]
    if min(Rate.pooled(ones).whole, Rate.pooled(others).whole) < MIN_GROUP:
        return None
    # Mantel and Haenszel's: the more a pair can tell about the gap, the more it counts.
    weights = [one.whole * other.whole / (one.whole + other.whole) for one, other in pairs]
    z = anytime_z(sum(weights), risk) if risk else ONE_LOOK_Z
    return difference(_weighted(ones, weights, z), _weighted(others, weights, z))


def _weighted(rates: Sequence[Rate], weights: Sequence[float], z: float) -> Estimate:
    """The weighted mean of several rates, as sure as one group of their effective size would be."""
    total, mean, spread = sum(weights), 0.0, 0.0
    for weight, rate in zip(weights, rates, strict=True):
        mean += weight / total * rate.part / rate.whole
        spread += (weight / total) ** 2 / rate.whole
    return wilson(mean, 1 / spread, z)


def size_to_show(rate: float, lead: float, risk: float) -> float:
    """How many users each of two groups needs before this lead over this rate is significant."""
    rate, size = min(rate, 1 - lead), float(MIN_GROUP)
    while True:
        z = anytime_z(size / 2, risk)
        if difference(wilson(rate + lead, size, z), wilson(rate, size, z)).low > 0:
            return size
        size *= 1.05


_SPLIT_RISK = 0.001
_SPLIT_PRIOR = 50


def is_lopsided(sizes: Sequence[int], shares: Sequence[float]) -> bool:
    """Whether groups are far from their intended shares. A fair split is ever called so once in a thousand.

    The odds of some other split (a Dirichlet mixture) against the intended one are a martingale, at any size or share.
    """
    log_odds = lgamma(_SPLIT_PRIOR) - lgamma(_SPLIT_PRIOR + sum(sizes))
    for size, share in zip(sizes, shares, strict=True):
        log_odds += lgamma(_SPLIT_PRIOR * share + size) - lgamma(_SPLIT_PRIOR * share) - size * log(share)
    return log_odds > -log(_SPLIT_RISK)
