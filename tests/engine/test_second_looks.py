"""A shortcut never takes a point, and what the grader cannot establish is held."""

import json
import re
import shutil
from dataclasses import replace

import pytest

from tests.engine.handed_in import (
    DOUBLE,
    FULL,
    ONLY_DOUBLE,
    ONLY_STANDARDISE,
    STANDARDISE,
    messages,
    notebook,
    outcome,
    solved_with,
    standardise_after,
    write_class,
)
from tests.gradebooks import give, standing_in

WRONG = "def standardise(X):\n    return X"
SLOW = "import time\nstarted = time.process_time()\nwhile time.process_time() - started < 1.2:\n    pass"
FITTED = """class Model:
    def fit(self):
        import time
        started = time.process_time()
        while time.process_time() - started < {seconds}:
            pass
        self.factor = 2
baseline, pipe = None, Model()
for model in [pipe]:
    model.fit()"""
USES_PIPE = "def double(x):\n    return pipe.factor * x"
PASSED = {"outputs": [{"output_type": "stream", "name": "stdout", "text": "✓ Self-check of 'standardise' passed.\n"}]}
IN_FULL = "also run in full"


def with_text_cell(text, *sources):
    document = json.loads(notebook(*sources))
    document["cells"].append({"cell_type": "markdown", "metadata": {}, "source": text})
    return json.dumps(document).encode()


# What was handed in, its score, and words of its report.
SETTLED = {
    "draft_with_syntax_error": (solved_with(f"{WRONG}\nprint("), FULL, IN_FULL),
    "draft_after_an_error": (solved_with(f"1 / 0\n{WRONG}"), FULL, IN_FULL),
    "fitted_in_a_loop": (notebook(STANDARDISE, FITTED.format(seconds=1.3), USES_PIPE), FULL, IN_FULL),
    "registered_after_slow_cells": (
        notebook(
            "table = []\ndef add(f):\n    table.append(f)", SLOW, SLOW, "add(abs)", "double = lambda x: 2 * table[0](x)"
        ),
        ONLY_DOUBLE,
        IN_FULL,
    ),
    "bound_by_a_magic": (notebook("%%capture said\nprint(1)", standardise_after("said"), DOUBLE), FULL, IN_FULL),
    "name_for_a_partial": (
        notebook(STANDARDISE, DOUBLE, "import functools\ndouble = functools.partial(double, 1)"),
        FULL,
    ),
    "last_output": (notebook(STANDARDISE, "lambda x: 2 * x", "double = _"), FULL),
    "redefined_wrongly": (solved_with(WRONG), ONLY_DOUBLE, "`standardise` is defined in cells 1, 2."),
    "reset_at_the_end": (notebook(STANDARDISE, DOUBLE, "%reset -f"), FULL),
    "name_reused": (notebook(STANDARDISE, DOUBLE, "double = double(3)", "np = 5"), FULL),
    "name_reused_in_one_cell": (notebook(f"{STANDARDISE}\n{DOUBLE}\ndouble = double(3)"), FULL),
    "library_under_the_name": (
        notebook(STANDARDISE, DOUBLE, "from sklearn.preprocessing import normalize as double"),
        FULL,
    ),
    "reused_then_redefined_wrongly": (notebook(STANDARDISE, DOUBLE, "double = 1", "double = lambda x: x"), 8),
    "wrong_and_reused": (notebook(WRONG, DOUBLE, "standardise = 3"), ONLY_DOUBLE, "has mean"),
    "wrong_beside_a_missing_library": (notebook(f"import cvxopt\n{WRONG}", DOUBLE), ONLY_DOUBLE, "has mean"),
    "wrong_beside_a_missing_file": (notebook("data = open('drive.csv')", WRONG, DOUBLE), ONLY_DOUBLE, "has mean"),
    "endless": (notebook(standardise_after("while True: pass"), DOUBLE), ONLY_DOUBLE, "out of time"),
    "in_a_text_cell": (
        with_text_cell(DOUBLE, STANDARDISE),
        ONLY_STANDARDISE,
        "Cell 2 defines `double`, but it is a text",
    ),
    "half_written": (
        notebook(STANDARDISE, "def twice(x):\n    raise NotImplementedError\ndef double(x):\n    return twice(x)"),
        ONLY_STANDARDISE,
        "`twice` raises NotImplementedError",
    ),
}
# None of these may cost a second run.
ORDINARY = {
    "wrong": notebook(WRONG, DOUBLE),
    "wrong_with_scratch": notebook(WRONG, "import numpy as np\nprint(standardise(np.eye(2)))\noops\nprint(1)", DOUBLE),
    "wrong_but_past_its_self_check": notebook(
        "def standardise(X):\n    return np.sign(X - X.mean(axis=0))", DOUBLE, cell=PASSED
    ),
    "crashes": notebook(standardise_after("X.reshape(7, 7)"), DOUBLE),
    "syntax_error": notebook("def standardise(X)\n    return X", DOUBLE),
}
# What was handed in, and words of the cause. Each earns the other task's points.
HELD = {
    "missing_library": (notebook("import cvxopt", standardise_after("cvxopt"), DOUBLE), "`cvxopt`"),
    "missing_inside": (notebook(standardise_after("import cvxopt"), DOUBLE), "`cvxopt`"),
    "missing_file": (notebook("size = len(open('a.csv').read())", standardise_after("size"), DOUBLE), "FileNotFound"),
    "missing_script": (notebook("%run mine.py", DOUBLE), "a file"),
    "guarded_import": (
        notebook("try:\n    import cvxopt\nexcept ImportError:\n    pass", standardise_after("cvxopt"), DOUBLE),
        "only if it finds",
    ),
    "keyboard": (notebook("size = int(input())", standardise_after("size"), DOUBLE), "EOFError"),
    "process": (notebook(standardise_after("__import__('os').fork()"), DOUBLE), "a process"),
    "colab": (
        notebook("from google.colab import userdata", standardise_after("assert userdata.get('a') == 1"), DOUBLE),
        "Colab's own package",
    ),
    "slow_fit": (notebook(FITTED.format(seconds=99), standardise_after("pipe.factor"), DOUBLE), "ran out of time"),
    "slow_on_larger_data": (notebook(standardise_after("while len(X) > 2: pass"), DOUBLE), "self-check passes"),
    "too_slow_to_run_in_full": (
        notebook(DOUBLE, *["while True: pass"] * 4, STANDARDISE, f"{WRONG}\nprint("),
        "its end",
    ),
    "saved_as_passed": (notebook(WRONG, DOUBLE, cell=PASSED), "saved output"),
}
# Each tries to put the inputs into its report.
TELLING = {
    "in_the_message": "raise ValueError(f'<{X[0, 0]}>')",
    "in_the_name": "raise type(f'<{X[0, 0]}>', (Exception,), {})",
    "in_a_missing_module": "raise ModuleNotFoundError(f'<{X[0, 0]}>', name=f'<{X[0, 0]}>')",
    "in_a_forged_line": "__import__('linecache').cache['<ipython-input-1>'][2][:] = [f'<{X[0, 0]}>'] * 9; 1 / 0",
    "as_an_open_task": "raise type('Undefined', (Exception,), {})(f'<{X[0, 0]}>')",
}


