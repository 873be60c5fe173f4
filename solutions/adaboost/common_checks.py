"""The checks that several tasks have. A task's module takes a group by inheriting it, and may add its own after it."""

import pytest

from solutions.adaboost.exam import Exam
from solutions.adaboost.predicting import assert_combination
from solutions.adaboost.training import assert_draws, assert_rounds, assert_samples, assert_says, assert_weights


class GivenLearner:
    @pytest.mark.check(weight=1)
    def test_uses_the_given_learner(self, exam: Exam) -> None:
        """The model is built from copies of the given learner"""
        exam.uses_the_given_learner()


class WeightedTraining(GivenLearner):
    @pytest.mark.check(weight=5, needs=["uses_the_given_learner"])
    def test_weights_follow_update(self, exam: Exam) -> None:
        """The rows' weights follow the update, round after round"""
        assert_weights(exam.main)

    @pytest.mark.check(weight=2, needs=["weights_follow_update"])
    def test_learner_weights(self, exam: Exam) -> None:
        """Each learner's weight follows from its weighted error"""
        assert_says(exam.main)

    @pytest.mark.check(weight=2, needs=["learner_weights"])
    def test_learning_rate(self, exam: Exam) -> None:
        """The learning rate scales every step"""
        exam.applies_learning_rate()

    @pytest.mark.check(weight=1, needs=["weights_follow_update"])
    def test_number_of_rounds(self, exam: Exam) -> None:
        """There are n_estimators rounds when nothing stops them"""
        assert_rounds(exam.main)


class SampledTraining(GivenLearner):
    @pytest.mark.check(weight=2, needs=["uses_the_given_learner"])
    def test_samples_have_n_draws(self, exam: Exam) -> None:
        """Each learner gets N rows drawn with replacement"""
        assert_samples(exam.main)

    @pytest.mark.check(weight=4, needs=["uses_the_given_learner"])
    def test_learner_weights(self, exam: Exam) -> None:
        """Each learner's weight follows from its weighted error"""
        assert_says(exam.main, sampled=True)

    @pytest.mark.check(weight=4, needs=["samples_have_n_draws", "learner_weights"])
    def test_draws_follow_weights(self, exam: Exam) -> None:
        """Rows are drawn in proportion to their weights"""
        assert_draws(exam.main)

    @pytest.mark.check(weight=1, needs=["learner_weights"])
    def test_number_of_rounds(self, exam: Exam) -> None:
        """There are n_estimators rounds when nothing stops them"""
        assert_rounds(exam.main)


class Vote:
    @pytest.mark.check(weight=3, needs=["uses_the_given_learner"])
    def test_weighted_vote(self, exam: Exam) -> None:
        """The prediction is the weighted vote of the learners"""
        assert_combination(exam.main)

    @pytest.mark.check(weight=1, needs=["weighted_vote"])
    def test_any_labels(self, exam: Exam) -> None:
        """Any labels will do, and predictions use them"""
        exam.takes_any_labels()

    @pytest.mark.check(weight=2, needs=["weighted_vote"])
    def test_staged_predict(self, exam: Exam) -> None:
        """staged_predict gives the vote after each round"""
        exam.gives_stages()


class WeightedModel(Vote):
    @pytest.mark.check(weight=1, needs=["uses_the_given_learner"])
    def test_perfect_learner(self, exam: Exam) -> None:
        """A perfect learner is kept, and ends the training"""
        exam.stops_when_perfect()

    @pytest.mark.check(weight=1, needs=["uses_the_given_learner"])
    def test_useless_learner(self, exam: Exam) -> None:
        """A learner that is no better than chance is dropped, and ends the training"""
        exam.drops_useless_learner()

    @pytest.mark.check(weight=0.5, needs=["useless_learner", "weighted_vote"])
    def test_useless_first_learner(self, exam: Exam) -> None:
        """A useless first learner does not leave an empty model"""
        exam.handles_useless_first_learner()

    @pytest.mark.check(weight=1.5, needs=["uses_the_given_learner"])
    def test_fit_starts_afresh(self, exam: Exam) -> None:
        """fit returns self, leaves its inputs alone and can be repeated"""
        exam.fits_afresh()


class SampledStops:
    @pytest.mark.check(weight=1, needs=["samples_have_n_draws"])
    def test_perfect_learner(self, exam: Exam) -> None:
        """A perfect learner is kept, and ends the training"""
        exam.stops_when_perfect()


class SampledRefit:
    @pytest.mark.check(weight=1.5, needs=["samples_have_n_draws"])
    def test_fit_starts_afresh(self, exam: Exam) -> None:
        """fit returns self, leaves its inputs alone and can be repeated"""
        exam.fits_afresh(sampled=True)
