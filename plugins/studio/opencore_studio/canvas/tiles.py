"""Draws rectangles of a page at the screen's exact scale, and keeps their scenes for the next pan or zoom."""

from __future__ import annotations

from base64 import b64encode
from collections import deque
from dataclasses import dataclass, field, replace
from typing import Annotated

from pydantic import Field

from opencore import Registry
from opencore.geometry import Box, intersection
from opencore.scene import Scene, build_scene, reach
from opencore_studio.canvas.damage import Damage, grown
from opencore_studio.canvas.mirror import Contents, Mirror

Pixels = Annotated[int, Field(ge=1, le=2048)]
Scale = Annotated[float, Field(ge=1e-4, le=4096)]

_KEPT_SCENES = 96
_MOST_STALE = 400


@dataclass(eq=False)
class _Kept:
    page: str
    scene: Scene
    stale: list[Box] = field(default_factory=list)

    def serves(self, page: str, region: Box) -> bool:
        x, y, width, height = grown(self.scene.bounds, 1e-6)
        inside = 0 <= region[0] - x <= width - region[2] and 0 <= region[1] - y <= height - region[3]
        return page == self.page and inside and not any(intersection(box, region) for box in self.stale)


class Tiles:
    def __init__(self, mirror: Mirror, registry: Registry) -> None:
        self._mirror, self._registry = mirror, registry
        self._kept: deque[_Kept] = deque(maxlen=_KEPT_SCENES)
        self._bleed = 0.0
        """How far the widest background blur so far carries a change."""

    def show(self, contents: Contents | None = None) -> Damage:
        """Move on to other contents, or only to other trials, and say what must be drawn again."""
        with self._mirror.lock:
            found = self._mirror.show(contents)
            damage = {page: boxes and [grown(box, self._bleed) for box in boxes] for page, boxes in found.items()}
            for kept in list(self._kept):
                boxes = damage.get(kept.page, [])
                kept.stale += (box for box in boxes or () if intersection(box, kept.scene.bounds))
                if boxes is None or len(kept.stale) > _MOST_STALE:
                    self._kept.remove(kept)
            return damage

    def draw(self, page: str, scale: Scale, x: int, y: int, width: Pixels, height: Pixels) -> str | None:
        """A PNG in base64 of these pixels of the page at `scale`, or None where nothing lies."""
        region = (x / scale, y / scale, width / scale, height / scale)
        scene = self._scene(page, region)
        drawn = reach(scene.items)
        if drawn is None or intersection(drawn, region) is None:
            return None
        picture = self._registry.require("renderers", "PNG").render(replace(scene, bounds=region, scale=scale))
        return b64encode(picture).decode()

    def _scene(self, page: str, region: Box) -> Scene:
        with self._mirror.read() as figma:
            if kept := next((each for each in self._kept if each.serves(page, region)), None):
                self._kept.remove(kept)
            else:
                kept = _Kept(page, build_scene(figma.document, [figma.node(page, ["PAGE"]).record], region=region))
                self._bleed = max(self._bleed, kept.scene.bleed)
            self._kept.appendleft(kept)
            return kept.scene
