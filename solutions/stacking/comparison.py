"""The student's class beside scikit-learn's, with real learners on the sine or the digits."""

from typing import Any

import numpy as np

from autograder.checks import Student, _
from solutions.shared.verdicts import from_scratch, worst_gap
from solutions.stacking.cases import Case
from solutions.stacking.probes import library_arguments, with_real_learners
from solutions.stacking.trial import readable


def library_output(model_class: Any, case: Case) -> np.ndarray:
    model = model_class(**library_arguments(case.setting)).fit(case.data.X, case.data.y)
    return np.asarray(getattr(model, case.method)(case.data.X_new))


def student_output(student: Student, case: Case) -> np.ndarray:
    data = case.data
    with from_scratch():
        output = student.run(
            with_real_learners, setting=case.setting, X=data.X, y=data.y, X_new=data.X_new, method=case.method
        )
    return readable(output, case, case.method)


def show_digits(student: Student, title: str, case: Case, observed: np.ndarray, expected: np.ndarray) -> None:
    truth = case.data.y_new
    yours, theirs = (case.labels[table.argmax(axis=1)] == truth for table in (observed, expected))
    student.compare(_("Accuracy on held-out digits"), yours.mean(), theirs.mean())
    shown = np.unique(truth)
    lines = {
        label: (shown, [hits[truth == digit].mean() for digit in shown])
        for label, hits in [(_("Yours"), yours), ("scikit-learn", theirs)]
    }
    student.plot(title, _("Digit"), _("Held-out accuracy"), lines)


def assert_matches(observed: np.ndarray, expected: np.ndarray, tolerance: float) -> None:
    message = _("With the same learners, your result differs from scikit-learn's: {gap}.")
    assert np.abs(observed - expected).max() <= tolerance, message.format(gap=worst_gap(observed, expected))
