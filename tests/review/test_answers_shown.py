"""Answers, their figures and held scores, as the marker and the student see them."""

import base64
import json

import pytest
from playwright.sync_api import expect

from tests.engine.test_answers import FIGURE, PNG, code, text
from tests.gradebooks import digest_of, mark, result_of, sql
from tests.review.conftest import MARKUP, RIGHT

ACTIVE = f"{MARKUP}\n\n[a](http://127.0.0.1:1/a) ![b](http://127.0.0.1:1/b.png) <img src=x> <http://127.0.0.1:1/c>"


def hand_in_under_the_question(course, student, *added):
    cells = json.loads((course.folder / "assignments/scale.ipynb").read_text())["cells"]
    cells[-3:-2] = added
    (course.folder / f"class/{student}.ipynb").write_text(json.dumps({"cells": [*cells, code(RIGHT)]}))
    return course.grade("scale", "class", "--jobs", "1")[student]


def test_an_answer_is_shown_whole_and_inert(site, course, page):
    hand_in_under_the_question(course, "dario", text(f"**Dario** says \\(x_1\\).\n\n{ACTIVE}"), code("a < b", FIGURE))
    report = (course.folder / "grading/scale/reports/dario.html").read_text()
    for show in (lambda: page.goto(site.question("dario")), lambda: page.set_content(report)):
        show()
        answer = page.locator(".answer")
        assert answer.locator("img").evaluate_all("images => images.map(image => image.naturalWidth)") == [1]
        assert answer.locator("a, script, #injected").count() == 0
        assert all(line in answer.inner_text() for line in ACTIVE.split("\n"))
        assert [answer.locator(part).count() for part in ("strong", "msub", "pre code")] == [1, 1, 1]
    site.http.post(f"{site.address}_names", {"hide": ""})
    for address in (site.question("dario"), *(site.submission("dario") + end for end in ("", "report", "notebook"))):
        shown = site.http.get(address).text
        assert PNG in shown and "Dario" not in shown


def test_another_figure_flags_the_mark(site, course):
    hand_in_under_the_question(course, "dario", code("plot()", FIGURE))
    site.mark("dario", points="2")
    assert hand_in_under_the_question(course, "dario", code("plot()", FIGURE), code(""))["pending"] == 0
    other = FIGURE | {"data": {"image/png": base64.b64encode(base64.b64decode(PNG) + b"0").decode()}}
    assert hand_in_under_the_question(course, "dario", code("plot()", other), code(""))["pending"] == 2
    assert "figures or outputs are not those" in site.http.get(site.question("dario")).text


@pytest.mark.parametrize("read_then", ["", "First line"])
def test_a_mark_on_an_answer_as_release_0_2_read_it_holds(course, read_then):
    hand_in_under_the_question(course, "dario", text("First line\nSecond line"), code("plot()", FIGURE))
    mark(course.folder, "dario", "test_data", points=2, answer=read_then, out_of=2)
    result = result_of(course.folder, "dario")
    assert (result.score, result.pending) == (10, 0)


def test_text_under_no_question_is_shown_to_the_marker(site, course, page):
    cells = [text("Mine, at the top"), *json.loads((course.folder / "assignments/scale.ipynb").read_text())["cells"]]
    (course.folder / "class/dario.ipynb").write_text(json.dumps({"cells": cells}))
    assert course.grade("scale", "class", "--jobs", "1")["dario"]["pending"] == 2
    page.goto(site.question("dario"))
    expect(page.get_by_text("Mine, at the top")).to_be_visible()


def test_a_held_score_waits_with_its_cause_until_it_is_overridden(serve, course, until, page):
    for student, table, path, value in [
        ("dario", "results", "$.tasks.standardise.held", '"It needs a newer Python."'),
        ("celia", "results", "$.held", '"Another file may count."'),
        ("celia", "works", "$.files", '{"data/sine.csv": ""}'),
    ]:
        column = {"results": "record", "works": "content"}[table]
        query = f"UPDATE {table} SET {column} = json_set({column}, ?, json(?)) WHERE digest = ?"
        sql(course.folder / "grading", query, path, value, digest_of(course.folder, student))
    site = serve(course, until)
    page.goto(site.address)
    expect(page.locator("#submissions tr", has_text="dario")).to_contain_text("needs a score")
    expect(page.locator("#submissions tr", has_text="celia")).to_contain_text("held")
    assert "Another file may count." in site.http.get(site.submission("celia")).text
    assert "data/sine.csv" in site.http.get(site.submission("celia") + "notebook").text
    page.goto(site.submission("dario"))
    expect(page.locator("#task-standardise .problem")).to_contain_text("It needs a newer Python.")
    site.mark("dario", "standardise", points="8", comment="It runs on Colab")
    page.goto(site.address)
    expect(page.locator("#submissions tr", has_text="dario")).not_to_contain_text("needs a score")
    assert 'id="held"' not in site.http.get(site.submission("dario")).text


def test_what_needs_attention_links_to_its_report(course):
    assert (
        '<p class="problem"><a href="reports/elena.html">' in (course.folder / "grading/scale/index.html").read_text()
    )
