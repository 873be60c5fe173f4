"""People's text as HTML. Formulas become MathML, which a browser draws with no script. Libraries load when needed."""

import html
import re
from functools import lru_cache
from xml.etree.ElementTree import Element, tostring

from markupsafe import Markup, escape

_CODE = r"`(?P<code>[^`\n]+)`"
_FORMULA = r"""(?<!\\)(?:
    \$\$ (?P<block>[^$]{1,1000}) \$\$
    # Dollar signs that do not hug their text, as in "$5 or $6", are money unless it has something of a formula.
  | \$ (?P<inline>(?!\s)[^$`]{1,1000}(?<!\s) | (?!\d)(?=[^$]{0,1000}[\\^_=<>])[^$`]{1,1000}) \$(?![\d$])
)"""
# A comment would hide the rest of "50% of x". The others let a short formula grow without bound.
_SHOWN_AS_TYPED = re.compile(r"(?<!\\)%|\\(def|newcommand|newenvironment|DeclareMathOperator|sideset)")
# A formula keeps its layout, in modest sizes, and never a link, a style or a colour.
_KEPT_ATTRIBUTE = re.compile(
    r"(accent|columnalign|displaystyle|fence|form|largeop|mathvariant|movablelimits|stretchy)=[a-z -]+"
    r"|(linethickness|maxsize|minsize|scriptlevel|width)=[0-2](\.\d+)?(em)?"
)
_LONGEST_UNBROKEN = 30
_BREAK_AFTER = frozenset("=+−<>≤≥≈←→,")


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
        dollarmath_plugin, double_inline=True, renderer=lambda latex, how: str(_formula(latex, how["display_mode"]))
    )
    return Markup(parser.render(text))


# Titles and hints come again in every report.
@lru_cache(1024)
def _marked_up(text: str, pattern: str) -> Markup:
    pieces, end = [], 0
    for found in re.finditer(pattern, text, re.VERBOSE):
        kind = str(found.lastgroup)
        drawn = _code(found[kind]) if kind == "code" else _formula(found[kind], block=kind == "block")
        pieces += [escape(text[end : found.start()]), drawn]
        end = found.end()
    return Markup().join([*pieces, text[end:]])


def _tidy(element: Element) -> None:
    element.attrib = {key: value for key, value in element.items() if _KEPT_ATTRIBUTE.fullmatch(f"{key}={value}")}
    element.text = html.unescape(element.text or "")
    if element.tag == "mi" and re.fullmatch(r"[a-z]{2,}|\\arg", element.text):
        # The converter leaves no room after a function's name, and does not know \arg.
        element.text = element.text.lstrip("\\") + "\N{THIN SPACE}"


def _code(text: str) -> Markup:
    return Markup("<code>{}</code>").format(text)


@lru_cache(1024)
def _formula(latex: str, block: bool) -> Markup:
    from latex2mathml.converter import convert_to_element

    if _SHOWN_AS_TYPED.search(latex):
        return _code(latex)
    try:
        # Not `convert`, which lets the tags in \text{<b>} through.
        (row,) = convert_to_element(latex, display="block" if block else "inline")
        for element in row.iter():
            _tidy(element)
        # A browser breaks no line inside a formula, so a long one is several.
        parts = [Element("math", displaystyle=str(block).lower())]
        for term in row:
            parts[-1].append(term)
            if len(latex) > _LONGEST_UNBROKEN and term.tag == "mo" and term.text in _BREAK_AFTER:
                parts.append(Element("math", parts[0].attrib))
        drawn = Markup("".join(tostring(part, "unicode", method="html") for part in parts))
    except Exception:  # The converter's errors share no base class.
        return _code(latex)
    return Markup('<span class="formula">{}</span>').format(drawn) if block else drawn
