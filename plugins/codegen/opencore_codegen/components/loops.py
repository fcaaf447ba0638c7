"""Turns siblings that repeat into one element and its rows of data."""

from __future__ import annotations

import re
from collections.abc import Hashable, Sequence
from itertools import groupby

from opencore_codegen.components import values as facets
from opencore_codegen.components.values import code_of, outline, plain_text
from opencore_codegen.hooks import Child, ClassNames, Expression, Loop, Value
from opencore_codegen.naming import Names
from opencore_codegen.reading.element import LayerElement
from opencore_codegen.semantics.roles import FIELDS
from opencore_codegen.spelling import camel, kebab, unused

_FEWEST_ROWS, _FEWEST_SMALL_ROWS = 3, 6
_SMALL = 2
_LARGEST_ICON = 32
_MOST_FIELDS, _ALWAYS_WORTH_IT = 10, 8
_TEXT_NAMES = {
    "amount": re.compile(r"[-+−]?(?:[$€£¥] ?[\d.,]+[kKM]?|[\d.,]+ ?[$€£¥])"),
    "time": re.compile(r"\d\d?:\d\d(?: ?[AaPp][Mm])?|.{1,12} ago"),
    "change": re.compile(r"[-+−][\d.,]+%?"),
    "value": re.compile(r"\W?[\d.,]+ ?\S{0,2}"),
}


def make_loops(parent: LayerElement, names: Names, classes: ClassNames, *, with_ids: bool) -> None:
    children: list[Child] = []
    for _, group in groupby(parent.children, _structure):
        run = list(group)
        rows = [each for each in run if isinstance(each, LayerElement)]
        if len(rows) >= _FEWEST_ROWS and (loop := _looped(rows, parent, names, classes, with_ids=with_ids)):
            children.append(loop)
            continue
        children += run
        for each in rows:
            make_loops(each, names, classes, with_ids=with_ids)
    parent.children = children


def _structure(child: Child) -> Hashable:
    if not isinstance(child, LayerElement) or child.kind == "snippet":
        return id(child)
    inside = () if child.is_text else map(_structure, child.children)
    return child.tag, outline(child), *inside


def _looped(
    rows: list[LayerElement], parent: LayerElement, names: Names, classes: ClassNames, *, with_ids: bool
) -> LayerElement | None:
    parts = [each for each in rows[0].walk_layers() if each.style.get("display") != "contents"]
    is_form = any(each.tag in FIELDS or "placeholder" in each.attributes for each in parts)
    is_placed = any(each.style.get("position", "").startswith("absolute") for each in rows)
    if is_placed or ((len(parts) <= _SMALL or is_form) and len(rows) < _FEWEST_SMALL_ROWS):
        return None
    table = _Table(classes)
    merged = table.merge(rows, is_root=True)
    if len(table.columns) > _MOST_FIELDS and len(rows) < _ALWAYS_WORTH_IT:
        return None
    columns = table.columns
    if with_ids:
        key = unused("nodeId", columns)
        columns = {
            key: [(each if each.id else each.layers()[0] if each.layers() else each).id for each in rows],
            **columns,
        }
        merged.attributes |= {"data-node-id": Expression(f"item.{key}")} if rows[0].id else {}
    unique = (
        name
        for name, column in columns.items()
        if len(set(column)) == len(rows) and all(each and isinstance(each, str) for each in column)
    )
    key = next((f"item.{name}" for name in unique if not name.endswith("lassName")), "")
    data = [{name: column[index] for name, column in columns.items()} for index in range(len(rows))]
    label = kebab(parent.name, "list").removesuffix("-list")
    merged.loop = Loop(
        names.constant(label if re.search("[^sui]s$", label) else f"{label} items"),
        "item",
        "" if key else "index",
        key or "index",
        data,
    )

    return merged


class _Table:
    def __init__(self, classes: ClassNames) -> None:
        self._classes = classes
        self.columns: dict[str, list[Value | None]] = {}

    def _value(self, values: Sequence[Value | None], label: str) -> Value | None:
        if len(set(values)) == 1:
            return values[0]
        name = next((name for name, column in self.columns.items() if column == values), None)
        if name is None:
            self.columns[name := unused(camel(label, "text"), self.columns)] = list(values)
        return Expression(f"item.{name}")

    def _text_name(self, element: LayerElement, texts: list[str]) -> str:
        """For a layer that has no name but its words."""
        fitting = [name for name, pattern in _TEXT_NAMES.items() if all(map(pattern.fullmatch, texts))]
        is_bold = element.tag[0] == "h" or element.style.get("font-weight", "") in ("600", "700", "800", "900")
        is_first = not {"title", "label"} & self.columns.keys()
        fitting = fitting or [*(["title" if is_bold else "label"] * is_first), "detail", "note"]
        return next((each for each in fitting if each not in self.columns), fitting[-1])

    def merge(self, uses: list[LayerElement], *, is_root: bool = False) -> LayerElement:
        first = uses[0]
        label = first.label if not is_root and len({each.label for each in uses}) == 1 else ""
        merged = LayerElement(
            first.tag, kind=first.kind, is_text=first.is_text, slots=first.slots, imports=first.imports
        )
        merged.style = {
            name: value for name, value in first.style.items() if all(each.style.get(name) == value for each in uses)
        }
        own = [
            self._classes({name: value for name, value in each.style.items() if name not in merged.style})
            for each in uses
        ]
        if any(own):
            merged.class_expressions = [code_of(self._value(own, f"{kebab(label, 'layer') * bool(label)} class name"))]
        for field in ("props", "attributes", "inline"):
            for name in dict.fromkeys(name for each in uses for name in getattr(each, field)):
                values = [
                    getattr(each, field).get(name, each.values.get(name) if field == "props" else None) for each in uses
                ]
                urls = facets.addresses(dict(enumerate(values)))
                column = (
                    "icon"
                    if name == "mask-image" or (name == "src" and max(first.size) <= _LARGEST_ICON)
                    else "image"
                    if urls or name == "src"
                    else name
                )
                value = self._value(list(urls.values()) if urls else values, column)
                getattr(merged, field)[name] = facets.url_of(code_of(value)) if urls else value
        if plain_text(first) is not None:
            texts = [plain_text(each) or "" for each in uses]
            named = label if label not in ("", "text") else self._text_name(first, texts)
            words = self._value(list(texts), named)
            merged.children = [words] if isinstance(words, Expression) else first.children
        elif first.is_text:
            merged.children = first.children
        else:
            merged.children = [self.merge(list(each)) for each in zip(*(use.layers() for use in uses), strict=True)]
        return merged
