"""Whatever students upload and however the instructor goes about it, a grade is the deserved one or none.

The expected grades come from a plain model of what really happened, which shares no code with the ledger.
"""

import csv
import io
import math
import shutil
import sqlite3
import tempfile
from contextlib import closing, nullcontext, suppress
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from itertools import count, islice
from pathlib import Path
from zipfile import ZipInfo

import pytest
from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, precondition, rule, run_state_machine_as_test
from typer.testing import CliRunner

from autograder.cli import app
from autograder.errors import UserError
from autograder.gradebook import reading
from autograder.grading import pool
from tests.lms.invented import COURSE, RIGHT, WRONG, QuickPool, notebook, table, write_zip

DUE = datetime(2027, 3, 9, 23, 59)
STUDENTS = ["1", "2", "3"]
# Never uploads, and may be named by student 1.
PARTNER = "4"
APPEND_ONLY = ("uploads", "readings", "rosters", "decisions", "marks", "history")


@dataclass(frozen=True)
class Work:
    number: int
    time: datetime
    is_right: bool
    partner: str = ""

    def text(self, student):
        return notebook(student, self.partner, f"{RIGHT if self.is_right else WRONG}  # {self.number}")


@dataclass(frozen=True)
class Download:
    """What the LMS held at one moment."""

    number: int
    time: datetime
    works: dict
    extensions: dict


def files_of(system, dates, download):
    names = {
        "moodle": lambda student, work: f"S_{student}0_assignsubmission_file/a.ipynb",
        "blackboard": lambda student, work: f"T_{student}_attempt_{work.time:%Y-%m-%d-%H-%M-%S}_a.ipynb",
        "canvas": lambda student, work: f"s{'_LATE' * (work.time > DUE)}_{student}0_{900 + work.number}_a.ipynb",
    }
    files = {}
    for student, work in download.works.items():
        date = {"uploads": work.time, "other zone": work.time + timedelta(hours=5), "download": download.time}[dates]
        files[ZipInfo(names[system](student, work), date.timetuple()[:6])] = work.text(student)
    return files


def roster_of(system, download):
    everyone = [*STUDENTS, PARTNER]
    if system == "blackboard":
        return table([["ID"], *([student] for student in everyone)])
    if system == "canvas":
        return table([["Student", "ID", "SIS Login ID", "Section"], *(["S", f"{n}0", n, "A"] for n in everyone)])
    rows = [["Identifier", "ID number", "Status", "Last modified (submission)", "Last modified (grade)"]]
    for student in everyone:
        work, until = download.works.get(student), download.extensions.get(student)
        status = f"Extension granted until: {until:%d %B %Y, %H:%M}" if until else ""
        rows.append([f"Participant {student}0", student, status, f"{work.time:%d %B %Y, %H:%M}" if work else "-", "-"])
    return table(rows)


class Instructor:
    """Runs the real commands on a gradebook of their own."""

    def __init__(self, course, folder, system, dates):
        self.course, self.folder, self.system, self.dates = course, folder, system, dates
        folder.mkdir()
        self.out, self.typed_times = folder / "grading", {}

    def submission(self, student):
        return student if self.system == "blackboard" else f"{self.system}-{student}0"

    def run(self, *arguments):
        times = ", ".join(f'"{self.submission(student)}": {time}' for student, time in self.typed_times.items())
        (self.course / "course.yml").write_text(f"{COURSE}    handed_in: {{{times}}}\n")
        place = ["--course", self.course, "--out", self.out]
        done = CliRunner().invoke(app, list(map(str, [*arguments, *place])), catch_exceptions=False)
        if done.exit_code == 130:
            raise KeyboardInterrupt
        assert not done.exit_code, done.output

    def grade(self, download):
        (self.folder / "roster.csv").write_bytes(roster_of(self.system, download))
        source = write_zip(self.folder / "download.zip", files_of(self.system, self.dates, download))
        self.run("grade", "scale", source, "--roster", self.folder / "roster.csv")

    def replace(self, student, work):
        (path := self.folder / f"{self.submission(student)}.ipynb").write_text(work.text(student))
        self.run("grade", "scale", path)

    def type_time(self, student, time):
        self.typed_times[student] = time

    def grades(self):
        self.run("export", "scale", "--to", self.folder / "up.csv")
        rows = csv.DictReader(io.StringIO((self.folder / "up.csv").read_text("utf-8-sig")))
        return {row["student"]: float(row["grade"]) if row["grade"] else None for row in rows}

    def tables(self):
        if not (self.out / "gradebook.sqlite").exists():
            return {}
        with closing(sqlite3.connect(self.out / "gradebook.sqlite")) as db:
            names = [row[0] for row in db.execute("SELECT name FROM sqlite_master WHERE type = 'table'")]
            return {name: db.execute(f"SELECT * FROM {name} ORDER BY rowid").fetchall() for name in names}


