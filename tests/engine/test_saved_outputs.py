"""What the notebook reader takes from saved outputs, and which files it refuses."""

import json
import time

import pytest

from autograder.collect.notebooks import read_notebook, read_script
from autograder.collect.work import Unreadable
from tests.engine.handed_in import DOUBLE, notebook


def printing(*texts):
    return notebook(DOUBLE, cell={"outputs": [{"output_type": "stream", "text": text} for text in texts]})


def test_self_checks_are_read_in_any_language_and_the_last_verdict_counts():
    data = printing(
        ["✓ Self-check of 'voting' passed.\n", "✓ Self-check of 'undone' passed.\n"],
        "✗ La autoevaluación de 'mended' falló: 'x'\n✓ La autoevaluación de 'mended' pasó.\n",
        "✗ Self-check of 'undone' failed: no\nI hope for ✓ Self-check of 'quoted' passed.\n✓ All done.",
    )
    assert read_notebook(data, "a.ipynb").passed_self_checks == ["mended", "voting"]


@pytest.mark.parametrize("outputs", [7, [7], [{"data": 7, "text": [7]}], [{"text": "\ud800", "ename": 7}]])
def test_damaged_outputs_do_not_cost_the_notebook(outputs):
    cell = {"cell_type": "code", "source": DOUBLE, "outputs": outputs, "attachments": {"\ud800": 7}}
    work = read_notebook(json.dumps({"cells": [cell]}).encode(), "a.ipynb")
    assert work.code == DOUBLE and work.digest


def test_long_printed_lists_are_no_reason_to_refuse():
    assert read_notebook(printing('"\\', "[1, 0]," * 2_200_000), "a.ipynb").code == DOUBLE


@pytest.mark.parametrize("value", [b"[],", b'"",', b'"\\\\",'])
def test_a_json_bomb_is_refused_unparsed(value):
    started = time.process_time()
    with pytest.raises(Unreadable, match="far longer"):
        read_notebook(b'{"cells": [], "x": [' + value * 8_000_000 + b"0]}", "a.ipynb")
    assert time.process_time() - started < 3


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("import marimo\n\napp = marimo.App()\n\n@app.cell\ndef _():\n    def double(x): ...", "marimo"),
        (f"<!DOCTYPE html>\n<pre>{DOUBLE}</pre>", "HTML"),
        (f"---\ntitle: Mine\n---\n```{{python}}\n{DOUBLE}\n```", "Quarto"),
    ],
)
def test_a_script_of_another_format_is_unreadable_with_its_cause(text, cause):
    with pytest.raises(Unreadable, match=cause):
        read_script(text.encode(), "a.py")
    assert DOUBLE in read_script(f"import marimo\n{DOUBLE}".encode(), "a.py").code
