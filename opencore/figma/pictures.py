"""Members that give pictures of a node."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from typing import TYPE_CHECKING, Any, cast

from opencore.document import kinds, structures
from opencore.document.node_types import PAGE, SCENE
from opencore.figma.base import Handle, checked
from opencore.figma.members import member
from opencore.figma.protocols import Attachment
from opencore.geometry import Box

if TYPE_CHECKING:
    from opencore.figma.node import Node
    from opencore.scene import Scene

_PICTURED = SCENE | PAGE
_SCREENSHOT_SCALE = 0.5
_SCREENSHOT_EDGE = 1024
_screenshot_options = kinds.record({}, scale=kinds.number(1e-3), contentsOnly=kinds.boolean)


class Pictures(Handle):
    __slots__ = ()

    @property
    def render_bounds(self) -> Box | None:
        """The upright box on the page of all that it draws, or None where it draws nothing."""
        from opencore.scene import render_bounds

        return render_bounds(self.document, self.record)

    @property
    @member(SCENE)
    def absolute_render_bounds(self) -> dict[str, float] | None:
        bounds = self.render_bounds
        return None if bounds is None else dict(zip(("x", "y", "width", "height"), bounds, strict=True))

    @member(_PICTURED, js="exportAsync")
    def export(self, settings: Mapping[str, Any] | None = None) -> bytes | str:
        """The bytes of a file made by Figma's export settings, or for SVG_STRING its text."""
        chosen = checked("exportAsync", structures.export_request, {"format": "PNG"} if settings is None else settings)
        data = self.figma.draw(self.export_scene(chosen), chosen["format"].removesuffix("_STRING")).data
        return data.decode() if chosen["format"] == "SVG_STRING" else data

    def export_scene(self, settings: Mapping[str, Any]) -> Scene:
        """The scene that `export` draws."""
        node, chosen = cast("Node", self), checked("export settings", structures.export_request, settings)
        region = None
        if self.kind != "PAGE" and chosen.get("useAbsoluteBounds"):
            region = node.bounds
        elif self.kind == "TEXT":  # Figma crops text to its glyphs.
            region = self.render_bounds
        region = region if region and min(region[2:]) > 0 else None
        scene = self.figma.scene([node], contents_only=chosen.get("contentsOnly", True), region=region)
        constraint = chosen.get("constraint", {"type": "SCALE", "value": 1})
        length = {"SCALE": 1, "WIDTH": scene.bounds[2], "HEIGHT": scene.bounds[3]}[constraint["type"]]
        return replace(
            scene,
            scale=constraint["value"] / (length or 1),
            outline_text=chosen.get("svgOutlineText", True),
            layer_ids=chosen.get("svgIdAttribute", False),
        )

    @member(_PICTURED)
    def screenshot(self, options: Mapping[str, Any] | None = None) -> None:
        """Attach a PNG to the reply: at half size and at most 1024 pixels, unless `scale` is given."""
        chosen = checked("screenshot", _screenshot_options, {} if options is None else options)
        picture = self.figma.export(
            [cast("Node", self)],
            scale=chosen.get("scale", _SCREENSHOT_SCALE),
            max_edge=None if "scale" in chosen else _SCREENSHOT_EDGE,
            contents_only=chosen.get("contentsOnly", True),
        )
        name = f"{self.value('name')} ({self.id}).png"
        self.figma.ctx.attachments.append(Attachment(picture.data, picture.mime_type, name))

    def _repr_png_(self) -> bytes | None:
        if self.removed or self.kind not in _PICTURED:
            return None
        return self.figma.export([cast("Node", self)], max_edge=_SCREENSHOT_EDGE).data
