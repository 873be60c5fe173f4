"""Running a student's code in IPython: one statement at a time, or whole cells as Jupyter does."""

import __future__

import ast
import asyncio
import importlib
import inspect
import linecache
import sys
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from autograder.sandbox.inside import stand_ins, statements
from autograder.sandbox.inside.shell import start_shell
from autograder.sandbox.inside.workspace import Workspace, reseed


class Notebook(Workspace):
    """Made once in the warm parent. Each fork has a copy in which nothing has run."""

    def __init__(self) -> None:
        self._shell = start_shell()
        super().__init__(self._shell.user_ns)
        stand_ins.install()
        self._flags = ast.PyCF_ALLOW_TOP_LEVEL_AWAIT
        self._cell: int | None = None
        self._definitions: dict[str, object] = {}

    def prepare(self, names: list[str]) -> None:
        """`names` are those that the tasks define."""
        self._definitions = dict.fromkeys(names)
        if Path("solutions.py").exists() or Path("solutions").is_dir():
            # The probes' package must not hide the student's of the same name.
            sys.modules.pop("solutions", None)
        # Where Jupyter puts the notebook's folder: after the standard library, and before the other libraries.
        sys.path.insert(next((n for n, path in enumerate(sys.path) if path.endswith("-packages")), 0), "")

    def save(self, path: str, content: np.ndarray) -> None:
        Path(path).parent.mkdir(parents=True, exist_ok=True)
        Path(path).write_bytes(content.tobytes())

    def split(self, cell: str) -> list[dict[str, Any]]:
        return statements.split(cell, self._shell.transform_cell)

    def run_statement(self, source: str, cell: int, line: int) -> None:
        filename = self._begin(cell)
        _remember(filename, source, line)
        code = compile("\n" * (line - 1) + source, filename, "exec", self._flags, dont_inherit=True)
        self._flags |= code.co_flags & __future__.annotations.compiler_flag
        outcome = eval(code, self.namespace)
        if inspect.iscoroutine(outcome):
            asyncio.run(outcome)
        if self._shell.error:
            raise self._shell.error

    def run_cell(self, source: str, cell: int) -> None:
        self._begin(cell)
        outcome = self._shell.run_cell(source, store_history=True)  # type: ignore[no-untyped-call]
        if pyplot := sys.modules.get("matplotlib.pyplot"):
            # As Jupyter does, once it has shown them.
            pyplot.close("all")
        outcome.raise_error()
        if self._shell.error:
            raise self._shell.error

    def progress(self) -> dict[str, list[str]]:
        """The tasks' names that were defined anew since the last call, and the self-checks that stand as passed."""
        defined = {
            name: value
            for name, before in self._definitions.items()
            if _is_new_definition(value := self.namespace.get(name), before)
        }
        self._definitions |= defined
        passed = self.namespace.get("passed_self_checks")
        return {"defined": list(defined), "passed": list(map(str, passed)) if isinstance(passed, set) else []}

    def _begin(self, cell: int) -> str:
        # Libraries such as Numba know a notebook's code by this form of name.
        filename, self._shell.error = f"<ipython-input-{cell}>", None
        if cell != self._cell:
            self._cell = cell
            self._shell.name_cell(filename)
            reseed()
            importlib.invalidate_caches()
        return filename


def _is_new_definition(value: object, before: object) -> bool:
    """Not a result that was given a task's name, nor a library's class that was imported under it to compare."""
    if value is before or not callable(value) or (isinstance(value, partial) and value.func is before):
        return False
    home = getattr(sys.modules.get(str(getattr(value, "__module__", ""))), "__file__", None)
    return "-packages" not in str(home)


def _remember(filename: str, source: str, line: int) -> None:
    """Let tracebacks and `inspect` find the statement's lines."""
    lines = linecache.cache.setdefault(filename, (0, None, [], filename))[2]  # type: ignore[misc]
    new_lines = [text + "\n" for text in source.split("\n")]
    lines += ["\n"] * (line - 1 - len(lines))
    lines[line - 1 : line - 1 + len(new_lines)] = new_lines
