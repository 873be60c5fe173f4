"""Write examples/class/ anew from the released notebooks. Every student in it is invented.

python -m examples.make_class
"""

import json
import shutil
import tempfile
from pathlib import Path

import nbformat
from nbclient import NotebookClient
from nbformat import NotebookNode, v4

from autograder.authoring.release import as_text, release
from examples.writer import Writer, filled

HERE = Path(__file__).parent
# The others need an extra, which the README's first command does not install.
ASSIGNMENTS = ["adaboost", "gradient_boosting", "stacking"]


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


def write_class(writer: Writer, folder: Path) -> None:
    blank, solved = release(writer.assignment), release(writer.assignment, solved=True)
    variants, mistakes = list(writer.edited("variant", 2).values()), writer.edited("mistake", 1)["mistake_0"]
    classes = [task for task, cell in writer.cells.items() if cell.defined_name[0].isupper()]
    first, last = classes[0], classes[-1]
    unreadable = writer.solution[last].replace("X, y):", "X, y)", 1)
    endless = writer.solution[last].replace("        return self\n", "        while True:\n            pass\n", 1)
    students = {
        "correct": (filled(solved, {}), as_jupyter_saves_after_running),
        "correct_other_way": (filled(solved, variants[0]), as_colab_saves),
        "correct_third_way": (filled(solved, variants[1]), as_text),
        "one_mistake": (filled(solved, {first: mistakes[first]}), as_colab_saves),
        "many_mistakes": (filled(solved, mistakes), as_colab_saves),
        "half_done": (filled(blank, dict(list(writer.solution.items())[:-2])), as_text),
        "blank": (filled(blank, {}), as_colab_saves),
        "syntax_error": (filled(solved, {last: unreadable}), as_colab_saves),
        "endless_loop": (filled(solved, {last: endless}), as_text),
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
        write_class(Writer(HERE.parent, name), HERE / "class" / name)
