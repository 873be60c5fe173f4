from dataclasses import replace
from functools import cached_property, partial
from math import ceil, floor

import numpy as np
import pytest
from sklearn.ensemble import GradientBoostingRegressor

from autograder.checks import _, fail
from solutions.gradient_boosting.contracts import (
    assert_forgets,
    assert_one_stage_a_round,
    assert_uses_the_given_learner,
)
from solutions.gradient_boosting.data import two_waves, with_twins
from solutions.gradient_boosting.losses import ABSOLUTE, LOSSES, SQUARED, nearest_best_constant
from solutions.gradient_boosting.regression import TreeBoostReplay
from solutions.gradient_boosting.replay import Learner, assert_no_fault, faults_of
from solutions.gradient_boosting.runs import Attempt, Run, Setting
from solutions.shared.data import lecture_sine, skewed_wave
from solutions.shared.verdicts import assert_good_conduct, close, show_sine, worst_gap

pytestmark = pytest.mark.task("tree_boost")
GATE = ["uses_the_given_learner"]
OPTIONS = {"loss": SQUARED, "n_estimators": 3, "learning_rate": 0.6, "subsample": 1.0, "random_state": 0}
SHARE = 0.6


class StartedRun(Run):
    """A run with its `init_`. Without one, the replay assumes the right start."""

    def __init__(self, student, setting):
        super().__init__(student, setting)
        self.loss = setting.options["loss"]
        self.init = Attempt(self._read_init)
        self.start = self.init.get() if self.init else nearest_best_constant(self.loss, self.y, 0)
        self.replay = partial(TreeBoostReplay, start=self.start)

    def _read_init(self):
        init = self.training["init"]
        is_number = init.size == 1 and init.dtype.kind in "iuf" and np.isfinite(init).all()
        assert is_number, _("After `fit`, `init_` should be one number: the constant that the model starts from.")
        return float(init.item())

    @cached_property
    def faults(self):
        return faults_of(self, self.replay)


def draws(run):
    return [np.sort(Learner(fit, run).drawn).tolist() for fit in run.fits]


def assert_sample_sizes(run):
    share, total = run.setting.options["subsample"], len(run.y)
    sizes = (floor(share * total), ceil(share * total))
    wrong = [rows for rows in draws(run) if len(rows) not in sizes or len(set(rows)) < len(rows)]
    if wrong:
        size, distinct = len(wrong[0]), len(set(wrong[0]))
        message = _(
            "With subsample={share}, a tree got {size} of the {total} rows, {distinct} of them distinct. "
            "It should get {expected}, all distinct."
        ).format(share=share, size=size, total=total, distinct=distinct, expected=round(share * total))
        fail(message, {"g14": lambda: distinct < size, "g18": lambda: distinct == size == total})


@pytest.fixture(scope="session")
def settings(seed):
    plane = two_waves(seed)
    # A mean that happened to equal the median would hide a wrong start.
    while abs(plane.y.mean() - np.median(plane.y)) < 0.01:
        seed += 1
        plane = two_waves(seed)
    return {SQUARED: Setting(skewed_wave(seed), OPTIONS), ABSOLUTE: Setting(plane, OPTIONS).but(loss=ABSOLUTE)}


@pytest.fixture(scope="session")
def on_sine():
    sine, options = lecture_sine(), OPTIONS | {"n_estimators": 8, "learning_rate": 0.3}
    library = GradientBoostingRegressor(**options).fit(sine.X, sine.y)
    return Setting(sine, options, "depth_3"), library.predict(sine.X_new)


@pytest.fixture(scope="module")
def squared_error(student, settings):
    return StartedRun(student, settings[SQUARED])


@pytest.fixture(scope="module")
def absolute_error(student, settings):
    return StartedRun(student, settings[ABSOLUTE])


@pytest.fixture(scope="module")
def subsampled(student, settings):
    return StartedRun(student, settings[SQUARED].but(subsample=SHARE))


@pytest.mark.check(weight=0)
def test_uses_the_given_learner(student, settings):
    """The model is built from copies of the given learner"""
    setting = Setting(with_twins(settings[ABSOLUTE].data), OPTIONS, "half_blind").but(n_estimators=2)
    assert_uses_the_given_learner(Run(student, setting))


@pytest.mark.check(weight=1, needs=GATE)
@pytest.mark.parametrize("loss", LOSSES)
def test_starts_at_the_best_constant(request, loss):
    """`init_` is the best constant ({loss})"""
    assert_best_start(request.getfixturevalue(loss))


