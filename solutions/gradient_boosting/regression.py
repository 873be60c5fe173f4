"""Replays of the two regressors, and the mistakes that would explain what they did."""

from abc import abstractmethod
from dataclasses import replace

import numpy as np

from autograder.checks import Suspects, _, fail
from solutions.gradient_boosting.losses import (
    ABSOLUTE,
    GAMMA_SLACK,
    SQUARED,
    gradient,
    is_best_gamma,
    nearest_best_constant,
    nearest_best_gamma,
)
from solutions.gradient_boosting.replay import Learner, Replay, multiple
from solutions.gradient_boosting.runs import Attempt, Run
from solutions.shared.verdicts import TOLERANCE, close, worst_gap


class RegressionReplay(Replay):
    def __init__(self, run: Run, history: np.ndarray, start: float) -> None:
        super().__init__(run, history)
        self.loss: str = run.setting.options["loss"]
        self.start = start
        self.F = np.vstack([np.full(len(run.rows), start), history])
        self.steps = np.diff(self.F, axis=0)

    @abstractmethod
    def is_best_step(self, index: int, step: np.ndarray) -> bool:
        """`step` is before the learning rate."""

    def with_rate(self, output: np.ndarray) -> np.ndarray:
        return np.asarray(self.start + self.run.rate * (output - self.start))

    def with_start(self, output: np.ndarray) -> np.ndarray:
        return np.asarray(output + self.start)

    def residuals(self, F: np.ndarray) -> np.ndarray:
        return np.asarray(self.run.y - F[: len(self.run.y)])

    def learned_at(self, index: int, F: np.ndarray, sign: int = 1) -> bool:
        residuals = self.residuals(F)
        free = np.abs(residuals) < TOLERANCE if self.loss == ABSOLUTE else None
        return self.learners[index].learned(sign * gradient(self.loss, residuals), free)

    def assert_targets(self, index: int) -> None:
        if not self.learned_at(index, self.F[index]):
            learner = self.learners[index]
            wanted = gradient(self.loss, self.residuals(self.F[index]))[learner.drawn]
            message = _(
                "With {loss}, the learner of round {round} was not fitted to the negative gradient at your model's "
                "previous stage: {gap}. Check the gradient, and that `fit` updates F as `predict` does."
            )
            gap = worst_gap(learner.targets, wanted)
            fail(message.format(loss=self.loss, round=index + 1, gap=gap), self.target_suspects(index))

    def target_suspects(self, index: int) -> Suspects:
        F = self.F[index]
        return {
            "g3": lambda: index == 0 and self.learned_at(0, F, sign=-1),
            "g4": lambda: index == 0 and self.loss == ABSOLUTE and self.learned_residuals(),
            "g7": lambda: index == 1 and self.learned_at(1, self.start + self.steps[0] / self.run.rate),
            # Signs can stay the same after a short step, and residuals cannot.
            "stale_residuals": lambda: index == 1 and self.loss == SQUARED and self.repeats_first_targets(),
        }

    def learned_residuals(self) -> bool:
        """From F = 0 the first residuals are y itself, so it takes the second round to tell the two apart."""
        return self.rounds > 1 and all(self.learners[m].learned(self.residuals(self.F[m])) for m in (0, 1))

    def repeats_first_targets(self) -> bool:
        """At the same scale: targets that shrank show that F did move."""
        residuals = self.residuals(self.F[0])
        first, second = (multiple(learner.targets, residuals[learner.drawn]) for learner in self.learners[:2])
        return self.learned_at(1, self.F[0]) and close(second, first)

    def rate_suspects(self, index: int) -> Suspects:
        """A first step at full length: the second learner shows whether `fit` took it too."""
        if index or self.rounds < 2 or not self.is_best_step(0, self.steps[0]):
            return {}
        return {
            "g8": lambda: self.learned_at(1, self.with_rate(self.F[1])),
            "rate_ignored": lambda: self.learned_at(1, self.F[1]),
        }


