"""Calling uv, which shows its own progress on standard error."""

import os
import subprocess
import sys
from pathlib import Path

from uv import find_uv_bin

from autograder.environment.interpreter import Version, dotted
from autograder.errors import UserError

_STANDARD_ERROR = 2


def find_python(version: Version) -> Path | None:
    """Among those that are installed. pyenv keeps all but the one in use off the PATH."""
    if sys.version_info[: len(version)] == version:
        return Path(sys.executable)
    pyenv = Path(os.environ.get("PYENV_ROOT") or Path.home() / ".pyenv")
    folders = [*map(str, sorted(pyenv.glob(f"versions/{version[0]}.{version[1]}.*/bin"))), os.environ.get("PATH", "")]
    command = [find_uv_bin(), "python", "find", "--no-project", "--system", dotted(version)]
    said = subprocess.run(command, capture_output=True, text=True, env=os.environ | {"PATH": os.pathsep.join(folders)})
    return Path(said.stdout.strip()) if said.returncode == 0 else None


def download_python(version: Version) -> Path | None:
    return find_python(version) if _uv("python", "install", "--no-bin", dotted(version)) else None


def make_venv(folder: Path, base: Path) -> Path:
    if not _uv("venv", "--quiet", "--clear", "--no-project", "--python", str(base), str(folder)):
        raise UserError(f"No environment could be made in {folder}; the cause is above. Nothing was graded.")
    return folder / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def install(python: Path, course: Path, arguments: list[str]) -> None:
    # Compiled now, since a confined process cannot save its bytecode.
    if not _uv("pip", "install", "--directory", str(course), "--python", str(python), "--compile-bytecode", *arguments):
        raise UserError(
            "The students' libraries could not be installed; the cause is above. Nothing was graded.\n"
            "Check the network, and `environment` in course.yml."
        )


def _uv(*arguments: str) -> bool:
    return subprocess.run([find_uv_bin(), *arguments], stdin=subprocess.DEVNULL, stdout=_STANDARD_ERROR).returncode == 0
