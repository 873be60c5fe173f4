"""How a student's code went wrong, in words for the student."""

import builtins
import re
from typing import Annotated

from pydantic import AfterValidator, BaseModel, Field

from autograder.checks import Crashed
from autograder.i18n import _

# The kinds that come of the grader's limits, which the student's machine does not have.
LIMITS = ("OutOfTime", "MemoryError", "Died")
# Those whose words are all the grader's own.
_SELF_EXPLAINING = (*LIMITS, "Undefined", "NotImplementedError")
_KNOWN_KINDS = {*dir(builtins), *_SELF_EXPLAINING, "NotFittedError", "LinAlgError", "AxisError", "URLError"}
_Text = Annotated[str, AfterValidator(lambda text: text[:300].encode(errors="replace").decode())]


class Place(BaseModel):
    cell: int = Field(ge=-1, le=100_000)
    line: int = Field(ge=0, le=1_000_000)
    code: _Text = ""


class Failure(BaseModel):
    kind: _Text
    message: _Text = ""
    # The name or the module that was not found.
    missing: _Text = ""
    # It needed a library, a file, a process, the network or the keyboard.
    out_of_reach: bool = False
    places: list[Place] = Field(default_factory=list, max_length=3)
    function: _Text = ""
    # These are the grader's own words: how the process ended, and a remark to follow the description.
    ending: _Text = ""
    advice: str = ""
    # Words were left out, since the code that chose them had seen the inputs that count.
    is_censored: bool = False

    def censored(self, code: str) -> "Failure":
        """With no text but what the student's `code` holds already."""

        def if_in_code(name: str) -> str:
            return name if re.fullmatch(r"[\w.]+", name) and re.search(rf"\b{re.escape(name)}\b", code) else ""

        names = {"missing": if_in_code(self.missing), "function": if_in_code(self.function)}
        return self.model_copy(update={**names, "message": names["missing"], "is_censored": True})

    @property
    def is_obstacle(self) -> bool:
        """The grader's doing, as far as it can tell."""
        return self.out_of_reach or self.kind in LIMITS

    @property
    def lacks_words(self) -> bool:
        return self.is_censored and self.kind not in _SELF_EXPLAINING

    @property
    def shown_kind(self) -> str:
        return "Exception" if self.is_censored and self.kind not in _KNOWN_KINDS else self.kind

    def as_error(self) -> Crashed:
        return Crashed(self.describe(), self.kind, self.message)

    def describe(self) -> str:
        still_open = _("This task is still open: `{function}` raises NotImplementedError.")
        if not self.function.isidentifier():
            still_open = _("This task is still open: its code raises NotImplementedError.")
        summary = {
            "OutOfTime": _("Your code ran out of time. Look for a loop that never ends, or for far too much work."),
            "MemoryError": _("Your code ran out of memory."),
            "Died": _("Your code ended the Python process ({ending})."),
            "Undefined": _("The notebook does not define `{detail}`. Check its spelling and its capital letters."),
            "NotImplementedError": still_open,
            "SyntaxError": _("Python cannot read your code: {detail}."),
        }.get(self.kind, _("Your code raised {kind}: {detail}") if self.message else _("Your code raised {kind}."))
        places = [
            _("Cell {cell}, line {line}: {code}").format(cell=place.cell, line=place.line, code=place.code)
            for place in self.places
            if place.code and self.kind != "NotImplementedError"
        ]
        summary = summary.format(kind=self.shown_kind, detail=self.message, function=self.function, ending=self.ending)
        return "\n".join(filter(None, dict.fromkeys([summary, *places, self.advice])))
