"""The replay of the classifier, and the mistakes that would explain what it did."""

import numpy as np
from scipy.special import expit, logit, softmax

from autograder.checks import Suspects, _, fail
from solutions.gradient_boosting.replay import Learner, Replay
from solutions.gradient_boosting.runs import Run
from solutions.shared.verdicts import TOLERANCE, close, worst_gap


class SoftmaxReplay(Replay):
    def __init__(self, run: Run, history: np.ndarray) -> None:
        super().__init__(run, history)
        self.Y = (run.y[:, None] == np.unique(run.y)).astype(float)
        self.N, self.K = self.Y.shape
        self.factor = (self.K - 1) / self.K
        self.priors = self.Y.mean(axis=0)
        # The start that the first targets imply. If it is a possible one, it costs only its own check.
        self.implied = np.array([-tree.targets.min() / np.ptp(tree.targets) for tree in self.trees(0)])
        self.start = self.implied if (self.implied > 0).all() and close(self.implied.sum(), 1.0) else self.priors
        self.P = np.concatenate([np.tile(self.start, (1, len(run.rows), 1)), history])

    def trees(self, index: int) -> list[Learner]:
        """A round's trees, by class. They may be fitted in any order: a class's residuals are positive on its rows."""
        fitted = self.learners[index * self.K : (index + 1) * self.K]
        by_class = {
            k: tree
            for tree in fitted
            for k in range(self.K)
            if np.array_equal(tree.targets > 0, self.Y[tree.drawn, k] > 0)
        }
        return [by_class[k] for k in range(self.K)] if len(by_class) == self.K else fitted

    def learned_at(self, index: int, P: np.ndarray, sign: int = 1) -> bool:
        residuals = self.Y - (P[: self.N] if P.ndim == 2 else P)
        return all(tree.learned(sign * residuals[:, k]) for k, tree in enumerate(self.trees(index)))

    def newton(self, index: int, P: np.ndarray) -> np.ndarray:
        """Each row's K leaf values, before the factor and the learning rate."""
        columns = []
        for k, tree in enumerate(self.trees(index)):
            p, reached, size = P[: self.N, k], tree.leaves[: self.N], tree.leaves.max() + 1
            sums = np.bincount(reached, self.Y[:, k] - p, size) / (np.bincount(reached, p * (1 - p), size) + 1e-150)
            columns.append(sums[tree.leaves])
        return np.column_stack(columns)

    def after(self, index: int, step: np.ndarray) -> np.ndarray:
        return np.asarray(softmax(np.log(self.P[index]) + step, axis=1))

    def with_rate(self, output: np.ndarray) -> np.ndarray:
        return self.after(0, self.run.rate * np.log(output / self.start))

    def with_start(self, output: np.ndarray) -> np.ndarray:
        return self.after(0, np.log(output))

    def assert_start(self) -> None:
        if not close(self.start, self.priors):
            message = _("The first trees' targets show that the model does not start at the class frequencies: {gap}.")
            suspects = {
                "c5": lambda: close(self.start, np.full(self.K, 1 / self.K)),
                "priors_without_log": lambda: close(self.start, softmax(self.priors)),
            }
            fail(message.format(gap=worst_gap(self.start, self.priors)), suspects)

    def assert_targets(self, index: int) -> None:
        for tree in self.trees(index):
            self.assert_all_rows(tree)
        if not self.learned_at(index, self.P[index]):
            observed = np.column_stack([tree.targets[np.argsort(tree.drawn)] for tree in self.trees(index)])
            message = _(
                "With {classes} classes, the trees of round {round} were not fitted to Y - p at your model's previous "
                "stage: {gap}. Check the probabilities in `fit`, and that it updates the scores as prediction does."
            )
            gap = worst_gap(observed, self.Y - self.P[index, : self.N])
            fail(message.format(classes=self.K, round=index + 1, gap=gap), self.target_suspects(index))

    def target_suspects(self, index: int) -> Suspects:
        if index == 0:
            return {
                "g3": lambda: self.learned_at(0, self.start, sign=-1),
                "c3": lambda: self.learned_at(0, self.recomputed_between_classes()),
                "c4": lambda: self.learned_at(0, self.implied) and self.starts_from_sigmoids(),
                "c6": lambda: self.learned_at(0, np.full(self.K, 1 / self.N)),
            }
        full_step = self.factor * self.newton(0, self.P[0])
        return {
            "g7": lambda: index == 1 and self.learned_at(1, self.after(0, full_step)),
            "stale_residuals": lambda: index == 1 and self.learned_at(1, self.P[0]),
        }

    def starts_from_sigmoids(self) -> bool:
        """Of the log priors, up to a constant, or of zeros."""
        scores = logit(self.implied)
        return bool(np.ptp(scores - np.log(self.priors)) < TOLERANCE) or close(scores, np.zeros(self.K))

    def recomputed_between_classes(self) -> np.ndarray:
        """The probability that each class's first tree would see, were the softmax taken again after every tree."""
        F, seen = np.log(self.P[0]), self.P[0].copy()
        for k in np.argsort([self.learners.index(tree) for tree in self.trees(0)]):
            seen[:, k] = softmax(F, axis=1)[:, k]
            F[:, k] += self.run.rate * self.factor * self.newton(0, seen)[:, k]
        return np.asarray(seen)

    def assert_step(self, index: int) -> None:
        wanted = self.after(index, self.run.rate * self.factor * self.newton(index, self.P[index]))
        if not close(self.P[index + 1], wanted):
            message = _(
                "With {classes} classes, the probabilities after round {round} are not those of one Newton step in "
                "each leaf: {gap}. Check the leaf values, the learning rate and the softmax."
            )
            gap = worst_gap(self.P[index + 1], wanted)
            fail(message.format(classes=self.K, round=index + 1, gap=gap), {} if index else self.step_suspects())

    def step_suspects(self) -> Suspects:
        observed, rate, newton = self.P[1], self.run.rate, self.newton(0, self.P[0])
        step = rate * self.factor * newton
        means = np.column_stack([tree.output for tree in self.trees(0)])
        sigmoids = [expit(start + step) for start in (np.log(self.start), logit(self.start))]
        unshrunk = self.rounds > 1 and close(observed, self.after(0, step / rate))
        return {
            "c1": lambda: close(observed, self.after(0, rate * newton)),
            "c2": lambda: any(close(observed, self.after(0, rate * factor * means)) for factor in (1, self.factor)),
            "c4": lambda: any(close(observed, P) or close(observed, P / P.sum(axis=1)[:, None]) for P in sigmoids),
            "c6": lambda: close(observed.sum(axis=0), np.ones(self.K)),
            "g8": lambda: unshrunk and self.learned_at(1, self.after(0, step)),
            "rate_ignored": lambda: unshrunk and self.learned_at(1, observed),
            "g9": lambda: close(observed, softmax(step, axis=1)),
            "one_learner": lambda: self.run.training["shares_a_learner"],
        }
