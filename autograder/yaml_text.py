"""YAML as people type it: values stay as they were typed, each has its line, and an edit keeps the comments."""

import re
from collections.abc import Hashable, Iterable
from typing import Any, ClassVar

from yaml import CSafeLoader, MappingNode, Node, ScalarNode, SequenceNode, YAMLError
from yaml.composer import Composer
from yaml.constructor import ConstructorError

_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)")
# YAML objects to both, and nobody can see them. Text copied from a web page has no-break spaces.
_BLANK_LINE_WITH_TAB = re.compile(r"(?<![^\r\n]) *\t[ \t]*(?![^\r\n])")
_NO_BREAK_SPACES = re.compile(r"(?<![^\r\n:]) *\xa0[ \xa0]*")


class _Loader(Composer, CSafeLoader):
    """The C parser accepts tabs between words. Its composer would crash on deep nesting, so Python's is used."""

    # YAML's own rules would turn the id 0071 into 57, the username `no` into False and Python 3.10 into 3.1.
    yaml_implicit_resolvers: ClassVar[dict[Any, Any]] = {}  # type: ignore[misc]

    def __init__(self, text: str) -> None:
        CSafeLoader.__init__(self, text)
        Composer.__init__(self)

    def compose_mapping_node(self, anchor: Any) -> MappingNode:
        node = super().compose_mapping_node(anchor)
        lines: dict[Hashable, int] = {}
        for key in (key for key, _value in node.value if isinstance(key, ScalarNode)):
            if key.value in lines:
                problem = f"duplicate key '{key.value}', which is also in line {lines[key.value]}"
                raise ConstructorError(problem=problem, problem_mark=key.start_mark)
            lines[key.value] = key.start_mark.line + 1
        return node


for _kind, _pattern in {"null": "~|null|Null|NULL|", "int": "0|-?[1-9][0-9]*", "merge": "<<"}.items():
    _Loader.add_implicit_resolver(f"tag:yaml.org,2002:{_kind}", re.compile(f"({_pattern})$"), None)


def read_yaml(text: str) -> tuple[Any, Node | None]:
    """The values, and the tree that knows their lines."""
    text = _NO_BREAK_SPACES.sub(lambda spaces: " " * len(spaces[0]), text)
    loader = _Loader(_BLANK_LINE_WITH_TAB.sub("", text))
    root = loader.get_single_node()
    return loader.construct_document(root) if root else None, root


def line_of(node: Node | None, keys: Iterable[object]) -> int:
    """The line of the last of these nested keys that the file has."""
    line = 0
    for key in keys:
        if not (found := _child(node, key)):
            break
        line, node = found[0].start_mark.line, found[1]
    return line + 1


def _child(node: Node | None, key: object) -> tuple[Node, Node] | None:
    """The key's node and its value's. An item of a list is both."""
    if isinstance(node, MappingNode):
        return next((pair for pair in reversed(node.value) if pair[0].value == str(key)), None)
    if isinstance(node, SequenceNode) and isinstance(key, int) and key < len(node.value):
        return node.value[key], node.value[key]
    return None


def with_key_added(text: str, section: str, key: str) -> str | None:
    """With an empty `key` at the end of a top-level section. None if the file's shape defeats a plain insertion."""
    document, root = read_yaml(text)
    if key in document[section]:
        return text
    if not (found := _child(root, section)) or not isinstance(mapping := found[1], MappingNode):
        return None
    newline = "\r\n" if "\r\n" in text else "\n"
    lines = _LINE.findall(text if text.endswith(("\n", "\r")) else text + newline)
    if mapping.flow_style:
        _add_in_braces(lines, mapping, key)
    else:
        _add_as_line(lines, mapping, f"{key}:{newline}")
    try:
        edited, _root = read_yaml("".join(lines))
    except YAMLError:
        return None
    return "".join(lines) if edited == document | {section: document[section] | {key: None}} else None


def _add_in_braces(lines: list[str], mapping: MappingNode, key: str) -> None:
    line, brace = mapping.end_mark.line, mapping.end_mark.column - 1
    before, after = lines[line][:brace], lines[line][brace:]
    needs_comma = not ("".join(lines[:line]) + before).rstrip().endswith(("{", ","))
    lines[line] = f"{before}{', ' if needs_comma else ''}{key}: {after}"


def _add_as_line(lines: list[str], mapping: MappingNode, new_line: str) -> None:
    indent = mapping.value[0][0].start_mark.column
    # The section runs up to the next one, but blank lines and comments at the margin belong to that.
    end = mapping.end_mark.line
    while not lines[end - 1].strip() or lines[end - 1].startswith("#"):
        end -= 1
    lines.insert(end, " " * indent + new_line)
