"""Going through a run round by round: what each learner had to be fitted to, and which step had to follow."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Literal

import numpy as np

from autograder.checks import Wrong, _
from solutions.gradient_boosting.runs import Attempt, Run
from solutions.shared.probes import Fit
from solutions.shared.trees import leaves, training_rows
from solutions.shared.verdicts import close, shaped

Aspect = Literal["targets", "steps"]


class Learner:
    """One recorded fit. `drawn` lists its training rows, each as often as it counted."""

    def __init__(self, fit: Fit, run: Run) -> None:
        given = training_rows(fit, run.X)
        counts = _counts(fit)
        self.drawn = np.repeat(given, counts)
        self.targets = np.repeat(shaped(fit["y"].ravel(), given.shape, _("A learner's target")), counts)
        self.leaves = leaves(fit["tree"], run.rows)
        self.output = shaped(fit["tree"]["output"][self.leaves], self.leaves.shape, _("A learner's output"))

    def learned(self, gradient: np.ndarray, free: np.ndarray | None = None) -> bool:
        """Whether the targets are a positive multiple of `gradient`. Where `free`, anything from -1 to 1 will do."""
        fixed = np.ones(len(self.drawn), dtype=bool) if free is None else ~free[self.drawn]
        wanted = gradient[self.drawn][fixed]
        scale = multiple(self.targets[fixed], wanted)
        if not scale > 0:
            return False
        return close(self.targets[fixed] / scale, wanted) and bool(
            (np.abs(self.targets[~fixed]) <= 1.001 * scale).all()
        )


def _counts(fit: Fit) -> np.ndarray:
    if fit["weights"] is None:
        return np.ones(len(fit["X"]), dtype=int)
    unequal = _("A learner was given unequal `sample_weight`s. Here all of its rows count alike.")
    weights = shaped(fit["weights"].ravel(), (len(fit["X"]),), "`sample_weight`")
    assert weights.size and weights.min() >= 0 and weights.any(), unequal
    counts = weights / weights[weights > 0].min()
    assert counts.max() < 20 and close(counts, counts.round()), unequal
    return np.asarray(counts.round(), dtype=int)


def multiple(values: np.ndarray, of: np.ndarray) -> float:
    """The least-squares c in values = c * of."""
    return float(values @ of / (of @ of)) if of.any() else 0.0


@dataclass(frozen=True)
class Fault:
    aspect: Aspect
    index: int
    failure: AssertionError

    @property
    def is_named(self) -> bool:
        return isinstance(self.failure, Wrong) and self.failure.mistake is not None


class Replay(ABC):
    """Each round is judged from the student's own previous stage, so one slip does not spoil all later rounds."""

    def __init__(self, run: Run, history: np.ndarray) -> None:
        self.run, self.history = run, history
        self.learners = [Learner(fit, run) for fit in run.fits]
        self.rounds = min(len(history), len(self.learners) // run.learners_per_round)
        assert self.rounds, _("`fit` fitted too few learners for even one round.")

    @abstractmethod
    def assert_targets(self, index: int) -> None: ...

    @abstractmethod
    def assert_step(self, index: int) -> None: ...

    @abstractmethod
    def with_rate(self, output: np.ndarray) -> np.ndarray:
        """What an output would have been, had it not left out the learning rate."""

    @abstractmethod
    def with_start(self, output: np.ndarray) -> np.ndarray:
        """The same for the starting value."""

    def assert_all_rows(self, learner: Learner) -> None:
        whole = np.array_equal(np.sort(learner.drawn), np.arange(len(self.run.y)))
        assert whole, _("Each learner should be fitted on all the training rows, once each.")

    def find_faults(self) -> list[Fault]:
        """The first fault of each aspect, the earlier first. What follows from a known mistake is not charged again."""
        faults: dict[Aspect, Fault] = {}
        checks: dict[Aspect, Callable[[int], None]] = {"targets": self.assert_targets, "steps": self.assert_step}
        for index in range(self.rounds):
            for aspect, check in checks.items():
                if index and any(fault.is_named for fault in faults.values()):
                    break
                if aspect not in faults and (failure := Attempt(partial(check, index)).failure):
                    faults[aspect] = Fault(aspect, index, failure)
        return list(faults.values())


Replayer = Callable[[Run, np.ndarray], Replay]


def faults_of(run: Run, replay: Replayer) -> list[Fault]:
    """If the staged and the final predictions disagree, the better of the two counts."""
    return min((replay(run, history).find_faults() for history in run.histories), key=len)


def assert_no_fault(faults: list[Fault], aspect: Aspect | None = None, simpler: Sequence[Fault] = ()) -> None:
    """Report the root of the fault: an earlier one, in this run or a simpler run, unless it has a name of its own."""
    for fault in faults:
        if aspect in (None, fault.aspect):
            stands_alone = fault.index == 0 and fault.is_named
            raise (fault if stands_alone else [*simpler, *faults][0]).failure
