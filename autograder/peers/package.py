"""What the three packages are made from."""

import io
import json
import re
import sys
import tomllib
import zipfile
from collections.abc import Mapping
from importlib import metadata
from pathlib import Path
from string import Template
from textwrap import indent

from autograder.authoring.cases import read_hints
from autograder.authoring.handout import load_handout
from autograder.authoring.release import as_text, release
from autograder.course import Assignment
from autograder.environment.interpreter import dotted
from autograder.environment.students import requirements_file, student_environment
from autograder.errors import UserError
from autograder.files import OwnFiles, decode, write_whole
from autograder.i18n import ENGINE
from autograder.peers.kernel import Examiner
from autograder.peers.kit import MANIFEST, Kit
from autograder.result import TaskResult

PYTHON_VERSION = f"{sys.version_info.major}.{sys.version_info.minor}"
_STUDENTS_LIBRARIES = "students.txt"

# Both tools record an exception as the student's zero, and a dead kernel as a submission that they could not grade.
_GUARDED = Template("""\
try:
$body
except BaseException as fault:
    get_ipython().kernel.log.error(f"The grader is at fault, not the student: {fault!r}")
    __import__("os")._exit(1)""")


class Package:
    def __init__(self, assignment: Assignment, seed: int, own: OwnFiles) -> None:
        self.assignment, self.name, self.own = assignment, assignment.name, own
        self.notebook = release(assignment)
        self.kit = Kit(handout=load_handout(assignment), hints=read_hints(assignment), seed=seed)
        self.reference = self._score_reference()

    def kit_files(self, with_reference: bool = False) -> dict[str, bytes]:
        """A kit that student code could read goes without the worked source and the edits of it."""
        course = self.assignment.course
        own = [*self.assignment.folder.parent.glob("*.py"), *self.assignment.private_files()]
        if not with_reference:
            left_out = [self.assignment.source, *self.assignment.folder.glob("*.yml")]
            own = [path for path in own if path not in left_out]
        # A wheel's course_files are the solutions of every assignment.
        engine = [
            path
            for path in ENGINE.rglob("*")
            if path.is_file() and not {"__pycache__", "course_files"} & {*path.relative_to(ENGINE).parts}
        ]
        return {
            **{path.relative_to(course.folder).as_posix(): path.read_bytes() for path in own},
            **{path.relative_to(ENGINE.parent).as_posix(): path.read_bytes() for path in engine},
            f"assignments/{self.name}.ipynb": as_text(self.notebook).encode(),
            **self._course_files(),
            MANIFEST: self.kit.model_dump_json().encode(),
        }

    def _course_files(self) -> dict[str, bytes]:
        """Its course.yml, with an environment that another machine can make."""
        course, files = self.assignment.course, {}
        environment = course.settings.environment.model_dump()
        if not course.settings.environment.python_version:
            python = student_environment(course).python
            environment = {"python": dotted(python.version[:2]), "requirements": _STUDENTS_LIBRARIES}
            pinned = [f"{name}=={version}\n" for name, version in python.libraries().items() if name != "autograder"]
            files[_STUDENTS_LIBRARIES] = "".join(pinned).encode()
        elif environment["requirements"]:
            environment["requirements"] = _STUDENTS_LIBRARIES
            files[_STUDENTS_LIBRARIES] = requirements_file(course).read_bytes()
        settings = course.settings.model_dump(include={"title", "language"})
        settings |= {"limits": self.assignment.limits.model_dump(), "environment": environment}
        return files | {
            "course.yml": json.dumps(settings | {"assignments": {self.name: None}}, ensure_ascii=False).encode()
        }

    def requirements(self, instead: Mapping[str, str]) -> str:
        """The engine's and the checks' libraries, then the course's requirements.txt.

        They are at the versions installed here, but for those in `instead`.
        """
        sources = [path for path in self.assignment.private_files("*.py") if path != self.assignment.source]
        code = "\n".join([*(path.read_text(encoding="utf-8") for path in sources), *self.kit.handout.setup_cells])
        imported = set(re.findall(r"^\s*(?:from|import) (\w+)", code, re.MULTILINE)) - {"autograder", "solutions"}
        providers = metadata.packages_distributions()
        lines = [*_engine_requirements(), *(name for module in imported for name in providers.get(module, []))]
        extra = self.assignment.course.folder / "requirements.txt"
        return "\n".join(
            [*sorted({_pinned(line, instead) for line in lines}), decode(extra.read_bytes()) if extra.exists() else ""]
        )

    def _score_reference(self) -> dict[str, TaskResult]:
        """Inside a student's kernel there is no reference to tell a faulty check by, so it is tried now."""
        namespace = {"__name__": "reference"}
        for cell in release(self.assignment, solved=True).cells:
            if any(tag == "setup" or tag.startswith("task:") for tag in cell.metadata.get("tags", [])):
                exec(cell.source, namespace)
        examiner = Examiner(self.assignment, self.kit, namespace)
        advice = f"Run `autograder prove {self.name} --seeds 20`."
        try:
            results = {task: examiner.score(task) for task in self.kit.handout.names}
        except UserError:
            raise
        except Exception as fault:
            raise UserError(f"A check of '{self.name}' is at fault: {fault!r}. {advice}") from fault
        for task, result in results.items():
            if failed := next((check for check in result.checks if check.outcome == "failed"), None):
                raise UserError(f"The reference solution fails {task}/{failed.id}: {failed.message} {advice}")
        return results


def guarded(*lines: str) -> str:
    """Source for a student's kernel, in which a fault of the grader's leaves no grade."""
    return _GUARDED.substitute(body=indent("\n".join(lines), "    "))


def private_folder(destination: Path) -> Path:
    """The one place that holds checks and the seed: closed to other users, and ignored by git."""
    folder = destination / "private"
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    if not (folder / ".gitignore").exists():
        write_whole(folder / ".gitignore", "*\n")
    return folder


def zipped(root_files: Mapping[str, bytes], kit_files: Mapping[str, bytes]) -> bytes:
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, data in {**root_files, **{f"private/{name}": data for name, data in kit_files.items()}}.items():
            entry = zipfile.ZipInfo(name)
            entry.external_attr = (0o100700 if data.startswith(b"#!") else 0o100600) << 16
            archive.writestr(entry, data, zipfile.ZIP_DEFLATED)
    return content.getvalue()


def _engine_requirements() -> list[str]:
    # The metadata of an editable install is only as new as the install.
    if (project := ENGINE.parent / "pyproject.toml").exists():
        return list(tomllib.loads(project.read_text(encoding="utf-8"))["project"]["dependencies"])
    return [line for line in metadata.requires("autograder") or [] if "extra ==" not in line]


def _pinned(requirement: str, instead: Mapping[str, str]) -> str:
    name = re.split(r"[^\w.-]", requirement)[0]
    try:
        return f"{metadata.distribution(name).name}=={instead.get(name) or metadata.version(name)}"
    except metadata.PackageNotFoundError:
        # Needed on Linux only.
        return requirement
