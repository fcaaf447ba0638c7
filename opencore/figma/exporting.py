"""Exports of several nodes, and images."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any, NamedTuple

from opencore.document import kinds, parse_color
from opencore.document.node_types import PAGE, SCENE
from opencore.errors import InvalidValueError, ToolError
from opencore.figma.base import checked
from opencore.figma.creation import Creation
from opencore.figma.images import Image, image_bytes
from opencore.figma.members import member
from opencore.geometry import Box

if TYPE_CHECKING:
    from opencore.figma.node import Node
    from opencore.scene import Scene

_positive = kinds.number(1e-6, 1e6)


class Export(NamedTuple):
    data: bytes
    mime_type: str
    width: int
    height: int
    scale: float
    """The scale used, which `max_edge` may have lowered."""
    bounds: Box
    """The part of the page that it shows."""

    def __repr__(self) -> str:
        return f"<Export {self.mime_type} {self.width}x{self.height}, {len(self.data):,} bytes>"

    def _repr_png_(self) -> bytes | None:
        return self.data if self.mime_type == "image/png" else None


class Exporting(Creation):
    def export(
        self,
        nodes: Sequence[Node],
        format: str = "PNG",
        *,
        scale: float = 1,
        max_edge: float | None = None,
        contents_only: bool = True,
        background: Any = None,
        region: Box | None = None,
    ) -> Export:
        """Draw nodes, or pages, where they lie on the page.

        `max_edge` only shrinks. `background` is a colour, and `region` a box on the page to show
        in place of the nodes' bounds. Without `contents_only`, other layers in the bounds show too.
        """
        scene = self.scene(nodes, contents_only=contents_only, background=background, region=region)
        scale = checked("export scale", _positive, scale)
        if max_edge is not None:
            edge = int(checked("export max_edge", kinds.number(1), max_edge))
            scale = min(scale, edge / max(*scene.bounds[2:], 1e-6))
        return self.draw(replace(scene, scale=scale), format)

    def scene(
        self, nodes: Sequence[Node], *, contents_only: bool = True, background: Any = None, region: Box | None = None
    ) -> Scene:
        """The resolved scene that `export` draws, at scale 1."""
        from opencore.scene import build_scene
        from opencore.scene.paints import rgba

        nodes = checked("export", kinds.list_of(lambda node: self.as_node(node, "export")), nodes)
        if not nodes:
            raise ToolError("There is nothing to export. Name at least one node, or a page.")
        nodes = [self.node(node.id, SCENE | PAGE) for node in dict.fromkeys(nodes)]
        if region is not None:
            x, y, width, height = checked("export region", kinds.list_of(kinds.real, 4), region)
            if min(width, height) <= 0:
                raise InvalidValueError("in export region: give [x, y, width, height], with a size above 0.")
            region = (x, y, width, height)
        color = None if background is None else rgba(checked("export background", parse_color, background))
        records = [node.record for node in nodes]
        return build_scene(self.document, records, contents_only=contents_only, background=color, region=region)

    def draw(self, scene: Scene, format: str = "PNG") -> Export:
        """Give a scene to the renderer of a format."""
        budget, call = self.document.budget, self._ctx

        def progress(share: float) -> None:
            budget.check()
            if call is not None:
                call.progress(round(100 * share, 1), 100, f"Drawing the {format}")

        return self._render(replace(scene, progress=progress), format)

    def draw_all(self, jobs: Iterable[tuple[Scene, str]]) -> Iterator[Export]:
        """Draw each scene in its format, on all cores. The exports come in the order of the jobs."""
        from opencore.figma.batches import drawn_in_order

        budget = self.document.budget
        checked_jobs = ((replace(scene, progress=lambda share: budget.check()), format) for scene, format in jobs)
        return drawn_in_order(checked_jobs, self._render)

    def _render(self, scene: Scene, format: str) -> Export:
        name = checked("export format", kinds.string, format).upper()
        renderer = self.document.services.registry.require("renderers", "JPG" if name == "JPEG" else name)
        return Export(renderer.render(scene), renderer.mime_type, scene.width, scene.height, scene.scale, scene.bounds)

    @member()
    def create_image(self, data: bytes) -> Image:
        """Keep a PNG, JPEG, GIF or WebP file's bytes. Use the image's `hash` in an IMAGE paint."""
        from opencore.scene.bitmaps import image_header

        data = checked("createImage", image_bytes, data)
        checked("createImage", lambda data: image_header(self.document, data), data)
        return Image(self._api, self.document.blobs.add(data))

    @member()
    def get_image_by_hash(self, hash: str) -> Image | None:
        key = checked("getImageByHash", kinds.string, hash)
        return None if self.document.blobs.get(key) is None else Image(self._api, key)
