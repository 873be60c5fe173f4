"""The reports, in a real browser."""

import shutil

from playwright.sync_api import sync_playwright

from tests.engine.handed_in import DOUBLE, notebook, standardise_after, write_class

SCRIPT = "<img src=x onerror=alert(1)>"


def test_a_students_markup_stays_text(two_tasks):
    work = notebook(
        standardise_after(f"raise ValueError('`{SCRIPT}`')"), DOUBLE, f"answer_test_data = '</blockquote>{SCRIPT}'"
    )
    write_class(two_tasks.folder / "class", {SCRIPT: work, "=cmd()": {f"{SCRIPT}.pdf": b"%PDF"}})
    two_tasks.run("grade", "scale", "class")
    folder = two_tasks.folder / "grading/scale"
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.set_viewport_size({"width": 375, "height": 700})
        page.goto((folder / "index.html").as_uri())
        for mentions in (2, 4):
            assert page.locator("img").count() == 0
            assert page.inner_text("body").count(SCRIPT) >= mentions
            assert page.evaluate("document.documentElement.scrollWidth") <= 375
            if mentions == 2:
                page.get_by_role("link", name=SCRIPT).click()
    assert "\n'=cmd()," in (folder / "grades.csv").read_text()
