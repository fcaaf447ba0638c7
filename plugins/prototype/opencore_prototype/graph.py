"""A prototype as screens and the links between them."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from opencore import FigmaAPI, Node, NotFoundError, ToolError
from opencore.document import Props, interactions
from opencore.document.node_types import FRAMES, PAGE, SECTIONS
from opencore.errors import show, suggest

TO_A_SCREEN = ("NAVIGATE", "OVERLAY", "SWAP")


class Link(NamedTuple):
    source: Node
    trigger: Props
    action: Props
    destination: Node | None
    """None where the action has none, or it is gone."""

    @property
    def kind(self) -> str:
        return str(self.action.get("navigation", self.action["type"]))

    @property
    def screen(self) -> Node | None:
        """The screen that it opens. For a section, that is its first."""
        if self.destination is None or self.kind not in TO_A_SCREEN:
            return None
        if self.destination.kind in SECTIONS:
            return next(iter(screens(self.destination)), None)
        return screen_of(self.destination)

    @property
    def is_dead(self) -> bool:
        return self.action["type"] == "NODE" and (self.screen if self.kind in TO_A_SCREEN else self.destination) is None


class Flow(NamedTuple):
    name: str
    start: Node


def screens(container: Node) -> list[Node]:
    """The top-level frames of a page, those in sections too."""
    found = []
    for child in container.children:
        if child.kind in SECTIONS:
            found += screens(child)
        elif child.kind in FRAMES and child.kind != "COMPONENT_SET":
            found.append(child)
    return found


def screen_of(node: Node) -> Node | None:
    while (parent := node.parent) is not None and parent.kind not in PAGE | SECTIONS | {"COMPONENT_SET"}:
        node = parent
    return node if parent is not None and node.kind not in PAGE | SECTIONS else None


def changes_variant(reaction: Props) -> bool:
    return any(action.get("navigation") == "CHANGE_TO" for action in reaction["actions"])


def reactions_of(node: Node) -> list[Props]:
    """As in Figma, an instance with links of its own still changes variant as its component says."""
    own = interactions(node.values)
    component = node.main_component if node.kind == "INSTANCE" else None
    if component is None:
        return own
    taken = {each["trigger"]["type"] for each in own if changes_variant(each)}
    inherited = (each for each in interactions(component.values) if changes_variant(each))
    return [*(each for each in inherited if each["trigger"]["type"] not in taken), *own]


def visible_layers(node: Node) -> Iterator[Node]:
    pending = [node]
    while pending:
        yield (each := pending.pop())
        if each.document.children(each.record):
            pending += [child for child in reversed(each.children) if child.value("visible")]


def own_links(node: Node) -> Iterator[Link]:
    for reaction in reactions_of(node):
        for action in _unconditional(reaction["actions"]):
            id = action.get("destinationId")
            yield Link(node, reaction["trigger"], action, node.figma.get_node_by_id(id) if id else None)


def _unconditional(actions: Iterable[Props]) -> Iterator[Props]:
    for action in actions:
        yield action
        for block in action.get("conditionalBlocks", ()):
            yield from (
                {"navigation": "NAVIGATE"} | each if each["type"] == "NODE" else each
                for each in _unconditional(block["actions"])
            )


def links_in(screen: Node) -> list[Link]:
    """Those of its visible layers, and of the variants that its instances can change to."""
    links, roots = [], [screen]
    for root in roots:
        for link in (link for layer in visible_layers(root) for link in own_links(layer)):
            links.append(link)
            if link.kind == "CHANGE_TO" and link.destination and link.destination not in roots:
                roots.append(link.destination)
    return links


def reachable(starts: Iterable[Node]) -> dict[Node, list[Link]]:
    """The screens that can be reached, nearest first, each with its links."""
    found: dict[Node, list[Link]] = {}
    pending = list(starts)
    for screen in pending:
        if screen not in found:
            found[screen] = links_in(screen)
            pending += [link.screen for link in found[screen] if link.screen]
    return found


def flows(page: Node) -> list[Flow]:
    points = ((each["name"], page.figma.get_node_by_id(each["nodeId"])) for each in page.value("flowStartingPoints"))
    return [Flow(name, start) for name, start in points if start is not None and start.page == page]


def flows_or_implied(page: Node) -> list[Flow]:
    """Without a starting point, a page's flow starts at the first screen that has links and that none leads to."""
    if named := flows(page):
        return named
    links = {screen: links_in(screen) for screen in screens(page) if screen.kind != "COMPONENT"}
    targets = {link.screen for each in links.values() for link in each}
    linking = [screen for screen, each in links.items() if any(link.screen for link in each)]
    return [Flow(screen.name, screen) for screen in sorted(linking, key=lambda each: each in targets)[:1]]


def find_flow(figma: FigmaAPI, wanted: str | None) -> Flow:
    """By its name, or by the name or id of any screen to start at. The default is the current page's first."""
    pages = sorted(figma.root.children, key=lambda page: page != figma.current_page)
    if wanted is None:
        for page in pages:
            if found := flows_or_implied(page):
                return found[0]
        raise ToolError("There is no flow. Link screens with set_prototype, or name the screen to start at as `flow`.")
    if (node := figma.get_node_by_id(wanted)) and (screen := screen_of(node)):
        return Flow(screen.name, screen)
    candidates = [*(each for page in pages for each in flows(page))]
    candidates += [Flow(each.name, each) for page in pages for each in screens(page)]
    for flow in candidates:
        if flow.name.casefold() == wanted.casefold():
            return flow
    hint = suggest(wanted, (each.name for each in candidates))
    raise NotFoundError(f"There is no flow or screen {show(wanted)}.{hint} See get_prototype.")
