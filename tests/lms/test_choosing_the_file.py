"""Several files in one submission. The right code alone earns 4.0."""

import json

import jupytext
import nbformat
import pytest
from nbconvert import PythonExporter

from autograder.authoring.handout import load_handout
from autograder.collect.work import Unreadable
from autograder.course import Course
from tests.engine.handed_in import write_class, zipped
from tests.engine.test_files_beside import chosen
from tests.gradebooks import result_of
from tests.lms import invented
from tests.lms.invented import RIGHT, WRONG, Student, notebook
from tests.lms.test_replacements import emailed

PDF = b"%PDF-1.7"


@pytest.fixture(scope="module")
def scale(sample_course):
    assignment = Course.open(sample_course.folder).assignment("scale")
    return load_handout(assignment), assignment.released.read_text()


def below_the_stubs(blank, *sources):
    made = nbformat.reads(blank, 4)
    made.cells += [nbformat.v4.new_code_cell(source) for source in sources]
    return nbformat.writes(made)


def as_colab_exports(text):
    cells = nbformat.reads(text, 4).cells
    parts = [f'"""{cell.source}"""' if cell.cell_type == "markdown" else cell.source for cell in cells]
    return "\n\n".join(parts).replace("    %time", "#     %time")


BESIDE = {
    "scale.ipynb": lambda solved, blank: blank,
    "report.pdf": lambda solved, blank: PDF,
    "mine.ipynb - Colab.pdf": lambda solved, blank: PDF,
    "mine.html": lambda solved, blank: f"<!DOCTYPE html><pre>{RIGHT}</pre>",
    "mine (1).ipynb": lambda solved, blank: solved,
    "nbconvert.py": lambda solved, blank: PythonExporter().from_notebook_node(nbformat.reads(solved, 4))[0],
    "jupytext.py": lambda solved, blank: jupytext.writes(nbformat.reads(solved, 4), "py:percent"),
    "colab.py": lambda solved, blank: as_colab_exports(solved),
    "blank.py": lambda solved, blank: as_colab_exports(blank),
    "lecture.ipynb": lambda solved, blank: notebook(code="class KMeans:\n    pass"),
    "settings.json": lambda solved, blank: "{not json",
    "link.txt": lambda solved, blank: "https://colab.research.google.com/drive/abc",
}


@pytest.mark.parametrize("name", BESIDE)
def test_what_is_plainly_not_the_work_is_named_and_holds_nothing(scale, name):
    handout, blank = scale
    solved = below_the_stubs(blank, RIGHT.replace("\n", "\n    %time print(X)\n"), "%%time\ndef helper():\n    pass")
    work = chosen({"mine.ipynb": solved, name: BESIDE[name](solved, blank)}, handout)
    assert "%%time" in work.code and work.doubt is None
    assert work.notes == [f"mine.ipynb was graded. Also handed in, and not used: {name}."]


def test_a_half_written_task_is_work_and_the_template_is_not(scale):
    handout, blank = scale
    begun = blank.replace('"    raise NotImplementedError', '"    mean = X.mean()\\n", "    raise NotImplementedError')
    assert "mean = X.mean()" in chosen({"a.ipynb": blank, "b.ipynb": begun, "b.pdf": PDF}, handout).code
    with pytest.raises(Unreadable, match="is a PDF"):
        chosen({"a.ipynb": blank, "b.pdf": PDF}, handout)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("final.ipynb", notebook()[:-9]),
        ("final.ipynb", ""),
        ("final.ipynb", PDF),
        ("final", notebook()[:-9]),
        ("final.zip", zipped({"a.ipynb": notebook()})[:-30]),
        ("final.rar", "Rar!"),
        ("final.py", RIGHT),
        ("final.py", WRONG + "\n    return X"),
        ("final.py", WRONG + "\ndef helper():\n    pass"),
    ],
)
def test_a_draft_beside_what_may_be_the_final_is_in_doubt(scale, name, content):
    work = chosen({"draft.ipynb": notebook(code=WRONG), name: content}, scale[0])
    assert WRONG in work.code
    assert "draft.ipynb" in work.doubt and name in work.doubt and "submission's id" in work.doubt


def test_answers_in_another_notebook_are_not_lost(scale):
    handout = scale[0]
    work = chosen({"code.ipynb": notebook(), "answers.ipynb": notebook(code=stub(handout), answer="Because.")}, handout)
    assert RIGHT in work.code and "answers.ipynb" in work.doubt


def stub(handout):
    return next(cell for cell in handout.code_cells if "def standardise" in cell)


