import pytest

from autograder.gradebook.marks import WHOLE, Item, Mark
from tests.gradebooks import mark, result_of, sql, standing_in
from tests.review.conftest import RIGHT

RUBRIC = {1: Item("q", "good", 1.5), 2: Item("q", "slip", -0.5), 3: Item("q", "note", None), 4: Item("q", "wrong", 0)}


@pytest.mark.parametrize(
    ("points", "items", "score"),
    [
        (None, [1], 1.5),
        (None, [1, 2], 1),
        (None, [2], 1.5),
        (None, [3], None),
        (None, [4], 0),
        (None, [2, 4], 0),
        (0, [2], 0),
        (1, [1], 2),
        (1, [2, 3], 0.5),
    ],
)
def test_score_from_points_and_rubric(points, items, score):
    assert Mark(points=points, items=items).score(RUBRIC, 2) == score


def totals(course, student):
    result = result_of(course.folder, student)
    return result.score, result.pending


def set_item(course, number, item):
    with standing_in(course.folder) as standing:
        standing.marks.set_item(number, item, "a test")


def test_a_comment_alone_is_not_a_zero(course):
    mark(course.folder, "amaya", "test_data", comment="To be read again")
    assert totals(course, "amaya") == (8, 2)


def test_changing_an_item_reaches_only_those_who_have_it(course):
    set_item(course, None, Item("test_data", "Names the set", 1))
    mark(course.folder, "amaya", "test_data", items=[1])
    mark(course.folder, "celia", "test_data", points=1)
    set_item(course, 1, Item("test_data", "Names the set", 1.5))
    assert (totals(course, "amaya"), totals(course, "celia")) == ((9.5, 0), (9, 0))
    logged = sql(course.folder / "grading", "SELECT submission, after FROM history WHERE what LIKE 'rubric%'")
    assert logged == [("amaya", "Names the set (+1.5)")]


def test_a_mark_lasts_while_what_was_marked_does(course, hand_in):
    mark(course.folder, "amaya", "test_data", points=2)
    mark(course.folder, "celia", "test_data", points=2)
    assert hand_in("amaya", "The training data's, says Amaya.", code=f"{RIGHT}  # New")["score"] == 10
    assert hand_in("amaya", "The training data's, says Amaya.", text="And more")["pending"] == 2
    assert hand_in("celia", "", text="Another answer in a text cell")["pending"] == 2


def test_an_override_of_older_work_holds_the_grade_back(course, hand_in):
    mark(course.folder, "dario", "standardise", points=3, comment="Copied")
    assert totals(course, "dario") == (3, 0)
    hand_in("dario", "", code="def standardise(X):\n    return (X - X.mean(0)) / X.std(0)")
    assert totals(course, "dario") == (8, 5)


def test_a_whole_score_gives_way_to_the_checks(course, hand_in):
    assert totals(course, "elena") == (None, 0)
    mark(course.folder, "elena", WHOLE, points=6, comment="Read from the PDF")
    assert totals(course, "elena") == (6, 0)
    assert hand_in("elena", "")["score"] == 8
