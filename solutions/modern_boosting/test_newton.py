from contextlib import suppress
from dataclasses import replace
from functools import cached_property

import numpy as np
import pytest
from scipy.special import expit

from autograder.checks import Crashed, _, fail
from solutions.modern_boosting.audit import Reading, Rule
from solutions.modern_boosting.rival import train_rival
from solutions.modern_boosting.trials import NO_MINIMUM, make_trials, nodes_of
from solutions.shared.verdicts import TOLERANCE, assert_good_conduct, close, shaped, worst_gap

pytestmark = pytest.mark.task("newton")
GATE = ["grows_its_own_trees"]

MISREADINGS = {
    "x1": Reading(lambda_in_leaves=False),
    "x2": Reading(unit_hessian=True),
    "uphill": Reading(leaf_sign=1),
    "rate_in_leaves": Reading(rate_in_leaves=True, rate_in_margins=False),
    "rate_not_in_fit": Reading(rate_in_margins=False),
    "prior_start": Reading(starts_at_prior=True),
    "frozen_margins": Reading(updates_margins=False),
    "equal_goes_left": Reading(equal_goes_left=True),
}


class Audit:
    """One student's fits. Once a mistake is recognised, later checks read the trees by it, so it costs only once."""

    def __init__(self, student, trials):
        self._student, self.trials, self._fitted = student, trials, {}

    def fitted(self, name):
        if name not in self._fitted:
            self._fitted[name] = self.trials[name].run(self._student)
        return self._fitted[name]

    def trees(self, name):
        return self.fitted(name)["trees"]

    def leaf_fault(self, reading):
        faults = (reading.leaf_fault(self.trials[name], self.trees(name)) for name in ("plain", "small"))
        return next(filter(None, faults), None)

    @cached_property
    def reading(self):
        """The one that explains every leaf, if any does."""
        return next((reading for reading in [Reading(), *MISREADINGS.values()] if not self.leaf_fault(reading)), None)

    def known_reading(self):
        """With unexplained leaves, g and h are in doubt. The same message makes this check wait on the leaves' one."""
        assert self.reading, self.leaf_fault(Reading())
        return self.reading

    def fault(self, name, tests, **changes):
        """What the first node to fail one of these `Rule` methods did wrong."""
        rule = replace(Rule.of(self.trials[name].settings), **changes)
        visits = (self.reading or Reading()).visits(self.trials[name], self.trees(name))
        return next(filter(None, (test(rule, visit) for visit in visits for test in tests)), None)

    def judge(self, name, tests, suspects, **changes):
        """`suspects` gives, for each mistake, how it changes the rule."""
        self.assert_splits()
        if fault := self.fault(name, tests, **changes):
            self.known_reading()
            explains = {
                mistake: lambda change=change: not self.fault(name, tests, **changes | change)
                for mistake, change in suspects.items()
            }
            fail(fault, explains)
        # A node that stops for another reason may get its value from another branch of the code.
        if self.reading and (fault := self.reading.leaf_fault(self.trials[name], self.trees(name))):
            fail(fault)

    def judge_by_own_gain(self, name, tests, suspects):
        for changes in ({}, {"reg_lambda": 0.0}):
            if not self.fault("plain", [Rule.not_the_best], **changes):
                return self.judge(name, tests, suspects, **changes)
        return self.judge("plain", [Rule.not_the_best], {})

    def assert_splits(self):
        assert any(tree["children"] for tree in self.trees("plain")), _(
            "None of your trees has a split, although splits with a positive gain exist."
        )

    def margins(self, trial, trees):
        """The final margins on `trial.rows` that the task's formula gives, and those of the student's own reading."""
        return [reading.margins(trial, trees, trial.rows)[-1] for reading in (Reading(), self.reading or Reading())]


@pytest.fixture(scope="session")
def trials(seed):
    return make_trials(seed)


@pytest.fixture(scope="session")
def rival(seed):
    return train_rival(seed)


@pytest.fixture(scope="module")
def audit(student, trials):
    return Audit(student, trials)


@pytest.fixture(scope="module")
def predicted(student, trials):
    return trials["plain"].run(student, "predict")


