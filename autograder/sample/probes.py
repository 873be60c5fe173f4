"""Probes run beside the student's code and report what it did. They hold no expected value."""

from collections.abc import Callable
from typing import Any

import numpy as np


def apply(function: Callable[..., Any], X: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """What the function returned, and X afterwards."""
    return np.asarray(function(X), dtype=float), X
