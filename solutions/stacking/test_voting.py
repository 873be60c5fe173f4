from functools import partial, reduce

import pytest
from sklearn.ensemble import VotingClassifier

from autograder.checks import _, fail
from solutions.shared.verdicts import TOLERANCE, close, worst_gap
from solutions.stacking.cases import four_classes, hard_votes, ten_digits, two_classes
from solutions.stacking.common_checks import GivenLearners, GoodConduct
from solutions.stacking.comparison import assert_matches, library_output, show_digits
from solutions.stacking.trial import Trial, assert_labels, columns_permuted

pytestmark = pytest.mark.task("voting")


@pytest.fixture(scope="session")
def cases(seed):
    return four_classes(seed, n_folds=0), two_classes(seed, n_folds=0)


@pytest.fixture(scope="module")
def trial(student, cases):
    return Trial(student, cases[0])


@pytest.fixture(scope="session")
def library(seed):
    case = ten_digits(seed, n_folds=0)
    return case, library_output(partial(VotingClassifier, voting="soft"), case)


class TestTraining(GivenLearners):
    pass


def assert_mean(trial):
    observed, answers = trial.output("predict_proba"), trial.case.refitted
    expected, product = answers.mean(axis=1), answers.prod(axis=1)
    n_bases, n_classes = answers.shape[1:]
    if close(observed, expected):
        return
    each = list(answers.swapaxes(0, 1))
    products = [product, product ** (1 / n_bases)]
    products += [table / table.sum(axis=1, keepdims=True) for table in products]
    fail(
        _("`predict_proba` is not the mean of the learners' probabilities: {gap}.").format(
            gap=worst_gap(observed, expected)
        ),
        {
            "unsorted_columns": lambda: columns_permuted(observed, expected),
            "summed": lambda: close(observed, expected * n_bases),
            "wrong_divisor": lambda: any(close(observed, expected * n_bases / n) for n in (n_classes, len(expected))),
            "vote_shares": lambda: close(observed, hard_votes(answers) / n_bases),
            "one_voter": lambda: any(close(observed, one) or close(observed, one / n_bases) for one in each),
            "multiplied": lambda: any(close(observed, table) for table in products),
            "running_mean": lambda: close(observed, reduce(lambda mean, one: (mean + one) / 2, each)),
        },
    )


@pytest.mark.check(weight=5, needs=["uses_the_given_learners"])
def test_probabilities_are_averaged(trial):
    """`predict_proba` is the mean of the learners' probabilities"""
    assert_mean(trial)


@pytest.mark.check(weight=3, needs=["uses_the_given_learners"])
def test_predicts_labels(trial):
    """`predict` gives the most probable label"""
    assert_labels(trial, trial.case.refitted.mean(axis=1))


@pytest.mark.check(weight=1, needs=["probabilities_are_averaged", "predicts_labels"])
def test_two_classes(student, cases):
    """It works with two classes and two learners"""
    binary = Trial(student, cases[1])
    assert_mean(binary)
    assert_labels(binary, None)


class TestConduct(GoodConduct):
    pass


@pytest.mark.check(weight=0, needs=["uses_the_given_learners"])
def test_runs_on_digits(student, library, yours):
    """It runs on the digits with real learners"""
    case, theirs = library
    show_digits(student, _("A soft vote of two naive Bayes models"), case, yours, theirs)


@pytest.mark.check(weight=1, needs=["runs_on_digits", "probabilities_are_averaged"])
def test_matches_scikit_learn(library, yours):
    """On the digits, its probabilities are those of `VotingClassifier`"""
    assert_matches(yours, library[1], TOLERANCE)
