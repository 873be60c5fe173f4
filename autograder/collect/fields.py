"""Reading form fields such as `answer_why = "..."  # @param` without running or even parsing the notebook."""

import ast
import re
import warnings
from contextlib import suppress

from autograder.collect.work import Work

_LONGEST_VALUE = 20_000
_MOST_LINES = 200
_MOST_COPIES = 5
_LATEX_WITH_N = re.compile(r"(?<!\\)\\n(u|eq?|abla|ot|otin|eg)(?![^\W\d_])")


def read_field(work: Work, name: str) -> str:
    """The last value typed for `name` that is not empty."""
    assignment = re.compile(rf"^{re.escape(name)}[ \t]*=(?!=)[ \t]*", re.MULTILINE)
    code = [cell.source for cell in work.cells if cell.kind == "code" and name in cell.source]
    starts = [(source, match.end()) for source in code for match in assignment.finditer(source)][-_MOST_COPIES:]
    values = (_value(source[start : start + _LONGEST_VALUE]) for source, start in reversed(starts))
    return next(filter(None, values), "")


def _value(rest: str) -> str:
    lines = rest.split("\n")[:_MOST_LINES]
    for count in range(1, len(lines) + 1):
        with suppress(SyntaxError, ValueError, TypeError, RecursionError, MemoryError), warnings.catch_warnings():
            warnings.simplefilter("ignore")
            value = str(ast.literal_eval(typed := "\n".join(lines[:count])))
            if re.search(r"[\a\b\f\r\t\v]", value) or (
                "\n" in value and any(map(_LATEX_WITH_N.search, typed.split("$")[1:-1:2]))
            ):
                break
            return value.strip().encode(errors="replace").decode()
    # Quotes inside the quotes, a line break, or LaTeX that Python takes for escapes: the words count as typed.
    return re.split(r"#\s*@param|\n\w+ *=", rest)[0].strip().strip("\"'").strip()