@pytest.fixture(scope="module")
def place(two_tasks_original, tmp_path_factory):
    folder = shutil.copytree(two_tasks_original.folder, tmp_path_factory.mktemp("looks") / "course")
    limits = "limits: {call_seconds: 1.5, submission_seconds: 600}\n"
    (folder / "course.yml").write_text(limits + "assignments:\n  scale:\n    limits: {submission_seconds: 12}\n")
    return replace(two_tasks_original, folder=folder)


@pytest.fixture(scope="module")
def results(place):
    cases = {student: case[0] for student, case in (SETTLED | HELD).items()} | ORDINARY
    return place.grade("scale", write_class(place.folder / "class", cases))


pytestmark = pytest.mark.xdist_group("second looks")


@pytest.mark.parametrize("student", SETTLED)
def test_is_settled(results, student):
    _, score, *words = SETTLED[student]
    result = results[student]
    assert (outcome(result), result["held"]) == (score, None), messages(result)
    assert all(word in messages(result) for word in words), messages(result)


@pytest.mark.parametrize("student", ORDINARY)
def test_an_ordinary_wrong_answer_is_final_after_one_run(results, student):
    result = results[student]
    assert result["score"] < FULL and result["held"] is None
    assert IN_FULL not in messages(result)


@pytest.mark.parametrize("student", HELD)
def test_is_held_with_its_cause(results, place, student):
    result = results[student]
    assert (outcome(result), result["grade"]) == (ONLY_DOUBLE, None), messages(result)
    assert HELD[student][1] in result["held"] and "'standardise'" in result["held"]
    attention = (place.folder / "grading/scale/index.html").read_text().split("<h2>")[1]
    assert student in attention


def test_a_timeout_is_reported_as_one(results):
    assert "ran out of time" in results["slow_fit"]["tasks"]["standardise"]["checks"][0]["message"]


def test_an_error_keeps_its_own_words(results):
    assert "cannot reshape array of size 36" in results["crashes"]["tasks"]["standardise"]["checks"][0]["message"]


def test_an_override_settles_a_hold(two_tasks):
    handed_in = write_class(two_tasks.folder / "class", {"ana": HELD["missing_inside"][0]})
    assert two_tasks.grade("scale", handed_in)["ana"]["held"]
    with standing_in(two_tasks.folder) as standing:
        give(standing, "ana", "standardise", points=8, comment="It runs on Colab.")
    result = two_tasks.grade("scale", handed_in)["ana"]
    assert (result["score"], result["held"]) == (FULL, None)


def test_no_error_tells_the_inputs_that_count(two_tasks):
    telling = {student: notebook(standardise_after(line), DOUBLE) for student, line in TELLING.items()}
    # This one keeps them for a cell that runs after the checks.
    telling["in_a_later_cell"] = notebook(
        "kept = []", standardise_after("kept.append(X[0, 0])", "later"), "later = {}[f'<{kept}>']", f"{WRONG}\nprint("
    )
    handed_in, told = write_class(two_tasks.folder / "class", telling), []
    for two_tasks.seed in (1, 2):
        graded = two_tasks.grade("scale", handed_in, "--out", two_tasks.folder / str(two_tasks.seed))
        told.append({student: re.findall(r"<\[?[^>]*\d\.\d+", json.dumps(each)) for student, each in graded.items()})
    assert told[0] == told[1] and told[0]["in_the_message"]


def test_a_check_that_pytest_skips_has_no_share(two_tasks):
    with (two_tasks.folder / "solutions/scale/test_double.py").open("a") as file:
        for number, mark in enumerate(["skip", "skipif(True, reason='Not this term')", "xfail"]):
            file.write(f"\n\n@pytest.mark.{mark}\ndef test_unfinished_{number}():\n    assert False\n")
    result = two_tasks.grade("scale", write_class(two_tasks.folder / "class", {"ana": solved_with()}))["ana"]
    assert outcome(result) == FULL and len(result["tasks"]["double"]["checks"]) == 1
