"""How a student's code went wrong, in words for the student."""

from typing import Annotated

from pydantic import AfterValidator, BaseModel, Field

from autograder.checks import Crashed
from autograder.errors import MachineFault
from autograder.i18n import _

# A submission that needs one of these works where it was written, so the grader is at fault for lacking it.
_IN_COLAB = """
    autograd cv2 cvxopt cvxpy dask imblearn ipywidgets jax keras lightgbm mlxtend networkx numba numexpr PIL plotly
    polars seaborn skimage statsmodels sympy tabulate tensorflow torch xarray xgboost
"""
_Text = Annotated[str, AfterValidator(lambda text: text[:300].encode(errors="replace").decode())]


class Place(BaseModel):
    cell: int
    line: int
    code: _Text


class Failure(BaseModel):
    kind: _Text
    message: _Text = ""
    missing: _Text = ""
    places: list[Place] = Field(default_factory=list, max_length=3)

    def as_error(self) -> Crashed | MachineFault:
        library = self.missing.partition(".")[0]
        if self.kind == "ModuleNotFoundError" and library in _IN_COLAB.split():
            message = _("The code uses {library}, which Colab has and this machine lacks. Install it and grade again.")
            return MachineFault(message.format(library=library))
        return Crashed(self.describe(), self.kind, self.message)

    def describe(self) -> str:
        summary = {
            "OutOfTime": _("Your code ran out of time. Look for a loop that never ends, or for far too much work."),
            "MemoryError": _("Your code ran out of memory."),
            "Died": _("Your code ended the Python process ({detail})."),
            "Undefined": _("The notebook does not define `{detail}`. Check its spelling and its capital letters."),
            "NotImplementedError": _("This task is still open: its code raises NotImplementedError."),
            "SyntaxError": _("Python cannot read your code: {detail}."),
        }.get(self.kind, _("Your code raised {kind}: {detail}"))
        places = [
            _("Cell {cell}, line {line}: {code}").format(cell=place.cell, line=place.line, code=place.code)
            for place in self.places
            if place.cell > 0 and self.kind != "NotImplementedError"
        ]
        return "\n".join([summary.format(kind=self.kind, detail=self.message), *dict.fromkeys(places)])
