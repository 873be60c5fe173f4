"""The two regression losses, as functions of the residuals."""

import numpy as np

from solutions.gradient_boosting.replay import multiple
from solutions.shared.verdicts import TOLERANCE

SQUARED, ABSOLUTE = "squared_error", "absolute_error"
LOSSES = (SQUARED, ABSOLUTE)
# What the notebook promises, and a little for rounding.
GAMMA_SLACK = 0.0101


def gradient(loss: str, residuals: np.ndarray) -> np.ndarray:
    return residuals if loss == SQUARED else np.sign(residuals)


def nearest_best_constant(loss: str, residuals: np.ndarray, value: float) -> float:
    """The mean, or the median that is nearest to `value`."""
    if loss == SQUARED:
        return float(residuals.mean())
    ordered = np.sort(residuals)
    return float(min(max(value, ordered[(len(ordered) - 1) // 2]), ordered[len(ordered) // 2]))


def nearest_best_gamma(loss: str, residuals: np.ndarray, direction: np.ndarray, gamma: float = 0) -> float:
    """Of the steps along `direction` that minimise the loss, the nearest to `gamma`."""
    if not direction.any():
        return gamma
    if loss == SQUARED:
        return multiple(residuals, direction)
    # The absolute loss is piecewise linear, so its minimum is at a kink, or between two.
    kinks = residuals[direction != 0] / direction[direction != 0]
    totals = np.abs(residuals - np.outer(kinks, direction)).sum(axis=1)
    best = kinks[~(totals > totals.min() + TOLERANCE)]
    return float(np.clip(gamma, best.min(), best.max()))


def excess_loss(loss: str, residuals: np.ndarray, direction: np.ndarray, gamma: float) -> float:
    """By what fraction the loss at `gamma` exceeds the lowest."""
    best = nearest_best_gamma(loss, residuals, direction)
    reached, lowest = (np.sum(np.abs(residuals - at * direction) ** (1 + (loss == SQUARED))) for at in (gamma, best))
    return float(reached / lowest - 1)


def is_best_gamma(loss: str, residuals: np.ndarray, direction: np.ndarray, gamma: float) -> bool:
    near = abs(gamma - nearest_best_gamma(loss, residuals, direction, gamma)) <= GAMMA_SLACK
    return near or excess_loss(loss, residuals, direction, gamma) <= 1e-3