@pytest.fixture(scope="module")
def on_digits(student, rival):
    fitted = rival.trial.run(student, "predict_proba")
    return fitted["trees"], probabilities_of(fitted, rival.trial)[:, 1]


def probabilities_of(fitted, trial):
    return shaped(fitted["output"], (len(trial.rows), 2), _("The result of `predict_proba`"))


def columns(margin):
    return expit(np.column_stack([-margin, margin]))


def labels_of(fitted, trial):
    output = fitted["output"]
    return shaped(
        output[:, 0] if output.shape[1:] == (1,) else output, (len(trial.rows),), _("The result of `predict`")
    )


@pytest.mark.check(weight=0)
def test_grows_its_own_trees(student, audit):
    """The model is trees that your own code grows from the data"""
    trial = audit.trials["small"]
    audit.trees("plain")
    other = replace(trial, data=audit.trials["plain"].data)
    assert audit.trees("small") != other.run(student)["trees"], _(
        "`trees_` is the same for two different data sets. Grow the trees from the X and y given to `fit`."
    )
    for method in ("predict_proba", "predict"):
        # Trees without a working prediction still earn their part.
        with suppress(Crashed):
            assert_only_trees_decide(trial.run(student, method), trial.rows)


def assert_only_trees_decide(fitted, rows):
    """However the trees are walked and added up, rows that no split tells apart get the same answer."""
    output = fitted["output"]
    if output.dtype.kind not in "biuf" or output.shape[:1] != (len(rows),):
        return
    splits = [node for node in nodes_of(fitted["trees"]) if node["children"]]
    sides = np.sign(rows[:, [node["feature"] for node in splits]] - [node["threshold"] for node in splits])
    first = {}
    twins = [first.setdefault(row.tobytes(), index) for index, row in enumerate(sides)]
    assert np.allclose(output, output[twins], atol=TOLERANCE, equal_nan=True), _(
        "Rows that no split of your trees tells apart get different predictions. Predict from `trees_` alone."
    )


@pytest.mark.check(weight=1, needs=GATE)
def test_one_tree_per_round(audit):
    """There are `n_estimators` trees"""
    for name in ("plain", "small"):
        observed, expected = len(audit.trees(name)), audit.trials[name].settings.n_estimators
        assert observed == expected, _("With n_estimators = {expected}, `trees_` holds {observed} trees.").format(
            expected=expected, observed=observed
        )


@pytest.mark.check(weight=4, needs=GATE)
def test_leaves_take_a_newton_step(audit):
    """Each leaf's value is -G / (H + lambda)"""
    if audit.reading != Reading():
        suspects = {mistake: lambda r=reading: not audit.leaf_fault(r) for mistake, reading in MISREADINGS.items()}
        fail(audit.leaf_fault(Reading()), suspects)


@pytest.mark.check(weight=3, needs=GATE)
def test_splits_have_the_best_gain(audit):
    """Each split has the largest gain of its node"""
    audit.judge("plain", [Rule.not_the_best], {"x5": {"reg_lambda": 0.0}})


@pytest.mark.check(weight=1, needs=GATE)
def test_trees_grow_to_max_depth(audit):
    """Trees grow as far as `max_depth`, and no further"""
    depth = audit.trials["plain"].settings.max_depth
    suspects = {"one_level_more": {"max_depth": depth + 1}, "one_level_less": {"max_depth": depth - 1}}
    audit.judge_by_own_gain("plain", [Rule.too_deep, Rule.stops_early], suspects)
    audit.judge_by_own_gain("pure", [Rule.stops_early], {"pure_stop": {"splits_one_class": False}})


@pytest.mark.check(weight=2, needs=GATE)
def test_splits_only_for_a_positive_gain(audit):
    """A node splits exactly when its gain, less `gamma`, is positive"""
    gamma = audit.trials["gamma"].settings.gamma
    suspects = {
        "x3": {"subtracts_parent": False},
        "no_half": {"gamma": gamma / 2},
        "no_gamma": {"gamma": 0.0},
        "never_stops": {"gamma": -1e6},
    }
    audit.judge_by_own_gain("gamma", [Rule.gains_nothing, Rule.stops_early], suspects)


