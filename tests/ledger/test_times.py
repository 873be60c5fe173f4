"""When work came in, and against which deadline. The right code alone earns 4.0, and each day late costs 0.5."""

from datetime import datetime, timedelta
from zipfile import ZipInfo

import pytest

from autograder.errors import UserError
from tests.lms.invented import RIGHT, WRONG, QuickPool, notebook, table, write_zip

ON_TIME, LATE = datetime(2027, 3, 9, 20, 0), datetime(2027, 3, 12, 20, 0)
DUE, OVERRIDE = "9 March 2027, 11:59 PM", "12 March 2027, 11:59 PM"


def worksheet(*times, status=(), due=()):
    rows = [["Identifier", "ID number", "Status", "Due date", "Last modified (submission)", "Last modified (grade)"]]
    for number, time in enumerate(times, 1):
        cells = [each[number - 1] if each else "" for each in (status, due)]
        rows.append([f"Participant 4{number}", number, *cells, f"{time:%d %B %Y, %I:%M %p}" if time else "-", "-"])
    return table(rows)


def download(*dates, code=RIGHT):
    """A date of None is that of a zip that keeps none."""
    return {
        ZipInfo(f"S_4{number}_assignsubmission_file/a.ipynb", (date or datetime(1980, 1, 1)).timetuple()[:6]): notebook(
            code=f"{code}  # {number}"
        )
        for number, date in enumerate(dates, 1)
    }


def grades(office):
    return list(office.grades().values())


def test_a_later_list_does_not_erase_the_worksheets_times(office):
    office.grade(download(None, None), worksheet(ON_TIME, LATE))
    (office.folder / "list.csv").write_text("Código,Nombre\n1,Ana Uno\n2,Ben Dos\n")
    office.run("grade", "scale", "--roster", "list.csv")
    assert grades(office) == [4, 2.5]


@pytest.mark.parametrize("zone_gap", [0, 5, -6])
def test_a_worksheet_that_the_zip_contradicts_holds_the_grade_until_a_new_one(office, zone_gap):
    files = download(*(time + timedelta(hours=zone_gap) for time in (ON_TIME - timedelta(minutes=3), LATE)))
    assert "newer than the worksheet says" in office.grade(files, worksheet(ON_TIME, ON_TIME - timedelta(hours=1)))
    assert grades(office) == [4, None]
    office.grade(files, worksheet(ON_TIME, LATE))
    assert grades(office) == [4, 2.5]


@pytest.mark.parametrize(
    "dates", [(LATE, LATE), (LATE, LATE + timedelta(hours=1)), (ON_TIME + timedelta(hours=9),) * 2]
)
def test_the_dates_of_a_download_or_a_copy_prove_nothing(office, dates):
    office.grade(download(*dates), worksheet(ON_TIME, ON_TIME - timedelta(days=3)))
    assert grades(office) == [4, 4]
    office.grade(download(*dates), worksheet(ON_TIME, LATE))
    assert grades(office) == [4, None]


@pytest.mark.parametrize(
    ("due", "expected"),
    [
        ([DUE, DUE, OVERRIDE], [2.5, 2.5, 4]),
        ([DUE, OVERRIDE, OVERRIDE], [2.5, 4, 4]),
        # The LMS's own due date is not the course's.
        ([OVERRIDE] * 3, [2.5] * 3),
        (["10 March 2027, 8:00 AM", "10 March 2027, 8:00 AM", OVERRIDE], [2.5, 2.5, 4]),
        (["10 March 2027, 8:00 AM", OVERRIDE, OVERRIDE], [2.5, None, None]),
    ],
)
def test_only_a_due_date_later_than_the_classs_is_an_extension(office, due, expected):
    office.grade(download(None, None, None), worksheet(LATE, LATE, LATE, due=due))
    assert grades(office) == expected


