"""The reports: their formulas and figures, and how they look in a real browser."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

from autograder import i18n
from autograder.authoring.source import read_source
from autograder.reports.chart import Chart
from autograder.reports.pages import class_page, student_page
from autograder.reports.prose import markdown, prose
from autograder.reports.summary import ClassSummary
from autograder.result import CheckResult, Figure, Result, Series, TaskResult
from tests.engine.handed_in import DOUBLE, notebook, standardise_after, write_class

SCRIPT = "<img src=x onerror=alert(1)>"

# In CSS pixels. The paper is A4 less its margins.
PHONE, PAPER = 360, 680
LONG_FORMULA = "$$" + " + ".join([r"\frac{w_i}{2}"] * 40) + "$$"


@pytest.fixture(scope="module")
def page():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()


def cut_off(page, media, width):
    """The page itself if it scrolls sideways, and whatever does inside it."""
    page.emulate_media(media=media)
    page.set_viewport_size({"width": width, "height": 700})
    return page.evaluate("""[...document.querySelectorAll("html, main :not(input)")]
        .filter(each => each.matches("html") || getComputedStyle(each).overflowX != "visible")
        .filter(each => each.scrollWidth > each.clientWidth && !each.matches("svg"))
        .map(each => each.className || each.tagName)""")


def figure(*lines):
    series = [Series(label=label, x=range(1, len(y) + 1), y=y) for label, y in zip("AB", lines, strict=False)]
    return Figure(title="Training", x_label="Rounds", y_label="Loss", series=series)


def crowded_result():
    """Long names and words, many tasks, and a formula wherever one can be."""
    check = {"title": "Has $t^2$", "score": 0, "max_score": 1, "message": "In `f`: '$a$' " + "x" * 200}
    checks = [CheckResult(id=each, outcome=each, **check) for each in ("passed", "failed", "blocked")]
    checks[1].hint = "Halve $h^2$"
    figures = [figure([1, -1.234e12], [0.5]), figure([1000.01, 1000.02])]
    tasks = {f"a_task_named_{n}": TaskResult(title="Task", score=11.96, max_score=25) for n in range(10)}
    tasks["code"] = TaskResult(title="On $n^2$", score=0, max_score=3, checks=checks, figures=figures)
    tasks["why"] = TaskResult(title="Why", score=0, max_score=3, pending=3, answer=LONG_FORMULA, comment="See $c^2$")
    names = {"students": ["1001", "1002"], "names": ["María Fernanda Invented de la Torre", "Invented" * 8]}
    return Result(assignment="scale", status="graded", max_score=256, tasks=tasks, **names).totalled()


@pytest.mark.parametrize("language", ["en", "es"])
def test_nothing_is_cut_off_on_a_phone_or_on_paper(page, language):
    with i18n.in_language(language):
        summary = ClassSummary()
        summary.add("handed_in_" * 8, crowded_result())
        page.set_content(student_page(crowded_result(), "Course"))
        assert cut_off(page, "screen", PHONE) == cut_off(page, "print", PAPER) == []
        page.set_content(class_page("scale", summary, "Course"))
        assert cut_off(page, "screen", 1200) == cut_off(page, "print", PAPER) == []
        # The table of scores alone scrolls, inside the page.
        assert cut_off(page, "screen", PHONE) == ["wide"]


def test_a_report_draws_formulas_and_says_outcomes_in_words_with_nothing_fetched(page):
    page.set_content(student_page(crowded_result(), "Course"))
    assert page.locator("msup mi").all_text_contents() == ["n", "n", "t", "t", "h", "t", "c"]
    assert page.locator("blockquote mfrac").count() == 40
    assert "'$a$'" in page.inner_text(".failed .message")
    assert page.locator(".checks li > b").all_text_contents() == ["passed", "failed", "waiting"]
    assert page.locator("script, link, [src], [href]:not([href^='#'])").count() == 0


# The second is as tall as Noto Sans, and the third is wider and taller than any font for reading.
FONTS = ["", "ascent-override: 107%; descent-override: 29%", "size-adjust: 115%; ascent-override: 115%"]


@pytest.mark.parametrize("font", FONTS)
def test_a_figures_labels_can_be_read_on_a_phone(page, font):
    result = crowded_result()
    long_numbers = [Series(label="A", x=[-1.5e12, 3.01e12], y=[5, 6])]
    titles = {"x_label": "Rounds, " + "and many more " * 5, "y_label": "Loss"}
    result.tasks["code"].figures.append(Figure(title="Wide", series=long_numbers, **titles))
    page.set_content(student_page(result, "Course"))
    if font:
        face = f"@font-face {{ font-family: Tried; src: local('DejaVu Sans'), local(Verdana); {font} }}"
        page.add_style_tag(content=face + " body { font-family: Tried }")
        assert page.evaluate("document.fonts.load('14px Tried').then(faces => faces.length)") == 1
    cut_off(page, "screen", PHONE)
    for drawing in page.get_by_role("img", name="Loss against Rounds").all() or pytest.fail("no figure"):
        frame, labels = drawing.bounding_box(), drawing.locator("text")
        assert len(set(labels.all_text_contents())) == labels.count()
        assert labels.first.evaluate("text => parseFloat(getComputedStyle(text).fontSize) * text.getCTM().a") >= 12
        for box in (label.bounding_box() for label in labels.all()):
            assert frame["x"] <= box["x"] <= frame["x"] + frame["width"] - box["width"]
            assert frame["y"] <= box["y"] <= frame["y"] + frame["height"] - box["height"]


def test_a_figure_is_told_in_words():
    chart = Chart(figure([3, 1, 2], [3, 1.5, 1.75]))
    assert chart.description() == (
        "Loss against Rounds. A: from 3 at 1 to 2 at 3; lowest 1, highest 3. "
        "B: from 3 at 1 to 1.75 at 3; lowest 1.5, highest 3."
    )
    assert chart.gap() == "“A” and “B” differ most at Rounds = 2, by 0.5."
    assert [label for _, label in chart.x_ticks] == ["1", "2", "3"]
    assert Chart(figure([1, 2], [1, 2])).gap() == "The two lines coincide."
    assert Chart(figure([1], [1, 2])).gap() == Chart(figure([], [])).gap() == ""


@pytest.mark.parametrize("values", [[0], [0, 0], [0.5], [-7, -7], [1e-30, 2e-30], [-1e99, 1e99], [1e99]])
def test_any_line_is_drawn_inside_its_axes(values):
    chart = Chart(figure(values))
    assert chart.y_ticks
    assert all(chart.top < place < chart.bottom for place in chart.y(values))
    assert chart.strokes()[-1].svg_path.endswith("h0") == (len(values) == 1)


@pytest.mark.parametrize("text", ["$5 or $6", "$ 5.000 o $ 6.000", "5$ and 6$", r"\$x\$", "a lone $", "$$", "$" * 999])
def test_dollar_signs_that_are_no_formula_stay(text):
    assert prose(text) == text


@pytest.mark.parametrize("text", ["$x$", "$ x < y $", "$2x$", "$$x$$", "$6 for `a = 2` and $x$", "`$a$` and $x$."])
def test_a_formula_as_people_type_it(text):
    assert re.findall("<math[^>]*>.*?<mi>(.)", prose(text)) == ["x"]


@pytest.mark.parametrize("latex", ["x^a^b", "50% of x", r"\def\a{xx}\a", r"\sideset{}{}{x}", "{" * 990])
def test_a_formula_that_cannot_be_drawn_is_shown_as_typed(latex):
    assert prose(f"${latex}$") == f"<code>{latex}</code>"
    assert "<code>x^a^&lt;b</code>" in markdown("$x^a^<b$")


@pytest.mark.parametrize("render", [prose, markdown])
def test_a_formula_carries_no_markup_link_or_style(page, render):
    formulas = [rf"\text{{{SCRIPT}}}", r"\text{&lt;img&gt;}", r"\href{page.html}{x}", r"\style{position:fixed}{x}"]
    formulas += [r"\class{total}{x}", r"\color{white}x", r"x\hspace{9000em}y"]
    page.set_content("".join(render(f"${latex}$") for latex in formulas))
    assert page.locator("math").count() == len(formulas)
    assert page.locator("img, math :is([href], [style], [class], [mathcolor], [width])").count() == 0
    assert "onerror=alert(1)>" in page.text_content("math")


def test_every_formula_of_the_course_is_drawn():
    sources = Path(__file__).parents[2].glob("solutions/*/notebook.py")
    drawn = "".join(markdown(cell.solved) for path in sources for cell in read_source(path) if not cell.is_code)
    assert drawn.count("<math") > 100
    assert re.findall(r"\\\w+|\$", drawn) == []


def test_libraries_load_only_when_a_page_needs_them():
    script = """if True:
        import sys
        from autograder.reports.pages import Result, student_page
        assert "jinja2" not in sys.modules
        student_page(Result(assignment="", status="missing", max_score=1), "")
        assert not {"latex2mathml", "markdown_it"} & set(sys.modules)"""
    subprocess.run([sys.executable, "-c", script], check=True)


def test_a_students_markup_stays_text(two_tasks, page):
    work = notebook(
        standardise_after(f"raise ValueError('`{SCRIPT}`')"), DOUBLE, f"answer_test_data = '</blockquote>{SCRIPT}'"
    )
    write_class(two_tasks.folder / "class", {SCRIPT: work, "=cmd()": {f"{SCRIPT}.pdf": b"%PDF"}})
    two_tasks.run("grade", "scale", "class")
    folder = two_tasks.folder / "grading/scale"
    page.emulate_media(media="screen")
    page.set_viewport_size({"width": 375, "height": 700})
    page.goto((folder / "index.html").as_uri())
    for mentions in (2, 4):
        assert page.locator("img").count() == 0
        assert page.inner_text("body").count(SCRIPT) >= mentions
        assert page.evaluate("document.documentElement.scrollWidth") <= 375
        if mentions == 2:
            page.get_by_role("link", name=SCRIPT).click()
    assert "\n'=cmd()," in (folder / "grades.csv").read_text()
