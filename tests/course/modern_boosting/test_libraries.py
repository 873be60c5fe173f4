"""The notebook's experiments in a real kernel, with the three libraries and without them."""

import nbclient
import pytest
from nbformat import v4

from autograder.authoring.release import release
from autograder.course import Course

LIBRARIES = ["xgboost", "lightgbm", "catboost"]
pytestmark = pytest.mark.slow


def run(course, folder, solved, first=""):
    notebook = release(Course.open(course.folder).assignment("modern_boosting"), solved=solved)
    notebook.cells.insert(0, v4.new_code_cell(first))
    nbclient.execute(notebook, cwd=folder)
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    figures = sum("image/png" in output.get("data", {}) for output in outputs)
    return "".join(output.get("text", "") for output in outputs), figures


def test_every_experiment_draws_and_leaves_no_file(boosting_course, tmp_path):
    for library in LIBRARIES:
        pytest.importorskip(library)
    text, figures = run(boosting_course, tmp_path, solved=True)
    assert (text.count("✓ Self-check"), figures) == (4, 7)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("solved", [False, True])
def test_a_missing_library_is_named_with_its_remedy(boosting_course, tmp_path, solved):
    hide = f"import sys; sys.modules.update(dict.fromkeys({LIBRARIES}))"
    text, _figures = run(boosting_course, tmp_path, solved, first=hide)
    assert all(f"%pip install {library}" in text for library in LIBRARIES)
    assert text.count("✓ Self-check") == 4 * solved
