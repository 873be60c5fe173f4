from dataclasses import replace

import numpy as np
import pytest
from sklearn.ensemble import GradientBoostingClassifier

from autograder.checks import Crashed, _, fail
from solutions.gradient_boosting.contracts import (
    assert_forgets,
    assert_one_stage_a_round,
    assert_uses_the_given_learner,
)
from solutions.gradient_boosting.data import separate_classes, with_twins
from solutions.gradient_boosting.multiclass import SoftmaxReplay
from solutions.gradient_boosting.replay import assert_no_fault, faults_of
from solutions.gradient_boosting.runs import Attempt, Run, Setting, output, stacked
from solutions.shared.data import blobs, digits
from solutions.shared.verdicts import TOLERANCE, assert_good_conduct, close, show_accuracy

pytestmark = pytest.mark.task("softmax")
GATE = ["uses_the_given_learner"]
METHODS = ["predict_proba", "staged_predict_proba", "predict", "staged_predict"]
OPTIONS = {"n_estimators": 3, "learning_rate": 0.4}


@pytest.fixture(scope="session")
def settings(seed):
    # Only "two" has labels other than 0..K-1, so that code which needs those keeps the other points.
    two = Setting(blobs(seed, (-3, 7), 60, 30, n_features=1), OPTIONS).but(n_estimators=2)
    return {
        "gate": Setting(with_twins(digits(seed, 60, 30, (0, 1, 2))), OPTIONS, "half_blind").but(n_estimators=1),
        "four": Setting(blobs(seed, (0, 1, 2, 3), 100, 40), OPTIONS),
        "two": two,
        "refit": replace(two, earlier=[blobs(seed + 1, (0, 1), 30, 2, n_features=1)]),
        "huge": Setting(separate_classes(seed), {"n_estimators": 2, "learning_rate": 1000.0}),
    }


@pytest.fixture(scope="session")
def on_digits(seed):
    data = digits(seed, 200, 200)
    library = GradientBoostingClassifier(random_state=0, **OPTIONS).fit(data.X, data.y)
    return Setting(data, OPTIONS, "depth_3"), np.array(list(library.staged_predict(data.X_new)))


@pytest.fixture(scope="module")
def four(student, settings):
    return Run(student, settings["four"], METHODS)


@pytest.fixture(scope="module")
def two(student, settings):
    return Run(student, settings["two"], METHODS)


@pytest.fixture(scope="module")
def faults(four):
    return faults_of(four, SoftmaxReplay)


@pytest.mark.check(weight=0)
def test_uses_the_given_learner(student, settings):
    """The model is built from copies of the given learner"""
    assert_uses_the_given_learner(Run(student, settings["gate"]))


@pytest.mark.check(weight=2, needs=GATE)
def test_starts_at_the_priors(four, faults):
    """The model starts at the class frequencies"""
    replay = SoftmaxReplay(four, four.histories[0])
    if not replay.trees(0)[0].learned(replay.Y[:, 0] - replay.priors[0]):
        # A broken softmax can look like a wrong start.
        assert_no_fault([fault for fault in faults[:1] if not fault.is_named])
        replay.assert_start()
        assert_no_fault(faults)
    replay.assert_start()


@pytest.mark.check(weight=5, needs=GATE)
def test_trees_fit_the_gradient(faults):
    """Each round's trees are fitted to Y - p"""
    assert_no_fault(faults, "targets")


@pytest.mark.check(weight=6, needs=GATE)
def test_leaves_take_a_newton_step(faults):
    """Each leaf takes a Newton step, times (K - 1) / K and the learning rate"""
    assert_no_fault(faults, "steps")


@pytest.mark.check(weight=2, needs=GATE)
def test_two_classes(two, faults):
    """It works for two classes, with any labels"""
    if own := faults_of(two, SoftmaxReplay):
        assert_no_fault([*faults, *own])


