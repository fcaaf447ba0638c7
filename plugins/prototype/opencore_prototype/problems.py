"""Where a prototype would strand its reader."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from opencore import Node
from opencore.errors import show
from opencore_prototype.graph import flows_or_implied, links_in, reachable, screens

_WAYS_OUT = ("NAVIGATE", "OVERLAY", "SWAP", "BACK", "CLOSE")


class Problem(NamedTuple):
    id: str
    message: str
    fix: str


def dead_links(page: Node) -> Iterator[Problem]:
    for link in {link.source: link for each in screens(page) for link in links_in(each) if link.is_dead}.values():
        yield Problem(link.source.id, "Its link leads to a layer that is gone.", "Link it again, or remove the link.")
    for point in page.value("flowStartingPoints"):
        if page.figma.get_node_by_id(point["nodeId"]) is None:
            message = f"The flow {show(point['name'])} starts at a frame that is gone."
            yield Problem(page.id, message, "Start it at another screen.")


def unreachable_screens(page: Node) -> Iterator[Problem]:
    """A frame counts as a screen if it links to one, or is as wide as the start of a flow."""
    starts = [flow.start for flow in flows_or_implied(page)]
    reached, widths = reachable(starts), {start.width for start in starts}
    for screen in screens(page) if starts else ():
        is_left_out = screen not in reached and screen.kind != "COMPONENT" and screen.visible
        if is_left_out and (screen.width in widths or any(link.screen for link in links_in(screen))):
            yield Problem(screen.id, "No flow reaches this screen.", "Link to it, or start a flow at it.")


def dead_ends(page: Node) -> Iterator[Problem]:
    reached = reachable(flow.start for flow in flows_or_implied(page))
    entries = [link for links in reached.values() for link in links if link.screen]
    lasting = {link.screen for link in entries if link.trigger["type"] not in ("ON_HOVER", "ON_PRESS")}
    navigated = {link.screen for link in entries if link.kind == "NAVIGATE"}
    for screen, links in reached.items():
        closes = screen not in navigated and screen.value("overlayBackgroundInteraction") != "NONE"
        if screen in lasting and not closes and not any(link.kind in _WAYS_OUT for link in links):
            yield Problem(screen.id, "Nothing leads on or back from this screen.", 'Add a link, such as "back".')
