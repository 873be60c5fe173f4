"""The data that the checks use."""

from dataclasses import dataclass
from functools import cache

import numpy as np
from sklearn.datasets import load_digits


@dataclass(frozen=True)
class Data:
    X: np.ndarray
    y: np.ndarray
    # Rows to predict, and their true values.
    X_new: np.ndarray
    y_new: np.ndarray


def lecture_sine() -> Data:
    """The lecture's 80 noisy points, and the noiseless curve."""
    generator = np.random.RandomState(1)
    X = np.sort(5 * generator.rand(80, 1), axis=0)
    y = np.sin(X).ravel()
    y[::5] += 3 * (0.5 - generator.rand(16))
    grid = np.arange(0, 5, 0.01)
    return Data(X, y, grid[:, None], np.sin(grid))


def digits(seed: int, n_train: int, n_new: int, classes: tuple[int, ...] = tuple(range(10))) -> Data:
    """A random part of the digits data. No two of its rows are equal."""
    X, y = _all_digits()
    rows = np.random.default_rng(seed).permutation(np.flatnonzero(np.isin(y, classes)))
    train, new = rows[:n_train], rows[n_train : n_train + n_new]
    return Data(X[train], y[train], X[new], y[new])


def blobs(seed: int, labels: tuple[int, ...], n_train: int = 120, n_new: int = 60, n_features: int = 4) -> Data:
    """Overlapping classes of unequal sizes, in random order, which nobody can look up."""
    generator = np.random.default_rng(seed)
    centres = generator.normal(0, 1.1, (len(labels), n_features))
    bounds = np.cumsum(np.linspace(1, 2, len(labels)))
    parts = []
    for size in (n_train, n_new):
        classes = generator.permutation(np.searchsorted(bounds, np.arange(size) / size * bounds[-1], side="right"))
        parts += [centres[classes] + generator.normal(size=(size, n_features)), np.array(labels)[classes]]
    return Data(*parts)


def skewed_wave(seed: int, n_train: int = 83, n_new: int = 40) -> Data:
    """A sine that is scaled, shifted and skewed, so that mean, median and zero all differ, in random order."""
    generator = np.random.default_rng(seed)
    X = generator.uniform(0, 5, (n_train + n_new, 1))
    y = 10 + 4 * np.sin(X[:, 0] + generator.uniform(-0.5, 0.5)) + generator.exponential(1.5, len(X))
    return Data(X[:n_train], y[:n_train], X[n_train:], y[n_train:])


@cache
def _all_digits() -> tuple[np.ndarray, np.ndarray]:
    X, y = load_digits(return_X_y=True)
    return X, y
