from dataclasses import replace

import numpy as np
import pytest
from sklearn.ensemble import GradientBoostingRegressor

from autograder.checks import _
from solutions.gradient_boosting.contracts import (
    assert_forgets,
    assert_one_stage_a_round,
    assert_uses_the_given_learner,
)
from solutions.gradient_boosting.data import mostly_zeros, two_waves, wave_round_zero, with_twins
from solutions.gradient_boosting.losses import ABSOLUTE, LOSSES, SQUARED
from solutions.gradient_boosting.regression import LineSearchReplay
from solutions.gradient_boosting.replay import assert_no_fault, faults_of
from solutions.gradient_boosting.runs import Attempt, Run, Setting
from solutions.shared.data import lecture_sine
from solutions.shared.verdicts import assert_good_conduct, show_sine, worst_gap

pytestmark = pytest.mark.task("line_search")
GATE = ["uses_the_given_learner"]
OPTIONS = {"loss": SQUARED, "n_estimators": 3, "learning_rate": 0.6}


@pytest.fixture(scope="session")
def setting(seed):
    return Setting(wave_round_zero(seed), OPTIONS)


@pytest.fixture(scope="session")
def plane(seed):
    return with_twins(two_waves(seed))


@pytest.fixture(scope="session")
def on_sine():
    sine, options = lecture_sine(), {"loss": SQUARED, "n_estimators": 8, "learning_rate": 0.3}
    library = GradientBoostingRegressor(init="zero", random_state=0, **options).fit(sine.X, sine.y)
    return Setting(sine, options, "depth_3"), library.predict(sine.X_new)


@pytest.fixture(scope="module")
def squared(student, setting):
    return Run(student, setting)


@pytest.fixture(scope="module")
def squared_error(squared):
    return faults_of(squared, LineSearchReplay)


@pytest.fixture(scope="module")
def absolute_error(squared):
    return faults_of(squared.again(loss=ABSOLUTE), LineSearchReplay)


@pytest.mark.check(weight=0)
def test_uses_the_given_learner(student, plane):
    """The model is built from copies of the given learner"""
    assert_uses_the_given_learner(Run(student, Setting(plane, OPTIONS | {"n_estimators": 2}, "half_blind")))


@pytest.mark.check(weight=3, needs=GATE)
@pytest.mark.parametrize("loss", LOSSES)
def test_learners_fit_the_gradient(request, loss, squared_error):
    """Each learner is fitted to the negative gradient ({loss})"""
    assert_no_fault(request.getfixturevalue(loss), "targets", squared_error)


@pytest.mark.check(weight=4, needs=GATE)
@pytest.mark.parametrize("loss", LOSSES)
def test_steps_minimise_the_loss(request, loss, squared_error):
    """Each step is the best gamma times the learning rate ({loss})"""
    assert_no_fault(request.getfixturevalue(loss), "steps", squared_error)


@pytest.mark.check(weight=2, needs=GATE)
def test_one_stage_a_round(student, squared):
    """There is one stage for each round, and the last is the prediction"""
    assert_one_stage_a_round(squared, LineSearchReplay)
    # Only the count is judged: a search need not cope with a minimum at the very end of its interval.
    stalled = Attempt(lambda: Run(student, Setting(mostly_zeros(), OPTIONS).but(loss=ABSOLUTE), only=[]))
    assert not stalled or len(stalled.get().fits) >= squared.rounds, _(
        "On data where the best gamma is 0, `fit` stopped early. Run all `n_estimators` rounds."
    )


@pytest.mark.check(weight=2, needs=GATE)
def test_any_regressor_will_do(student, plane, squared, squared_error):
    """The learner need not be a tree"""
    run = Run(student, Setting(plane, OPTIONS, "line"), only=["predict"])
    design = np.column_stack([np.ones(len(run.rows)), run.rows])
    best_plane = design @ np.linalg.lstsq(design[: len(run.y)], run.y)[0]
    # Each round covers the same share of what is left of the least-squares plane.
    wanted = (1 - (1 - run.rate) ** run.rounds) * best_plane
    if not np.allclose(run.last, wanted, atol=0.01 * np.abs(wanted).max()):
        assert_no_fault(squared_error)
        assert_one_stage_a_round(squared, LineSearchReplay)
        message = _("With linear regression as the learner, the prediction is off: {gap}.")
        pytest.fail(message.format(gap=worst_gap(run.last, wanted)))


@pytest.mark.check(weight=1, needs=GATE)
def test_fit_behaves(squared):
    """`fit` returns the model and leaves its inputs unchanged"""
    assert_good_conduct(squared.training["conduct"])


@pytest.mark.check(weight=1, needs=GATE)
def test_fit_starts_afresh(student, setting, squared):
    """A second `fit` forgets the first"""
    assert_forgets(squared, Run(student, replace(setting, earlier=[lecture_sine()]), only=["predict"]))


@pytest.mark.check(weight=0, needs=GATE)
def test_beside_scikit_learn(student, on_sine):
    """The lecture's sine, beside scikit-learn"""
    # No points: a gamma that is off by 0.01 may lead to other trees.
    setting, expected = on_sine
    curve = Run(student, setting, only=["predict"]).last[len(setting.data.y) :]
    show_sine(student, _("Line search on the lecture's sine (squared loss)"), setting.data, curve, expected)
