"""Translating the words in a code cell: docstrings, comments and `_("...")` calls. The code itself is written once."""

import ast
import inspect
import io
import json
import re
import textwrap
import tokenize
from collections.abc import Callable, Iterator

Translate = Callable[[str], str]
_Edit = tuple[int, int, str]

_DIRECTIVE = re.compile(r"#\s*(@param|noqa|fmt:|type:)")


def localise_code(source: str, translate: Translate) -> str:
    # The parser counts columns in bytes.
    encoded = source.encode()
    line_starts = [0, 0, *(match.end() for match in re.finditer(b"\n", encoded))]
    edits = [*_strings(source, line_starts, translate), *_comments(source, line_starts, translate)]
    for start, end, text in sorted(edits, reverse=True):
        encoded = encoded[:start] + text.encode() + encoded[end:]
    return encoded.decode()


def _strings(source: str, line_starts: list[int], translate: Translate) -> Iterator[_Edit]:
    def replacing(node: ast.expr, text: str) -> _Edit:
        end = line_starts[node.end_lineno or 0] + (node.end_col_offset or 0)
        return line_starts[node.lineno] + node.col_offset, end, text

    for node in ast.walk(ast.parse(source)):
        match node:
            case ast.Call(ast.Name("_"), [ast.Constant(str(text))]):
                yield replacing(node, json.dumps(translate(text), ensure_ascii=False))
            case ast.Expr(ast.Constant(str(text)) as docstring):
                translated = translate(inspect.cleandoc(text)).replace("\\", "\\\\").replace('"""', r"\"\"\"")
                closing = '\n"""' if "\n" in translated or translated.endswith('"') else '"""'
                yield replacing(docstring, textwrap.indent(f'"""{translated}{closing}', " " * node.col_offset).lstrip())


def _comments(source: str, line_starts: list[int], translate: Translate) -> Iterator[_Edit]:
    for token in tokenize.generate_tokens(io.StringIO(source).readline):
        if token.type == tokenize.COMMENT and not _DIRECTIVE.match(token.string) and token.string[1:].strip():
            start = line_starts[token.start[0]] + len(token.line[: token.start[1]].encode())
            yield start, start + len(token.string.encode()), "# " + translate(token.string[1:].strip())
