"""An assignment for Otter: a folder for students, and an autograder zip made by Otter's own generator."""

import zipfile
from pathlib import Path
from tempfile import TemporaryDirectory
from textwrap import indent

from autograder.authoring.release import as_text
from autograder.environment.students import student_environment
from autograder.extras import require
from autograder.files import write_whole
from autograder.i18n import _
from autograder.peers.package import PYTHON_VERSION, Package, guarded, private_folder, zipped

_SHARED_LIBRARIES = ("matplotlib", "numpy", "pandas", "scikit-learn", "scipy")
_HEADER = """\
from otter.test_files import test_case

OK_FORMAT = False
name = "{task}"
"""
_SELF_CHECK = """

@test_case(points=1)
def self_check(passed_self_checks):
    passed, message = name in (passed_self_checks or ()), {message!a}
    assert passed, message
"""
_VERDICT = """

def verdict(index):
{body}
    return check.outcome == "passed", kernel.examiner().explanation(check)
"""
# Otter shows the line that raised, and passes a function the notebook's variables for its parameters.
_CASE = """

@test_case(name={check.title!a}, points={check.max_score}, hidden={check.hidden})
def check_{index}():
    passed, message = verdict({index})
    assert passed, message
"""


def write(package: Package, destination: Path) -> list[Path]:
    require("otter")
    student = destination / "student" / package.name
    package.own.write(student / f"{package.name}.ipynb", as_text(package.notebook))
    for test in student.glob("tests/*.py"):
        is_of_former_task = test.stem not in package.reference and b"def self_check(" in test.read_bytes()
        if is_of_former_task:
            package.own.keep_unless_ours(test)
            test.unlink()
    for task in package.reference:
        message = _("Task '{task}' has not passed its self-check.").format(task=task)
        source = _HEADER.format(task=task) + _SELF_CHECK.format(message=message)
        package.own.write(student / "tests" / f"{task}.py", source)
    path = private_folder(destination) / f"{package.name}-otter.zip"
    package.own.write(path, zipped(_generated(package), package.kit_files()))
    return [student, path]


def _generated(package: Package) -> dict[str, bytes]:
    from otter.generate import main as generate

    with TemporaryDirectory() as name:
        scratch = Path(name)
        for task in package.reference:
            write_whole(scratch / "tests" / f"{task}.py", _test_file(package, task))
        write_whole(scratch / "requirements.txt", package.requirements(_students_versions(package)))
        write_whole(scratch / "config.json", '{"show_hidden": true}')
        generate(
            tests_dir=f"{scratch}/tests",
            output_path=f"{scratch}/made.zip",
            config=f"{scratch}/config.json",
            requirements=f"{scratch}/requirements.txt",
            no_environment=True,
            python_version=PYTHON_VERSION,
        )
        with zipfile.ZipFile(scratch / "made.zip") as made:
            return {member: made.read(member) for member in made.namelist()}


def _students_versions(package: Package) -> dict[str, str]:
    """Students' code shares Otter's one environment with the checks."""
    versions = student_environment(package.assignment.course).versions
    return {name: versions[name] for name in _SHARED_LIBRARIES if name in versions}


def _test_file(package: Package, task: str) -> str:
    body = guarded(
        "import os, sys",
        # Otter runs in submission/, beside the unpacked zip.
        'sys.path.insert(0, os.path.abspath("../source/private"))',
        "from autograder.peers import kernel",
        "check = kernel.examiner().score(name).checks[index]",
    )
    cases = [_CASE.format(check=check, index=index) for index, check in enumerate(package.reference[task].checks)]
    return "".join([_HEADER.format(task=task), _VERDICT.format(body=indent(body, "    ")), *cases])
