"""What a notebook expects from Jupyter and Colab, made harmless."""

import builtins
import sys
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from pathlib import Path
from types import ModuleType
from typing import Any
from unittest.mock import MagicMock

import IPython
import IPython.display
import tqdm.std


class Shell:
    """Stands for `get_ipython()`. Shell escapes and magics do nothing, but for the two that give a value or a file."""

    def __init__(self, namespace: dict[str, Any]) -> None:
        self._namespace = namespace

    def run_line_magic(self, magic: str, line: str) -> Any:
        return eval(line, self._namespace, sys._getframe(1).f_locals) if magic == "time" else None

    def run_cell_magic(self, magic: str, line: str, body: str) -> None:
        if magic == "writefile":
            with Path(line.split()[-1]).open("a" if "-a" in line.split() else "w", encoding="utf-8") as file:
                file.write(body)

    def __getattr__(self, name: str) -> Any:
        return _nothing


class _Colab(MetaPathFinder, Loader):
    """Every `google.colab` module imports, and everything in it does nothing."""

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        is_colab = name == "google" or name.split(".")[:2] == ["google", "colab"]
        return ModuleSpec(name, self, is_package=True) if is_colab else None

    def exec_module(self, module: ModuleType) -> None:
        vars(module)["__getattr__"] = MagicMock().__getattr__


def install(namespace: dict[str, Any]) -> None:
    shell = Shell(namespace)
    vars(builtins).update(get_ipython=lambda: shell, display=_nothing, exit=sys.exit, quit=sys.exit)
    vars(IPython.display).update(display=_nothing, clear_output=_nothing)
    sys.meta_path.append(_Colab())
    # The notebook flavour needs a browser's widgets.
    sys.modules["tqdm.notebook"] = sys.modules["tqdm.auto"] = tqdm.std
    sys.path.append(str(Path.cwd()))


def _nothing(*arguments: object, **options: object) -> None:
    return None