def assert_best_start(run):
    start = run.init.get()
    if not close(start, wanted := nearest_best_constant(run.loss, run.y, start)):
        message = _("With {loss}, `init_` is not the constant of lowest loss over all of y: {gap}.")
        suspects = {"g1": lambda: start == 0, "g2": lambda: close(start, run.y.mean())}
        fail(message.format(loss=run.loss, gap=worst_gap(start, wanted)), suspects)


@pytest.mark.check(weight=2.5, needs=GATE)
@pytest.mark.parametrize("loss", LOSSES)
def test_trees_fit_the_gradient(request, loss, squared_error):
    """Each learner is fitted to the negative gradient ({loss})"""
    assert_no_fault(request.getfixturevalue(loss).faults, "targets", squared_error.faults)


@pytest.mark.check(weight=3, needs=GATE)
@pytest.mark.parametrize("loss", LOSSES)
def test_leaves_minimise_the_loss(request, loss, squared_error):
    """Each leaf adds its best constant times the learning rate ({loss})"""
    assert_no_fault(request.getfixturevalue(loss).faults, "steps", squared_error.faults)


@pytest.mark.check(weight=2, needs=GATE)
def test_one_stage_a_round(squared_error):
    """There is one stage for each round, and the last is the prediction"""
    assert_one_stage_a_round(squared_error, squared_error.replay)


@pytest.mark.check(weight=2, needs=GATE)
def test_draws_distinct_rows(subsampled, squared_error):
    """Each round draws a new set of distinct rows, of the right size"""
    assert_sample_sizes(subsampled)
    assert_sample_sizes(squared_error)
    samples = [tuple(rows) for rows in draws(subsampled)]
    if len(set(samples)) < len(samples):
        first_rows = all(rows == tuple(range(len(rows))) for rows in samples)
        suspects = {"g15": lambda: len(set(samples)) == 1 and not first_rows, "first_rows": lambda: first_rows}
        fail(_("Two rounds drew the same rows."), suspects)


@pytest.mark.check(weight=1, needs=["draws_distinct_rows"])
def test_seed_decides_the_draws(student, subsampled):
    """`random_state` decides which rows are drawn"""
    setting = subsampled.setting.but(n_estimators=1)
    settings = [setting, replace(setting, earlier=[setting.data]), setting.but(random_state=7)]
    first, again, other = (draws(Run(student, each, only=[])) for each in settings)
    assert first == again, _("Two fits with the same `random_state` drew different rows. Seed a generator in `fit`.")
    assert not first or first != other, _(
        "Two values of `random_state` drew the same rows. Seed the generator with it."
    )


@pytest.mark.check(weight=1.5, needs=["draws_distinct_rows"])
@pytest.mark.parametrize("loss", LOSSES)
def test_subsampled_rounds(request, student, loss, subsampled, squared_error):
    """A subsample sets the leaves, and every row takes the step ({loss})"""
    whole = request.getfixturevalue(loss)
    run = subsampled if loss == SQUARED else StartedRun(student, whole.setting.but(subsample=SHARE))
    assert_no_fault(run.faults, simpler=[*squared_error.faults, *whole.faults, *subsampled.faults])
    assert close(run.start, whole.start), _("`init_` should come from all of y, whatever `subsample` is.")


@pytest.mark.check(weight=1, needs=GATE)
def test_fit_behaves(squared_error):
    """`fit` returns the model and leaves its inputs unchanged"""
    assert_good_conduct(squared_error.training["conduct"])


@pytest.mark.check(weight=1, needs=GATE)
def test_fit_starts_afresh(student, squared_error):
    """A second `fit` forgets the first"""
    refitted = Run(student, replace(squared_error.setting, earlier=[lecture_sine()]))
    if not close(refitted.last, squared_error.last):
        assert_sample_sizes(squared_error)
    assert_forgets(squared_error, refitted)


@pytest.mark.check(weight=3, needs=GATE)
def test_matches_scikit_learn(student, on_sine, squared_error):
    """On the lecture's sine, the squared loss gives scikit-learn's curve"""
    setting, expected = on_sine
    curve = Run(student, setting, only=["predict"]).last[len(setting.data.y) :]
    show_sine(student, _("TreeBoost on the lecture's sine (squared loss)"), setting.data, curve, expected)
    if not close(curve, expected):
        assert_best_start(squared_error)
        assert_sample_sizes(squared_error)
        assert_no_fault(squared_error.faults)
        assert_one_stage_a_round(squared_error, squared_error.replay)
        fail(_("The curve differs from scikit-learn's: {gap}.").format(gap=worst_gap(curve, expected)))
