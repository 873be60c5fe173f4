"""Replaying a two-layer stack from what its learners recorded. The regressor and the classifier share it."""

from collections import Counter
from contextlib import suppress
from functools import cached_property

import numpy as np

from autograder.checks import Wrong, _, fail
from solutions.shared.verdicts import TOLERANCE, close, shaped, worst_gap
from solutions.stacking import fits
from solutions.stacking.learner_probes import FINAL, Fit, smooth
from solutions.stacking.trial import Trial, columns_permuted, same_grouping


class Stack(Trial):
    """The bases' answers are arrays of (row, base, output). A layout says which of them each meta feature is."""

    def assert_given_folds(self) -> None:
        case = self.case
        for role, sets in enumerate(self._fold_sets):
            if (found := fits.count_among(case.folds, sets)) < len(case.folds):
                message = _("Base learner {number} was fitted on {found} of the {total} training parts of `cv`.")
                fail(
                    message.format(number=role + 1, found=found, total=len(case.folds)),
                    {
                        "t1": self._is_in_sample,
                        "t5": lambda: not any(self._fold_sets) and self._only_averages(),
                        "t6": lambda: all(fits.splitter_ignored(case, each) for each in self._fold_sets),
                        "parts_swapped": self._is_swapped,
                    },
                )

    def assert_out_of_fold_features(self) -> None:
        if self._only_averages():
            raise Wrong(_("Your `fit` does not train `final_estimator`, nor a copy of it."), "t5")
        case, features, expected = self.case, self._final_fit["X"], self._out_of_fold
        n_rows, n_bases, width = expected.shape
        assert len(features) == n_rows, _("The final learner was fitted on {observed} rows, not {expected}.").format(
            observed=len(features), expected=n_rows
        )
        layout = _layout(features, expected)
        if layout is None:
            fail(
                _("The final learner's features are not the base learners' out-of-fold predictions: {gap}.").format(
                    gap=_closest_gap(np.sort(features, axis=0), np.sort(expected, axis=0))
                ),
                {
                    "t1": self._is_in_sample,
                    "t4": self._learns_from_labels,
                    "parts_swapped": self._is_swapped,
                    "truncated": lambda: not features.any() or _layout(features, np.trunc(expected)) is not None,
                    "passthrough": lambda: _layout(case.data.X, features[:, :, None]) is not None,
                },
            )
        per_base = Counter(column // width for column in layout)
        if len(set(layout)) < len(layout) or any(per_base[role] < (width if width > 2 else 1) for role in case.roles):
            message = _("The final learner got {observed} distinct features of {total}; it should get {expected}.")
            fail(
                message.format(observed=len(set(layout)), total=len(layout), expected=n_bases * width),
                {"one_column": lambda: width > 2 and [per_base[role] for role in case.roles] == [1] * n_bases},
            )
        rows, y = fits.find_rows(features, _columns(expected)[:, layout]), self._final_fit["y"]
        assert rows is not None and len(set(rows)) == n_rows, _(
            "Each meta feature has the right values, but their rows do not line up with one another."
        )
        if not fits.same_targets(case, y, rows):
            fold_order = np.concatenate([case.others(train) for train in self._own_folds[0]])
            fail(
                _("The final learner's features are right, but its y does not belong to the same rows."),
                {"t2": lambda: np.array_equal(rows, fold_order) and fits.same_targets(case, y, case.all_rows)},
            )

    def assert_final_learner_predicts(self) -> None:
        method = self.case.method
        observed = self.output(method)
        if (expected := self.final_answer_if_any()) is not None and close(observed, expected):
            return
        if self._averages():
            raise Wrong(_("`{method}` gives the mean of the base learners' answers.").format(method=method), "t5")
        expected = self._final_answer()
        fail(
            _("`{method}` does not return the final learner's answer: {gap}.").format(
                method=method, gap=worst_gap(observed, expected)
            ),
            {"unsorted_columns": lambda: columns_permuted(observed, expected)},
        )

    def assert_refitted_bases(self) -> None:
        asked, refitted = self._final_input(), self.case.refitted
        if _are_labels(asked, refitted) and self._learns_from_labels():
            return
        layout, trained = _layout(asked, refitted, in_order=True), self._trained_layout()
        if layout is None:
            if trained is None and self._has_extra_columns(asked):
                return
            by_fold = self._fold_answers()
            fail(
                _("On new rows, the final learner's features are not those of bases fitted on all rows: {gap}.").format(
                    gap=_closest_gap(asked, refitted)
                ),
                {
                    "t3": lambda: any(_layout(asked, one, in_order=True) is not None for one in by_fold),
                    "t4": lambda: _are_labels(asked, refitted),
                    "folds_averaged": lambda: _layout(asked, by_fold.mean(axis=0), in_order=True) is not None,
                },
            )
        if trained is not None and layout != trained:
            fail(
                _("On new rows, the final learner gets other columns than those that it was fitted on."),
                {"columns_reordered": lambda: sorted(layout) == sorted(trained)},
            )

    def assert_all(self) -> None:
        self.assert_given_folds()
        self.assert_out_of_fold_features()
        self.assert_final_learner_predicts()
        self.assert_refitted_bases()

    def final_answer_if_any(self) -> np.ndarray | None:
        with suppress(AssertionError):
            return self._final_answer()
        return None

    def _final_answer(self) -> np.ndarray:
        """What the student's own final learner says on the features that their code asked it about."""
        asked, fit, case = self._final_input(), self._final_fit, self.case
        y = self._decoded(fit["y"]) if case.setting["classifies"] else shaped(fit["y"], (len(fit["X"]),), "y")
        answer = smooth(FINAL, fit["X"], case.targets(y), asked)
        return answer if case.setting["classifies"] else answer[:, 0]

    @cached_property
    def _fold_sets(self) -> list[list[np.ndarray]]:
        return [fits.partial_sets(self.case, self.training["fits"], role) for role in self.case.roles]

    @cached_property
    def _own_folds(self) -> list[list[np.ndarray]]:
        """The student's folds where they are proper ones, so that ignoring `cv` is paid for once."""
        return [sets if fits.holds_each_row_out_once(self.case, sets) else self.case.folds for sets in self._fold_sets]

    @cached_property
    def _out_of_fold(self) -> np.ndarray:
        return np.stack([self.case.out_of_fold(role, folds) for role, folds in enumerate(self._own_folds)], axis=1)

    @cached_property
    def _in_sample(self) -> np.ndarray:
        return self.case.answers(self.case.all_rows, self.case.data.X)

    @cached_property
    def _final_fit(self) -> Fit:
        """The fit of the final learner that predicts. Where that leaves a choice, the last of the largest."""
        made = self.training["final_fits"] or [fit for fit in self.training["fits"] if fit["role"] == FINAL]
        tables = [fit for fit in reversed(made) if fits.is_table(fit)]
        assert tables, _("Your `fit` does not train `final_estimator`, nor a copy of it.")
        chosen: Fit = max(tables, key=lambda fit: len(fit["X"]))
        shaped(chosen["X"], chosen["X"].shape, _("The table of meta features"))
        return chosen

    def _final_input(self) -> np.ndarray:
        method, n_rows, width = self.case.method, len(self.case.data.X_new), self._final_fit["X"].shape[1]
        parts = [part for part in self.run(method)["final_inputs"] if part.shape[1:] == (width,)]
        assert parts, _("`{method}` never asks the final learner.").format(method=method)
        asked = np.concatenate(parts)
        if len(asked) > n_rows and asked.dtype.kind == "f":
            # Asking twice about a row is harmless.
            asked = asked[np.sort(np.unique(asked, axis=0, return_index=True)[1])]
        return shaped(asked, (n_rows, width), _("The table of meta features"))

    def _decoded(self, y: np.ndarray) -> np.ndarray:
        """The true labels behind the student's encoding: by the classes' sizes, or failing that by their order."""
        labels, sizes = np.unique(self.case.data.y, return_counts=True)
        _codes, index, own_sizes = np.unique(y, return_inverse=True, return_counts=True)
        assert len(own_sizes) == len(sizes), _("The final learner's y does not hold the classes of the given y.")
        if sorted(own_sizes) == sorted(sizes):
            labels = labels[[list(sizes).index(size) for size in own_sizes]]
        return np.asarray(labels[index])

    def _fold_answers(self) -> np.ndarray:
        return np.array([self.case.answers(train, self.case.data.X_new) for train in self._own_folds[0]])

    def _trained_layout(self) -> list[int] | None:
        return _layout(self._final_fit["X"], self._out_of_fold) or _layout(self._final_fit["X"], self._in_sample)

    def _has_extra_columns(self, asked: np.ndarray) -> bool:
        """Whether the refitted bases' answers are all there, beside extra columns that training had too."""
        return _layout(_columns(self.case.refitted), asked[:, :, None], in_order=True) is not None

    def _averages(self) -> bool:
        observed = self.usable(self.case.method)
        means = [self.case.refitted.mean(axis=1), self._fold_answers().mean(axis=(0, 2))]
        return observed is not None and any(close(observed.ravel(), mean.ravel()) for mean in means)

    def _only_averages(self) -> bool:
        return all(fit["role"] != FINAL for fit in self.training["fits"]) and self._averages()

    def _is_in_sample(self) -> bool:
        with suppress(AssertionError):
            return _layout(self._final_fit["X"], self._in_sample) is not None
        return False

    def _is_swapped(self) -> bool:
        return all(fits.parts_swapped(self.case, sets) for sets in self._fold_sets)

    def _learns_from_labels(self) -> bool:
        return _are_labels(self._final_fit["X"], self._out_of_fold)


def _columns(answers: np.ndarray) -> np.ndarray:
    return answers.reshape(len(answers), -1)


def _gaps(features: np.ndarray, answers: np.ndarray) -> np.ndarray:
    """How far each feature is from each column of the answers."""
    return np.asarray(np.abs(features[:, :, None] - _columns(answers)[:, None]).max(axis=0))


def _layout(features: np.ndarray, answers: np.ndarray, in_order: bool = False) -> list[int] | None:
    """Which column of the answers each feature is, if all are there. Unless `in_order`, rows may be in any order."""
    if len(features) != len(answers):
        return None
    gaps = _gaps(features, answers) if in_order else _gaps(np.sort(features, axis=0), np.sort(answers, axis=0))
    return list(map(int, gaps.argmin(axis=1))) if gaps.min(axis=1).max() <= TOLERANCE else None


def _closest_gap(features: np.ndarray, answers: np.ndarray) -> str:
    """For the feature that is furthest from every column, its distance to the nearest."""
    gaps = _gaps(features, answers)
    worst = gaps.min(axis=1).argmax()
    return worst_gap(features[:, worst], _columns(answers)[:, gaps[worst].argmin()])


def _are_labels(features: np.ndarray, answers: np.ndarray) -> bool:
    """Whether each feature is some base's predicted class, in any encoding, or marks one of its classes."""
    if len(features) != len(answers) or answers.shape[2] == 1 or not np.ptp(features, axis=0).any():
        return False
    labels = answers.argmax(axis=2).T
    options = [*labels, *(base == index for base in labels for index in range(answers.shape[2]))]
    return all(any(same_grouping(feature, option) for option in options) for feature in features.T)