def test_an_extension_that_a_later_worksheet_lacks_is_held_until_it_is_typed(office):
    office.grade(download(None), worksheet(LATE, status=[f"Extension granted until: {OVERRIDE}"]))
    assert "One worksheet gives 1 an extension" in office.grade(download(None), worksheet(LATE))
    assert grades(office) == [None]
    office.settle("extensions: {1: 2027-03-09 23:59}")
    assert grades(office) == [2.5]


def test_a_reopened_attempt_keeps_the_earlier_work_and_is_never_nothing(office):
    office.grade(download(None, None), worksheet(ON_TIME, LATE, None))
    said = office.grade(
        download(None), worksheet(ON_TIME, LATE + timedelta(days=9), LATE, status=["", *["Reopened"] * 2])
    )
    assert grades(office) == [4, 2.5, None]
    assert "Their attempt was reopened" in said and "Handed in nothing" not in said


def test_withdrawn_work_and_work_that_the_download_lacks_have_no_grade(office):
    office.grade(download(None, None), worksheet(ON_TIME, ON_TIME, None))
    said = office.grade(download(None), worksheet(ON_TIME, None, ON_TIME))
    assert grades(office) == [4, None, None]
    assert "withdrawn" in said and "The worksheet shows a hand-in" in said and "Handed in nothing" not in said


@pytest.mark.parametrize(("stamp", "grade"), [("2027-03-10 08:00:00.0 CET", 3.5), ("yesterday", None)])
def test_a_time_that_cannot_be_read_is_not_on_time(office, stamp, grade):
    office.grade({"1/scale/scale.ipynb": notebook(), "1/scale/timestamp.txt": stamp})
    assert grades(office) == [grade]


def test_a_file_from_elsewhere_waits_for_its_time_if_the_worksheet_shows_a_late_one(office):
    assert "shows a late hand-in" in office.grade(
        {"1.ipynb": notebook(), "2.ipynb": notebook()}, worksheet(ON_TIME, LATE)
    )
    assert grades(office) == [4, None]
    office.settle("handed_in: {2: 2027-03-10}")
    assert grades(office) == [4, 3.5]


def test_the_dates_in_the_zip_tell_an_old_download_that_comes_alone(office):
    other = ON_TIME - timedelta(days=1)
    office.grade(download(other, LATE), worksheet(other, LATE))
    first, second = download(other, ON_TIME).items(), download(other, ON_TIME, code=WRONG).items()
    assert "Newer work than this counts for moodle-42" in office.grade(dict([next(iter(first)), list(second)[1]]))
    assert grades(office) == [4, 2.5]


def test_the_folder_that_was_given_last_counts(office):
    for name, code in {"final": RIGHT, "drafts": WRONG}.items():
        write_zip(office.folder / f"{name}.zip", {f"{n}.ipynb": notebook(code=f"{code}  # {n}") for n in (1, 2)})
    for name, grade in [("final", 4), ("drafts", 0), ("final", 4)]:
        said = office.run("grade", "scale", f"{name}.zip")
        assert grades(office) == [grade, grade]
    assert "drafts.zip); number 1 counts" in said


def test_an_interrupted_grade_lets_no_older_grade_out(office, monkeypatch):
    office.grade(download(None, code=WRONG), worksheet(ON_TIME, None))
    with monkeypatch.context() as cut_short:
        cut_short.setattr(QuickPool, "grade", lambda pool, jobs: iter(list(jobs)[:0]))
        office.grade(download(None, None), worksheet(LATE, LATE))
    with pytest.raises(UserError, match="not graded yet"):
        office.export("csv")
    office.run("grade", "scale")
    assert grades(office) == [2.5, 2.5]


def test_newer_work_under_an_id_that_is_set_aside_is_mentioned(office):
    office.grade({"1.ipynb": notebook(code=WRONG), "2.ipynb": notebook()})
    office.settle("owners: {1: []}")
    assert "other work has come" not in office.run("grade", "scale")
    assert "1 is set aside, and other work has come" in office.grade({"1.ipynb": notebook(), "2.ipynb": notebook()})
