"""Reading form fields such as `answer_why = "..."  # @param` without running or even parsing the notebook."""

import ast
import re
import warnings
from contextlib import suppress

from autograder.collect.work import Work

_LONGEST_VALUE = 20_000
_MOST_LINES = 200


def read_field(work: Work, name: str) -> str:
    """The last value typed for `name` that is not empty."""
    assignment = re.compile(rf"^{re.escape(name)}[ \t]*=(?!=)[ \t]*", re.MULTILINE)
    values = [
        _value(cell.source[match.end() : match.end() + _LONGEST_VALUE])
        for cell in work.cells
        if cell.kind == "code"
        for match in list(assignment.finditer(cell.source))[-3:]
    ]
    return next(filter(None, reversed(values)), "")


def _value(rest: str) -> str:
    lines = rest.split("\n")[:_MOST_LINES]
    for count in range(1, len(lines) + 1):
        with suppress(SyntaxError, ValueError, TypeError, RecursionError, MemoryError), warnings.catch_warnings():
            warnings.simplefilter("ignore")
            return str(ast.literal_eval("\n".join(lines[:count]))).strip().encode(errors="replace").decode()
    # Quotes inside the quotes, or a line break: the words still count.
    return re.split(r"#\s*@param|\n\w+ *=", rest)[0].strip().strip("\"'").strip()
