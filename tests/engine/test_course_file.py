"""course.yml as people save and type it, and text in the encodings that they save."""

import re
from datetime import datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from autograder.course import Course
from autograder.errors import UserError
from autograder.files import decode
from autograder.yaml_text import with_key_added

CLEAN = """\
title: Métodos de ensamble
timezone: America/Bogota
scale: {max: 5, decimals: 1}
late:
  percent_per_day: 2.5
assignments:
  adaboost:
    due: 2027-03-09 18:30
    extensions: {"0071": 2027-03-12}
    owners:
      moodle-4821: [1001, 1002]
  stacking:
"""
HABITS = [
    lambda text: text.replace("\n", "  \n"),
    lambda text: text.replace("\n", "\t\n"),
    lambda text: text.replace("\n", "\n\n"),
    lambda text: re.sub(r"(\S[ \t]*)\n", r"\1  # año\n", text),
    lambda text: re.sub(r"(?m)^[ \u00a0]+", r"\g<0>\g<0>", text),
    lambda text: text.replace("timezone: ", "timezone:\t"),
    lambda text: text.replace("\n  ", "\n\u00a0 ").replace("due: ", "due:\u00a0"),
    lambda text: text.replace('"0071"', "0071"),
    lambda text: text.replace("2.5", '"2.50"'),
    lambda text: text.replace("max: 5", "max: 5.0"),
    lambda text: text.replace("1001, 1002", "'1001',1002,"),
    lambda text: text.replace("18:30", "18h30"),
    lambda text: text.replace("2027-03-09", "9 de marzo de 2027"),
    lambda text: text.replace("stacking:", "stacking: {}"),
    lambda text: text.rstrip(),
    lambda text: f"---\n{text}",
]


def read(folder, content):
    (folder / "course.yml").write_bytes(content.encode() if isinstance(content, str) else content)
    return Course.open(folder).settings


@settings(derandomize=True, max_examples=300, deadline=None)
@given(
    st.lists(st.sampled_from(HABITS), unique=True),
    st.sampled_from(["\n", "\r\n", "\r"]),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
)
def test_it_reads_the_same_however_it_is_saved(tmp_path_factory, habits, newline, encoding):
    text = CLEAN
    for habit in habits:
        text = habit(text)

    course = read(tmp_path_factory.getbasetemp(), text.replace("\n", newline).encode(encoding))

    assert (course.title, str(course.timezone)) == ("Métodos de ensamble", "America/Bogota")
    assert (course.scale.max, course.scale.decimals, course.late.percent_per_day) == (5, 1, 2.5)
    assert list(course.assignments) == ["adaboost", "stacking"]
    adaboost = course.assignments["adaboost"]
    assert (adaboost.due, adaboost.extensions) == (
        datetime(2027, 3, 9, 18, 30),
        {"0071": datetime(2027, 3, 12, 23, 59)},
    )
    assert adaboost.owners == {"moodle-4821": ["1001", "1002"]}


def test_ids_stay_as_typed(tmp_path):
    ids = ["0071", "no", "1.020", "1e3", "1_000", "0x1F", "12:30", "true"]
    course = read(tmp_path, f"version: 1\nassignments: {{a: {{owners: {{0071: [{', '.join(ids)}]}}}}}}")
    assert course.assignments["a"].owners == {"0071": ids}


def test_one_assignment_may_borrow_anothers_settings(tmp_path):
    course = read(tmp_path, "assignments:\n  a: &a {column: A, attempts: {x: 2}}\n  b: {<<: *a, column: B}")
    assert (course.assignments["b"].column, course.assignments["b"].attempts) == ("B", {"x": 2})


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("assignments:\n  a:\n  b:\n  a:\n", "line 4.*duplicate key 'a'.*line 2"),
        ("assignments:\n  a:\n    attempts: {1: 1,\n      '1': 2}\n", "line 4.*duplicate key '1'"),
        ("title: a\nassignments:\n\ta:\n", "line 3: not valid YAML.*spaces"),
        ('title: "a\nassignments:\n', "not valid YAML.*from line 1"),
        ("assignments:\n  a:\n    owners:\n      x:\n        - 1\n        - [2]\n", "line 6: assignments.a.owners.x.1"),
        ("timezone: UTC\nassignments:\n  a:\n    due: 27-03-09\n", "line 4.*more than one date"),
        ("assignments:\n  a:\n    deu: 1\n", "line 3.*did you mean 'due'"),
        ("title: !!python/name:os.system\n", "line 1: not valid YAML"),
        pytest.param("title: " + "[" * 100_000, "not valid YAML.*nest", id="nested"),
    ],
)
def test_a_fault_is_refused_with_its_line(tmp_path, text, cause):
    with pytest.raises(UserError, match=cause):
        read(tmp_path, text)


@pytest.mark.parametrize(
    "edited",
    [
        "# Año\nassignments:  # all\n  a:  # first\n    # due: later\n«  new:\n»\n# The scale\nscale: {max: 5}\n",
        "assignments:\r\n    a:\r\n        column: 'A'\r\n«    new:\r\n»",
        "assignments:\n  a:«\n  new:\n»",
        "title: ñ\nassignments: {«new: »}  # none yet\n",
        "assignments: {a: {column: ñ}«, new: »}\n",
        "assignments: {\n  a: {},\n«new: »}\n",
        "assignments:\n  new:  # listed already\n",
    ],
)
def test_a_new_assignment_changes_nothing_else(edited):
    before, _mark, rest = edited.partition("«")
    added, _mark, after = rest.partition("»")
    assert with_key_added(before + after, "assignments", "new") == before + added + after


def test_an_insertion_that_would_change_another_value_is_not_made():
    assert with_key_added("other: &all\n  a:\nassignments: *all\n", "assignments", "new") is None


@settings(derandomize=True, max_examples=500, deadline=None)
@given(st.sampled_from(["", "# coding: latin-1\n", "GIF89a", "%PDF-"]), st.text(), st.sampled_from(["utf-8", "utf-16"]))
def test_unicode_is_never_taken_for_another_encoding(start, rest, encoding):
    text = (start + rest).lstrip("\ufeff\0")
    assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "text", ["CÓDIGO\tNOMBRE\r\n1\tANA NÚÑEZ\r\n", "# Raúl “x”", "x = 1\n" * 50_000 + "año = 2"], ids=len
)
def test_a_few_accents_are_enough(text, encoding):
    assert decode(text.encode(encoding)) == text
