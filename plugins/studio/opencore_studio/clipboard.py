"""What goes on the clipboard: Figma's own HTML where its plugin is installed, and a mark that names the originals.

While those stand unchanged they are duplicated, which loses nothing. Otherwise Figma's form is read.
"""

from __future__ import annotations

import re
from base64 import b64decode, b64encode
from hashlib import sha256

from pydantic import BaseModel

from opencore import FigmaAPI, Node
from opencore.geometry import union
from opencore_studio.canvas.landing import Point, frame_of

IMPORT, EXPORT = "import_figma_clipboard", "export_figma_clipboard"

_MARK = re.compile(r'data-opencore="([\w+/=]+)"')


class Mark(BaseModel):
    ids: list[str]
    fingerprint: str
    corner: Point
    """Of the layers, on the page."""
    frame: str
    frame_corner: Point | None
    """Of the frame that they were in. None on a page."""
    sizings: list[list[str | float]]
    """For each layer that auto layout placed, whether it filled or hugged."""
    absolute: list[bool]
    """For each layer, whether it ignored auto layout."""

    @classmethod
    def of(cls, nodes: list[Node], sizings: list[list[str | float]]) -> Mark:
        frame, box = frame_of(nodes[0]), union(node.bounds for node in nodes) or (0, 0, 0, 0)
        return cls(
            ids=[node.id for node in nodes],
            fingerprint=_fingerprint(nodes),
            corner=box[:2],
            frame=frame.id,
            frame_corner=None if frame.kind == "PAGE" else frame.bounds[:2],
            sizings=sizings,
            absolute=[node.value("layoutPositioning") == "ABSOLUTE" for node in nodes],
        )

    @classmethod
    def within(cls, html: str) -> Mark | None:
        try:
            return cls.model_validate_json(b64decode(found[1])) if (found := _MARK.search(html)) else None
        except ValueError:  # From another release. Figma's form or the plain text still serves.
            return None

    def html(self) -> str:
        return f'<span data-opencore="{b64encode(self.model_dump_json().encode()).decode()}"></span>'

    def originals(self, figma: FigmaAPI) -> list[Node]:
        """None of them, if any has changed."""
        nodes = [node for node in map(figma.get_node_by_id, self.ids) if node]
        return nodes if _fingerprint(nodes) == self.fingerprint else []


def is_figmas(html: str) -> bool:
    return "!--(figma)" in html


def _fingerprint(nodes: list[Node]) -> str:
    digest = sha256()
    for node in nodes:
        for record in node.record.subtree():
            digest.update(repr((record.id, record.type, sorted(record.props.items()))).encode())
    return digest.hexdigest()
