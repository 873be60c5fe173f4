"""LaTeX as MathML, which a browser draws with no script."""

import html
import re
import unicodedata
from collections import Counter
from functools import lru_cache
from xml.etree.ElementTree import Element, tostring

from markupsafe import Markup

# A comment would hide the rest of "50% of x". The others let a short formula grow without bound.
_SHOWN_AS_TYPED = re.compile(r"(?<!\\)%|\\(def|newcommand|newenvironment|DeclareMathOperator|sideset|[hv]?phantom)")
# A formula keeps its layout, in modest sizes, and never a link, a style or a colour.
_KEPT_ATTRIBUTE = re.compile(
    r"(accent|columnalign|displaystyle|fence|form|largeop|mathvariant|movablelimits|stretchy)=[a-z -]+"
    r"|(linethickness|maxsize|minsize|scriptlevel|width)=[0-2](\.\d+)?(em)?"
)
_LONGEST_UNBROKEN = 30
_BREAK_AFTER = frozenset("=+−<>≤≥≈←→,")

# The converter reads an environment that it does not know as one line, so each is given one that looks the same.
_ALIGNED = re.compile(r"\\(begin|end)\{(?:align|aligned|flalign|alignat|alignedat|eqnarray)\*?\}(?:(?<=at\})\{\d\})?")
_CENTRED = re.compile(r"\\(begin|end)\{(?:gather|gathered|multline)\*?\}")
_UNDRAWN = re.compile(
    r"\\(?:begin|end)\{(?:equation|displaymath)\*?\}|\\(?:nonumber|notag)\b|(?<=\\\\)\[[\d.]+[a-z]{2}\]"
)
# The names of commands, and the arguments that only say how to draw.
_COMMANDS = re.compile(
    r"\\begin\{array\}\s*\{[^{}]*\}|\\(?:begin|end|color|textcolor|href|style|class|hspace)\*?\{[^{}]*\}|\\[a-zA-Z]+|\\."
)


@lru_cache(1024)
def formula(latex: str, block: bool) -> Markup:
    """As typed, if it cannot be drawn whole."""
    from latex2mathml.converter import convert_to_element

    as_typed = Markup("<code>{}</code>").format(latex)
    if _SHOWN_AS_TYPED.search(latex):
        return as_typed
    try:
        known = _in_known_environments(latex)
        # Not `convert`, which lets the tags in \text{<b>} through.
        (row,) = convert_to_element(known, display="block" if block else "inline")
        for element in row.iter():
            _tidy(element)
        if _letters(html.unescape(_COMMANDS.sub("", known))) - _letters("".join(row.itertext())):
            return as_typed
        # A browser breaks no line inside a formula, so a long one is several.
        parts = [Element("math", displaystyle=str(block).lower())]
        for term in row:
            parts[-1].append(term)
            if len(latex) > _LONGEST_UNBROKEN and term.tag == "mo" and term.text in _BREAK_AFTER:
                parts.append(Element("math", parts[0].attrib))
        drawn = Markup("".join(tostring(part, "unicode", method="html") for part in parts))
    except Exception:  # The converter's errors share no base class.
        return as_typed
    return Markup('<span class="formula">{}</span>').format(drawn) if block else drawn


def _in_known_environments(latex: str) -> str:
    latex = _ALIGNED.sub(r"\\\1{align*}", _UNDRAWN.sub("", latex))
    latex = _CENTRED.sub(r"\\\1{matrix}", latex)
    has_loose_rows = "\\\\" in latex and not re.search(r"\\(begin|substack)\b", latex)
    return rf"\begin{{matrix}}{latex}\end{{matrix}}" if has_loose_rows else latex


def _letters(text: str) -> Counter[str]:
    # Normalised, because \mathbf{x} is drawn as another character.
    return Counter(filter(str.isalnum, unicodedata.normalize("NFKC", text)))


def _tidy(element: Element) -> None:
    element.attrib = {key: value for key, value in element.items() if _KEPT_ATTRIBUTE.fullmatch(f"{key}={value}")}
    element.text = html.unescape(element.text or "")
    if element.tag == "mi" and re.fullmatch(r"[a-z]{2,}|\\arg", element.text):
        # The converter leaves no room after a function's name, and does not know \arg.
        element.text = element.text.lstrip("\\") + "\N{THIN SPACE}"
