"""Weights, dropped grades and slip days. The right code alone earns 4.0 of 5, and each day late costs 0.5."""

import csv
import shutil

import pytest

from tests.lms.invented import RIGHT, WRONG, notebook, write_zip

DUES = {"scale": 9, "second": 16, "third": 23}


@pytest.fixture
def term(office):
    class Term:
        def __init__(self):
            for name in ("second", "third"):
                shutil.copytree(office.folder / "solutions/scale", office.folder / "solutions" / name)
            (office.folder / "roster.csv").write_text("ID,Name\n1,<b>Ana\n2,Ben\n3,Eva\n")
            self.set()

        def set(self, *lines, **settings):
            text = "timezone: UTC\nscale: {max: 5, decimals: 2}\nlate: {percent_per_day: 10}\n"
            text += "".join(f"{line}\n" for line in lines) + "assignments:\n"
            # Not in the order of their due dates.
            for name in ("third", "scale", "second"):
                text += f"  {name}: {{due: 2027-03-{DUES[name]:02} 23:59, {settings.get(name, '')}}}\n"
            (office.folder / "course.yml").write_text(text)

        def grade(self, name, *works):
            """Each work is a student, their days late and their notebook."""
            files = {
                f"T_{student}_attempt_2027-03-{DUES[name] + days:02}-12-00-00_a.ipynb": text
                for student, days, text in works
            }
            office.run("grade", name, write_zip(office.folder / "a.zip", files), "--roster", "roster.csv")

        def table(self):
            self.said = office.run("export", "--to", "term.csv")
            rows = csv.DictReader((office.folder / "term.csv").read_text("utf-8-sig").splitlines())
            return {row["student"]: " ".join(row.get(name) or "-" for name in [*DUES, "total"]) for row in rows}

        def page(self, path):
            return (office.folder / "grading" / path).read_text()

    return Term()


def work(student, days=0, code=RIGHT, **fields):
    return student, days, notebook(str(student), code=f"{code}  # {student}", **fields)


def test_the_total_is_the_weighted_mean_less_the_lowest(term):
    term.grade("scale", work(1), work(2, code=WRONG), work(3))
    term.grade("second", work(1, days=2), work(2))
    assert term.table() == {"1": "4 3 - 3.5", "2": "0 4 - 2", "3": "4 - - 2"}
    term.grade("third", work(1, days=1), work(2, days=1), work(3))
    term.set(second="weight: 2", third="weight: 5")
    assert [row.split()[-1] for row in term.table().values()] == ["3.44", "3.19", "3"]
    term.set("drop_lowest: 1", second="weight: 2", third="weight: 5")
    assert [row.split()[-1] for row in term.table().values()] == ["3.58", "3.64", "4"]
    term.set("drop_lowest: 9", third="weight: 0")
    assert [row.split()[-1] for row in term.table().values()] == ["4", "4", "4"]


def test_the_total_is_rounded_once(term, office):
    term.grade("scale", work(1, days=1))
    term.grade("second", work(1, days=3))
    course = office.folder / "course.yml"
    course.write_text(course.read_text().replace("decimals: 2", "decimals: 0"))
    assert term.table()["1"] == "4 3 - 3"


def test_there_is_no_total_while_a_grade_waits_or_work_is_nobodys(term):
    term.set("drop_lowest: 1")
    term.grade("scale", work(1, answer="Unmarked."), work(2), work(3))
    term.grade("second", work(1), work(2), work("stray"))
    assert term.table() == {"1": "- 4 - -", "2": "4 4 - 4", "3": "4 - - -"}
    assert "No total for Eva (3). Some work in second may be theirs." in term.said
    assert "This is not a zero" in term.page("by-student/1.html")
    term.set("drop_lowest: 1", second="owners: {stray: []}")
    assert term.table()["3"] == "4 - - 4"


def test_a_zero_is_named_and_only_for_a_student_of_that_assignment(term, office):
    term.grade("scale", work(1), work(2), work(3))
    (office.folder / "roster.csv").write_text("ID,Name\n1,Ana\n2,Ben\n")
    term.grade("second", work(1))
    assert term.table() == {"1": "4 4 - 4", "2": "4 - - 2", "3": "4 - - -"}
    assert "second counts as zero for Ben (2)" in term.said and "on no roster of second" in term.said
    term.set(second="excused: [2, 3]")
    assert term.table() == {"1": "4 4 - 4", "2": "4 - - 4", "3": "4 - - 4"}
    assert "Excused" in term.page("by-student/2.html")


def test_slip_days_go_to_the_earliest_late_work_in_whatever_order_it_is_graded(term):
    term.set("slip_days: 3")
    term.grade("third", work(1, days=2), work(2, days=1))
    assert term.table()["1"] == "- - 4 4"
    term.grade("second", work(1, days=2), work(2, days=4))
    term.grade("scale", work(1), work(2))
    table = term.table()
    assert (table["1"], table["2"]) == ("4 4 3.5 3.83", "4 3.5 3.5 3.67")
    assert "Days late: 2. Slip days used: 1. Points deducted: 1." in term.page("third/reports/1.html")
    page = term.page("by-student/1.html")
    for text in ("&lt;b&gt;Ana (1)", "Total: 3.83 / 5", "Slip days used: 3 of 3", 'href="../third/reports/1.html"'):
        assert text in page


def test_partners_spend_their_own_slip_days_and_each_gets_a_true_report(term, office):
    term.grade("scale", work(1, days=2), work(2))
    term.grade("second", work(1, days=1, partner="2"))
    term.set("slip_days: 2")
    table = term.table()
    assert (table["1"], table["2"]) == ("4 3.5 - 3.75", "4 4 - 4")
    assert "Grade: 3.5 / 5" in term.page("second/reports/1 1.html")
    assert "Grade: 4 / 5" in term.page("second/reports/1 2.html")
    assert not (office.folder / "grading/second/reports/1.html").exists()


def test_late_work_waits_while_the_slip_days_left_are_not_known(term):
    term.set("slip_days: 2", scale="attempts: {1: 5, 2: 5}")
    term.grade("scale", work(1), work(2))
    term.grade("second", work(1, days=1), work(2))
    table = term.table()
    assert (table["1"], table["2"]) == ("- - - -", "- 4 - -")
    assert "slip days left are not known" in term.said
