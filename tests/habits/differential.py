"""Grading against a real kernel. Every student here is invented.

    python -m tests.habits.differential ASSIGNMENT COUNT SEED

Each notebook is correct code with some habits. It runs in a real kernel on the students' versions, and is graded.
A task whose self-check passes there must have full marks here, or be held.
"""

import random
import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from itertools import repeat
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat
from jupyter_client import AsyncKernelManager
from jupyter_client.kernelspec import KernelSpec
from nbclient import NotebookClient

from autograder.authoring.release import release
from autograder.environment.students import student_environment
from autograder.grading.pool import all_cores
from autograder.sandbox.launcher import ONE_THREAD
from examples.writer import Writer, filled
from tests.conftest import Place
from tests.engine.handed_in import write_class
from tests.habits.draft import Draft, Task
from tests.habits.stock import HABITS

ROOT = Path(__file__).parents[2]


def drafts(writer, count, seed):
    """With one to four habits each. The stock is dealt out, so that every habit comes before any comes again."""
    rng, waiting = random.Random(seed), []
    solved, styles = release(writer.assignment, solved=True), list(writer.edited("variant", 30).values())
    for number in range(count):
        draft = Draft(filled(solved, rng.choice([writer.solution, *styles])))
        cells = {tag[5:]: cell for cell in draft.notebook.cells for tag in cell.metadata.get("tags", [])}
        habits = []
        for task in rng.sample(sorted(writer.cells), rng.randint(1, 4)):
            waiting = waiting or rng.sample(sorted(HABITS), len(HABITS))
            if (name := waiting.pop()) not in habits:
                habits.append(name)
                HABITS[name](Task(draft, task, writer.cells[task].defined_name, cells[task]))
        yield f"invented_{number:03}", draft, habits


def run_in_kernel(draft, python):
    """The notebook with its outputs. A student goes on after a cell that fails."""
    command = [str(python), "-m", "ipykernel_launcher", "-f", "{connection_file}", "--log-level=CRITICAL"]
    with TemporaryDirectory() as name:
        home = write_class(Path(name), {"home": draft.beside | draft.at_home | {"empty": ""}}) / "home"
        # Kernels that start side by side can pick the same TCP port.
        manager = AsyncKernelManager(transport="ipc", ip=str(Path(name, "kernel")))
        manager._kernel_spec = KernelSpec(argv=command, env={**ONE_THREAD, "IPYTHONDIR": name})
        resources = {"metadata": {"path": str(home)}}
        client = NotebookClient(draft.notebook, km=manager, allow_errors=True, timeout=60, resources=resources)
        return client.execute(cleanup_kc=True)


def compare(name, count, seed, folder):
    """For each student: their habits, the tasks that work in the kernel, and their result."""
    writer = Writer(ROOT, name)
    students, made, habits = zip(*drafts(writer, count, seed), strict=True)
    with ProcessPoolExecutor(all_cores()) as pool:
        python = student_environment(writer.assignment.course).python.path
        notebooks = list(pool.map(run_in_kernel, made, repeat(python)))
    working, rng = [], random.Random(seed)
    for student, draft, notebook in zip(students, made, notebooks, strict=True):
        code = [cell for cell in notebook.cells if cell.cell_type == "code"]
        printed = "".join(output.get("text", "") for cell in code for output in cell.outputs)
        working.append([task for task in writer.cells if f"✓ Self-check of '{task}' passed" in printed])
        # Without outputs, nothing tells the grader that the notebook worked.
        for cell in code if rng.random() < 0.5 else ():
            cell.outputs = []
        write_class(folder / "class", {student: {"lab.ipynb": nbformat.writes(notebook), **draft.beside}})
    results = Place(ROOT).grade(name, folder / "class", "--out", folder / "out")
    return {student: (habits[n], working[n], results[student]) for n, student in enumerate(students)}


def verdict(working, result):
    if result["status"] != "graded":
        return "refused"
    tasks = [result["tasks"][task] for task in working]
    if any(task["score"] < task["max_score"] and not task["held"] for task in tasks):
        return "low"
    return "held" if result["held"] else "full"


def main(name, count, seed):
    with TemporaryDirectory() as folder:
        compared = compare(name, int(count), int(seed), Path(folder))
    for student, (habits, working, result) in compared.items():
        if (outcome := verdict(working, result)) != "full" or len(working) < len(Writer(ROOT, name).cells):
            print(student, outcome, habits, working, result["score"], result["held"] or result["problem"] or "")
    print(dict(Counter(verdict(working, result) for _, working, result in compared.values())))
    print(sum(len(working) for _, working, _ in compared.values()), "tasks worked in the kernel")


if __name__ == "__main__":
    main(*sys.argv[1:])
