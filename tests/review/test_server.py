import re
import shutil
from datetime import UTC, datetime, timedelta

import psutil
import pytest

from autograder.review.names import without_names


def test_listens_on_loopback_only(unmarked_site):
    sockets = psutil.Process(unmarked_site.process.pid).net_connections()
    assert [each.laddr.ip for each in sockets if each.status == "LISTEN"] == ["127.0.0.1"]


@pytest.mark.parametrize("path", ["", "scale/", "wrong/scale/", "ñ/scale/", "wrong/_static/review.js"])
def test_needs_the_token_and_never_tells_it(unmarked_site, path):
    root, token, _ = unmarked_site.address.rsplit("/", 2)
    response = unmarked_site.http.get(f"{root}/{path}", allow_redirects=False)
    assert response.status_code == 403
    assert token not in f"{response.text} {response.headers}"


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Origin": "http://other.example"}, 403),
        ({"Origin": "http://127.0.0.1:1"}, 403),
        ({"Origin": "null"}, 403),
        ({"Host": "other.example"}, 400),
    ],
)
def test_refuses_other_origins_and_hosts(unmarked_site, headers, status):
    assert unmarked_site.mark("amaya", points="2", headers=headers).status_code == status
    assert "Saved:" not in unmarked_site.http.get(unmarked_site.question("amaya")).text


@pytest.mark.parametrize("points", ["2.01", "-1", "nan", "inf", "1e0", "1,000", "1.5.", "1_0", "one"])
def test_refuses_bad_points(unmarked_site, points):
    response = unmarked_site.mark("amaya", points=points)
    assert response.status_code == 422
    assert "from 0 to 2" in response.text


@pytest.mark.parametrize(
    ("student", "task", "form", "message"),
    [
        ("bruno", "standardise", {"points": "4", "comment": " "}, "reason"),
        ("elena", "by hand", {"points": "4"}, "reason"),
        ("amaya", "test_data", {"points": "1", "digest": "older"}, "New work"),
        ("amaya", "test_data", {"item": "7"}, "rubric has changed"),
        ("amaya", "by hand", {"points": "4", "comment": "Graded already"}, "Not saved"),
    ],
)
def test_refuses_a_mark_that_cannot_stand(unmarked_site, student, task, form, message):
    response = unmarked_site.mark(student, task, **form)
    assert response.status_code == 422
    assert message in response.text


def test_points_as_people_type_them_reach_the_reports_by_the_exit(site):
    for typed, read in [("2", "2"), (" 1.25 ", "1.25"), (",5", "0.5"), ("-0", "0"), ("1,5", "1.5")]:
        assert site.mark("amaya", points=typed, comment="Say why").text == f"Saved: {read} / 2"
    assert site.stop() == 0
    report = (site.course.folder / "grading/scale/reports/amaya.html").read_text()
    assert "9.5 / 10" in report
    assert "Say why" in report


def test_reports_that_cannot_be_written_are_an_error(site):
    site.expect_grade("amaya", "8", "2")
    (site.course.folder / "grading/scale/reports/.amaya.html.partial").mkdir()
    assert site.mark("amaya", points="1").ok
    assert site.stop() == 1


def test_hidden_names_are_on_no_page(serve, course, until):
    site = serve(course, until, "--hide-names")
    pages = [site.address, site.question("amaya")]
    pages += [site.submission(student) + page for student in ("amaya", "elena") for page in ("", "notebook", "report")]
    for address in pages:
        response = site.http.get(address)
        assert response.ok
        assert not any(name in response.text.lower() for name in ("amaya", "elena"))


def test_hiding_a_name_leaves_ordinary_words():
    text = 'partner_id = "7"\nMaría Peña (1001): la Marca del mar, 10010'
    assert (
        without_names(text, ["María del Mar PEÑA", "1001"])
        == "partner_id = •••\n••• ••• (•••): la Marca del mar, 10010"
    )


def test_says_when_there_is_nothing_to_review(course):
    assert "autograder grade" in course.run("review", "--out", "elsewhere", status=1).stderr
    assert "no assignment 'scales'" in course.run("review", "scales", status=1).stderr


@pytest.mark.slow
def test_hidden_names_are_not_in_a_reports_errors_or_comments(serve, course, until, hand_in):
    hand_in("amaya", "Mine", code="def standardise(X):\n    raise ValueError('Amaya was here')")
    site = serve(course, until, "--hide-names")
    assert site.mark("amaya", points="1", comment="Well put, Amaya").ok
    report = site.http.get(site.submission("amaya") + "report").text
    assert "••• was here" in report
    assert "amaya" not in report.lower()


@pytest.mark.parametrize("path", ["scales/", "scale/submission/nobody/", "scale/question/standardise/{key}"])
def test_what_is_not_there_is_not_found(unmarked_site, path):
    address = unmarked_site.address + path.format(key=unmarked_site.key("amaya"))
    assert unmarked_site.http.get(address).status_code == 404


def test_finds_a_name_in_any_case_and_with_any_accent(unmarked_site):
    page = unmarked_site.http.get(f"{unmarked_site.address}scale/", params={"find": "ÁMA ya,"}).text
    assert (">amaya<" in page, ">bruno<" in page) == (True, False)


def test_partners_copies_share_the_marks_of_answers_only(serve, course, until):
    amaya, dario = (course.folder / f"class/{each}.ipynb" for each in ("amaya", "dario"))
    amaya.write_text(amaya.read_text().replace(r"\"amaya\"", r"\"amaya\"\npartner_id = \"dario\""))
    for copy in (dario, amaya.with_stem("celia")):
        shutil.copy(amaya, copy)
    course.grade("scale", "class")
    site = serve(course, until)
    site.mark("amaya", points="2")
    site.mark("dario", points="1.5")
    site.mark("dario", "standardise", points="5", comment="On appeal")
    site.expect_grade("dario", "6.5", "0")
    site.expect_grade("amaya", "9.5", "0")
    # The same notebook, but not of the pair.
    site.expect_grade("celia", "8", "2")


def test_new_points_flag_the_marks_given_out_of_the_old(serve, course, until):
    site = serve(course, until)
    site.mark("amaya", points="1.5")
    site.mark("dario", "standardise", points="7", comment="On appeal")
    site.stop()
    source = course.folder / "solutions/scale/notebook.py"
    source.write_text(source.read_text().replace("points=8", "points=4").replace("points=2", "points=6"))
    (course.folder / "course.yml").write_text("timezone: Asia/Tokyo\nassignments: {scale: {owners: {elena: []}}}")
    results = course.grade("scale")
    assert [(results[each]["pending"], results[each]["grade"]) for each in ("amaya", "dario")] == [(6, None), (4, None)]
    site = serve(course, until)
    assert "You gave it out of 2 points." in site.http.get(site.question("amaya")).text
    assert "elena" not in site.http.get(site.address).text
    site.mark("amaya", points="4.5")
    site.expect_grade("amaya", "8.5", "0")
    latest = re.search(r'class="when">(.*?)<', site.http.get(site.submission("amaya")).text)[1]
    assert abs(datetime.fromisoformat(f"{latest}+09:00") - datetime.now(UTC)) < timedelta(hours=1)