def interrupted_after(steps, function):
    calls = count()

    def interrupted(*arguments):
        if next(calls) >= steps:
            raise KeyboardInterrupt
        return function(*arguments)

    return interrupted


class Term(RuleBasedStateMachine):
    def __init__(self, course):
        super().__init__()
        self.course, self.folder, self.numbers = course, Path(tempfile.mkdtemp(dir=course.parent)), count(1)
        self.now, self.works, self.extensions = DUE - timedelta(hours=30), {}, {}
        # What the instructor has downloaded, and has given to `grade`; and the downloads that it did not finish.
        self.downloads, self.given, self.unfinished = [], [], {}
        # By student: the work that a decision was about, and the decision.
        self.replacements, self.typed = {}, {}
        # Runs of downloads, with the decisions between them.
        self.steps = [[]]
        self.tables = {}

    @initialize(
        system=st.sampled_from(["moodle", "blackboard", "canvas"]),
        dates=st.sampled_from(["uploads", "other zone", "download"]),
        # Every student uploads again and again, so that the order of the downloads could always matter.
        hours=st.lists(st.sampled_from([2, 5, 9]), min_size=3, max_size=3),
        first=st.integers(0, 3),
    )
    def start(self, system, dates, hours, first):
        self.system, self.instructor = system, Instructor(self.course, self.folder / "first", system, dates)
        self.upload([("1", False, True)], hours=1, extend=None)
        for number, wait in enumerate(hours):
            self.upload([("1", number != 1, True), ("2", number == 1, False)], wait, extend=None)
        self.grade(first)

    @rule(
        uploads=st.lists(st.tuples(st.sampled_from(STUDENTS), st.booleans(), st.booleans()), min_size=1, max_size=3),
        hours=st.sampled_from([1, 7, 20]),
        extend=st.none() | st.sampled_from(STUDENTS),
    )
    def upload(self, uploads, hours, extend):
        for student, is_right, with_partner in uploads:
            self.now += timedelta(hours=hours, minutes=11)
            self.works[student] = Work(
                next(self.numbers), self.now, is_right, PARTNER * (with_partner and student == "1")
            )
        if extend and self.system == "moodle":
            self.extensions[extend] = DUE + timedelta(days=1)
        self.downloads.append(
            Download(next(self.numbers), self.now + timedelta(minutes=10), dict(self.works), dict(self.extensions))
        )

    @rule(age=st.integers(0, 3))
    def grade(self, age):
        download = self._download(age)
        self.instructor.grade(download)
        self.unfinished.pop(download.number, None)
        self._check()

    @rule(age=st.integers(0, 3), steps=st.integers(0, 2), while_reading=st.booleans(), resume=st.booleans())
    def grade_and_interrupt(self, age, steps, while_reading, resume):
        download = self._download(age)
        self.unfinished[download.number] = download

        def grade_some(quick, jobs, whole=QuickPool.grade):
            yield from islice(whole(quick, jobs), steps)
            raise KeyboardInterrupt

        with pytest.MonkeyPatch.context() as patch, suppress(KeyboardInterrupt):
            if while_reading:
                patch.setattr(reading, "read_upload", interrupted_after(steps, reading.read_upload))
            else:
                patch.setattr(QuickPool, "grade", grade_some)
            self.instructor.grade(download)
        self._check()
        if resume:
            self.grade(age)

    @precondition(lambda self: self.given and not self.unfinished)
    @rule()
    def repeat_the_last_download(self):
        self.instructor.grade(self.given[-1])
        self.steps[-1].append(self.given[-1])
        before = self.instructor.tables()
        self.instructor.grade(self.given[-1])
        assert self.instructor.tables() == before

    @precondition(lambda self: self.given and not self.unfinished)
    @rule(data=st.data(), is_right=st.booleans(), age=st.integers(0, 3))
    def grade_an_emailed_file(self, data, is_right, age):
        student, original = data.draw(st.sampled_from(list(self._newest().works.items())))
        work = replace(original, number=next(self.numbers), is_right=is_right)
        self.replacements[student] = original, work
        self._decide(Instructor.replace, student, work)
        self.grade(age)

    @precondition(lambda self: self.given and not self.unfinished)
    @rule(data=st.data(), days=st.integers(0, 2), age=st.integers(0, 3))
    def type_a_time(self, data, days, age):
        student, original = data.draw(st.sampled_from(list(self._newest().works.items())))
        time = DUE + timedelta(days=days, minutes=-next(self.numbers))
        self.typed[student] = original, time
        self._decide(Instructor.type_time, student, time)
        self.grade(age)

    def _download(self, age):
        download = self.downloads[max(len(self.downloads) - 1 - age, 0)]
        self.given.append(download)
        self.steps[-1].append(download)
        return download

    def _decide(self, action, *arguments):
        action(self.instructor, *arguments)
        self.steps += [(action, arguments), []]
        self._check()

    def _newest(self):
        return max(self.given, key=lambda download: download.number)

    def _deserved(self, student):
        """The grade of the newest work that the instructor was shown; and whether it may rightly be held."""
        uploader = "1" if student == PARTNER else student
        original = self._newest().works.get(uploader)
        replaced, replacement = self.replacements.get(uploader, (None, None))
        work = replacement if replaced == original else original
        if not work or (student == PARTNER and not work.partner):
            return None, False
        timed, typed = self.typed.get(uploader, (None, None))
        time = typed if timed == original else original.time
        due = self._newest().extensions.get(uploader, DUE)
        days = max(math.ceil((time - due) / timedelta(days=1)), 0)
        lacks_its_time = self.system == "canvas" and time > DUE and timed != original
        return max(8 * work.is_right - days, 0) / 2, lacks_its_time or timed not in (None, original)

    def _is_like_a_withdrawal(self, student, given):
        """A worksheet given after a newer one lacks their hand-in, and no time in it shows that it is the older."""
        student, newest = "1" if student == PARTNER else student, self._newest()
        current = [each for each in given if each.works.items() <= newest.works.items()][-1]
        lost_extension = current.extensions.get(student) != newest.extensions.get(student)
        return self.system == "moodle" and (student not in current.works or lost_extension)

    def _check_grades(self, grades, given):
        for student, grade in grades.items():
            deserved, may_be_held = self._deserved(student)
            # Until an interrupted download is given again, its students are refused or held.
            may_be_held = may_be_held or bool(self.unfinished) or self._is_like_a_withdrawal(student, given)
            assert grade == deserved or (grade is None and may_be_held), (student, grade, deserved)

    def _check(self):
        before = self.instructor.tables()
        for name in APPEND_ONLY:
            assert set(before[name]) >= set(self.tables.get(name, []))
        self.tables = before
        try:
            self._check_grades(self.instructor.grades(), self.given)
            self.instructor.run("export", "--to", self.instructor.folder / "term.csv")
        except UserError as refusal:
            assert self.unfinished and "no grade goes out" in str(refusal)
        assert self.instructor.tables() == before

    @precondition(lambda self: len(self.given) > 1 and not self.unfinished)
    @rule(order=st.randoms(use_true_random=False))
    def start_again_in_another_order(self, order):
        other = Instructor(self.course, self.folder / str(next(self.numbers)), self.system, self.instructor.dates)
        given = []
        for step in self.steps:
            if isinstance(step, list):
                downloads = list({download.number: download for download in step}.values())
                for download in order.sample(downloads, len(downloads)):
                    other.grade(download)
                    given.append(download)
            else:
                step[0](other, *step[1])
        first, second = self.instructor.grades(), other.grades()
        self._check_grades(second, given)
        for student in first:
            if not any(self._is_like_a_withdrawal(student, each) for each in (given, self.given)):
                assert first[student] == second[student]

    def teardown(self):
        shutil.rmtree(self.folder)


@pytest.mark.parametrize("examples", [25, pytest.param(150, marks=pytest.mark.slow)])
def test_any_history_gives_the_deserved_grades(course, monkeypatch, examples):
    monkeypatch.setattr(pool, "open_pool", lambda *_: nullcontext(QuickPool()))
    limits = settings(
        max_examples=examples,
        stateful_step_count=14,
        deadline=None,
        derandomize=True,
        database=None,
        # Shrinking a history of real commands takes many minutes.
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    run_state_machine_as_test(lambda: Term(course.folder), settings=limits)
