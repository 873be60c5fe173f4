"""Making the student notebook from the worked source."""

import json
from pathlib import Path

import nbformat
from nbformat import NotebookNode, v4

from autograder.authoring.handout import Task, source_digest
from autograder.authoring.localise import Translate, localise_code
from autograder.authoring.source import SourceCell, read_source
from autograder.course import Assignment
from autograder.i18n import _

FRAME = Path(__file__).with_name("frame_notebook.py")
_KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}


def as_text(notebook: NotebookNode) -> str:
    return f"{nbformat.writes(notebook)}\n"


def release(assignment: Assignment, solved: bool = False) -> NotebookNode:
    with assignment.language():
        return _notebook(assignment, solved)


def _notebook(assignment: Assignment, solved: bool) -> NotebookNode:
    source = read_source(assignment.source)
    tasks = {
        identifier: Task(
            title=_(cell.heading.title),
            points=cell.heading.points or 0,
            name=cell.defined_name if cell.is_code else None,
        )
        for cell in source
        if (identifier := cell.heading.task or cell.heading.question)
    }
    *opening, closing_text, closing_code = read_source(FRAME)
    framed = [*source[:1], *opening, *source[1:], closing_text, closing_code]
    cells = [made for cell in framed for made in notebook_cells(cell, _, solved)]
    cells[0].source += "\n\n" + _task_table(tasks)
    cells[-1].source = cells[-1].source.replace("TASKS", json.dumps([key for key, task in tasks.items() if task.name]))
    cells[-1].source = cells[-1].source.replace("QUESTIONS", str(sum(not task.name for task in tasks.values())))
    for number, cell in enumerate(cells, start=1):
        cell.id = f"cell-{number}"
    about = {
        "assignment": assignment.name,
        "source": source_digest(assignment),
        # A list, because a notebook is saved with its keys sorted.
        "tasks": [[identifier, task.model_dump()] for identifier, task in tasks.items()],
    }
    metadata = {"kernelspec": _KERNEL, "language_info": {"name": "python"}, "autograder": about}
    notebook: NotebookNode = v4.new_notebook(cells=cells, metadata=metadata)
    return notebook


def notebook_cells(cell: SourceCell, translate: Translate, solved: bool = False) -> list[NotebookNode]:
    heading = cell.heading
    if heading.question:
        title = _("Question: {title} ({points:g} points)").format(title=translate(heading.title), points=heading.points)
        answer = translate(cell.model_answer) if solved else _("*Double-click here and write your answer.*")
        return [
            v4.new_markdown_cell(f"**{title}**\n\n{translate(cell.without_answers())}"),
            v4.new_markdown_cell(answer, metadata={"tags": [f"question:{heading.question}"]}),
        ]
    if not cell.is_code:
        return [v4.new_markdown_cell(translate(cell.text))]
    still_open = _("Task '{task}' is still open: replace this line with your code.").format(task=heading.task)
    stub = f"raise NotImplementedError({json.dumps(still_open, ensure_ascii=False)})"
    source = localise_code(cell.solved if solved else cell.without_answers(stub), translate)
    tags = [*heading.tags, *([f"task:{heading.task}"] if heading.task else [])]
    return [v4.new_code_cell(source, metadata={"tags": tags} if tags else {})]


def _task_table(tasks: dict[str, Task]) -> str:
    rows = [
        (task.title, f"`{task.name}`" if task.name else _("written answer"), f"{task.points:g}")
        for task in tasks.values()
    ]
    header = (_("Task"), _("You write"), _("Points"))
    return "\n".join(f"| {' | '.join(row)} |" for row in [header, (":--", ":--", "--:"), *rows])
