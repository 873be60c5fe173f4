"""The two jobs that read a whole class. Each runs in a process of its own, where it cannot hold up a page."""

import json
import os
import subprocess
import sys
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from typing import Any

from autograder.authoring.handout import load_handout
from autograder.course import Course
from autograder.errors import UserError
from autograder.gradebook.opening import open_gradebook
from autograder.gradebook.standing import Standing
from autograder.reports.publish import publish


class BackgroundJobs:
    def __init__(self, course: Path, out: Path) -> None:
        self._folders = course, out
        self._publisher, self._comparer = ThreadPoolExecutor(1), ThreadPoolExecutor(1)
        self._publishing: dict[str, Future[bytes]] = {}
        self._comparing: dict[str, tuple[object, Future[bytes]]] = {}
        self._children: dict[str, subprocess.Popen[bytes]] = {}

    def publish(self, name: str) -> None:
        """Have the reports rewritten. A run that has yet to start will see this change too."""
        last = self._publishing.get(name)
        if last is None or last.running() or last.done():
            self._publishing[name] = self._publisher.submit(self._run, "publish", name)

    def faults(self) -> list[str]:
        """Why reports are out of date, if they are."""
        return [str(run.exception()) for run in list(self._publishing.values()) if run.done() and run.exception()]

    def pairs(self, name: str, works: object) -> Any:
        """What `similar_pairs` gave, or None until then. It starts again when `works` is not what it was."""
        if name not in self._comparing or self._comparing[name][0] != works:
            self._comparing[name] = works, self._comparer.submit(self._run, "compare", name)
        run = self._comparing[name][1]
        if run.done() and run.exception():
            del self._comparing[name]
        return json.loads(run.result()) if run.done() else None

    def finish(self) -> None:
        self._comparer.shutdown(wait=False, cancel_futures=True)
        if "compare" in self._children:
            self._children["compare"].kill()
        self._publisher.shutdown()

    def _run(self, job: str, name: str) -> bytes:
        # -P: no file in the current folder is imported. A session of its own: Ctrl-C leaves no report behind.
        command = [sys.executable, "-P", "-m", __name__, job, name, *map(str, self._folders)]
        child = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, start_new_session=True)
        self._children[job] = child
        output, errors = child.communicate()
        if child.returncode:
            last_line = errors.decode(errors="replace").strip().rpartition("\n")[2]
            raise UserError(last_line or f"exit status {child.returncode}")
        return output


def _main(job: str, name: str, course: str, out: str) -> None:
    if hasattr(os, "nice"):
        os.nice(5)
    assignment = Course.open(Path(course)).assignment(name)
    with assignment.language(), open_gradebook(Path(out), name) as gradebook:
        standing = Standing(assignment, gradebook)
        if job == "publish":
            publish(standing)
            return
        from autograder.review.similar import similar_pairs

        works = ((each.id, work) for each in standing.needing_grades if (work := gradebook.work(each.digest)))
        print(json.dumps(similar_pairs(works, load_handout(assignment).code_cells)))


if __name__ == "__main__":
    _main(*sys.argv[1:])
