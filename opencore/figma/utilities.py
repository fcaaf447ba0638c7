"""`figma.util` and `figma.io`."""

from __future__ import annotations

import mimetypes
from pathlib import PurePosixPath
from typing import TYPE_CHECKING, Any

from opencore.document import Props, kinds, parse_color, solid_paint, structures
from opencore.errors import InvalidValueError, show
from opencore.figma.base import checked
from opencore.figma.members import APIObject, member
from opencore.figma.protocols import Attachment

if TYPE_CHECKING:
    from opencore.figma.api import FigmaAPI


class Util(APIObject):
    UNSUPPORTED = frozenset({"normalizeMarkdown", "getSfSymbolCharacter"})

    @member()
    def rgb(self, color: Any) -> dict[str, float]:
        return {channel: value for channel, value in parse_color(color).items() if channel != "a"}

    @member()
    def rgba(self, color: Any) -> dict[str, float]:
        return parse_color(color)

    @member()
    def solid_paint(self, color: Any, overrides: Props | None = None) -> Props:
        """A solid paint. `overrides` gives its other fields, but never its colour."""
        paint, extra = solid_paint(color), checked("solidPaint", kinds.map_of(kinds.json_value), overrides or {})
        own = {"type": "SOLID", "color": paint["color"]} | (
            {"opacity": paint["opacity"]} if paint["opacity"] < 1 else {}
        )
        return checked("solidPaint", structures.paint, paint | extra | own | {"boundVariables": {}})


class IO(APIObject):
    def __init__(self, figma: FigmaAPI) -> None:
        self._figma = figma

    @member()
    def write(self, path: str, data: bytes | str) -> None:
        """Attach a file to the reply. Nothing is written to disk."""
        name = PurePosixPath(checked("io.write", kinds.string, path).replace("\\", "/")).name
        if not isinstance(data, bytes | str):
            raise InvalidValueError(f"in io.write: expected a string or a Uint8Array, got {show(data)}.")
        fallback = "text/plain" if isinstance(data, str) else "application/octet-stream"
        content = kinds.string(data).encode() if isinstance(data, str) else data
        self._figma.ctx.attachments.append(Attachment(content, mimetypes.guess_type(name)[0] or fallback, name))
