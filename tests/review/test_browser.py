"""An instructor at work, in Chromium."""

import pytest
from playwright.sync_api import expect

from tests.engine.test_pages import PAPER, PHONE, cut_off

pytestmark = pytest.mark.slow
expect.set_options(timeout=30_000)


def reloading(page, action, *arguments):
    with page.expect_navigation():
        action(*arguments)


def add_item(page, text, points):
    page.keyboard.press("a")
    page.keyboard.type(text)
    page.keyboard.press("Tab")
    page.keyboard.type(points)
    reloading(page, page.keyboard.press, "Enter")


def test_marking_a_question_by_keyboard(site, page):
    page.goto(site.address)
    reloading(page, page.keyboard.press, "1")
    expect(page.locator("#who")).to_have_text("amaya")
    expect(page.locator("#model math mfrac")).to_be_visible()
    add_item(page, "Names the set", "1,5")
    add_item(page, "Say why", "")
    page.keyboard.press("1")
    page.keyboard.press("2")
    expect(page.locator("#mark output")).to_have_text("Saved: 1.5 / 2")
    reloading(page, page.keyboard.press, "Enter")
    page.keyboard.type("p0,25")
    reloading(page, page.keyboard.press, "Enter")
    expect(page.get_by_text("In a text cell")).to_be_visible()
    page.keyboard.press("1")
    reloading(page, page.keyboard.press, "Enter")
    expect(page.locator("#questions td.number")).to_have_text(["0", "0", "3", "1"])
    site.expect_grade("celia", "9.5", "0")

    page.goto(site.question("amaya"))
    item = page.locator("#rubric form").first
    item.get_by_role("button", name="Delete").click()
    expect(item.locator("output")).to_contain_text("Some marks have this item")
    item.get_by_label("Points").fill("2")
    reloading(page, item.get_by_role("button", name="Update").click)
    site.expect_grade("amaya", "10", "0")
    site.expect_grade("celia", "10", "0")
    reloading(page, page.keyboard.press, "x")
    site.expect_grade("amaya", "8", "2")
    reloading(page, page.locator("#rubric form").nth(1).get_by_role("button", name="Delete").click)
    expect(page.locator(".item")).to_have_count(1)
    reloading(page, page.keyboard.press, "s")
    expect(page.locator("#history tr")).to_contain_text(["Before", "Say why", "Rubric: test_data", "Mark", "Checks"])


def test_nothing_typed_is_lost(site, page):
    page.goto(site.question("amaya"))
    page.keyboard.type("p7")
    page.get_by_label("Comment for the student").fill("Kept")
    page.get_by_role("link", name="Next j").click()
    expect(page.locator("#mark output")).to_contain_text("Not saved. Points must be")
    page.locator("#mark [name=points]").fill("1")
    page.keyboard.press("Escape")
    reloading(page, page.keyboard.press, "j")
    page.go_back()
    expect(page.get_by_label("Comment for the student")).to_have_value("Kept")
    site.expect_grade("amaya", "9", "0")
    site.stop()
    page.locator("#mark [name=points]").fill("2")
    expect(page.locator("#mark output")).to_contain_text("still running?")


def test_overrides_and_changed_work(site, page, hand_in):
    for student, section, points in [("dario", "#task-standardise", "4,5"), ("elena", "#whole", "7")]:
        page.goto(site.submission(student))
        page.locator(f"{section} [name=points]").fill(points)
        page.keyboard.press("Enter")
        expect(page.locator(f"{section} output")).to_contain_text("the reason")
        page.locator(f"{section} [name=comment]").fill("Agreed in office hours")
        reloading(page, page.keyboard.press, "Enter")
        site.expect_grade(student, points.replace(",", "."), "0")
    site.mark("dario", points="0")
    hand_in("dario", "A first answer")
    page.goto(site.address)
    expect(page.locator("#submissions tr").first).to_contain_text("changed since you scored it")
    expect(page.locator("#questions td.number")).to_have_text(["3", "1", "0", "0"])
    page.goto(site.question("dario"))
    expect(page.locator(".problem")).to_contain_text("changed after you marked it")
    reloading(page, page.keyboard.press, "Enter")
    page.goto(site.submission("dario"))
    expect(page.locator(".problem")).to_contain_text("The work or the task's points changed")
    reloading(page, page.get_by_role("button", name="Save").click)
    site.expect_grade("dario", "4.5", "0")


def test_students_text_stays_text_and_fits_a_phone(site, page):
    page.set_viewport_size({"width": 360, "height": 740})
    site.mark("bruno", points="1", comment=f"</textarea>{site.markup}")
    for address in [site.question("bruno"), *(site.submission("bruno") + each for each in ("", "notebook", "report"))]:
        page.goto(address)
        expect(page.locator("main")).to_contain_text(site.markup)
        expect(page.locator("#injected")).to_have_count(0)
        assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_formulas_are_drawn_on_every_page_and_nothing_is_cut_off(site, page, hand_in):
    long_line = "# " + "a long comment " * 20
    hand_in("amaya", r"By $\sqrt{v}$", code=f"def standardise(X): ...\n{long_line}", text=r"Or $\frac{1}{w}$")
    site.http.post(f"{site.address}scale/rubric/test_data/", {"text": "Has $x^2$", "points": "1"})
    site.mark("amaya", item="1", comment="See $x_i$")
    submission = site.submission("amaya")
    drawn = {
        site.address: [],
        site.question("amaya"): ["#answer msqrt", "#answer mfrac", ".item msup"],
        submission: ["blockquote msqrt", "#history msub"],
        f"{submission}notebook": ["blockquote mfrac"],
        f"{submission}report": ["blockquote msqrt", ".hint msup", ".hint msub"],
    }
    for address, formulas in drawn.items():
        page.goto(address)
        for formula in formulas:
            expect(page.locator(formula)).to_have_count(1)
        assert cut_off(page, "screen", PHONE) == cut_off(page, "print", PAPER) == []


def test_similar_pair_side_by_side_with_names_hidden(site, page, hand_in):
    code = "def standardise(X):\n" + "".join(f"    X = X[:, ::{n}] * {n} - len(X) / {n}\n" for n in range(9))
    for student in ("amaya", "dario"):
        hand_in(student, "", code=f"{code}# {site.markup}")
    page.goto(site.address)
    page.get_by_role("link", name="Similar pairs").click()
    expect(page.locator("#pairs td")).to_contain_text(["100 %", "amaya", "dario"])
    reloading(page, page.get_by_role("link", name="Side by side").click)
    expect(page.locator("pre mark")).to_contain_text(["::5", "::5"])
    expect(page.locator("#injected")).to_have_count(0)
    reloading(page, page.keyboard.press, "h")
    assert "amaya" not in page.content()


def test_in_spanish(serve, course, until, page):
    settings = course.folder / "course.yml"
    settings.write_text("language: es\nassignments:\n  scale:\n")
    page.goto(serve(course, until).question("amaya"))
    expect(page.get_by_role("heading", name="Respuesta modelo")).to_be_visible()
    page.keyboard.type("p1,5")
    expect(page.locator("#mark output")).to_have_text("Guardado: 1.5 / 2")
    page.set_viewport_size({"width": 360, "height": 740})
    page.keyboard.press("Escape")
    reloading(page, page.keyboard.press, "o")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