def test_outputs_that_are_no_answer_are_not_stored(scale):
    handout, blank = scale
    made = nbformat.reads(blank, 4)
    setup = next(cell for cell in made.cells if "setup" in cell.metadata.get("tags", []))
    setup.outputs = [nbformat.v4.new_output("stream", text="a long list")]
    assert "a long list" not in chosen({"a.ipynb": nbformat.writes(made)}, handout).model_dump_json()


def test_the_list_of_other_files_is_short_and_starts_with_the_code(scale):
    files = {f"{number}.png": "x" for number in range(40)} | {"z/old.ipynb": notebook(code="x = 1")}
    [note] = chosen(files | {"a.ipynb": notebook()}, scale[0]).notes
    assert "not used: old.ipynb, 0.png" in note and note.endswith("8.png and 31 more.")


@pytest.mark.parametrize("form", ["folder", "zip", "wrapped zip", "wrapped download"])
def test_hidden_files_are_named_and_their_student_is_listed(office, form):
    ana, ben = ("A_1_assignsubmission_file", "B_2_assignsubmission_file") if "download" in form else ("1", "2")
    files = {f"{ana}/a.ipynb": notebook(), f"{ana}/.git/a": "x", f"{ana}/.git/b": "x", f"{ben}/.a.ipynb": notebook()}
    files |= {".DS_Store": "x", "__MACOSX/1/._a.ipynb": "x"}
    if form == "folder":
        said = office.run("grade", "scale", write_class(office.folder, {"class": files}) / "class")
    else:
        said = office.grade({"class/" * ("wrapped" in form) + name: content for name, content in files.items()})
    assert office.grades() == {"1": 4, "2": None}
    assert "hidden files were handed in: .a.ipynb" in said
    assert result_of(office.folder, "moodle-1" if "download" in form else "1").notes[0].endswith("not used: .git.")


@pytest.mark.parametrize(("meant", "grade"), [(notebook(), 4), (notebook(code=WRONG), 0)], ids=["final", "draft"])
@pytest.mark.parametrize("system", ["moodle", "plain"])
@pytest.mark.parametrize("with_another", [False, True])
def test_the_instructor_settles_a_doubt_for_good(office, system, meant, grade, with_another):
    student = Student(4)
    folder, name = ("A_4004_assignsubmission_file", "moodle-4004") if system == "moodle" else (student.id, student.id)
    files = {f"{folder}/draft.ipynb": notebook(code=WRONG), f"{folder}/final.ipynb": "{", "x.ipynb": notebook()}
    assert "final.ipynb, which cannot be read" in office.grade(files, invented.moodle_roster([student]))
    assert office.grades() == {student.id: None}
    given = [emailed(office, f"{name}.ipynb", meant), *[emailed(office, "x.ipynb", notebook())] * with_another]
    for _ in range(2):
        office.run("grade", "scale", *given)
        assert office.grades() == {student.id: grade}
        office.grade(files)
        assert office.grades() == {student.id: grade}


@pytest.mark.parametrize(
    "name", ["scale", "Copia de scale (1)", "Copy_of_Scale", "scale - copia", "scale-2", "scale.ipynb (1)", "Untitled3"]
)
def test_a_file_with_the_handouts_name_is_its_typed_students(office, name):
    office.run("grade", "scale", emailed(office, f"{name}.ipynb", notebook("3001")))
    office.run("grade", "scale", emailed(office, f"{name}.ipynb", notebook("3002", code=WRONG)))
    assert office.grades() == {"3001": 4, "3002": 0}


def test_partners_copies_are_the_same_work_whatever_lies_beside_them(office):
    early, late = "T_1_attempt_2027-03-09-08-00-00_", "T_2_attempt_2027-03-11-08-00-00_"
    both = notebook("1", "2")
    said = office.grade({f"{early}a.ipynb": both, f"{late}a.ipynb": both, f"{late}a.pdf": PDF}, "ID\n1\n2\n")
    assert office.grades() == {"1": 4, "2": 4} and "other work" not in said


def test_a_notebook_that_was_only_run_again_keeps_its_replacement(office):
    first = json.loads(notebook(code=WRONG))
    office.grade({"1.ipynb": json.dumps(first), "2.ipynb": notebook()})
    office.run("grade", "scale", emailed(office, "1.ipynb", notebook()))
    office.grade({"1/a.ipynb": json.dumps(first), "1/a.pdf": PDF, "2.ipynb": notebook()})
    assert office.grades() == {"1": 4, "2": 4}
