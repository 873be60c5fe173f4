"""What an earlier release stored still opens, whole. Never edit a version's folder: add one."""

import csv
import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from autograder.result import Result
from tests.gradebooks import standing_in

VERSIONS = sorted(Path(__file__).parent.glob("[0-9]*"))


def rows(path):
    return list(csv.DictReader(path.read_text(encoding="utf-8-sig").splitlines()))


@pytest.mark.parametrize("version", VERSIONS, ids=lambda folder: folder.name)
def test_the_gradebook_and_course_file_give_the_same_grades(course, version):
    shutil.copy(version / "course.yml", course.folder)
    (course.folder / "grading").mkdir()
    with closing(sqlite3.connect(course.folder / "grading/gradebook.sqlite")) as db:
        db.executescript((version / "gradebook.sql").read_text(encoding="utf-8"))
    course.run("export", "scale", "--to", "grades.csv")
    for now, then in zip(rows(course.folder / "grades.csv"), rows(version / "grades.csv"), strict=True):
        assert now.items() >= then.items()
    with standing_in(course.folder) as standing:
        assert [version.mark.out_of for version in standing.gradebook.marks()] == [2]


@pytest.mark.parametrize("version", VERSIONS, ids=lambda folder: folder.name)
def test_results_keep_every_field(version):
    for line in (version / "results.jsonl").read_text(encoding="utf-8").splitlines():
        assert Result.model_validate_json(line).model_dump(mode="json", exclude_unset=True) == json.loads(line)
