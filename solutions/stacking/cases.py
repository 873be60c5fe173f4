"""The problems that the checks pose, and what the recording learners answer on them."""

from dataclasses import dataclass
from functools import cached_property
from itertools import count

import numpy as np

from solutions.shared.data import Data, blobs, digits, lecture_sine, skewed_wave
from solutions.stacking.learner_probes import smooth
from solutions.stacking.probes import Folding, Setting, splitter

# No two alike, so that a class can be told by its size however the student encodes it.
_CLASS_SIZES = {3: 14, 5: 9, 7: 20, 9: 18}


@dataclass(frozen=True)
class Case:
    data: Data
    setting: Setting

    @property
    def method(self) -> str:
        """The method that gives numbers."""
        return "predict_proba" if self.setting["classifies"] else "predict"

    @property
    def roles(self) -> range:
        return range(self.setting["n_bases"])

    @cached_property
    def labels(self) -> np.ndarray:
        return np.unique(self.data.y)

    @cached_property
    def all_rows(self) -> np.ndarray:
        return np.arange(len(self.data.y))

    @cached_property
    def folds(self) -> list[np.ndarray]:
        """The training rows of each split."""
        return [train for train, _test in splitter(self.setting).split(self.data.X, self.data.y)]

    @cached_property
    def refitted(self) -> np.ndarray:
        """What the bases answer on the new rows once fitted on all rows: (row, base, class), or (row, base, 1)."""
        return self.answers(self.all_rows, self.data.X_new)

    def targets(self, y: np.ndarray) -> np.ndarray:
        return np.array(y[:, None] == self.labels if self.setting["classifies"] else y[:, None], dtype=float)

    def answer(self, role: int, rows: np.ndarray, X_new: np.ndarray) -> np.ndarray:
        return smooth(role, self.data.X[rows], self.targets(self.data.y[rows]), X_new)

    def answers(self, rows: np.ndarray, X_new: np.ndarray) -> np.ndarray:
        return np.stack([self.answer(role, rows, X_new) for role in self.roles], axis=1)

    def others(self, rows: np.ndarray) -> np.ndarray:
        return np.setdiff1d(self.all_rows, rows)

    def out_of_fold(self, role: int, folds: list[np.ndarray]) -> np.ndarray:
        answers = self.targets(self.data.y)
        for train in folds:
            held_out = self.others(train)
            answers[held_out] = self.answer(role, train, self.data.X[held_out])
        return answers


def four_classes(seed: int, n_folds: int) -> Case:
    """Digits, so that code which looks them up gives itself away; drawn until a hard and a soft vote clearly differ."""
    for draw in count(seed):
        pool = digits(draw, 400, 40, tuple(_CLASS_SIZES))
        rows = np.sort(np.concatenate([np.flatnonzero(pool.y == k)[:size] for k, size in _CLASS_SIZES.items()]))
        case = Case(Data(pool.X[rows], pool.y[rows], pool.X_new, pool.y_new), _setting(True, 3, n_folds, seed))
        soft, votes = case.refitted.mean(axis=1), hard_votes(case.refitted)
        overruled = (votes.max(axis=1) > 1) & (soft.max(axis=1) - soft[np.arange(40), votes.argmax(axis=1)] > 0.01)
        # The first label to appear is not the smallest, so that order of appearance is not sorted order.
        unsorted = case.data.y[0] != case.labels[0]
        # Code that fits on the held-out part by mistake must not crash on a missing class.
        held_out = [case.others(train) for train in case.folds] if n_folds else []
        complete = all(len(set(case.data.y[part])) == len(case.labels) for part in held_out)
        if overruled.any() and unsorted and complete:
            break
    return case


def two_classes(seed: int, n_folds: int) -> Case:
    return Case(blobs(seed, (3, 8), 47, 30), _setting(True, 2, n_folds, seed, "stratified"))


def labelled_from_zero(case: Case) -> Case:
    data = case.data
    y, y_new = (np.searchsorted(case.labels, labels) for labels in (data.y, data.y_new))
    return Case(Data(data.X, y, data.X_new, y_new), case.setting)


def wave(seed: int, n_bases: int, n_folds: int) -> Case:
    return Case(skewed_wave(seed, 47, 30), _setting(False, n_bases, n_folds, seed))


def ratings(seed: int, n_bases: int, n_folds: int) -> Case:
    """A regression on the integers 1 to 6, which lets the splitter be one that needs y."""
    data = skewed_wave(seed, 47, 30)
    cuts = np.sort(data.y)[7::8]
    y, y_new = (1 + np.searchsorted(cuts, values) for values in (data.y, data.y_new))
    return Case(Data(data.X, y, data.X_new, y_new), _setting(False, n_bases, n_folds, seed, "stratified"))


def sine() -> Case:
    return Case(lecture_sine(), _setting(False, 3, 5, 0))


def ten_digits(seed: int, n_folds: int) -> Case:
    return Case(digits(seed, 300, 300), _setting(True, 2, n_folds, seed, "stratified"))


def hard_votes(answers: np.ndarray) -> np.ndarray:
    """How many bases put each class first, for each row."""
    return np.asarray((answers == answers.max(axis=2, keepdims=True)).sum(axis=1))


def _setting(classifies: bool, n_bases: int, n_folds: int, seed: int, folding: Folding = "shuffled") -> Setting:
    # Away from 0 and 42, with which folds that a student makes up could equal the given ones.
    seed += 10**6
    return Setting(classifies=classifies, n_bases=n_bases, n_folds=n_folds, folding=folding, seed=seed)