@pytest.mark.check(weight=2, needs=GATE)
def test_children_are_heavy_enough(audit):
    """The search covers exactly the splits whose children reach `min_child_weight`"""
    least = audit.trials["weight"].settings.min_child_weight
    suspects = {
        "x4": {"counts_rows": True},
        "no_minimum": {"min_child_weight": NO_MINIMUM},
        "strict_minimum": {"min_child_weight": least + TOLERANCE / 2},
    }
    audit.judge_by_own_gain("weight", [Rule.too_light, Rule.not_the_best, Rule.stops_early], suspects)


@pytest.mark.check(weight=1, needs=GATE)
def test_equal_values_stay_together(audit):
    """Splits are also the best when a column repeats its values"""
    audit.judge_by_own_gain("repeats", [Rule.not_the_best], {})


@pytest.mark.check(weight=1.5, needs=GATE)
def test_probabilities_follow_the_trees(student, audit):
    """`predict_proba` is the sigmoid of the trees' shrunken sum"""
    audit.assert_splits()
    trial = audit.trials["plain"]
    fitted = trial.run(student, "predict_proba")
    observed, margins = probabilities_of(fitted, trial), audit.margins(trial, fitted["trees"])
    if not any(close(observed, columns(margin)) for margin in margins):
        fail(
            _("`predict_proba` is not what your own trees give: {gap}. Repeat the sum that `fit` builds.").format(
                gap=worst_gap(observed, columns(margins[0]))
            ),
            suspects={
                "rate_not_in_predict": lambda: close(observed, columns(margins[0] / trial.settings.learning_rate)),
                "swapped_columns": lambda: close(observed, columns(-margins[0])),
            },
        )


@pytest.mark.check(weight=0.5, needs=["probabilities_follow_the_trees"])
def test_rows_at_a_threshold_go_right(student, audit):
    """In a prediction, a row that equals a threshold goes right"""
    trial, reading = audit.trials["small"], audit.reading or Reading()
    # Only thresholds that single precision holds exactly, so that no rounding decides the side.
    at_thresholds = [
        np.where(np.arange(visit.X.shape[1]) == visit.node["feature"], visit.node["threshold"], visit.X[:1])
        for visit in reading.visits(trial, audit.trees("small"))
        if visit.node["children"] and (visit.node["threshold"] * 128.0).is_integer()
    ]
    trial = replace(trial, data=replace(trial.data, X_new=np.vstack([trial.data.X_new, *at_thresholds])))
    fitted = trial.run(student, "predict_proba")
    observed, margins = probabilities_of(fitted, trial), audit.margins(trial, fitted["trees"])
    if not any(close(observed, columns(margin)) for margin in margins):
        leftwards = replace(reading, equal_goes_left=True).margins(trial, fitted["trees"], trial.rows)[-1]
        message = _("With rows that lie on your thresholds, `predict_proba` is not what your own trees give: {gap}.")
        fail(
            message.format(gap=worst_gap(observed, columns(margins[0]))),
            suspects={"predicts_equal_left": lambda: close(observed, columns(leftwards))},
        )


@pytest.mark.check(weight=1, needs=GATE)
def test_predicts_the_likelier_class(student, audit, predicted):
    """`predict` gives the likelier class"""
    audit.assert_splits()
    trial = audit.trials["plain"]
    observed, margins = labels_of(predicted, trial), audit.margins(trial, predicted["trees"])
    wrong = min(((observed != (margin > 0)) & (np.abs(margin) > TOLERANCE)).sum() for margin in margins)
    if wrong:
        # Following probabilities that are wrong is the other check's failure.
        with suppress(Crashed):
            if np.array_equal(observed, probabilities_of(trial.run(student, "predict_proba"), trial).argmax(axis=1)):
                test_probabilities_follow_the_trees(student, audit)
        fail(
            _("For {wrong} of {total} rows, `predict` is not the class that your trees favour.").format(
                wrong=wrong, total=len(observed)
            ),
            suspects={"margin_above_half": lambda: np.array_equal(observed, margins[0] > 0.5)},
        )


