"""An invented class, and the files that each LMS would give for it."""

import csv
import io
import json
import zipfile
from dataclasses import dataclass
from datetime import datetime, timedelta

from autograder.result import Result, TaskResult

COURSE = """
timezone: America/Bogota
scale: {max: 5, decimals: 1}
late: {percent_per_day: 10}
assignments:
  scale:
    due: 2027-03-09 23:59
"""
RIGHT = "def standardise(X):\n    return (X - X.mean(axis=0)) / X.std(axis=0)"
WRONG = "def standardise(X):\n    raise ValueError"
_FIRST = ["Ana María", "José", "Ñusta", "Zoë", "Luis", "Iván", "Sofía"]
_LAST = ["Peña Ríos", "O'Neil", "Gómez, Jr.", "Müller", "de la Cruz-Díaz"]


def notebook(student="", partner="", code=RIGHT, answer=""):
    cells = [f"student_id = {student!r}\npartner_id = {partner!r}", code, f"answer_test_data = {answer!r}"]
    return json.dumps({"cells": [{"cell_type": "code", "source": cell} for cell in cells]})


@dataclass
class Student:
    """Of every six, the first two are a pair, the third is two days late and the fourth is absent."""

    n: int

    def __post_init__(self):
        n = self.n
        self.id, self.user, self.email = str(1020300 + n), f"u_{n}", f"u{n}@example.edu"
        # The fifth and sixth are namesakes, and so are any two who are 35 apart.
        alike = n - (n % 6 == 5)
        self.first, self.last = _FIRST[alike % 7], _LAST[alike % 5]
        self.name = f"{self.first} {self.last}"
        self.uploads, self.late, self.absent = n % 6 not in (1, 3), n % 6 == 2, n % 6 == 3
        self.author = n - (n % 6 == 1)
        self.time = datetime(2027, 3, 9, 23, 59) + timedelta(hours=25 if self.late else -(n % 20))
        self.right, self.mark = self.author % 5 != 4, self.author % 11 / 5
        partner = f"{1020301 + n:,}".replace(",", ".") if n % 6 == 0 else ""
        self.notebook = notebook(self.id, partner, RIGHT if self.right else WRONG, f"answer #{n}#")
        self.grade = None if self.absent else round(max(8 * self.right + self.mark - 2 * self.late, 0) / 2, 1)


def students(size):
    return [Student(n) for n in range(size)]


def table(rows, encoding="utf-8-sig", **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue().encode(encoding)


def write_zip(path, files):
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return path


def moodle_files(s):
    return {f"{s.name}_{4000 + s.n}_assignsubmission_file/taller 1.ipynb": s.notebook}


def moodle_roster(everyone):
    header = "Identificador|Nombre completo|Número de ID|Dirección de correo|Estado|Calificación|Calificación máxima"
    header += "|Última modificación (entrega)|Última modificación (calificación)|Comentarios de retroalimentación"
    rows = [header.split("|")]
    for s in everyone:
        status = "Enviado para calificar" if s.uploads else "Sin entrega"
        time = f"{'jueves' if s.late else 'martes'}, {s.time.day} de marzo de 2027, {s.time:%H:%M}"
        rows.append([f"Participante{4000 + s.n}", s.name, s.id, s.email, status, "", "5,00"])
        rows[-1] += [time if s.uploads else "-", "-", ""]
    return table(rows)


def moodle_gradebook(everyone):
    header = "Nombre|Apellido(s)|Número de ID|Dirección de correo|Tarea:Quiz (Real)|Tarea:Scale (Real)"
    header += "|Total del curso (Real)|Última descarga de este curso"
    rows = [[s.first, s.last, s.id, s.email, "3,00", "-", "3,00", "1804600000"] for s in everyone]
    return table([header.split("|"), *rows], "utf-8", delimiter=";")


def canvas_files(s):
    name = "".join(filter(str.isalnum, s.last + s.first)).lower()
    return {f"{name}{'_LATE' * s.late}_{5000 + s.n}_{903000 + s.n}_taller_1-2.ipynb": s.notebook}


def canvas_roster(everyone):
    header = ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "Quiz (88122)", "Scale (88123)", "Final Score"]
    special = [[*[""] * 6, "Manual Posting", ""], ["    Points Possible", *[""] * 4, "10.00", "5.00", "(read only)"]]
    rows = [[f"{s.last}, {s.first}", 5000 + s.n, s.id, s.user, "A", "7.00", "", "70"] for s in everyone]
    return table([header, *special, *rows, ["Student, Test", 99, "", "5a1f", "A", "", "", ""]], "utf-8")


