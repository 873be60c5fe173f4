import numpy as np
import pytest

from autograder.checks import Wrong, _, fail
from solutions.shared.verdicts import close, shaped, worst_gap
from solutions.stacking import fits
from solutions.stacking.cases import ratings, wave
from solutions.stacking.probes import predict_out_of_fold

pytestmark = pytest.mark.task("out_of_fold")


@pytest.fixture(scope="session")
def case(seed):
    return wave(seed, n_bases=1, n_folds=4)


@pytest.fixture(scope="session")
def integer_case(seed):
    return ratings(seed + 1, n_bases=1, n_folds=3)


@pytest.fixture(scope="module")
def outcome(student, case):
    return run(student, case)


def run(student, case):
    return student.run(predict_out_of_fold, setting=case.setting, X=case.data.X, y=case.data.y)


def predictions(case, outcome):
    output = outcome[0][:, 0] if outcome[0].shape[1:] == (1,) else outcome[0]
    return shaped(output, case.data.y.shape, _("The result"))


def suspects(case, outcome):
    sets = fits.partial_sets(case, outcome[1], 0)
    in_sample = case.answer(0, case.all_rows, case.data.X)[:, 0]
    return {
        "t1": lambda: outcome[0].dtype.kind == "f" and close(outcome[0].ravel(), in_sample),
        "parts_swapped": lambda: fits.parts_swapped(case, sets),
    }


@pytest.mark.check(weight=3)
def test_uses_the_given_folds(case, outcome):
    """The learner is fitted on each training part of `cv`"""
    sets = fits.partial_sets(case, outcome[1], 0)
    if (found := fits.count_among(case.folds, sets)) < len(case.folds):
        message = _("The learner was fitted on {found} of the {total} training parts of `cv`.")
        fail(
            message.format(found=found, total=len(case.folds)),
            {**suspects(case, outcome), "t6": lambda: fits.splitter_ignored(case, sets)},
        )


def assert_predicted_unseen(case, outcome):
    observed, sets = predictions(case, outcome), fits.partial_sets(case, outcome[1], 0)
    folds = sets if fits.holds_each_row_out_once(case, sets) else case.folds
    expected = case.out_of_fold(0, folds)[:, 0]
    if not close(observed, expected):
        fold_order = np.concatenate([case.others(train) for train in folds])
        fail(
            _("The result is not the out-of-fold predictions: {gap}.").format(gap=worst_gap(observed, expected)),
            {
                **suspects(case, outcome),
                "t2": lambda: close(observed, expected[fold_order]),
                "truncated": lambda: close(observed, np.trunc(expected)),
            },
        )


@pytest.mark.check(weight=4)
def test_rows_are_predicted_unseen(case, outcome):
    """Each row is predicted, in its own place, by the model that did not see it"""
    assert_predicted_unseen(case, outcome)


@pytest.mark.check(weight=1, needs=["rows_are_predicted_unseen"])
def test_integer_targets(student, integer_case):
    """It works with a y of integers and a splitter that needs y"""
    assert_predicted_unseen(integer_case, run(student, integer_case))


@pytest.mark.check(weight=2, needs=["uses_the_given_folds"])
def test_works_on_copies(outcome):
    """The learner that it is given stays unfitted"""
    if not outcome[2]:
        raise Wrong(_("Your function fitted the very learner that it was given."), "t7")
