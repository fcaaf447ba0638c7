"""One call of `render`: from source text to placed roots."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from opencore import FigmaAPI, Node, ToolContext
from opencore.document import make_room
from opencore.document.node_types import CANVASES, CHILD_TYPES, NODES, SCENE
from opencore.errors import InvalidValueError, ToolError
from opencore.protocols import LINT
from opencore_builtin.script.hooks import Element
from opencore_builtin.script.jsx import arranging, html, replacing
from opencore_builtin.script.jsx.builder import Builder
from opencore_builtin.script.jsx.parser import Parser
from opencore_builtin.script.jsx.sizing import Destination
from opencore_builtin.script.jsx.syntax import JsxSource, SourceError, checked_source

_PARENTS = (CHILD_TYPES.keys() & NODES) - {"DOCUMENT"}
_AXES = {"x": "x", "left": "x", "y": "y", "top": "y"}


def render_jsx(
    figma: FigmaAPI,
    ctx: ToolContext,
    jsx: str,
    *,
    x: float | None = None,
    y: float | None = None,
    parent_id: str | None = None,
    replace_id: str | None = None,
    index: int | None = None,
) -> dict[str, Any]:
    old = figma.node(replace_id, SCENE) if replace_id else None
    parent, index = _destination(figma, parent_id, old, index)
    source = JsxSource(checked_source("The JSX", jsx, figma.document.limits))
    builder = Builder(figma, source, ctx.registry)
    try:
        elements = builder.elements(_roots(figma, ctx, source), 0)
        roots = _build(builder, elements, parent, index, old, x, y)
    except SourceError as error:
        if html.looks_like_html(source.text):
            raise SourceError(f"{error}{html.advice(ctx.registry)}") from None
        raise
    report = _report(figma, roots)
    return report | {key: entries for key, entries in builder.reported.items() if key not in report}


def _build(
    builder: Builder,
    elements: list[Element],
    parent: Node,
    index: int | None,
    old: Node | None,
    x: float | None,
    y: float | None,
) -> list[Node]:
    if not elements:
        raise InvalidValueError(
            'The JSX has no element. Give one, such as <Frame w={100} h={100} bg="#eee" />. '
            "After defining a function Card, end with <Card />."
        )
    place = {name: value for name, value in (("x", x), ("y", y)) if value is not None}
    if old is not None and not old.in_flow and not arranging.has_place(elements[0]):
        left, top, _, _ = old.document.box(old.record)
        place = {"x": left, "y": top} | place
    if place:
        kept = {name: value for name, value in elements[0].props.items() if _AXES.get(name) not in place}
        elements[0] = replace(elements[0], props=kept | place)
    destination = Destination(parent.container(), parent.value("layoutMode"))
    roots: list[Node] = []
    for element in elements:
        position = make_room(parent.document, destination.parent, None if index is None else index + len(roots))
        roots.append(builder.build_at(element, destination._replace(position=position)))
    if old is not None:
        if old.in_flow and not roots[0].value("gridAnchor"):
            roots[0].store({"gridAnchor": old.value("gridAnchor")})
        new_ids = replacing.successors(old, roots[0])
        replacing.hand_over_notes(old, roots[0], new_ids)
        old.remove()
        replacing.redirect_links(roots[0], new_ids)
    builder.finish()
    unplaced = [root for root, element in zip(roots, elements, strict=True) if not arranging.has_place(element)]
    if unplaced and parent.kind in CANVASES:
        beside_first = (roots[0].x + roots[0].width + arranging.SPACING, roots[0].y) if place else None
        arranging.line_up(unplaced, *(beside_first or arranging.free_space(parent, unplaced, 0)))
    builder.apply_plugin_props(roots)
    return roots


def _destination(
    figma: FigmaAPI, parent_id: str | None, old: Node | None, index: int | None
) -> tuple[Node, int | None]:
    if old is not None:
        if parent_id or index is not None:
            raise InvalidValueError("replace_id already says where it goes. Leave out parent_id and insert_index.")
        record = old.movable()
        assert record.parent is not None
        parent, index = figma.wrap(record.parent), record.parent.children.index(record) + 1
    else:
        parent = figma.node(parent_id) if parent_id else figma.current_page
    container = parent.container()
    if container.type == "INSTANCE" or container.source is not None:
        raise ToolError(
            f"{parent.id} is an instance or inside one. Use a slot, edit the main component, or detach the instance."
        )
    figma.node(parent.id, _PARENTS)
    if index is not None and index > (count := len(container.children)):
        raise InvalidValueError(f"insert_index is {index}, but {parent.id} has {count} children. Use 0 to {count}.")
    return parent, index


def _roots(figma: FigmaAPI, ctx: ToolContext, source: JsxSource) -> list[Element]:
    parser = Parser(source, figma.document.limits.tree_depth + 1, figma.document.budget.check)
    roots = parser.parse()
    if parser.literal:
        return roots
    from opencore_builtin.script.jsx.evaluation import evaluate

    return evaluate(parser, ctx)


def _report(figma: FigmaAPI, roots: list[Node]) -> dict[str, Any]:
    first, document = roots[0], figma.document
    children = [figma.wrap(child).id for child in document.children(first.record)]
    report = first.summary() | {"width": first.width, "height": first.height, "children": children}
    if len(roots) > 1:
        report["siblings"] = [root.summary() for root in roots[1:]]
    if document.services.has("lint") and (
        findings := document.services.get(LINT).serious(figma, [root.id for root in roots])
    ):
        report["findings"] = findings
    return report
