"""Whether a folder or zip that no LMS laid out holds a class's work or one student's.

Each function takes its name, and what lies at its top by the id that each would have as a submission.
"""

import re
from contextlib import suppress
from itertools import islice

from autograder.collect.entries import Entry
from autograder.collect.fields import typed_ids
from autograder.collect.people import fold
from autograder.collect.work import Unreadable

_SUBMISSION_ID = re.compile(r"(moodle|canvas|brightspace)-\d+|typed-\w+(-\d+)?")
_STUDENT_ID = re.compile(r"[A-Za-z]?\d{4,}[A-Za-z]?|\S+@\S+")
_YEAR_TERM_OR_DAY = re.compile(r"[A-Za-z]?20[2-4]\d([0-2]?\d|[01]\d[0-3]\d)?[A-Za-z]?")
_CLASS_FOLDER = re.compile(r"(entregas|envios|submissions|submitted|estudiantes|alumnos|students)\d*")
_WORK = (".ipynb", ".py", ".zip")
_MOST_NOTEBOOKS_READ = 4


def looks_like_id(name: str) -> bool:
    return bool(
        _SUBMISSION_ID.fullmatch(name) or (_STUDENT_ID.fullmatch(name) and not _YEAR_TERM_OR_DAY.fullmatch(name))
    )


def holds_work(entries: list[Entry]) -> bool:
    return any(entry.path.suffix.lower() in _WORK for entry in entries)


def is_a_class(name: str, inside: dict[str, list[Entry]]) -> bool:
    with_work = [top for top, entries in inside.items() if holds_work(entries)]
    if len(with_work) < 2:
        return False
    return (
        bool(_CLASS_FOLDER.fullmatch(fold(name))) or sum(map(looks_like_id, with_work)) > 1 or len(_typed(inside)) > 1
    )


def is_one_students(name: str, inside: dict[str, list[Entry]]) -> bool:
    """It is named after a submission or a student, and nothing in it says otherwise."""
    if _SUBMISSION_ID.fullmatch(name):
        return not is_a_class(name, inside)
    if any(looks_like_id(top) for top in inside if top != name):
        return False
    with_notebooks = sum(bool(_notebooks(entries)) for entries in inside.values())
    # The number may be the course's. Scripts beside one notebook are its modules, but several zips are a class.
    if looks_like_id(name) and (with_notebooks == 1 or sum(map(holds_work, inside.values())) == 1):
        return sum(entries[0].path.suffix.lower() == ".zip" for entries in inside.values()) <= 1
    # A username looks like any other name, so only the id typed inside can tell.
    return with_notebooks <= _MOST_NOTEBOOKS_READ and _typed(inside) == {fold(name)}


def _notebooks(entries: list[Entry]) -> list[Entry]:
    return [entry for entry in entries if entry.path.suffix.lower() == ".ipynb"]


def _typed(inside: dict[str, list[Entry]]) -> set[str]:
    """The ids typed in the first few notebooks, one from each top."""
    # Not above, since most sources are known by their names.
    from autograder.collect.notebooks import read_notebook

    notebooks = (entry for entries in inside.values() for entry in _notebooks(entries)[:1])
    found = set()
    for entry in islice(notebooks, _MOST_NOTEBOOKS_READ):
        with suppress(Unreadable):
            student, _partner = typed_ids(read_notebook(entry.read(), entry.path.name))
            found.add(fold(student))
    return found - {""}
