"""Taking back what was given by mistake."""

import pytest

from autograder.errors import UserError
from autograder.gradebook import reading
from tests.gradebooks import mark, sql
from tests.lms import invented
from tests.lms.invented import WRONG, Student, notebook


def downloads(system):
    """This assignment's, and another's that came later."""
    everyone = [Student(5), Student(6)]
    files_of, roster = invented.SYSTEMS[system]
    right = {name: text for student in everyone for name, text in files_of(student).items()}
    right_roster = roster(everyone)
    for student in everyone:
        student.notebook, student.time = notebook(code=WRONG), student.time.replace(day=16)
    wrong = {name.replace("_903", "_904"): text for s in everyone for name, text in files_of(s).items()}
    return (right, right_roster), (wrong, roster(everyone))


@pytest.mark.parametrize("system", ["moodle", "canvas", "blackboard", "brightspace"])
def test_another_assignments_download_is_taken_back_with_no_mark_lost(office, system):
    right, wrong = downloads(system)
    office.grade(*right)
    mark(office.folder, office.export("csv")[1][-2], "test_data", points=1)
    before = office.export("csv")
    office.grade(*wrong)
    rows = sql(office.folder / "grading", "SELECT * FROM uploads")
    assert office.export("csv") != before
    assert "Took back 2 submission(s)" in office.run("undo", "scale")
    assert office.export("csv") == before
    assert sql(office.folder / "grading", "SELECT * FROM uploads") == rows
    office.grade(*wrong)
    assert office.export("csv") != before


def test_a_wrong_folder_that_was_interrupted_no_longer_blocks_the_export(office, monkeypatch):
    office.grade({"1.ipynb": notebook(), "2.ipynb": notebook(code=WRONG)})
    source = invented.write_zip(office.folder / "wrong.zip", {"a.ipynb": notebook(), "b.ipynb": notebook()})
    with monkeypatch.context() as cut_short:

        def interrupt(*arguments):
            raise KeyboardInterrupt

        cut_short.setattr(reading, "read_upload", interrupt)
        office.run("grade", "scale", source)
    with pytest.raises(UserError, match="`undo`"):
        office.export("csv")
    office.run("undo", "scale")
    assert office.grades() == {"1": 4, "2": 0}
    assert sorted(path.stem for path in office.folder.glob("grading/scale/reports/*")) == ["1", "2"]


def test_each_undo_goes_one_command_further_back(office):
    office.grade({"1.ipynb": notebook(code=WRONG), "2.ipynb": notebook()})
    (office.folder / "1.ipynb").write_text(notebook())
    office.run("grade", "scale", "1.ipynb")
    for expected in ({"1": 0, "2": 4}, {}):
        office.run("undo", "scale")
        assert office.grades() == expected
    with pytest.raises(UserError, match="Nothing that was given"):
        office.run("undo", "scale")
