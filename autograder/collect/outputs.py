"""What a notebook saves beside a cell's source: outputs and attachments. Damage in them never costs the notebook."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from autograder.collect.work import Output

MAX_FIGURE_CHARACTERS = 4_000_000
_MAX_OUTPUT_CHARACTERS = 20_000
_MAX_OUTPUTS = 30
_MAX_SELF_CHECKS = 200

_FIGURE_TYPES = ("image/png", "image/jpeg", "image/gif", "image/webp")
# In any language, a self-check's verdict starts with its sign and quotes the task.
_VERDICT = re.compile(r"([✓✗])(?<![^\n].)[^'\n]{0,80}'([\w-]{1,80})'")
_COLOURS = re.compile(r"\x1b\[[\d;]*m")


def saved_outputs(cell: dict[str, Any]) -> list[Output]:
    attachments = cell.get("attachments")
    named = list(attachments.items()) if isinstance(attachments, dict) else []
    listed = _listed(cell)
    found = [_output(output) for output in listed[:_MAX_OUTPUTS]]
    for name, bundle in named[:_MAX_OUTPUTS]:
        found.append(_output({"data": bundle}).model_copy(update={"name": valid_text(name[:200])}))
    if max(len(listed), len(named)) > _MAX_OUTPUTS:
        found.append(Output(kind="omitted"))
    return [output for output in found if output.content or output.kind == "omitted"]


def passed_self_checks(cells: Iterable[dict[str, Any]]) -> list[str]:
    verdicts = {task: sign for text in _printed(cells) for sign, task in _VERDICT.findall(text)}
    return sorted(task for task, sign in verdicts.items() if sign == "✓")[:_MAX_SELF_CHECKS]


def valid_text(text: str) -> str:
    """JSON can hold half a surrogate pair, which nothing can store."""
    return text if text.isascii() else text.encode(errors="replace").decode()


def _printed(cells: Iterable[dict[str, Any]]) -> Iterator[str]:
    for cell in cells:
        for output in _listed(cell):
            if output.get("output_type") == "stream":
                yield _joined(output.get("text"))


def _listed(cell: dict[str, Any]) -> list[dict[str, Any]]:
    outputs = cell.get("outputs")
    return [output for output in outputs if isinstance(output, dict)] if isinstance(outputs, list) else []


def _output(output: dict[str, Any]) -> Output:
    bundle = data if isinstance(data := output.get("data"), dict) else {}
    # Format 3 keeps "png" and "text" in the output itself.
    for media_type in _FIGURE_TYPES:
        if encoded := _joined(bundle.get(media_type) or output.get(media_type.removeprefix("image/"))):
            if len(encoded) > MAX_FIGURE_CHARACTERS:
                return Output(kind="omitted")
            return Output(kind="figure", content=valid_text(encoded))
    if text := _joined(bundle.get("text/markdown") or bundle.get("text/latex")):
        return Output(kind="text", content=_shortened(text))
    if output.get("ename"):
        text = f"{_joined(output['ename'])}: {_joined(output.get('evalue'))}"
    else:
        text = _joined(bundle.get("text/plain") or output.get("text"))
    # What cannot be shown, such as a drawing in SVG, has at most a name like <Figure size 640x480> for its text.
    if bundle.keys() - {"text/plain"} and (not text or text.startswith("<")):
        return Output(kind="omitted")
    return Output(kind="output", content=_shortened(text))


def _shortened(text: str) -> str:
    kept = valid_text(_COLOURS.sub("", text[:_MAX_OUTPUT_CHARACTERS])).rstrip()
    return kept + ("\n[…]" if len(text) > _MAX_OUTPUT_CHARACTERS else "")


def _joined(value: object) -> str:
    if isinstance(value, list):
        return "".join([line for line in value if isinstance(line, str)])
    return value if isinstance(value, str) else ""
