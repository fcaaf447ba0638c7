"""The source text of the JSX that `render` takes."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from typing import Any

from opencore import InvalidValueError, Node
from opencore_codegen.capping import most_that_fits
from opencore_codegen.jsx.nodes import JsxElement, NodeReader
from opencore_codegen.spelling import js_string, jsx_attribute, jsx_text

_IDENTIFIER = re.compile(r"[A-Za-z_]\w*", re.ASCII)
_MOST_IDS = 5


def read(node: Node) -> list[JsxElement]:
    if node.kind in ("DOCUMENT", "SLICE"):
        raise InvalidValueError(f"{node.id} is a {node.kind.lower()}, which JSX cannot hold. Give a layer or a page.")
    reader, is_page = NodeReader(node), node.kind == "PAGE"
    roots = [
        reader.root(each, placed=is_page) for each in (node.children if is_page else [node]) if each.kind != "SLICE"
    ]
    if ids := reader.expanded:
        listed = ", ".join(ids[:_MOST_IDS]) + " and more" * (len(ids) > _MOST_IDS)
        node.document.warn(
            f"These instances are written as frames, since overrides cannot say how they differ: {listed}."
        )
    return roots


def source(roots: list[JsxElement], kept: set[JsxElement] | None = None) -> str:
    return "\n".join(_siblings(roots, "", kept))


def within(roots: list[JsxElement], limit: int) -> str:
    """The upper levels, with a comment in place of the rest."""
    order = list(roots)
    for element in order:
        order += _layers(element)
    return most_that_fits(lambda count: source(roots, set(order[: count - 1])), len(order) + 1, limit)


def _layers(element: JsxElement) -> list[JsxElement]:
    return [child for child in element.children if isinstance(child, JsxElement) and child.id]


def _siblings(elements: list[JsxElement], margin: str, kept: set[JsxElement] | None) -> Iterator[str]:
    left_out = [each.id for each in elements if kept is not None and each not in kept]
    for element in elements[: len(elements) - len(left_out)]:
        if layers := _layers(element):
            yield f"{margin}<{_opening(element)}>"
            yield from _siblings(layers, margin + "  ", kept)
            yield f"{margin}</{element.tag}>"
        else:
            yield margin + _unbroken(element)
    if left_out:
        ids = ", ".join(left_out[:_MOST_IDS]) + ", …" * (len(left_out) > _MOST_IDS)
        yield f"{margin}{{/* {len(left_out)} left out: call get_jsx on {ids}, or with a path */}}"


def _unbroken(element: JsxElement) -> str:
    inside = "".join(jsx_text(each) if isinstance(each, str) else _unbroken(each) for each in element.children)
    return f"<{_opening(element)}>{inside}</{element.tag}>" if inside else f"<{_opening(element)} />"


def _opening(element: JsxElement) -> str:
    return " ".join([element.tag, *(_attribute(name, value) for name, value in element.props.items())])


def _attribute(name: str, value: Any) -> str:
    if isinstance(value, str):
        return jsx_attribute(name, value)
    return name if value is True else f"{name}={{{_literal(value)}}}"


def _literal(value: Any) -> str:
    if isinstance(value, dict):
        pairs = (
            f"{key if _IDENTIFIER.fullmatch(key) else js_string(key)}: {_literal(each)}" for key, each in value.items()
        )
        return f"{{{', '.join(pairs)}}}"
    if isinstance(value, list):
        return f"[{', '.join(map(_literal, value))}]"
    return js_string(value) if isinstance(value, str) else json.dumps(value)
