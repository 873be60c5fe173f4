"""What each round had to be, given the losses of the student's own learners.

One formula serves all four tasks. A row's loss is 0 or 1 for a classifier and lies between them for AdaBoost.R2; the
error e is the weighted mean loss; the say is log((1 - e) / e) + log(K - 1); and weights grow by exp(say * loss).
"""

from dataclasses import dataclass
from typing import Literal

import numpy as np
from scipy.special import logsumexp

from solutions.shared.verdicts import close


@dataclass(frozen=True)
class Rule:
    """The right rule, or one that is wrong in some respect."""

    strength: float = 1.0
    class_term: float | None = None
    error_over: Literal["weights", "rows", "sample", "weighted sample"] = "weights"
    forgetful: bool = False
    # Never normalises, and leaves a row of this loss as it was.
    unnormalised_at: float | None = None
    raw_losses: bool = False


@dataclass(frozen=True)
class Trace:
    # A row for each round: the normalised weights with which it starts.
    weights: np.ndarray
    errors: np.ndarray
    says: np.ndarray


def replay(gaps: np.ndarray, given: np.ndarray, n_classes: int, rate: float, rule: Rule) -> Trace:
    """For each round and row, `gaps` is how wrong the learner was and `given` the share that the row had in its fit."""
    uniform = np.full(gaps.shape[1], 1 / gaps.shape[1])
    class_term = np.log(n_classes - 1) if rule.class_term is None else rule.class_term
    weights, rounds = uniform, []
    with np.errstate(all="ignore"):
        for gap, sample in zip(gaps, given, strict=True):
            loss = gap if rule.raw_losses else gap / (gap.max() or 1)
            both = weights * sample / (weights @ sample)
            error = loss @ {"weights": weights, "rows": uniform, "sample": sample}.get(rule.error_over, both)
            say = rate * (np.log((1 - error) / error) + class_term)
            rounds.append((weights / weights.sum(), error, say))
            growth = np.exp(rule.strength * say * (loss - (rule.unnormalised_at or 0)))
            weights = growth if rule.forgetful else weights * growth
            if rule.unnormalised_at is None:
                weights = weights / weights.sum()
    return Trace(*map(np.array, zip(*rounds, strict=True)))


def proportional(observed: np.ndarray, expected: np.ndarray) -> bool:
    """Whether the first is a positive multiple of the second."""
    with np.errstate(all="ignore"):
        return close(observed / np.abs(observed).max(), expected / np.abs(expected).max())


def tally(votes: np.ndarray, says: np.ndarray, labels: np.ndarray) -> np.ndarray:
    """The total say of each label (columns) for each row, from a row of predicted labels for each learner."""
    return np.asarray(np.tensordot(says, votes[:, :, None] == labels, axes=1))


def wins(predicted: np.ndarray, totals: np.ndarray, labels: np.ndarray) -> np.ndarray:
    """For each row, whether no label has a larger total than the predicted one."""
    leading = totals >= totals.max(axis=1, keepdims=True) - 1e-6 * np.abs(totals).max()
    return np.asarray((leading & (predicted[:, None] == labels)).any(axis=1))


def is_median(predicted: np.ndarray, values: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """For each column of `values`, whether at most half the weight lies strictly on either side of the prediction."""
    below, above = weights @ (values < predicted - 1e-5), weights @ (values > predicted + 1e-5)
    return np.asarray(np.maximum(below, above) <= weights.sum() * (0.5 + 1e-6))


def evidence_against(counts: np.ndarray, claimed: np.ndarray, rivals: list[np.ndarray]) -> float:
    """The log of the rivals' mean likelihood ratio, for rows drawn `counts` times in each round.

    If the draws do follow `claimed`, it exceeds t with probability at most exp(-t), by Markov's inequality.
    """

    def log_likelihood(weights: np.ndarray) -> float:
        return float((counts * np.log(weights / weights.sum(axis=1, keepdims=True))).sum())

    return float(logsumexp([log_likelihood(rival) for rival in rivals]) - np.log(len(rivals)) - log_likelihood(claimed))
