"""IPython's own shell, less what needs a screen or another process."""

import sys
from tempfile import TemporaryDirectory
from typing import Any

from IPython.core.compilerop import CachingCompiler
from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.text import SList
from traitlets.config import Config


class _Compiler(CachingCompiler):
    filename = "<ipython-input-0>"

    def get_code_name(self, raw_code: str, transformed_code: str, number: int) -> str:
        return self.filename


class Shell(InteractiveShell):
    # The last that IPython would have shown: `%run` shows its file's error, and does not raise it.
    error: BaseException | None = None

    def name_cell(self, filename: str) -> None:
        """For the tracebacks of what is compiled from now on."""
        _Compiler.filename = filename

    def showtraceback(self, exc_tuple: Any = None, *arguments: Any, **options: Any) -> None:
        self.error = (exc_tuple or sys.exc_info())[1]

    def system(self, cmd: str) -> None:
        """No process can be started, and `!pip install` must not stop the cell that it heads."""

    def getoutput(self, cmd: str, split: bool = True, depth: int = 0) -> SList:
        return SList()

    def enable_gui(self, gui: str | None = None) -> None:
        """There is no screen."""

    def enable_matplotlib(self, gui: str | None = None) -> tuple[str, str]:
        """Drawing figures that nobody sees would take most of a run."""
        return "inline", "agg"

    def ask_exit(self) -> None:
        """A student would go on with the next cell."""


def start_shell() -> Shell:
    config = Config(HistoryManager={"enabled": False})
    # An empty profile, so that the instructor's own is neither read nor changed.
    with TemporaryDirectory() as profiles:
        shell: Shell = Shell.instance(config=config, ipython_dir=profiles, compiler_class=_Compiler)
    return shell
