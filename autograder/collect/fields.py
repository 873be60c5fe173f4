"""Reading form fields such as `student_id = "..."  # @param` without running or even parsing the notebook."""

import ast
import re
import warnings
from contextlib import suppress

from autograder.collect.outputs import valid_text
from autograder.collect.people import means_nobody
from autograder.collect.work import Work, typed_digest

_LONGEST_ID_FIELD = 2_000
_MOST_COPIES = 5

_ID_FIELD = re.compile(r"""(?m)^(?:student|partner)_id[ \t]*=[ \t]*(?:"[^"\n]*"|'[^'\n]*'|\d*)[ \t]*(?:#.*)?$""")
_STRING = re.compile(
    r"""(?i:[ruf]{0,2})(?P<quote>\"\"\"|'''|"|')(?P<body>(?:\\.|(?!(?P=quote))[^\\])*+)(?P=quote)""", re.DOTALL
)
_OPENING, _JOINT = re.compile(r"[\s(\\]*"), re.compile(r"[\s+\\]*")
_END_OF_STATEMENT = re.compile(r"(?:\s*+\))*+[ \t]*+(?:;|(?=#|\n|\Z))")
_FORM_MARK = re.compile(r"#[ \t]*@param(?:[ \t]*\{[^}\n]{0,200}\})?")
_LATEX_WITH_N = re.compile(r"(?<!\\)\\n(u|eq?|abla|ot|otin|eg)(?![^\W\d_])")


def typed_ids(work: Work) -> tuple[str, str]:
    """The student's and the partner's."""
    student, partner = (read_field(work, name)[:100] for name in ("student_id", "partner_id"))
    return "" if means_nobody(student) else student, "" if means_nobody(partner) else partner


def unsigned_digest(work: Work) -> str:
    """Of what was typed, less the ids, which each partner may have written in their own order."""
    cells = [cell.model_copy(update={"source": _ID_FIELD.sub("", cell.source)}) for cell in work.cells]
    return typed_digest(Work(cells=[cell for cell in cells if cell.source.strip()], modules=work.modules).digest)


def read_field(work: Work, name: str) -> str:
    """The last value typed for `name` that is not empty, with or without quotes."""
    assignment = re.compile(rf"^{re.escape(name)}[ \t]*=(?!=)[ \t]*", re.MULTILINE)
    code = [cell.source for cell in work.cells if cell.kind == "code" and name in cell.source]
    starts = [(source, match.end()) for source in code for match in assignment.finditer(source)][-_MOST_COPIES:]
    values = (_short_value(source[start : start + _LONGEST_ID_FIELD]) for source, start in reversed(starts))
    return next(filter(None, values), "")


def field_text(typed: str) -> tuple[str, str] | None:
    """The text that follows a field's `=`, and whatever comes after it. None if it is code rather than text."""
    if found := _strings(typed):
        text, end = found
        return text, _FORM_MARK.sub("", typed[end:], count=1)
    # Quotes inside the quotes, or none at all: the words count as typed.
    if mark := _FORM_MARK.search(typed):
        return re.sub(r"""\A["']|["']\Z""", "", typed[: mark.start()].strip()), typed[mark.end() :]
    return None


def _short_value(typed: str) -> str:
    found = _strings(typed)
    return (found[0] if found else re.split(r"[#;\n]", typed)[0]).strip().strip("\"'()").strip()


def _strings(typed: str) -> tuple[str, int] | None:
    """The text of a statement that holds only strings, side by side or added up, and where the statement ends."""
    texts, end, position = [], 0, _after(_OPENING, typed, 0)
    while string := _STRING.match(typed, position):
        texts.append(_text_of(string))
        end, position = string.end(), _after(_JOINT, typed, string.end())
    closing = _END_OF_STATEMENT.match(typed, end)
    return ("".join(texts), closing.end()) if texts and closing else None


def _after(pattern: re.Pattern[str], text: str, position: int) -> int:
    return found.end() if (found := pattern.match(text, position)) else position


def _text_of(string: re.Match[str]) -> str:
    """As Python reads it, unless it cannot, or takes LaTeX such as \\beta and \\nu for escapes."""
    typed = string["body"]
    if "\\" not in typed:
        return typed
    formulas = [typed] if re.search(r"(?<!\\)\\(\(|\[|begin)", typed) else typed.split("$")[1:-1:2]
    with suppress(SyntaxError, ValueError, RecursionError, MemoryError), warnings.catch_warnings():
        warnings.simplefilter("ignore")
        value = str(ast.literal_eval(string[0]))
        if not re.search(r"[\x00-\t\v-\x1f]", value) and not any(map(_LATEX_WITH_N.search, formulas)):
            return valid_text(value)
    return typed
