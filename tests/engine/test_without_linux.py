"""With the calls that macOS or Windows lack taken away, everything works but running student code."""

import subprocess
import sys

WITHOUT_LINUX = """
import os, select, signal, sys, types
import pytest, sklearn, autograder.sandbox.launcher as launcher
from autograder.cli import main

launcher.sys = types.SimpleNamespace(platform="win32")
sys.modules.update(pyseccomp=None, resource=None)
del os.fork, os.sched_getaffinity, os.geteuid, select.poll, signal.setitimer, signal.SIGPROF
main()
"""


def test_only_grading_and_proving_are_refused(course):
    def run(*arguments):
        command = [sys.executable, "-c", WITHOUT_LINUX, *arguments]
        return subprocess.run(command, cwd=course.folder, capture_output=True, text=True)

    for refused in [run("grade", "scale", "assignments"), run("prove")]:
        assert refused.returncode == 1 and "Grading in a container" in refused.stderr, refused.stderr
    course.run("grade", "scale", "assignments")
    for arguments in ["new other", "build scale --for gradescope --to packages", "export scale --to grades.xlsx"]:
        assert (done := run(*arguments.split())).returncode == 0, done.stderr
