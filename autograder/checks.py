"""What an assignment's checks import. docs/author.md explains how they are written."""

from collections.abc import Callable, Mapping
from functools import cache
from typing import Any, Concatenate, NoReturn, ParamSpec, TypeVar, get_type_hints

from pydantic import ConfigDict, TypeAdapter, ValidationError

from autograder.i18n import _
from autograder.result import Comparison, Figure, Series

__all__ = ["Crashed", "Student", "Wrong", "_", "fail"]

Inputs = ParamSpec("Inputs")
Reply = TypeVar("Reply")
Suspects = Mapping[str, Callable[[], object]]
# Takes a request to where the student's code is, and gives the reply.
Caller = Callable[[dict[str, Any]], Any]


class Wrong(AssertionError):
    """The student's code failed a check. `mistake` is an id of mistakes.yml, where the behaviour showed which."""

    def __init__(self, message: str, mistake: str | None = None) -> None:
        super().__init__(message)
        self.mistake = mistake


class Crashed(Wrong):
    """The student's code raised, ran out of time or died. `kind` is the exception's name."""

    def __init__(self, message: str, kind: str, detail: str = "") -> None:
        super().__init__(message)
        self.kind, self.detail = kind, detail


def fail(message: str, suspects: Suspects | None = None) -> NoReturn:
    """Fail the check. Each suspect says whether its mistake explains what was seen; it is named only if alone."""
    explaining = [mistake for mistake, explains in (suspects or {}).items() if explains()]
    raise Wrong(message, explaining[0] if len(explaining) == 1 else None)


class Student:
    """One task of one submission: the `student` fixture."""

    def __init__(self, name: str, call: Caller) -> None:
        self.name = name
        self._call = call
        self.comparisons: list[Comparison] = []
        self.figures: list[Figure] = []

    def run(
        self, probe: Callable[Concatenate[Any, Inputs], Reply], *_none: Inputs.args, **inputs: Inputs.kwargs
    ) -> Reply:
        """Call `probe(the student's class or function, **inputs)` where their code is, and return its reply."""
        if _none:
            raise TypeError("a probe's inputs are passed by keyword")
        reply = self._call(
            {"module": probe.__module__, "function": probe.__name__, "name": self.name, "inputs": inputs}
        )
        try:
            validated: Reply = _reply_type(probe).validate_python([reply])[0]
        except ValidationError as error:
            fault = error.errors()[0]
            message = _("Your code gave a value of the wrong type. {place}: {fault}.")
            raise Wrong(
                message.format(place=".".join(map(str, fault["loc"][1:]))[:80] or self.name, fault=fault["msg"])
            ) from None
        return validated

    def compare(self, measure: str, student: float, expected: float, library: str = "scikit-learn") -> None:
        """Show a measure of the student's model beside the library's, in the report."""
        finite = float(student) if abs(student) < float("inf") else None
        self.comparisons.append(Comparison(measure=measure, student=finite, library=library, expected=expected))

    def plot(
        self,
        title: str,
        x_label: str,
        y_label: str,
        lines: Mapping[str, tuple[Any, Any]],
        points: Mapping[str, tuple[Any, Any]] | None = None,
    ) -> None:
        """Draw labelled (x, y) series in the report. Give the student's line first."""
        series = [_series(label, *xy, "points") for label, xy in (points or {}).items()]
        series += [_series(label, *xy, "line") for label, xy in lines.items()]
        self.figures.append(Figure(title=title, x_label=x_label, y_label=y_label, series=series))


@cache
def _reply_type(probe: Callable[..., Any]) -> TypeAdapter[Any]:
    declared = get_type_hints(probe).get("return", Any)
    # In a tuple, because pydantic takes no config for a bare TypedDict.
    return TypeAdapter(tuple[declared], config=ConfigDict(arbitrary_types_allowed=True))  # type: ignore[valid-type]


def _series(label: str, x: Any, y: Any, style: Any) -> Series:
    pairs = [(float(f"{a:.5g}"), float(f"{b:.5g}")) for a, b in zip(x, y, strict=True) if abs(a) + abs(b) < 1e100]
    return Series(label=label, x=[a for a, _b in pairs], y=[b for _a, b in pairs], style=style)