@pytest.mark.check(weight=1, needs=["predicts_the_likelier_class"])
def test_any_two_labels(student, trials, predicted):
    """The labels need not be 0 and 1"""
    trial, names = trials["plain"], np.array([3, 8])
    renamed = replace(trial, data=replace(trial.data, y=names[trial.data.y])).run(student, "predict")
    assert same_trees(trial, renamed, predicted), _(
        "With the labels 3 and 8 in place of 0 and 1, your trees change. In g = p - y, y is 1 for the larger label "
        "and 0 for the other."
    )
    observed, as_before = labels_of(renamed, trial), labels_of(predicted, trial)
    if not np.array_equal(observed, np.where(as_before == 1, names[1], names[0])):
        fail(
            _("With the labels 3 and 8 in place of 0 and 1, `predict` does not give the matching labels."),
            suspects={"class_index": lambda: np.array_equal(observed, as_before)},
        )


def same_trees(trial, one, other):
    return close(*(Reading().margins(trial, fitted["trees"], trial.data.X) for fitted in (one, other)))


@pytest.mark.check(weight=0.5, needs=GATE)
def test_fit_returns_self_and_keeps_its_inputs(audit):
    """`fit` returns the model and leaves X and y as they were"""
    assert_good_conduct(audit.fitted("plain")["conduct"])


@pytest.mark.check(weight=0.5, needs=GATE)
def test_a_second_fit_starts_afresh(student, audit):
    """A second `fit` starts afresh"""
    trial, fresh = audit.trials["small"], audit.fitted("small")
    again = trial.run(student, after=audit.trials["plain"].data)
    if same_trees(trial, again, fresh):
        return
    # Ties may be broken at random, so as many other trees will do if they are as sound.
    if len(again["trees"]) != len(fresh["trees"]) or audit.known_reading().leaf_fault(trial, again["trees"]):
        fail(
            _("A model that was first fitted on other data ends with other trees than a new one."),
            suspects={"z4": lambda: len(again["trees"]) == 2 * len(fresh["trees"])},
        )


@pytest.mark.check(weight=0, needs=GATE)
def test_runs_on_digits(student, audit, rival, on_digits):
    """Your model beside XGBoost, on held-out digits 3 and 8"""
    trial, (trees, probabilities) = rival.trial, on_digits
    y_new, new = trial.data.y_new, slice(len(trial.data.y), None)
    accuracies = [np.mean(is_eight[new] == y_new) for is_eight in (probabilities > 0.5, rival.margins[-1] > 0)]
    student.compare(_("Accuracy on held-out digits 3 and 8"), *accuracies, library="XGBoost")
    stages = {_("Yours"): (audit.reading or Reading()).margins(trial, trees, trial.rows)[1:], "XGBoost": rival.margins}
    losses = {name: np.logaddexp(0, (1 - 2 * y_new) * margins[:, new]).mean(axis=1) for name, margins in stages.items()}
    student.compare(_("Held-out log-loss"), *(curve[-1] for curve in losses.values()), library="XGBoost")
    lines = {name: (np.arange(1, len(curve) + 1), curve) for name, curve in losses.items()}
    student.plot(_("Digits 3 and 8"), _("Trees"), _("Held-out log-loss"), lines)


@pytest.mark.check(
    weight=3,
    needs=[
        "one_tree_per_round",
        "leaves_take_a_newton_step",
        "splits_have_the_best_gain",
        "trees_grow_to_max_depth",
        "splits_only_for_a_positive_gain",
        "children_are_heavy_enough",
        "equal_values_stay_together",
        "probabilities_follow_the_trees",
        "runs_on_digits",
    ],
)
def test_matches_xgboost(rival, on_digits):
    """On the training digits, your probabilities are XGBoost's"""
    # Only there: two columns that split the training rows alike may split new rows differently.
    training = slice(len(rival.trial.data.y))
    observed, expected = on_digits[1][training], expit(rival.margins[-1, training])
    assert close(observed, expected), _(
        "A probability differs from XGBoost's: {gap}. The digits have 64 columns, some of them constant, and many "
        "repeated values; run the notebook's comparison to see where your trees part from XGBoost's."
    ).format(gap=worst_gap(observed, expected))
