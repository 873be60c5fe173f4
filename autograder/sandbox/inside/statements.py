"""Splitting a cell into top-level statements, and finding the global names that each one binds and uses.

Parsing happens on this side because hostile source can crash or stall a parser.
"""

import ast
import hashlib
import re
import symtable
from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import Any

# Turns IPython's syntax into Python.
Transform = Callable[[str], str]

_STATEMENT_START = re.compile(r"(?!(else|elif|except|finally)\b)[\w@!%]")
_DEFINITION = re.compile(r"(?:class|def)\s+(\w+)")
_WORDING = re.compile(r"""(?s)\s+|#[^\n]*|('{3}|"{3}|'|")(?:\\.|[^\\])*?\1""")
_WRAPPING_MAGICS = {"time", "capture", "prun"}
_MAGICS_THAT_DEFINE = {"run", "pylab", "store", "aimport"}
_DEFINES_BY_TEXT = re.compile(r"\bexec\(|\bglobals\(\)(\.update|\[.{0,200}\] *=)")
_MAX_PIECES_IN_A_STATEMENT = 12
_UNPARSABLE = (SyntaxError, ValueError, RecursionError, MemoryError)


def split(cell: str, transform: Transform) -> list[dict[str, Any]]:
    """A syntax error costs only the statement that holds it, since a cell may hold a whole notebook."""
    lines = re.split(r"\r\n?|\n", cell)
    try:
        return list(_parse(lines, 1, transform))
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
                statements += list(_parse(lines[start:end], start + 1, transform))
                done = end
                break
            except _UNPARSABLE as error:
                errors.append(error)
        else:
            statements.append(_broken(lines[start:stop], start + 1, errors[0]))
    return statements


def _parse(lines: list[str], first_line: int, transform: Transform) -> Iterator[dict[str, Any]]:
    source = "\n".join(lines)
    try:
        tree = ast.parse(source)
    except SyntaxError:
        # IPython drops the empty lines at the top.
        first_line += next(index for index, line in enumerate(lines) if line.strip())
        source = transform(source)
        tree, lines = ast.parse(source), source.split("\n")
    encoded = [line.encode() for line in lines]
    for node in tree.body:
        start = min([node.lineno, *(decorator.lineno for decorator in getattr(node, "decorator_list", []))])
        if wrapped := _wrapped_code(node):
            yield from _parse(wrapped.split("\n"), first_line + start - 1, transform)
            continue
        own_lines = encoded[start - 1 : node.end_lineno]
        own_lines[-1] = own_lines[-1][: node.end_col_offset]
        text = b"\n".join(own_lines)[node.col_offset :].decode()
        yield {"source": text, "line": first_line + start - 1, **_names(node, text), "shape": _shape(text)}


def _magic(node: ast.AST) -> tuple[str, str] | None:
    """Its name and its code, if this is the call that IPython makes of a magic."""
    match node:
        case ast.Call(ast.Attribute(attr=method), [ast.Constant(str(name)), *_, ast.Constant(str(code))]):
            if method == "run_cell_magic":
                return name, "\n" + code
            if method == "run_line_magic":
                return name, code
    return None


def _wrapped_code(node: ast.stmt) -> str | None:
    """The code under `%%time` and its like."""
    magic = _magic(node.value) if isinstance(node, ast.Expr) else None
    return magic[1] if magic and magic[0] in _WRAPPING_MAGICS and (magic[0] == "time" or "\n" in magic[1]) else None


def _names(node: ast.stmt, text: str) -> dict[str, Any]:
    # The symbol table of a module refuses top-level `await`, which a notebook allows.
    top = symtable.symtable(re.sub(r"\bawait\b(?=[ (]) *|\basync (?=for|with)", "", text), "cell", "exec")
    binds = {symbol.get_name() for symbol in top.get_symbols() if symbol.is_assigned() or symbol.is_imported()}
    uses, tables = set(), [top]
    for table in tables:
        tables += table.get_children()
        uses |= {
            symbol.get_name()
            for symbol in table.get_symbols()
            # `global n` and `n += 1` does not count as a reference.
            if (symbol.is_referenced() if table is top else symbol.is_global())
        }
    is_definition = isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef)
    magics = list(filter(None, map(_magic, ast.walk(node)))) if "get_ipython" in uses else []
    uses.update(word for name, code in magics if name != "writefile" for word in re.findall(r"[^\W\d]\w*", code))
    changes: set[str] = set()
    if not is_definition:
        changes = set(_changed_names(node))
        temporary = binds & _comprehension_variables(node)
        binds -= temporary
        # A block mostly reads what it has just bound.
        uses -= temporary | (binds if isinstance(node, ast.With | ast.For) else set())
        star = isinstance(node, ast.ImportFrom) and node.names[0].name == "*"
        if star or _DEFINES_BY_TEXT.search(text) or any(name in _MAGICS_THAT_DEFINE for name, _ in magics):
            binds.add("*")
    return {
        "binds": sorted(binds),
        "changes": sorted(changes),
        "uses": sorted(uses),
        "imports": _imports(node),
        "is_definition": is_definition,
    }


def _imports(node: ast.stmt) -> list[str]:
    """One text for each name, which is the same wherever the same thing is imported under it."""
    if not isinstance(node, ast.Import | ast.ImportFrom):
        return []
    return [f"{getattr(node, 'module', '')} {alias.name} {alias.asname}" for alias in node.names]


def _comprehension_variables(statement: ast.stmt) -> set[str]:
    """The names bound in comprehensions and nowhere else, which Python 3.12 lists among the globals."""
    nodes = list(ast.walk(statement))
    inner = {part for node in nodes if isinstance(node, ast.comprehension) for part in ast.walk(node.target)}
    stored = [node for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)]
    return {node.id for node in stored if node in inner} - {node.id for node in stored if node not in inner}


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
        "is_definition": bool(defined),
        "syntax_error": f"{type(error).__name__}: {getattr(error, 'msg', error)}",
    }
