"""Fitting the student's class once, and collecting what it then predicts."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Generic, TypeVar

import numpy as np

from autograder.checks import Crashed, Student, Wrong, _
from solutions.gradient_boosting import probes
from solutions.shared.data import Data
from solutions.shared.probes import Fit
from solutions.shared.verdicts import close, from_scratch, shaped

Value = TypeVar("Value")


class Attempt(Generic[Value]):
    """A result or the failure in its place, so that one broken method costs only the checks that need it."""

    def __init__(self, action: Callable[[], Value]) -> None:
        self.failure: AssertionError | None = None
        try:
            self._value = action()
        except AssertionError as failure:
            if isinstance(failure, Crashed) and failure.kind in ("OutOfTime", "Died"):
                raise
            self.failure = failure

    def __bool__(self) -> bool:
        return self.failure is None

    def get(self) -> Value:
        if self.failure:
            raise self.failure
        return self._value


@dataclass(frozen=True)
class Setting:
    data: Data
    options: dict[str, Any]
    learner: str = "tree"
    # The model is fitted on these first, and has to forget them.
    earlier: list[Data] = field(default_factory=list)

    def but(self, **options: Any) -> "Setting":
        return replace(self, options=self.options | options)


class Run:
    """Outputs cover `rows`: the training rows, then the new ones.

    The usual methods are called along with `fit`, which saves round trips. With `only`, just those are, and the
    others can be asked for until the next run starts.
    """

    def __init__(self, student: Student, setting: Setting, only: list[str] | None = None) -> None:
        self.student, self.setting = student, setting
        self.X, self.y = setting.data.X, setting.data.y
        self.rows = np.vstack([self.X, setting.data.X_new])
        self.rounds: int = setting.options["n_estimators"]
        self.rate: float = setting.options["learning_rate"]
        classifies = "loss" not in setting.options
        self.method = "predict_proba" if classifies else "predict"
        self.learners_per_round = len(np.unique(self.y)) if classifies else 1
        self._shape = (len(self.rows), self.learners_per_round) if classifies else (len(self.rows),)

        methods = [self.method, f"staged_{self.method}"] if only is None else only
        datasets = [[data.X, data.y] for data in [*setting.earlier, setting.data]]
        with from_scratch():
            self.training = student.run(
                probes.train,
                learner=setting.learner,
                options=setting.options,
                datasets=datasets,
                methods=methods,
                X=self.rows,
            )
        self.fits = self._without_baselines(self.training["fits"])
        self._answers: dict[str, Attempt[probes.Answer]] = {}
        for method in methods:
            self.answer(method)

    def _without_baselines(self, fits: list[Fit]) -> list[Fit]:
        """A spare learner that is fitted to y itself, for comparison, belongs to no round."""
        on_y = [index for index, fit in enumerate(fits) if np.array_equal(fit["y"].ravel(), self.y)]
        options = self.setting.options
        if options.get("loss") == "squared_error" and "subsample" not in options:
            # The line search starts from 0, so its first round learns y too.
            on_y = on_y[1:]
        if len(fits) - len(on_y) != self.rounds * self.learners_per_round:
            return fits
        return [fit for index, fit in enumerate(fits) if index not in on_y]

    def _ask(self, method: str) -> probes.Answer:
        try:
            return self.student.run(probes.ask, method=method, X=self.rows)
        except Crashed as crash:
            # One tree's leaves were looked up among another's values.
            if crash.kind in ("IndexError", "KeyError") and self.training["shares_a_learner"]:
                raise Wrong(str(crash), "one_learner") from None
            raise

    def answer(self, method: str) -> Attempt[probes.Answer]:
        if method not in self._answers:
            given = self.training["answers"].get(method)
            self._answers[method] = Attempt(lambda: given or self._ask(method))
        return self._answers[method]

    def returned(self, method: str) -> np.ndarray:
        """What a method that is not staged gave, whatever its shape."""
        return next(iter(self.answer(method).get()["arrays"]), np.array("nothing"))

    @cached_property
    def final(self) -> Attempt[np.ndarray]:
        return Attempt(lambda: output(self.returned(self.method), self._shape, f"`{self.method}(X)`"))

    @cached_property
    def stages(self) -> Attempt[np.ndarray]:
        return Attempt(lambda: stacked(self.answer(f"staged_{self.method}").get()["arrays"], self._shape, self.method))

    @property
    def stages_share_an_array(self) -> bool:
        return self.answer(f"staged_{self.method}").get()["shared"]

    def again(self, **options: Any) -> "Run":
        return Run(self.student, self.setting.but(**options))

    @property
    def last(self) -> np.ndarray:
        """The whole model's output, from whichever method gives it."""
        return np.asarray(self.stages.get()[-1]) if not self.final and self.stages else self.final.get()

    @cached_property
    def histories(self) -> list[np.ndarray]:
        """The output after each round. Where the staged method is in doubt, also as told by shorter models."""
        staged = [self.stages.get()] if self.stages else []
        if staged and not self.final:
            return staged
        complete = staged and len(staged[0]) * self.learners_per_round == len(self.fits)
        if complete and close(staged[0][-1], self.final.get()) and not self.stages_share_an_array:
            return staged
        last = self.final.get()
        shorter = Attempt(lambda: [self.again(n_estimators=count).final.get() for count in range(1, self.rounds)])
        return staged if staged and not shorter else [*staged, np.array([*shorter.get(), last])]


def output(values: np.ndarray, shape: tuple[int, ...], what: str) -> np.ndarray:
    """Finite numbers of this shape. A single column does for a vector."""
    return shaped(values[..., 0] if values.shape == (*shape, 1) else values, shape, what)


def stacked(stages: list[np.ndarray], shape: tuple[int, ...], method: str) -> np.ndarray:
    assert stages, _("`staged_{method}` gave no stages. It should yield one array for each round.").format(
        method=method
    )
    what = _("A stage of `staged_{method}(X)`").format(method=method)
    return np.array([output(stage, shape, what) for stage in stages])
