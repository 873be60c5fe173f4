"""Whatever the bytes, a reader gives a result or a clear refusal."""

import contextlib
import io
import json
import struct
from functools import partial
from pathlib import PurePosixPath

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra import numpy as numpy_strategies
from IPython.core.inputtransformer2 import TransformerManager

from autograder.authoring.handout import Handout, Task
from autograder.collect.choose import choose_work
from autograder.collect.entries import Entry
from autograder.collect.fields import read_field
from autograder.collect.work import Unreadable, Work
from autograder.sandbox import wire
from autograder.sandbox.inside.statements import split
from tests.engine.handed_in import DOUBLE, notebook, zipped

HANDOUT = Handout(
    assignment="scale",
    tasks={"double": Task(title="", points=1, name="double")},
    code_cells=[],
    setup_cells=[],
    text_cells=[],
)
KEYS = st.sampled_from(["cells", "worksheets", "source", "input", "cell_type", "__array__", "shape"])
WORDS = st.sampled_from(["code", DOUBLE, "<f8", "<U2", "O", "V0", "U0", "2f8,i4", "(9,)f8", "\ud800"])
JSON = st.recursive(
    st.none() | st.integers() | st.integers(0, 3) | st.floats() | WORDS,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=3),
)
seeded = settings(derandomize=True, max_examples=300, deadline=None, database=None)


@st.composite
def damaged(draw, original):
    data = bytearray(original)
    for position, value in draw(st.lists(st.tuples(st.integers(0, len(data) - 1), st.integers(0, 255)), max_size=4)):
        data[position] = value
    return bytes(data[: draw(st.just(len(data)) | st.integers(0, len(data)))])


def work_or_refusal(name, data):
    try:
        work = choose_work([Entry(PurePosixPath(name), len(data), partial(io.BytesIO, data))], HANDOUT)
    except Unreadable as refusal:
        assert "Ask " in str(refusal) or "ask " in str(refusal)
    else:
        assert "double" in work.code and Work.model_validate_json(work.model_dump_json()) == work


@seeded
@given(
    damaged(notebook(DOUBLE)) | JSON.map(lambda value: json.dumps(value).encode()), st.sampled_from(["a.ipynb", "a.py"])
)
def test_notebooks(data, name):
    work_or_refusal(name, data)


@seeded
@given(damaged(zipped({"año/a.ipynb": notebook(DOUBLE), "b.zip": zipped({"b.py": DOUBLE})})))
def test_archives(data):
    work_or_refusal("a.zip", data)


@seeded
@given(JSON | st.fixed_dictionaries({"__array__": WORDS, "shape": JSON}), st.binary(max_size=64))
def test_replies(value, arrays):
    text = json.dumps(value).encode()
    stream = io.BytesIO(struct.pack("!QQ", len(text), len(arrays)) + text + arrays)
    with contextlib.suppress(wire.WireError):
        reply = wire.decode(stream.read)
        assert not isinstance(reply, np.ndarray) or (reply.dtype.kind in "biufU" and reply.nbytes <= len(arrays))


@seeded
@given(
    numpy_strategies.arrays(
        st.sampled_from(["?", "i2", ">u4", "f4", "f8", "U3"]), numpy_strategies.array_shapes(min_dims=0, min_side=0)
    )
)
def test_arrays_cross_unchanged(array):
    _, crossed = wire.decode(io.BytesIO(wire.encode([np.arange(3), array.T])).read)
    np.testing.assert_array_equal(crossed, array.T, strict=True)


@seeded
@given(
    st.lists(
        st.sampled_from(
            [
                "x = (",
                "!ls",
                "%%time",
                "@d",
                "def f(:",
                "  y",
                '"""',
                "else:",
                "",
                "\f",
                "?",
                "await z",
                "ñ = 1",
                "return",
                "global x; x = 1",
            ]
        )
    )
)
def test_a_definition_survives_any_lines_before_it(lines):
    statements = split("\n".join([*lines, DOUBLE]), TransformerManager().transform_cell)
    assert any("double" in statement["binds"] for statement in statements)


@pytest.mark.parametrize(
    ("typed", "answer"),
    [
        ('answer = "Sí, a #1"  # @param {type:"string"}', "Sí, a #1"),
        ('answer = 1017234567  # @param {type:"string"}', "1017234567"),
        ('answer = "1001"; other = "1002"', "1001"),
        ("answer = 1.017.234.560 # mine", "1.017.234.560"),
        ("answer = 1001", "1001"),
        ("answer = 007", "007"),
        ('answer = "first"\nanswer = ""', "first"),
        ('answer_2 = "other"', ""),
    ],
)
def test_form_fields(typed, answer):
    assert read_field(Work.of_code(typed), "answer") == answer
