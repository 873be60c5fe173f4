"""Classes of distinct invented notebooks, saved with their outputs as students hand them in."""

from functools import cache
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat
from nbclient import NotebookClient
from nbformat import NotebookNode

from autograder.authoring.release import release
from examples.writer import Sheet, Writer

_ENDLESS = "def {name}(*arguments, **options):\n    while True:\n        pass"


@cache
def executed(writer: Writer) -> NotebookNode:
    """The solved notebook, run from top to bottom in a real kernel."""
    notebook = release(writer.assignment, solved=True)
    with TemporaryDirectory() as folder:
        NotebookClient(notebook, timeout=600, resources={"metadata": {"path": folder}}).execute()
    return notebook


def sheets(writer: Writer, size: int, messy: bool = False) -> dict[str, Sheet]:
    """A clean class is correct, in the variants' styles.

    Half of a messy one errs in every task, and every hundredth notebook loops for ever in its last.
    """
    styles = list(writer.edited("variant", size).values())
    if messy:
        styles[1::2] = list(writer.edited("mistake", size // 2).values())
        last = list(writer.cells)[-1]
        for style in styles[99::100]:
            style[last] = _ENDLESS.format(name=writer.cells[last].defined_name)
    return {
        f"s{number:04}": {task: f"{code}\n# {number}" for task, code in style.items()}
        for number, style in enumerate(islice(cycle(styles), size))
    }


def write_class(
    writer: Writer, size: int, folder: Path, released: Path | None = None, messy: bool = False, bare: bool = False
) -> dict[str, Path]:
    """`released` may be a peer's notebook. A `bare` one keeps what `grade` runs, and the cells that a peer added."""
    notebook = nbformat.read(released or writer.assignment.released, 4)
    untagged = [cell for cell in executed(writer).cells if cell.cell_type == "code" and not cell.metadata.get("tags")]
    outputs = {cell.source: cell.outputs for cell in untagged}
    notebook.cells = [cell for cell in notebook.cells if not (bare and cell.source in outputs)]
    for cell in notebook.cells:
        # A wrong answer under a saved "passed" would be held, and is no ordinary one.
        if cell.source in outputs and not (messy and "with self_check" in cell.source):
            cell.outputs = outputs[cell.source]
    with TemporaryDirectory() as scratch:
        nbformat.write(notebook, template := Path(scratch, "template.ipynb"))
        return writer.write(template, sheets(writer, size, messy), folder)
