"""Logistic regression over a vector and a set of named features, small enough to fit at start-up."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import repeat
from typing import NamedTuple

import numpy as np

from hintsite.language.embeddings import Vector

_FEATURE_VALUE = 0.3
_USUAL_FEATURES = 25
_PENALTY = 0.15
_MAX_STEPS = 100
_REMEMBERED_STEPS = 6


class Sample(NamedTuple):
    vector: Vector
    features: set[str]

    @property
    def feature_value(self) -> float:
        """Less in a long text, where many weak features would add up to false confidence."""
        return _FEATURE_VALUE * math.sqrt(_USUAL_FEATURES / max(len(self.features), _USUAL_FEATURES))


@dataclass(frozen=True, eq=False)
class Classifier:
    direction: Vector
    weights: dict[str, float]
    bias: float

    def log_odds(self, sample: Sample) -> float:
        named = math.fsum(map(self.weights.get, sample.features, repeat(0.0)))  # Exact, so set order cannot show.
        meant = float(self.direction.dot(sample.vector)) if len(self.direction) else 0.0
        return meant + named * sample.feature_value + self.bias

    def probability(self, sample: Sample) -> float:
        return probability_of(self.log_odds(sample))


def probability_of(log_odds: float) -> float:
    return 0.5 + 0.5 * math.tanh(log_odds / 2)


def fit(yes: Sequence[Sample], no: Sequence[Sample], *, yes_weight: float = 1.0) -> Classifier:
    samples = [*yes, *no]
    # The bias is a column of ones, so the matrix is never empty: einsum would read the memory behind an empty one.
    vectors = np.column_stack([[sample.vector for sample in samples], np.ones(len(samples), dtype=np.float32)])
    names = sorted(set().union(*(sample.features for sample in samples)))
    column_of = {name: column for column, name in enumerate(names)}
    columns = np.array([column for sample in samples for column in sorted(map(column_of.__getitem__, sample.features))])
    sizes = np.array([len(sample.features) for sample in samples])
    starts = sizes.cumsum() - sizes
    values = np.array([sample.feature_value for sample in samples])
    signs = np.repeat([1.0, -1.0], [len(yes), len(no)])
    importance = np.where(signs > 0, yes_weight, 1.0)
    width = vectors.shape[1]

    def loss_and_gradient(point: Vector) -> tuple[float, Vector]:
        named = np.add.reduceat(point[width:].take(columns), starts) * values
        margins = signs * (np.einsum("ij,j->i", vectors, point[:width]) + named)
        errors = -signs * importance * (0.5 - 0.5 * np.tanh(margins / 2))
        by_vector = np.einsum("ij,i->j", vectors, errors.astype(np.float32))
        by_name = np.bincount(columns, (errors * values).repeat(sizes), len(names))
        gradient = np.concatenate([by_vector, by_name], dtype=np.float32) + _PENALTY * point
        return float(importance @ np.logaddexp(0, -margins) + _PENALTY / 2 * (point @ point)), gradient

    best = _minimise(loss_and_gradient, np.zeros(width + len(names), dtype=np.float32))
    if not np.isfinite(best).all():
        raise ArithmeticError("the fitted weights are not finite")
    weights = dict(zip(names, best[width:].tolist(), strict=True))
    return Classifier(best[: width - 1], weights, float(best[width - 1]))


def _minimise(loss_and_gradient: Callable[[Vector], tuple[float, Vector]], point: Vector) -> Vector:
    """L-BFGS. SciPy has it too, but importing SciPy would cost each worker more time and memory than all the fits."""
    loss, gradient = loss_and_gradient(point)
    history: list[tuple[Vector, Vector, float]] = []
    for _ in range(_MAX_STEPS):
        step = -_newton_step(gradient, history)
        if -float(step @ gradient) < 1e-5 * loss and history:
            break
        while (trial := loss_and_gradient(point + step))[0] > loss and float(step @ step) > 1e-8:
            step *= 0.5
        change = trial[1] - gradient
        if (curvature := float(step @ change)) <= 0:
            break
        history = [*history, (step, change, curvature)][-_REMEMBERED_STEPS:]
        point, (loss, gradient) = point + step, trial
    return point


def _newton_step(gradient: Vector, history: list[tuple[Vector, Vector, float]]) -> Vector:
    if not history:
        return gradient / max(float(gradient @ gradient) ** 0.5, 1.0)
    result, shares = gradient.copy(), []
    for step, change, curvature in reversed(history):
        shares.append(float(step @ result) / curvature)
        result -= shares[-1] * change
    _, change, curvature = history[-1]
    result *= curvature / float(change @ change)
    for (step, change, curvature), share in zip(history, reversed(shares), strict=True):
        result += (share - float(change @ result) / curvature) * step
    return result
