"""The clickable areas of text links and prototype links."""

from __future__ import annotations

from collections.abc import Iterable

from opencore.document import Props, interactions
from opencore.geometry import Box, Matrix, intersection, transform_box
from opencore.scene.model import Link

_CLICKS = ("ON_CLICK", "ON_PRESS", "MOUSE_UP", "MOUSE_DOWN")


def text_link(hyperlink: Props, bounds: Box) -> Link:
    return Link(bounds, url=hyperlink["value"]) if hyperlink["type"] == "URL" else Link(bounds, node=hyperlink["value"])


def prototype_links(values: Props, bounds: Box) -> list[Link]:
    """The first action on a click that leads somewhere."""
    for reaction in interactions(values):
        for action in reaction["actions"] if reaction["trigger"]["type"] in _CLICKS else ():
            match action:
                case {"type": "URL", "url": str(url)}:
                    return [Link(bounds, url=url, prototype=True)]
                case {"type": "NODE", "navigation": "NAVIGATE" | "OVERLAY" | "SWAP", "destinationId": str(node)}:
                    return [Link(bounds, node=node, prototype=True)]
    return []


def moved_links(links: Iterable[Link], matrix: Matrix) -> list[Link]:
    return [link._replace(bounds=transform_box(matrix, link.bounds)) for link in links]


def clipped_links(links: Iterable[Link], box: Box) -> list[Link]:
    cut = ((link, intersection(link.bounds, box)) for link in links)
    return [link._replace(bounds=bounds) for link, bounds in cut if bounds and min(bounds[2:]) > 0]
