"""The checks that several tasks have. A task's module takes a group by inheriting it, and may add its own after it."""

import pytest

from solutions.stacking.stack import Stack
from solutions.stacking.trial import (
    Trial,
    assert_follows_protocol,
    assert_refit_forgets,
    assert_uses_given_learners,
    assert_works_on_copies,
)


class GivenLearners:
    @pytest.mark.check(weight=1)
    def test_uses_the_given_learners(self, trial: Trial) -> None:
        """Its predictions come from the learners that it is given"""
        assert_uses_given_learners(trial)


class StackTraining(GivenLearners):
    @pytest.mark.check(weight=3, needs=["uses_the_given_learners"])
    def test_uses_the_given_folds(self, trial: Stack) -> None:
        """Each base learner is fitted on each training part of `cv`"""
        trial.assert_given_folds()


class StackPrediction:
    @pytest.mark.check(weight=4, needs=["uses_the_given_learners"])
    def test_final_learner_predicts(self, trial: Stack) -> None:
        """The final learner makes the prediction"""
        trial.assert_final_learner_predicts()

    @pytest.mark.check(weight=4, needs=["final_learner_predicts"])
    def test_bases_are_refitted(self, trial: Stack) -> None:
        """New rows pass through base learners fitted on all rows"""
        trial.assert_refitted_bases()


class GoodConduct:
    @pytest.mark.check(weight=2, needs=["uses_the_given_learners"])
    def test_works_on_copies(self, trial: Trial) -> None:
        """The learners that it is given stay unfitted"""
        assert_works_on_copies(trial)

    @pytest.mark.check(weight=1, needs=["uses_the_given_learners"])
    def test_follows_the_protocol(self, trial: Trial) -> None:
        """`fit` returns self and leaves X and y as they were"""
        assert_follows_protocol(trial)

    @pytest.mark.check(weight=1, needs=["uses_the_given_learners"])
    def test_refitting_starts_afresh(self, trial: Trial) -> None:
        """A second `fit` forgets the first"""
        assert_refit_forgets(trial)
