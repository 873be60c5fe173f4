"""The student's namespace, and the operations that the trusted side asks for on it."""

import __future__

import ast
import asyncio
import builtins
import importlib
import inspect
import linecache
import marshal
import random
import re
import sys
from pathlib import Path
from types import ModuleType
from typing import Any

import numpy as np

from autograder.sandbox.inside import statements


class Undefined(Exception):
    """The notebook does not define the name that a task asks for."""


class Workspace:
    def __init__(self, namespace: dict[str, Any]) -> None:
        self.namespace = namespace
        self._flags = ast.PyCF_ALLOW_TOP_LEVEL_AWAIT
        self._called: set[str] = set()
        self._cell: int | None = None

    def split(self, cell: str) -> list[dict[str, Any]]:
        return statements.split(cell)

    def save(self, files: dict[str, str]) -> None:
        for name, text in files.items():
            Path(name).write_text(text, encoding="utf-8")

    def run(self, source: str, cell: int, line: int) -> None:
        filename = f"<cell {cell}>"
        if cell != self._cell:
            self._cell = cell
            _reseed()
            importlib.invalidate_caches()
        _remember(filename, source, line)
        if source.startswith(("def ", "class ", "@")):
            self._called.update(re.findall(r"(?<![\w.])(\w+)\(", source))
        code = compile("\n" * (line - 1) + source, filename, "exec", self._flags, dont_inherit=True)
        self._flags |= code.co_flags & __future__.annotations.compiler_flag
        try:
            outcome = eval(code, self.namespace)
            if inspect.iscoroutine(outcome):
                asyncio.run(outcome)
        finally:
            # A later `sum = 0` in a scratch cell must not break the class that calls sum().
            for name in self._called & vars(builtins).keys() & self.namespace.keys():
                if not callable(self.namespace[name]):
                    del self.namespace[name]

    def load(self, modules: dict[str, str]) -> None:
        """Make the probes' modules from their compiled code, in the order given."""
        for name, code in modules.items():
            parts = name.split(".")
            for depth in range(1, len(parts) + 1):
                sys.modules.setdefault(prefix := ".".join(parts[:depth]), ModuleType(prefix))
            exec(marshal.loads(bytes.fromhex(code)), vars(sys.modules[name]))

    def probe(self, module: str, function: str, name: str, inputs: dict[str, Any]) -> Any:
        if name not in self.namespace:
            raise Undefined(name)
        _reseed()
        return getattr(sys.modules[module], function)(self.namespace[name], **inputs)


def _reseed() -> None:
    random.seed(0)
    np.random.seed(0)
    # Where `default_rng()` gets its seed when it is given none.
    vars(np.random.bit_generator)["randbits"] = random.Random(0).getrandbits


def _remember(filename: str, source: str, line: int) -> None:
    """Let tracebacks and `inspect` find the statement's lines."""
    lines = linecache.cache.setdefault(filename, (0, None, [], filename))[2]  # type: ignore[misc]
    new_lines = [text + "\n" for text in source.split("\n")]
    lines += ["\n"] * (line - 1 - len(lines))
    lines[line - 1 : line - 1 + len(new_lines)] = new_lines