class LineSearchReplay(RegressionReplay):
    def __init__(self, run: Run, history: np.ndarray) -> None:
        super().__init__(run, history, start=0.0)

    def line(self, index: int) -> tuple[np.ndarray, np.ndarray]:
        """The residuals and the direction that this round had to search."""
        return self.residuals(self.F[index]), self.learners[index].output[: len(self.run.y)]

    def gamma(self, index: int) -> float:
        return multiple(self.steps[index], self.learners[index].output) / self.run.rate

    def is_best_step(self, index: int, step: np.ndarray) -> bool:
        return _is_multiple(step, self.learners[index]) and is_best_gamma(
            self.loss, *self.line(index), multiple(step, self.learners[index].output)
        )

    def assert_targets(self, index: int) -> None:
        self.assert_all_rows(self.learners[index])
        super().assert_targets(index)

    def target_suspects(self, index: int) -> Suspects:
        starts = [np.full(len(self.run.y), start) for start in (self.run.y.mean(), np.median(self.run.y))]
        return {
            **super().target_suspects(index),
            "not_from_zero": lambda: index == 0 and any(self.learned_at(0, start) for start in starts),
        }

    def first_step_follows_a_constant(self) -> bool:
        """Whether round 1 is right for a start at the mean or the median, which the check on targets charges for."""
        learner, direction = self.learners[0], self.line(0)[1]
        return any(
            self.learned_at(0, np.full(len(direction), start))
            and _is_multiple(step := (self.F[1] - start) / self.run.rate, learner)
            and is_best_gamma(self.loss, self.run.y - start, direction, multiple(step, learner.output))
            for start in (self.run.y.mean(), np.median(self.run.y))
        )

    def assert_step(self, index: int) -> None:
        if index == 0 and not self.learned_at(0, self.F[0]) and self.first_step_follows_a_constant():
            return
        if not _is_multiple(self.steps[index], self.learners[index]):
            message = _(
                "With {loss}, round {round} should add a multiple of that round's learner to the previous stage, "
                "and added something else. Check that the sum starts at 0 and keeps every learner."
            )
            suspects = {"one_learner": lambda: index == 0 and _is_multiple(self.steps[0], self.learners[-1])}
            fail(message.format(loss=self.loss, round=index + 1), suspects)
        gamma = self.gamma(index)
        if not is_best_gamma(self.loss, *self.line(index), gamma):
            message = _(
                "With {loss}, the step of round {round}, divided by the learning rate, is not the gamma of lowest "
                "loss: {gap}. Plot the loss against gamma to see what your search finds."
            )
            gap = worst_gap(gamma, nearest_best_gamma(self.loss, *self.line(index), gamma))
            fail(message.format(loss=self.loss, round=index + 1, gap=gap), self.gamma_suspects(index))

    def gamma_suspects(self, index: int) -> Suspects:
        if index:
            return {}
        gamma, (residuals, direction) = self.gamma(0), self.line(0)
        stuck = self.loss == ABSOLUTE and abs(gamma - 1) <= GAMMA_SLACK
        small = Attempt(self.gamma_for_small_targets) if stuck else None
        return {
            **self.rate_suspects(0),
            "g10": lambda: (
                is_best_gamma(self.loss, residuals, direction, -gamma)
                and self.rounds > 1
                and self.learned_at(1, self.F[1])
            ),
            "g11": lambda: small and 0 < small.get() < 0.9,
            "no_search": lambda: (
                small and close(small.get(), 1.0) and all(close(self.gamma(m), 1.0) for m in range(self.rounds))
            ),
            "g12": lambda: (
                self.loss == ABSOLUTE
                and all(abs(self.gamma(m) - multiple(*self.line(m))) <= GAMMA_SLACK for m in range(self.rounds))
            ),
        }

    def gamma_for_small_targets(self) -> float:
        setting = self.run.setting
        run = Run(self.run.student, replace(setting, data=replace(setting.data, y=self.run.y / 20)))
        return LineSearchReplay(run, run.histories[0]).gamma(0)


def _is_multiple(step: np.ndarray, learner: Learner) -> bool:
    return close(step, multiple(step, learner.output) * learner.output)


class TreeBoostReplay(RegressionReplay):
    def best_step(self, index: int, step: np.ndarray, loss: str, residuals: np.ndarray, rows: np.ndarray) -> np.ndarray:
        """The best value for each leaf of this round, judged on `rows`. Of several medians, the nearest to `step`."""
        leaves = self.learners[index].leaves
        best = np.zeros(len(leaves))
        for leaf in np.unique(leaves[rows]):
            inside = leaves == leaf
            best[inside] = nearest_best_constant(loss, residuals[rows[inside[rows]]], step[inside][0])
        return best

    def wanted(self, index: int, step: np.ndarray) -> np.ndarray:
        return self.best_step(index, step, self.loss, self.residuals(self.F[index]), self.learners[index].drawn)

    def is_best_step(self, index: int, step: np.ndarray) -> bool:
        return close(step, self.wanted(index, step))

    def target_suspects(self, index: int) -> Suspects:
        drawn = np.isin(np.arange(len(self.run.rows)), self.learners[0].drawn)
        return {
            **super().target_suspects(index),
            "g16": lambda: index == 1 and self.learned_at(1, np.where(drawn, self.F[1], self.F[0])),
        }

    def assert_step(self, index: int) -> None:
        step = self.steps[index] / self.run.rate
        if not self.is_best_step(index, step):
            message = _(
                "With {loss}, the step of round {round}, divided by the learning rate, is not the best constant for "
                "the residuals in each leaf: {gap}. Check the leaf values, and how predictions add them to `init_`."
            )
            gap = worst_gap(step, self.wanted(index, step))
            fail(message.format(loss=self.loss, round=index + 1, gap=gap), self.step_suspects(index, step))

    def step_suspects(self, index: int, step: np.ndarray) -> Suspects:
        learner, residuals = self.learners[index], self.residuals(self.F[index])

        def is_best_for(loss: str, rows: np.ndarray) -> bool:
            return close(step, self.best_step(index, step, loss, residuals, rows))

        return {
            **self.rate_suspects(index),
            "g5": lambda: self.loss == ABSOLUTE and np.ptp(step) > TOLERANCE and close(step, learner.output),
            "g6": lambda: self.loss == ABSOLUTE and is_best_for(SQUARED, learner.drawn),
            "g9": lambda: index == 0 and self.is_best_step(0, self.with_start(self.steps[0]) / self.run.rate),
            "g17": lambda: is_best_for(self.loss, np.arange(len(residuals))),
            "one_learner": lambda: self.run.training["shares_a_learner"],
        }
