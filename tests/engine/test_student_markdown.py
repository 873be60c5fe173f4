"""A student's Markdown and formulas are drawn as in Jupyter, and nothing typed is lost or acts."""

import re
import time

import pytest
from bs4 import BeautifulSoup
from hypothesis import given, settings
from hypothesis import strategies as st

from autograder.reports.prose import student_markdown


def shown(text):
    return BeautifulSoup(student_markdown(text), "html.parser")


@pytest.mark.parametrize("text", [r"\(x_1\)", r"\\(x_1\\)", r"\[x_1\]", "\\\\[\nx_1\n\\\\]", r"*a* $x_1 * y$ *b*"])
def test_delimiters(text):
    assert shown(text).select_one("math msub").text == "x1"
    assert "\\" not in shown(text).text


@pytest.mark.parametrize("around", ["{}", "$${}$$", r"\[{}\]"])
@pytest.mark.parametrize("name", ["aligned", "align", "align*", "split", "eqnarray", "cases", "pmatrix"])
def test_an_environment_has_its_rows_and_columns(name, around):
    page = shown(around.format(f"\\begin{{{name}}}\na &= b \\\\[2pt]\nc &= d\n\\end{{{name}}}"))
    assert [[cell.text for cell in row("mtd")] for row in page("mtr")] == [["a", "=b"], ["c", "=d"]]


@pytest.mark.parametrize("text", [r"\begin{gather}a\\b\end{gather}", r"$$a \\ b$$"])
def test_rows_without_columns(text):
    assert [row.text for row in shown(text)("mtr")] == ["a", "b"]


def test_lists_tables_and_code():
    page = shown("1. **a**\n2. b\n\n| c | d |\n|--|--|\n| $|e|$ | f |\n\n```python\n$g$\n```")
    assert [len(page(tag)) for tag in ("li", "strong", "td", "math")] == [2, 1, 2, 1]
    assert page.pre.text == "$g$\n"


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        ("| a |\n|--|\n| b | extra |", "extra"),
        ("1. a\n7. b", "7."),
        ("2*3*4", "2*3*4"),
        ("* a\n\n[note]: hidden", "[note]: hidden"),
        ("# a <!-- b --> &lt;", "<!-- b --> &lt;"),
        ("``` my words\nx\n```", "my words"),
        (r"$\phantom{secret}$", "secret"),
        ("*a* \ue0000\ue001", "0"),
    ],
)
def test_what_markdown_would_drop_is_kept(text, kept):
    assert kept in shown(text).text


MARKS = [*"$*_`|#>[]()!{}&\\\n ", "\n\n", "$$", "```", "<a ", "--", "- ", r"\(", r"\)", r"\frac", r"\begin{aligned}"]


@settings(derandomize=True, max_examples=500, deadline=None, database=None)
@given(st.lists(st.sampled_from([*MARKS, r"\end{aligned}", *["ñ"] * 8])).map("".join))
def test_no_letter_is_lost_and_nothing_acts(text):
    page = shown(text)
    assert page.text.count("ñ") == text.count("ñ")
    assert not page.select("a, img, script, [href], [src]")


@pytest.mark.parametrize("piece", [r"\(", r"\\[", r"\begin{a}", "$ ", "*a ", "> ", "```\n", "- ", "\n", "$x$ "])
def test_hostile_text_is_shown_quickly(piece):
    started = time.process_time()
    for size in (19_000, 100_000):
        assert re.search("end", student_markdown("*" + piece * (size // len(piece)) + "\n\nend"))
    assert time.process_time() - started < 3
