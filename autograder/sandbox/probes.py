"""Reading the one part of the checks that runs beside the student's code."""

import ast
import re
from graphlib import TopologicalSorter

from autograder.course import Assignment
from autograder.errors import UserError


def read_probes(assignment: Assignment) -> dict[str, str]:
    """Each probe module's source, after those that it imports. Nothing else of solutions/ reaches a student."""
    sources = {
        ".".join(path.relative_to(assignment.course.folder).with_suffix("").parts): path.read_text(encoding="utf-8")
        for path in assignment.private_files("*probes.py")
    }
    imports = {
        module: re.findall(r"^\s*(?:from|import) ((?:solutions|autograder|\.)[\w.]*)", source, re.MULTILINE)
        for module, source in sources.items()
    }
    for module, imported in imports.items():
        if private := set(imported) - sources.keys():
            raise UserError(
                f"{module} runs beside the student's code, so it cannot import {', '.join(sorted(private))}. "
                "It may use libraries, and `from solutions.FOLDER.probes import NAME`."
            )
    for module, source in sources.items():
        try:
            ast.parse(source)
        except SyntaxError as error:
            raise UserError(f"{module}, line {error.lineno}: {error.msg}. Nothing was graded.") from error
    return {module: sources[module] for module in TopologicalSorter(imports).static_order()}