@pytest.mark.check(weight=2, needs=GATE)
def test_one_stage_a_round(four):
    """There is one stage for each round, and the last is the prediction"""
    assert_one_stage_a_round(four, SoftmaxReplay)


def assert_most_probable(run, labels, P, method):
    classes = np.unique(run.y)
    is_top = P.max(axis=-1, keepdims=True) - TOLERANCE <= P

    def names_top(names):
        return ((labels[..., None] == names) & is_top).any(axis=-1)

    if not names_top(classes).all():
        message = _("`{method}` does not give the label of highest probability in {share:.0%} of the cases.")
        fail(
            message.format(method=method, share=1 - names_top(classes).mean()),
            {"class_index": lambda: names_top(np.arange(len(classes))).all()},
        )


def assert_labels(run):
    assert_most_probable(run, output(run.returned("predict"), (len(run.rows),), "`predict(X)`"), run.last, "predict")
    reply = run.answer("staged_predict").get()
    stages = stacked(reply["arrays"], (len(run.rows),), "predict")
    history = run.stages.get() if run.stages else run.histories[0]
    assert len(stages) == len(history) and not reply["shared"], _(
        "`staged_predict` should give one new array of labels for each stage of `staged_predict_proba`."
    )
    assert_most_probable(run, stages, history, "staged_predict")


@pytest.mark.check(weight=3, needs=GATE)
def test_labels_are_the_most_probable(four, two, faults):
    """`predict` and `staged_predict` give the most probable label"""
    if not (labels := Attempt(lambda: assert_labels(four))):
        # The labels may be right and the probabilities wrong.
        assert_no_fault(faults)
        assert_one_stage_a_round(four, SoftmaxReplay)
        labels.get()
    assert_labels(two)


@pytest.mark.check(weight=3, needs=GATE)
def test_survives_a_huge_rate(student, settings, faults):
    """The probabilities stay finite at learning rate 1000"""
    setting = settings["huge"]
    run = Attempt(lambda: Run(student, setting, only=["predict_proba"]).last)
    if run and close(run.get().sum(axis=1), np.ones(len(run.get()))):
        return
    assert_no_fault(faults)

    def breaks_numerically(rounds):
        try:
            return not np.isfinite(
                Run(student, setting.but(n_estimators=rounds)).returned("predict_proba").astype(float)
            ).all()
        except Crashed as crash:
            return crash.kind in ("OverflowError", "ZeroDivisionError")
        except (AssertionError, ValueError):
            return False

    # The first round's denominators are far from zero, and only the softmax can break it.
    overflows = breaks_numerically(1)
    message = _("At learning rate 1000, each row should still get finite probabilities that add up to 1.")
    fail(
        f"{message} {run.failure or ''}".strip(),
        {"c7": lambda: overflows, "zero_denominator": lambda: not overflows and breaks_numerically(2)},
    )


@pytest.mark.check(weight=1, needs=GATE)
def test_fit_behaves(four):
    """`fit` returns the model and leaves its inputs unchanged"""
    assert_good_conduct(four.training["conduct"])


@pytest.mark.check(weight=1, needs=GATE)
def test_fit_starts_afresh(student, settings, two):
    """A second `fit` forgets the first"""
    assert_forgets(two, Run(student, settings["refit"], only=["predict_proba"]))


@pytest.mark.check(weight=0, needs=GATE)
def test_beside_scikit_learn(student, on_digits, faults):
    """The digits, beside scikit-learn"""
    # No points: pixels tie, so two correct models may split on different ones.
    setting, expected = on_digits
    run = Attempt(lambda: Run(student, setting, only=["staged_predict_proba"]))
    history = Attempt(lambda: run.get().stages.get() if run.get().stages else run.get().histories[0])
    if not history:
        assert_no_fault(faults)
    labels = np.unique(setting.data.y)[history.get()[:, len(setting.data.y) :].argmax(axis=2)]
    show_accuracy(student, _("Boosting on 200 of the digits"), setting.data, labels, expected)