def blackboard_files(s):
    files = {}
    for time, work in [(s.time, s.notebook), (s.time - timedelta(days=3), notebook(code=WRONG))][: 1 + (s.n % 6 == 5)]:
        attempt = f"Taller_1_{s.user}_attempt_{time:%Y-%m-%d-%H-%M}-30"
        files |= {
            f"{attempt}.txt": f"Name: {s.name} ({s.user})\r\nAssignment: Taller_1\r\n",
            f"{attempt}_a.ipynb": work,
        }
    return files


def blackboard_roster(everyone):
    header = ["Last Name", "First Name", "Username", "Student ID", "Last Access", "Availability"]
    header += ["Quiz [Total Pts: 10 Score] |409580", "Scale [Total Pts: 5 Score] |409581"]
    rows = [[s.last, s.first, s.user, s.id, "2027-03-01 10:00:00", "Yes", "7.00", "Needs Grading"] for s in everyone]
    return table([header, *rows], "utf-16", delimiter="\t", quoting=csv.QUOTE_ALL)


def brightspace_files(s):
    time = f"Mar {s.time.day}, 2027 {s.time.hour % 12 or 12}{s.time:%M} {'PM' if s.time.hour > 11 else 'AM'}"
    return {f"{20000 + s.n}-88123 - {s.name} - {time}/taller.ipynb": s.notebook, "index.html": "<html>"}


def brightspace_roster(everyone):
    header = ["OrgDefinedId", "Username", "Last Name", "First Name", "Email"]
    header += ["Scale Points Grade <Numeric MaxPoints:5 Weight:20>", "End-of-Line Indicator"]
    return table([header, *([f"#{s.id}", f"#{s.user}", s.last, s.first, s.email, "", "#"] for s in everyone)])


def plain_roster(everyone):
    return table([["Código", "Nombres", "Apellidos", "Grupo"], *([s.id, s.first, s.last, "1"] for s in everyone)])


def classroom_files(s):
    return {f"Taller 1/scale({s.n}).ipynb": s.notebook}


def classroom_roster(everyone):
    rows = [[s.last, s.first, s.email, s.id] for s in everyone]
    return table([["Last Name", "First Name", "Email Address", "ID"], ["Points", "", "", ""], *rows])


def gradescope_files(s):
    return {f"assignment_7_export/submission_{700 + s.n}/taller.ipynb": s.notebook}


def gradescope_metadata(everyone):
    return "---\n" + "".join(
        f"submission_{700 + s.n}:\n  :submitters:\n  - :name: {json.dumps(s.name)}\n    :sid: '{s.id}'\n"
        f"    :email: {s.email}\n  :created_at: {s.time + timedelta(hours=5)}.123456000 Z\n  :score: 0.0\n"
        for s in everyone
        if s.uploads
    )


def nbgrader_files(s):
    stamp = f"{s.time + timedelta(hours=5)}.000123 UTC"
    files = {"scale/scale.ipynb": s.notebook, "scale/timestamp.txt": stamp, "other/timestamp.txt": stamp}
    return {f"submitted/{s.id}/{name}": text for name, text in (files | {"other/a.ipynb": notebook()}).items()}


SYSTEMS = {
    "moodle": (moodle_files, moodle_roster),
    "canvas": (canvas_files, canvas_roster),
    "blackboard": (blackboard_files, blackboard_roster),
    "brightspace": (brightspace_files, brightspace_roster),
    "gradescope": (gradescope_files, plain_roster),
    "classroom": (classroom_files, classroom_roster),
    "nbgrader": (nbgrader_files, plain_roster),
}


def download(system, everyone, folder):
    """The paths of the submissions zip and of the roster."""
    files_of, roster = SYSTEMS[system]
    files = {name: content for s in everyone if s.uploads for name, content in files_of(s).items()}
    if system == "gradescope":
        files["assignment_7_export/submission_metadata.yml"] = gradescope_metadata(everyone)
    (folder / "roster.csv").write_bytes(roster(everyone))
    return write_zip(folder / "download.zip", files), folder / "roster.csv"


class QuickPool:
    """Gives 8 points to the right code without running it. The round trips use the real pool."""

    def grade(self, jobs):
        for key, job in jobs:
            code = TaskResult(title="Code", score=8 * (RIGHT in job.work.code), max_score=8)
            answered = "answer_test_data = ''" not in job.work.code
            question = TaskResult(title="Why", score=0, max_score=2, answer="a" * answered, pending=2 * answered)
            tasks = {"standardise": code, "test_data": question}
            about = {"held": job.work.doubt, "notes": job.work.notes}
            yield key, Result(assignment="scale", status="graded", max_score=10, tasks=tasks, **about).totalled()
