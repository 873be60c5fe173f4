"""What is known of one installed Python."""

import json
import subprocess
from dataclasses import dataclass
from pathlib import Path

from autograder.course import OLDEST_PYTHON
from autograder.errors import UserError

Version = tuple[int, ...]

_DESCRIBE = "import json, sys; print(json.dumps([sys.version_info[:3], sys.path]))"
# The confined process itself is written on these.
ESSENTIAL_LIBRARIES = ("ipython", "numpy")


@dataclass(frozen=True)
class Interpreter:
    path: Path
    version: Version
    folders: tuple[str, ...]

    @classmethod
    def at(cls, path: Path) -> "Interpreter":
        try:
            # -E, since PYTHONPATH is the instructor's.
            said = subprocess.run([path, "-E", "-c", _DESCRIBE], capture_output=True, check=True, timeout=60)
            version, folders = json.loads(said.stdout)
        except (OSError, ValueError, subprocess.SubprocessError) as error:
            raise UserError(f"{path} is not a Python that runs. Correct `environment.python` in course.yml.") from error
        if tuple(version) < OLDEST_PYTHON:
            raise UserError(f"{path} is Python {dotted(version)}. Grading needs {dotted(OLDEST_PYTHON)} or later.")
        return cls(path, tuple(version), tuple(filter(None, folders)))

    def libraries(self) -> dict[str, str]:
        """The version of each, by name."""
        found = (path.stem.partition("-") for folder in self.folders for path in Path(folder).glob("*.dist-info"))
        return dict(sorted((name.lower().replace("_", "-"), version) for name, _, version in found))


def dotted(version: Version) -> str:
    return ".".join(map(str, version))
