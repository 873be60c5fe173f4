"""Finding the environment that course.yml names, and making it the first time."""

import hashlib
import sys
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock
from platformdirs import user_cache_path
from pydantic import TypeAdapter

from autograder.course import Course
from autograder.environment import installer
from autograder.environment.interpreter import ESSENTIAL_LIBRARIES, Interpreter, Version, dotted
from autograder.errors import UserError
from autograder.files import decode, write_whole
from autograder.i18n import _

COLAB_LIBRARIES = Path(__file__).with_name("colab.txt")
# Written last, so that an install that was cut short is made again.
_RECORD = "interpreter.json"
_INTERPRETER = TypeAdapter(Interpreter)


@dataclass(frozen=True)
class Environment:
    python: Interpreter
    # The version that students have.
    wanted: Version

    @property
    def is_older(self) -> bool:
        """Then code that is valid for a student may not be valid here."""
        return self.python.version[:2] < self.wanted[:2]

    @property
    def versions(self) -> dict[str, str]:
        return {"Python": dotted(self.python.version[:2]), **self.python.libraries()}


def student_environment(course: Course) -> Environment:
    settings = course.settings.environment
    if settings.python_version:
        return _made_once(course, settings.python_version, base=None)
    given = Interpreter.at(course.folder / Path(settings.python).expanduser())
    if settings.requirements or settings.packages:
        return _made_once(course, given.version, base=given.path)
    if lacking := [name for name in ESSENTIAL_LIBRARIES if name not in given.libraries()]:
        raise UserError(f"Students' code is to run on {given.path}, which lacks {' and '.join(lacking)}. Install that.")
    return Environment(given, given.version)


def requirements_file(course: Course) -> Path:
    named = course.settings.environment.requirements
    if named and not (course.folder / named).is_file():
        raise UserError(f"course.yml names the requirements in {course.folder / named}, which is not a file.")
    return course.folder / named if named else COLAB_LIBRARIES


def _made_once(course: Course, wanted: Version, base: Path | None) -> Environment:
    requirements = decode(requirements_file(course).read_bytes())
    recipe = repr([wanted, base, requirements.splitlines(), course.settings.environment.packages])
    folder = user_cache_path("autograder") / "environments" / hashlib.sha256(recipe.encode()).hexdigest()[:16]
    if ready := _ready(folder, wanted):
        return ready
    folder.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(folder.with_suffix(".lock")):
        return _ready(folder, wanted) or _make(course, folder, wanted, base)


def _ready(folder: Path, wanted: Version) -> Environment | None:
    if not (folder / _RECORD).exists():
        return None
    made = Environment(_INTERPRETER.validate_json((folder / _RECORD).read_bytes()), wanted)
    if not made.python.path.exists() or not made.python.path.is_relative_to(folder):
        return None
    # The students' own Python may have been installed since another stood in for it.
    stands_in = made.python.version[:2] != wanted[:2]
    return None if stands_in and installer.find_python(wanted) else made


def _make(course: Course, folder: Path, wanted: Version, base: Path | None) -> Environment:
    settings = course.settings.environment
    _tell(_("Making the environment that students' code runs in. This takes a minute and the network, once."))
    base = base or installer.find_python(wanted) or installer.download_python(wanted)
    if not base:
        message = _("Python {version} could not be had, so this one stands in. Code that needs a newer one is held.")
        _tell(message.format(version=dotted(wanted)))
    (folder / _RECORD).unlink(missing_ok=True)
    python = installer.make_venv(folder, base or Path(sys.executable))
    if settings.requirements:
        listed = ["--requirements", settings.requirements]
        installer.install(python, course.folder, [*listed, "--", *ESSENTIAL_LIBRARIES, *settings.packages])
    else:
        installer.install(python, course.folder, ["--no-deps", "--requirements", str(COLAB_LIBRARIES)])
        if settings.packages:
            installer.install(python, course.folder, ["--", *settings.packages])
    made = Interpreter.at(python)
    write_whole(folder / _RECORD, _INTERPRETER.dump_json(made))
    return Environment(made, wanted)


def _tell(line: str) -> None:
    print(line, file=sys.stderr)
