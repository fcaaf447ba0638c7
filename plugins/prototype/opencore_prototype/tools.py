"""Setting, describing and exporting prototypes."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import PurePath
from typing import Annotated, Any

from opencore import FigmaAPI, InvalidValueError, Node, Param, ToolContext, ToolError, define_tool
from opencore.document import kinds
from opencore.errors import show, suggest
from opencore.replies import FittingText
from opencore_prototype import frames, graph, problems
from opencore_prototype.linking import TRIGGERS, find_named, set_link

Flow = Annotated[str | None, Param("A flow's name, or a screen to start at. Default: the first flow")]

_SETTERS: dict[str, Callable[[Node, Any], None]] = {
    "flow": lambda node, name: frames.start_flow(node, name or ""),
    "scroll": frames.set_scrolling,
    "fixed": frames.set_fixed,
    "overlayPosition": frames.set_overlay_position,
    "backdrop": frames.set_backdrop,
    "closeOnClickOutside": frames.set_dismissable,
}
_LINKS = {f"on{trigger.title()}": trigger for trigger in TRIGGERS}
_TRIGGER_WORDS = {type: word for word, type in TRIGGERS.items()}


@define_tool(category="prototype", mutates=True)
def set_prototype(figma: FigmaAPI, layers: list[dict[str, Any]]) -> dict[str, Any]:
    """Make a clickable prototype. Each layer is {id, ...} with the props that JSX takes too: onClick, onHover, onPress,
    onDrag, onKey, onTimeout; flow (a name, on the first screen); scroll; fixed; overlayPosition; backdrop;
    closeOnClickOutside. A link is a screen's name or id, "back", "close", a URL, null to remove it, or
    {to|overlay|swap|scrollTo|changeTo, transition: "push-left"|"dissolve"|…, duration, after (seconds), key}.
    Then call get_prototype to check it, and export_prototype.
    """
    page, ids = figma.current_page, []
    for index, entry in enumerate(layers):
        try:
            node = find_named(page, "layer", kinds.string(entry.get("id")), graph.screens(page), page.descendants())
            for name in (name for name in entry if name != "id"):
                _apply(node, name, entry[name])
        except ToolError as error:
            raise type(error)(f"in layers[{index}]: {error}") from None
        ids.append(node.id)
    return {"ids": ids, "flows": [{"name": each.name, "start": each.start} for each in graph.flows(page)]}


def _apply(node: Node, name: str, value: Any) -> None:
    if name in _LINKS:
        for link in value if isinstance(value, list) else [value]:
            set_link(node, _LINKS[name], link)
    elif name in _SETTERS:
        _SETTERS[name](node, value)
    else:
        known = [*_LINKS, *_SETTERS]
        raise InvalidValueError(f"unknown key {show(name)}.{suggest(name, known)} The keys are id, {', '.join(known)}.")


@define_tool(category="prototype", listed=False)
def get_prototype(figma: FigmaAPI, flow: Flow = None) -> dict[str, Any]:
    """Describe a prototype's flow as a graph: its screens, where each control leads, and dead links and dead ends."""
    chosen = graph.find_flow(figma, flow)
    page = chosen.start.page
    assert page is not None
    checks = (problems.dead_links, problems.unreachable_screens, problems.dead_ends)
    return {
        "flow": chosen.name,
        "otherFlows": [each.name for other in figma.root.children for each in graph.flows(other) if each != chosen],
        "problems": [{"id": each.id, "message": each.message} for check in checks for each in check(page)],
        "screens": [
            {"id": screen.id, "name": screen.name, "links": _grouped(links)}
            for screen, links in graph.reachable([chosen.start]).items()
        ],
    }


def _grouped(links: list[graph.Link]) -> list[dict[str, Any]]:
    """The rows of a list all have the same link, which is given once."""
    groups: dict[tuple[Any, ...], dict[str, Any]] = {}
    for link in links:
        described = _described(link)
        groups.setdefault(tuple(described.items()), {"ids": []} | described)["ids"].append(link.source.id)
    return list(groups.values())


def _described(link: graph.Link) -> dict[str, Any]:
    trigger, action = link.trigger, link.action
    described = {
        "name": link.source.name,
        "on": _TRIGGER_WORDS.get(trigger["type"], trigger["type"].lower()),
        "after": trigger.get("timeout"),
        "action": link.kind.lower(),
        "to": action.get("destinationId") or action.get("url"),
        "toName": link.destination and link.destination.name,
        "transition": (action.get("transition") or {}).get("type"),
    }
    return {key: value for key, value in described.items() if value is not None}


@define_tool(category="prototype", writes_files=True, listed=False)
def export_prototype(
    figma: FigmaAPI,
    ctx: ToolContext,
    path: Annotated[str | None, Param("An .html file, or a .pdf with a page for each screen")] = None,
    flow: Flow = None,
    notes: Annotated[bool, Param("Include the open review notes")] = False,
    overwrite: bool = False,
) -> dict[str, Any]:
    """Write a flow as one HTML file that anyone can click through, offline, on a phone or a desktop."""
    as_pdf = path is not None and is_pdf(ctx.output_path(path, overwrite=True).name, notes)
    if path is not None:
        ctx.output_path(path, overwrite=overwrite)
    data, summary = prototype_file(figma, flow, notes, as_pdf)
    if path is None:
        return {"html": FittingText(data.decode(), lambda limit: "<!-- Give export_prototype a path. -->")} | summary
    return {"path": ctx.write_file(path, data, overwrite=overwrite)} | summary


def is_pdf(path: str, notes: bool) -> bool:
    suffix = PurePath(path).suffix.lower()
    if suffix not in (".html", ".htm", ".pdf") or (notes and suffix == ".pdf"):
        raise ToolError(f"A prototype's file must end in .html, or without notes in .pdf, and {show(path)} does not.")
    return suffix == ".pdf"


def prototype_file(figma: FigmaAPI, flow: str | None, notes: bool, as_pdf: bool) -> tuple[bytes, dict[str, Any]]:
    """Its content, and what to tell of it."""
    from opencore_prototype.page import prototype_page

    chosen = graph.find_flow(figma, flow)
    screens = list(graph.reachable([chosen.start]))
    data = figma.export(screens, "PDF").data if as_pdf else prototype_page(chosen.name, screens, notes)
    return data, {"byteLength": len(data), "flow": chosen.name, "screens": [each.name for each in screens]}
