"""The data of this assignment's checks."""

from dataclasses import replace
from itertools import count

import numpy as np
from sklearn.tree import DecisionTreeRegressor

from solutions.gradient_boosting.losses import ABSOLUTE, excess_loss, nearest_best_gamma
from solutions.gradient_boosting.replay import multiple
from solutions.shared.data import Data, skewed_wave


def two_waves(seed: int) -> Data:
    """Both columns matter."""
    one, other = skewed_wave(seed), skewed_wave(seed + 1)
    return Data(
        np.hstack([one.X, other.X]),
        one.y + (other.y - 10) / 2,
        np.hstack([one.X_new, other.X_new]),
        one.y_new + (other.y_new - 10) / 2,
    )


def with_twins(data: Data) -> Data:
    """Each new row again, with another row's values in the columns that the half-blind tree ignores."""
    twins, half = data.X_new.copy(), data.X.shape[1] // 2
    twins[:, :half] = np.roll(twins[:, :half], 1, axis=0)
    return replace(data, X_new=np.vstack([data.X_new, twins]), y_new=np.tile(data.y_new, 2))


def wave_round_zero(seed: int) -> Data:
    """Targets of both signs, whose first absolute-loss gamma is far from 1 and from the least-squares one."""
    for attempt in count(seed):
        wave = skewed_wave(attempt)
        y = wave.y - 10
        direction = DecisionTreeRegressor(max_depth=2, min_samples_leaf=4).fit(wave.X, np.sign(y)).predict(wave.X)
        gamma = nearest_best_gamma(ABSOLUTE, y, direction)
        if 2.5 < gamma < 6 and excess_loss(ABSOLUTE, y, direction, multiple(y, direction)) > 0.004:
            break
    return replace(wave, y=y, y_new=wave.y_new - 10)


def mostly_zeros() -> Data:
    """No split is possible and the median is 0, so with the absolute loss the best gamma is 0 in every round."""
    y = np.array([0.0] * 10 + [1.0, 2.0, 3.0])
    X = np.ones((len(y), 1))
    return Data(X, y, X[:1], y[:1])


def separate_classes(seed: int) -> Data:
    """Three classes that one tree separates, so that a huge step takes every probability to exactly 0 or 1."""
    y = np.repeat([0, 1, 2], [8, 10, 12])
    X = (3 * y + np.random.default_rng(seed).random(len(y)))[:, None]
    return Data(X, y, X[:1], y[:1])
