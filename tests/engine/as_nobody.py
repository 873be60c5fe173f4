"""Run a command as an ordinary user, also where Python or the checkout lies in root's closed home.

In a mount namespace of its own, an open folder that holds only those paths stands in for the closed one.
"""

import os
import sys
from pathlib import Path

from autograder.course import Course
from autograder.environment.students import student_environment
from autograder.i18n import ENGINE
from autograder.sandbox.confinement import kernel

NEW_MOUNT, RECURSIVE_PRIVATE, RECURSIVE_BIND, NOBODY = 0x20000, 0x44000, 0x5000, 65534

kernel.call("unshare", NEW_MOUNT)
kernel.call("mount", None, "/", None, RECURSIVE_PRIVATE, None)
students = student_environment(Course.open(ENGINE.parent)).python.path
paths = (sys.base_prefix, sys.prefix, ENGINE.parent, students.parents[1], students.resolve().parents[1])
needed = {Path(path): os.open(path, os.O_PATH) for path in paths}
for path, descriptor in needed.items():
    for parent in reversed(path.parents):
        if parent.exists() and not parent.stat().st_mode & 0o001:
            kernel.call("mount", "tmpfs", parent, "tmpfs", 0, "mode=755")
    if not path.exists():
        path.mkdir(parents=True)
        kernel.call("mount", f"/proc/self/fd/{descriptor}", path, None, RECURSIVE_BIND, None)
os.setgroups([])
os.setgid(NOBODY)
os.setuid(NOBODY)
os.execvp(sys.argv[1], sys.argv[1:])
