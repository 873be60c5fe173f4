"""Splitting a cell into top-level statements, and finding the global names that each one binds and uses.

Parsing happens on this side because hostile source can crash or stall a parser.
"""

import ast
import hashlib
import re
import symtable
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from IPython.core.inputtransformer2 import TransformerManager

_STATEMENT_START = re.compile(r"(?!(else|elif|except|finally)\b)[\w@!%]")
_DEFINITION = re.compile(r"(?:class|def)\s+(\w+)")
_WORDING = re.compile(r"""(?s)\s+|#[^\n]*|('{3}|"{3}|'|")(?:\\.|[^\\])*?\1""")
_WRAPPING_MAGICS = {"time", "timeit", "capture", "prun"}
_MAX_PIECES_IN_A_STATEMENT = 12
_UNPARSABLE = (SyntaxError, ValueError, RecursionError, MemoryError)


def split(cell: str) -> list[dict[str, Any]]:
    """A syntax error costs only the statement that holds it, since a cell may hold a whole notebook."""
    lines = re.split(r"\r\n?|\n", cell)
    try:
        return list(_parse(lines, first_line=1))
    except _UNPARSABLE:
        pass
    starts = [0, *(index for index, line in enumerate(lines) if index and _STATEMENT_START.match(line)), len(lines)]
    statements: list[dict[str, Any]] = []
    done = 0
    for position, (start, stop) in enumerate(pairwise(starts)):
        if start < done or lines[start].startswith("%%"):
            continue
        errors = []
        # A decorator or a long string runs on into the pieces that follow.
        for end in starts[position + 1 : position + 1 + _MAX_PIECES_IN_A_STATEMENT]:
            try:
                statements += list(_parse(lines[start:end], start + 1))
                done = end
                break
            except _UNPARSABLE as error:
                errors.append(error)
        else:
            statements.append(_broken(lines[start:stop], start + 1, errors[0]))
    return statements


def _parse(lines: list[str], first_line: int) -> Iterator[dict[str, Any]]:
    source = "\n".join(lines)
    try:
        tree = ast.parse(source)
    except SyntaxError:
        # IPython drops the empty lines at the top.
        first_line += next(index for index, line in enumerate(lines) if line.strip())
        source = TransformerManager().transform_cell(source)
        tree, lines = ast.parse(source), source.split("\n")
    encoded = [line.encode() for line in lines]
    for node in tree.body:
        start = min([node.lineno, *(decorator.lineno for decorator in getattr(node, "decorator_list", []))])
        if wrapped := _wrapped_code(node):
            yield from _parse(wrapped.split("\n"), first_line + start - 1)
            continue
        own_lines = encoded[start - 1 : node.end_lineno]
        own_lines[-1] = own_lines[-1][: node.end_col_offset]
        text = b"\n".join(own_lines)[node.col_offset :].decode()
        yield {"source": text, "line": first_line + start - 1, **_names(node, text), "shape": _shape(text)}


def _wrapped_code(node: ast.stmt) -> str | None:
    """The code under `%%time` and its like."""
    match node:
        case ast.Expr(ast.Call(ast.Attribute(attr=method), [ast.Constant(magic), *_, ast.Constant(str(code))])):
            if method == "run_cell_magic" and magic in _WRAPPING_MAGICS:
                return "\n" + code
            if method == "run_line_magic" and magic == "time":
                return code
    return None


def _names(node: ast.stmt, text: str) -> dict[str, Any]:
    is_import = isinstance(node, ast.Import | ast.ImportFrom)
    # The symbol table of a module refuses top-level `await`, which a notebook allows.
    top = symtable.symtable(re.sub(r"\bawait\b(?=[ (])|\basync (?=for|with)", "", text), "cell", "exec")
    binds = {symbol.get_name() for symbol in top.get_symbols() if symbol.is_assigned() or symbol.is_imported()}
    if isinstance(node, ast.ImportFrom) and node.names[0].name == "*":
        binds.add("*")
    uses, tables = set(), [top]
    for table in tables:
        tables += table.get_children()
        uses |= {
            symbol.get_name()
            for symbol in table.get_symbols()
            if symbol.is_referenced() and (table is top or symbol.is_global())
        }
    changes = set() if isinstance(node, ast.FunctionDef | ast.ClassDef) else set(_changed_names(node))
    return {"binds": sorted(binds), "changes": sorted(changes), "uses": sorted(uses), "is_import": is_import}


def _changed_names(statement: ast.stmt) -> Iterator[str]:
    """The `x` of `x.a = ...`, `x[i] = ...`, `x += ...`, `x.method(...)` and `setattr(x, ...)`."""
    for node in ast.walk(statement):
        match node:
            case (
                ast.Attribute(owner, ctx=ast.Store())
                | ast.Subscript(owner, ctx=ast.Store())
                | ast.AugAssign(owner)
                | ast.Expr(ast.Call(ast.Attribute(owner)))
                | ast.Call(ast.Name("setattr"), [owner, *_])
            ):
                while isinstance(owner, ast.Attribute | ast.Subscript):
                    owner = owner.value
                if isinstance(owner, ast.Name):
                    yield owner.id


def _shape(text: str) -> str:
    """Equal for statements that differ only in spacing, comments and strings, as a translated one does."""
    return hashlib.sha256(_WORDING.sub("", text).encode()).hexdigest()[:16]


def _broken(lines: list[str], first_line: int, error: Exception) -> dict[str, Any]:
    offset = min(max(getattr(error, "lineno", None) or 1, 1), len(lines)) - 1
    defined = _DEFINITION.match(lines[0])
    return {
        "source": lines[offset].strip(),
        "line": first_line + offset,
        "binds": [defined[1]] if defined else re.findall(r"^(\w+)\s*=", lines[0]),
        "syntax_error": f"{type(error).__name__}: {getattr(error, 'msg', error)}",
    }
