"""People's text as HTML, with its formulas drawn. Libraries load when needed."""

import html
import re
from collections import Counter
from functools import cache, lru_cache
from typing import TYPE_CHECKING

from markupsafe import Markup, escape

from autograder.reports.formulas import formula

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

_CODE = r"`(?P<code>[^`\n]+)`"
_FENCE = r"(?P<fence>(?m:^)(?P<ticks>```|~~~) (?s:.*?) (?:\n(?P=ticks)|\Z))"
# Jupyter's delimiters. It wants the backslash of \( and \[ doubled, but people type both forms.
_FORMULA = r"""(?<!\\)(?:
    \$\$ (?P<block>[^$]{1,2000}) \$\$
    # Dollar signs that do not hug their text, as in "$5 or $6", are money unless it has something of a formula.
  | \$ (?P<inline>(?!\s)[^$`]{1,1000}(?<!\s) | (?!\d)(?=[^$]{0,1000}[\\^_=<>])[^$`]{1,1000}) \$(?![\d$])
  | \\\\?\( (?P<inline_bracketed>(?s:(?!\\\().){1,1000}?) \\\\?\)
  | \\\\?\[ (?P<block_bracketed>(?s:(?!(?<!\\)\\\[).){1,2000}?) \\\\?\]
  | (?P<block_environment>\\begin\{(?P<name>[a-zA-Z]{1,20}\*?)\} (?s:.){1,2000}? \\end\{(?P=name)\})
)"""
# Longer text is shown without Markdown, whose parser is slow on some inputs.
_LONGEST_MARKDOWN = 20_000
# Private-use characters, which mean nothing to Markdown, keep a formula's place.
_KEPT_PLACE = re.compile("\ue000(\\d+)\ue001")


def with_code(text: str) -> Markup:
    """Plain text whose `backquoted` parts are code."""
    return _marked_up(text, _CODE)


def prose(text: str) -> Markup:
    """Plain text with `code` and $formulas$."""
    return _marked_up(text, f"{_CODE}|{_FORMULA}")


@lru_cache(1024)
def markdown(text: str) -> Markup:
    """For what the assignment's author wrote, never a student."""
    from markdown_it import MarkdownIt
    from mdit_py_plugins.dollarmath import dollarmath_plugin

    parser = MarkdownIt("js-default").use(
        dollarmath_plugin, double_inline=True, renderer=lambda latex, how: str(formula(latex, how["display_mode"]))
    )
    return Markup(parser.render(text))


def student_markdown(text: str) -> Markup:
    """HTML, links and images stay as typed. So does the whole text, if Markdown would drop any of its words."""
    if (
        len(text) > _LONGEST_MARKDOWN
        or "\ue000" in text
        or not re.search(r"(?m)[*_|~#>]|```|^\s*([-+]|\d+[.)]) ", text)
    ):
        return _unformatted(text)
    formulas: list[Markup] = []

    def set_aside(found: re.Match[str]) -> str:
        if found.lastgroup in ("code", "fence"):
            return found[0]
        formulas.append(_drawn(found))
        return f"\ue000{len(formulas) - 1}\ue001"

    # As in Jupyter, the formulas are taken out first, so that their * and _ are no emphasis.
    rest = re.sub(f"{_FENCE}|{_CODE}|{_FORMULA}", set_aside, text, flags=re.VERBOSE)
    rendered = _inert_parser(emphasis=not re.search(r"[\w)]\*\*?[\w(]", rest)).render(rest)
    typed = re.sub(r"(?m)^(```|~~~)(python|py|text)$", "", rest)
    if _words(typed) - _words(html.unescape(re.sub(r"<[^>]*>", " ", _numbered(rendered)))):
        return _unformatted(text)
    return Markup(_KEPT_PLACE.sub(lambda place: formulas[int(place[1])], rendered))


@cache
def _inert_parser(emphasis: bool) -> "MarkdownIt":
    """Without emphasis for a text in which 2*3*4 would lose its signs."""
    from markdown_it import MarkdownIt

    unwanted = ["link", "image", "autolink", "reference", "entity", "escape", "lheading"]
    return MarkdownIt("js-default", {"breaks": True}).disable(unwanted + ([] if emphasis else ["emphasis"]))


def _numbered(rendered: str) -> str:
    """With the numbers that a browser will put before the items of ordered lists."""
    numbers: list[str] = []
    open_lists: list[int] = []
    for closing, tag, start in re.findall(r'<(/?)([ou]l|li)(?: start="(\d+)")?>', rendered):
        if tag != "li" and closing:
            open_lists.pop()
        elif tag != "li":
            open_lists.append(int(start or 1))
        elif not closing:
            numbers.append(str(open_lists[-1]))
            open_lists[-1] += 1
    return " ".join([rendered, *numbers])


def _words(text: str) -> Counter[str]:
    return Counter(re.findall(r"[^\W_]+", text))


def _unformatted(text: str) -> Markup:
    return Markup('<p class="message">{}</p>').format(prose(text))


# Titles and hints come again in every report.
@lru_cache(1024)
def _marked_up(text: str, pattern: str) -> Markup:
    pieces, end = [], 0
    for found in re.finditer(pattern, text, re.VERBOSE):
        pieces += [escape(text[end : found.start()]), _drawn(found)]
        end = found.end()
    return Markup().join([*pieces, text[end:]])


def _drawn(found: re.Match[str]) -> Markup:
    kind = str(found.lastgroup)
    if kind == "code":
        return Markup("<code>{}</code>").format(found[kind])
    return formula(found[kind], block=kind.startswith("block"))
