"""Comparing what the student's code gave with what it had to give, and saying where they part."""

from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np

from autograder.checks import Crashed, Student, Wrong, _
from solutions.shared.data import Data
from solutions.shared.probes import Conduct

# Correct code strays by up to 3e-6 (float32 sums, 1e-8 in a denominator); known mistakes by 4e-3 or more.
TOLERANCE = 1e-4


def shaped(values: np.ndarray, shape: tuple[int, ...], what: str) -> np.ndarray:
    """`values`, once they are known to be finite numbers of this shape. `what` names them for the student."""
    assert values.dtype.kind in "biuf", _("{what} should hold numbers.").format(what=what)
    assert values.shape == shape, _("{what} has shape {observed}, and should have {expected}.").format(
        what=what, observed=values.shape, expected=shape
    )
    assert np.isfinite(values).all(), _("{what} holds NaN or infinity.").format(what=what)
    return values.astype(float)


def close(observed: np.ndarray | float, expected: np.ndarray | float, relative: bool = False) -> bool:
    if np.shape(observed) != np.shape(expected):
        return False
    return bool(
        (np.abs(observed - expected) <= (TOLERANCE * np.abs(expected) + 1e-12 if relative else TOLERANCE)).all()
    )


def worst_gap(observed: np.ndarray | float, expected: np.ndarray | float) -> str:
    """As in "expected 0.25, observed 0.5", for the pair that differs most."""
    worst = np.argmax(np.abs(observed - expected))
    return _("expected {expected:.6g}, observed {observed:.6g}").format(
        expected=np.ravel(expected)[worst], observed=np.ravel(observed)[worst]
    )


@contextmanager
def from_scratch() -> Iterator[None]:
    """Round a probe that uses `watch_fit`: names the mistake z1."""
    try:
        yield
    except Crashed as crash:
        if crash.kind == "UsedEnsemble":
            raise Wrong(_("Your class has `sklearn.ensemble` do the work, which this task forbids."), "z1") from None
        raise


def assert_good_conduct(conduct: Conduct) -> None:
    assert conduct["returned_self"], _("`fit` should end with `return self`.")
    assert conduct["inputs_unchanged"], _("`fit` changed the X or y that it was given. Work on a copy.")


def show_sine(student: Student, title: str, sine: Data, observed: np.ndarray, expected: np.ndarray) -> None:
    """Put the student's curve and its error in the report, beside scikit-learn's."""
    errors = [float(np.mean((curve - sine.y_new) ** 2)) for curve in (observed, expected)]
    student.compare(_("Mean squared error against the noiseless sine"), errors[0], errors[1])
    grid = sine.X_new[:, 0]
    lines = {_("Yours"): (grid, observed), "scikit-learn": (grid, expected)}
    student.plot(title, "x", "y", lines, points={_("Training data"): (sine.X[:, 0], sine.y)})


def show_accuracy(student: Student, title: str, data: Data, observed: np.ndarray, expected: np.ndarray) -> None:
    """The same for accuracy on the digits. Both arrays hold a row of predicted labels for each round."""
    yours, theirs = ((stages == data.y_new).mean(axis=1) for stages in (observed, expected))
    student.compare(_("Accuracy on held-out digits"), yours[-1], theirs[-1])
    curves = {_("Yours"): yours, "scikit-learn": theirs}
    lines = {label: (np.arange(1, len(curve) + 1), curve) for label, curve in curves.items()}
    student.plot(title, _("Rounds"), _("Held-out accuracy"), lines)
