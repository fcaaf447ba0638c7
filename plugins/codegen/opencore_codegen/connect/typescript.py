"""Reads TypeScript: a template, to run it, and a component's source, to learn what it takes."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from opencore import InvalidValueError

if TYPE_CHECKING:
    from tree_sitter import Node

_TYPES = frozenset(
    {"type_annotation", "type_arguments", "type_parameters", "type_predicate_annotation", "asserts_annotation"}
    | {"interface_declaration", "type_alias_declaration", "ambient_declaration"}
)
_SCRIPT = re.compile(r"<script\b[^>]*>(.*?)</script>", re.DOTALL)
_SLOT = re.compile(r"""<slot\b(?:[^>]*\sname=["']([\w-]+))?""")
_PASSES_ON = re.compile(r"HTML\w*Attributes|ComponentProps|HTMLProps|PropsWithChildren")


def _parse(source: str, *, jsx: bool) -> Node:
    import tree_sitter_typescript as grammars
    from tree_sitter import Language, Parser

    return (
        Parser(Language(grammars.language_tsx() if jsx else grammars.language_typescript()))
        .parse(source.encode())
        .root_node
    )


def _walk(node: Node) -> Iterator[Node]:
    stack = [node]
    while stack:
        yield (node := stack.pop())
        stack += reversed(node.children)


def _text(node: Node | None) -> str:
    return (node.text or b"").decode() if node else ""


def function_body(template: str) -> str:
    """A template as JavaScript that has `figma` in scope, and returns what the template exports."""
    root, data = _parse(template, jsx=False), template.encode()
    if broken := next((each for each in _walk(root) if each.is_error or each.is_missing), None):
        raise InvalidValueError(f"line {broken.start_point[0] + 1} is not valid TypeScript")
    pieces, at = [], 0
    for start, end, replacement in sorted(
        (edit for node in _walk(root) for edit in _edits(node)), key=lambda each: (each[0], -each[1])
    ):
        if start >= at:
            pieces += [data[at:start], replacement.encode()]
            at = end
    return b"".join([*pieces, data[at:], b"\nreturn $exported;"]).decode()


def _edits(node: Node) -> Iterator[tuple[int, int, str]]:
    kinds = [each.type for each in node.children]
    if node.type in _TYPES:
        yield node.start_byte, node.end_byte, ""
    elif node.type in ("as_expression", "satisfies_expression", "non_null_expression"):
        yield node.children[0].end_byte, node.end_byte, ""
    elif node.type == "optional_parameter":
        yield node.children[kinds.index("?")].start_byte, node.children[kinds.index("?")].end_byte, ""
    elif node.type == "import_statement":
        source = _text(node.child_by_field_name("source"))
        if "type" not in kinds and source[1:-1] != "figma":
            raise InvalidValueError(f'it imports {source}, and a template may import only "figma"')
        default = next(
            (each for clause in node.named_children for each in clause.named_children if each.type == "identifier"),
            None,
        )
        yield (
            node.start_byte,
            node.end_byte,
            f'const {_text(default)} = require("figma");' if default and "type" not in kinds else "",
        )
    elif node.type == "export_statement":
        is_default = "default" in kinds
        yield node.start_byte, node.children[is_default].end_byte, "var $exported =" * is_default


class Interface(NamedTuple):
    props: dict[str, list[str]]
    """Each with the strings that it takes, where they are known."""
    passes_on: bool
    """It also takes children and its element's attributes."""
    is_default_export: bool


def interface_of(source: str, name: str, *, is_vue: bool) -> Interface:
    nodes = list(_walk(_parse("\n".join(_SCRIPT.findall(source)) if is_vue else source, jsx=not is_vue)))
    aliases = {_text(each.child_by_field_name("name")): each for each in nodes if each.type == "type_alias_declaration"}
    props: dict[str, list[str]] = {}
    for node in nodes:
        if node.type == "property_signature":
            parts = [
                each
                for part in _walk(node)
                for each in (_walk(aliases[_text(part)]) if _text(part) in aliases else [part])
            ]
            literals = (_text(each)[1:-1] for each in parts if each.type == "string")
            props.setdefault(_text(node.child_by_field_name("name")), []).extend(literals)
        elif node.type == "shorthand_property_identifier_pattern" and _is_parameter(node):
            props.setdefault(_text(node), [])
        elif node.type == "pair" and _text(node.child_by_field_name("key")) == "variants":  # As cva has them.
            props |= {
                key: [option for option, _ in _pairs(value)] for key, value in _pairs(node.child_by_field_name("value"))
            }
    props |= {slot or "children": [] for slot in _SLOT.findall(source)} if is_vue else {}
    exports = (
        each
        for each in nodes
        if each.type == "export_statement" and "default" not in (part.type for part in each.children)
    )
    named = re.compile(
        rf"export\s+(?:(?:const|let|function|class|async function)\s+{re.escape(name)}\b"
        rf"|\{{[^}}]*\b{re.escape(name)}\b)"
    )
    is_named = any(named.match(_text(each)) for each in exports)
    return Interface(
        props, is_vue or bool(_PASSES_ON.search(source)), is_vue or (not is_named and "export default" in source)
    )


def _is_parameter(node: Node) -> bool:
    while node.parent and node.parent.type in ("object_pattern", "object_assignment_pattern"):
        node = node.parent
    return node.parent is not None and node.parent.type == "required_parameter"


def _pairs(node: Node | None) -> list[tuple[str, Node | None]]:
    pairs = (each for each in node.named_children if each.type == "pair") if node else ()
    return [(_text(each.child_by_field_name("key")).strip("\"'"), each.child_by_field_name("value")) for each in pairs]
