"""The SVG drawings of a prototype. Each drawing and each photo is stored once."""

from __future__ import annotations

import re
from collections.abc import Sequence

from opencore import Node
from opencore.document import CORNERS, SIDES, Props
from opencore.geometry import Box

_IMAGE = re.compile(r'(?<=href=")(data:[^"]*)')
_OUTLINE = ("cornerRadius", *CORNERS, "cornerSmoothing")
_STROKE = ("strokes", "strokeWeight", *SIDES, "strokeAlign", "strokeJoin", "strokeCap", "dashPattern")


class Pictures:
    def __init__(self) -> None:
        self.drawings: list[list[str | int]] = []
        """SVG text, with the index of an image in place of its data."""
        self.images: dict[str, int] = {}
        self._indices: dict[tuple[str | int, ...], int] = {}

    def of_layers(self, nodes: Sequence[Node]) -> tuple[int, Box]:
        """The drawing's index, and its box on the page."""
        export = nodes[0].figma.export(nodes, "SVG")
        pieces = tuple(
            self.images.setdefault(piece, len(self.images)) if at % 2 else piece
            for at, piece in enumerate(_IMAGE.split(export.data.decode()))
        )
        if pieces not in self._indices:
            self._indices[pieces] = len(self.drawings)
            self.drawings.append(list(pieces))
        return self._indices[pieces], (*export.bounds[:2], export.width, export.height)

    def of_surface(self, frame: Node) -> tuple[int, Box] | None:
        """What a frame paints under its children."""
        return self._of_twin(frame, ("fills", "effects", *_OUTLINE)) if frame.value("fills") else None

    def of_border(self, frame: Node) -> tuple[int, Box] | None:
        return self._of_twin(frame, (*_STROKE, *_OUTLINE)) if frame.value("strokes") else None

    def _of_twin(self, frame: Node, names: Sequence[str]) -> tuple[int, Box]:
        document, modes = frame.document, Props()
        record = document.shown(frame.record)
        for each in (record, *record.ancestors()):
            modes = document.values(each).get("variableModes", {}) | modes
        props = {name: frame.values[name] for name in names if name in frame.values}
        size = {"width": frame.width, "height": frame.height}
        twin = frame.figma.create("FRAME", props={"fills": [], "variableModes": modes, **size, **props})
        twin.relative_transform = frame.absolute_transform
        picture = self.of_layers([twin])
        twin.remove()
        return picture
