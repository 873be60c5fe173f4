"""Write examples/class/ anew from the released notebooks. Every student in it is invented.

python -m examples.make_class
"""

import json
import shutil
import tempfile
from collections.abc import Callable
from pathlib import Path

import nbformat
from nbclient import NotebookClient
from nbformat import NotebookNode, v4

from autograder.authoring.cases import Variant, read_mistakes, read_variants
from autograder.authoring.release import as_text, release
from autograder.authoring.source import read_source
from autograder.course import Assignment, Course

HERE = Path(__file__).parent
# The others need an extra, which the README's first command does not install.
ASSIGNMENTS = ["adaboost", "gradient_boosting", "stacking"]


def task_cells(notebook: NotebookNode) -> dict[str, NotebookNode]:
    tags = ((tag, cell) for cell in notebook.cells for tag in cell.metadata.get("tags", []))
    return {tag.removeprefix("task:"): cell for tag, cell in tags if tag.startswith("task:")}


def with_edits(assignment: Assignment, cases: list[Variant]) -> NotebookNode:
    """The solved notebook, with the first of these edits that each task has."""
    notebook = release(assignment, solved=True)
    references = {cell.heading.task: cell.solved for cell in read_source(assignment.source)}
    for case in reversed(cases):
        task_cells(notebook)[case.task].source = case.apply(references[case.task], case.about)
    return notebook


def last_class_changed(assignment: Assignment, change: Callable[[str], str]) -> NotebookNode:
    notebook = release(assignment, solved=True)
    cell = list(task_cells(notebook).values())[-1]
    cell.source = change(cell.source)
    return notebook


def half_done(assignment: Assignment) -> NotebookNode:
    notebook = release(assignment)
    for task, cell in list(task_cells(release(assignment, solved=True)).items())[:-2]:
        task_cells(notebook)[task].source = cell.source
    return notebook


def as_jupyter_saves(notebook: NotebookNode) -> str:
    return as_text(notebook)


def as_jupyter_saves_after_running(notebook: NotebookNode) -> str:
    with tempfile.TemporaryDirectory() as folder:
        NotebookClient(notebook, record_timing=False, resources={"metadata": {"path": folder}}).execute()
    return as_text(notebook)


def as_colab_saves(notebook: NotebookNode) -> str:
    """Format 4.0, with each cell's id inside its metadata, and the lines that Colab's users tend to add."""
    notebook.cells.insert(
        1, v4.new_code_cell("!pip install -q seaborn\nfrom google.colab import files\n%matplotlib inline")
    )
    document = json.loads(nbformat.writes(notebook))
    for number, cell in enumerate(document["cells"]):
        del cell["id"]
        cell["metadata"] = {"id": f"Zk{number:010}"}
    kernel = {"name": "python3", "display_name": "Python 3"}
    metadata = {"colab": {"provenance": []}, "kernelspec": kernel, "language_info": {"name": "python"}}
    return json.dumps(document | {"nbformat_minor": 0, "metadata": metadata}, ensure_ascii=False, indent=2)


def write_class(assignment: Assignment, folder: Path) -> None:
    variants = list(read_variants(assignment).values())
    mistakes: list[Variant] = [mistake for mistake in read_mistakes(assignment).values() if mistake.hint]
    endless = "        while self is not None:\n            pass\n        return self"
    students = {
        "correct": (release(assignment, solved=True), as_jupyter_saves_after_running),
        "correct_other_way": (with_edits(assignment, variants), as_colab_saves),
        "correct_third_way": (with_edits(assignment, variants[::-1]), as_jupyter_saves),
        "one_mistake": (with_edits(assignment, mistakes[:1]), as_colab_saves),
        "many_mistakes": (with_edits(assignment, mistakes), as_colab_saves),
        "half_done": (half_done(assignment), as_jupyter_saves),
        "blank": (release(assignment), as_colab_saves),
        "syntax_error": (
            last_class_changed(assignment, lambda code: code.replace("X, y):", "X, y)", 1)),
            as_colab_saves,
        ),
        "endless_loop": (
            last_class_changed(assignment, lambda code: code.replace("        return self\n", endless + "\n", 1)),
            as_jupyter_saves,
        ),
    }
    folder.mkdir(parents=True)
    for kind, (notebook, save) in students.items():
        student = f"invented_{kind}"
        for cell in notebook.cells:
            cell.source = cell.source.replace('student_id = ""', f'student_id = "{student}"')
        (folder / f"{student}.ipynb").write_text(save(notebook), encoding="utf-8")
    (folder / "invented_link_only.txt").write_text("https://colab.research.google.com/drive/invented\n")


if __name__ == "__main__":
    shutil.rmtree(HERE / "class", ignore_errors=True)
    for name in ASSIGNMENTS:
        write_class(Course.open(HERE.parent).assignment(name), HERE / "class" / name)
