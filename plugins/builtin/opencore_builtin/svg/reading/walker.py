"""Walks the elements that draw, and gives their sketches."""

from __future__ import annotations

import math
import re
from dataclasses import replace
from itertools import product

from opencore.geometry import (
    IDENTITY,
    Box,
    Matrix,
    Path,
    apply,
    intersection,
    invert,
    multiply,
    rotation,
    scaling,
    transform_box,
    translation,
)
from opencore_builtin.svg.reading import values
from opencore_builtin.svg.reading.filters import BLENDS, filtered
from opencore_builtin.svg.reading.outlines import SHAPES, outline_of, vertices
from opencore_builtin.svg.reading.paints import Tiling, data_of, holds_svg, picture_of, port_of
from opencore_builtin.svg.reading.scope import Scope
from opencore_builtin.svg.reading.shapes import shape_sketches
from opencore_builtin.svg.reading.sketch import Placement, Sketch, as_one, bounds, contains, cropped, group, ink, masked
from opencore_builtin.svg.reading.text import text_sketches

_CONTAINERS = ("g", "a", "switch", "svg", "use")
_CLIPPING = (*SHAPES, "text", "use")
_NOT_DRAWN = frozenset(
    """defs title desc metadata style symbol clipPath mask marker pattern linearGradient radialGradient filter
    view""".split()  # noqa: SIM905
)
_ORIGINS = {"left": "0%", "top": "0%", "center": "50%", "right": "100%", "bottom": "100%"}
_MOST_TILES = 2500
_MOST_LOOSE_TEXTS = 3
_SMALLEST_SCALE = 1e-8


class Walker:
    def __init__(self, frame: Box | None) -> None:
        self._frame = frame

    def children(self, scope: Scope) -> list[Sketch]:
        return [sketch for child in scope.children() for sketch in self.element(child)]

    def element(self, scope: Scope) -> list[Sketch]:
        tag = scope.element.tag
        scope.source.spend(scope.element, scope.depth)
        if (
            tag in _NOT_DRAWN or ":" in tag or scope.get("data-figma-skip-parse")
        ):  # A prefix marks an editor's own data.
            return []
        if not scope.applies():
            return []
        if scope.clipping and tag not in _CLIPPING:
            scope.source.skip(f"{scope}, which cannot be part of a clip path,")
            return []
        hidden = scope.get("display") == "none" or (
            tag not in _CONTAINERS and scope.get("visibility") in ("hidden", "collapse")
        )
        scope = scope.moved(self._transform(scope))
        if tag == "use":
            scope = scope.moved(translation(*scope.box()[:2]))
        if values.magnification(scope.matrix) < _SMALLEST_SCALE or not (content := self._content(scope)):
            return []
        name, is_group = layer_name(scope), tag in ("g", "svg")
        # A group that is there for its filter hands it to its one shape, on which a spread can show.
        if (
            is_group
            and (name or content[1:])
            and not ("filter" in scope.style and not content[1:] and not content[0].named)
        ):
            content = [group(content)]
        content = self.composited(scope, content)
        if content and (name or hidden or (tag == "text" and len(content) > _MOST_LOOSE_TEXTS)):
            content = [as_one(content)] if not (content[0].named and name) or tag == "use" else [group(content)]
        if content and name:
            content[0].props |= {"name": name} | ({"autoRename": False} if content[0].type == "TEXT" else {})
            content[0].named = True
        if content and hidden:
            content[0].props["visible"] = False
            content[0].in_bounds = scope.get("display") != "none"
        return content

    def composited(self, scope: Scope, content: list[Sketch]) -> list[Sketch]:
        """In SVG's order: filter, clip, mask, opacity and blend mode."""
        wanted = [name for name in ("filter", "clip-path", "mask") if scope.get(name, "none") != "none"]
        box = (bounds(content, scope.matrix) if wanted else None) or (0, 0, 0, 0)
        if content and "filter" in wanted and not scope.clipping:
            content = filtered(scope, as_one(content, "effects", "opacity", "blendMode"), box)
        if content and (radius := scope.length("data-figma-bg-blur-radius")) > 0:
            content = [as_one(content)]
            blur = {"type": "BACKGROUND_BLUR", "radius": radius * values.magnification(scope.matrix)}
            content[0].props["effects"] = [*content[0].props.get("effects", ()), blur]
        if "clip-path" in wanted:
            content = self._clipped(scope, content, box)
        if "mask" in wanted and not scope.clipping:
            content = self._masked(scope, content, box)
        props: dict[str, object] = {}
        if (opacity := scope.share("opacity")) < 1:
            props["opacity"] = opacity
        if (mode := scope.choice("mix-blend-mode", BLENDS, "NORMAL")) != "NORMAL" or scope.get(
            "isolation"
        ) == "isolate":
            props["blendMode"] = mode
        if content and props and not scope.clipping:
            content = [as_one(content, "blendMode", *props)]
            content[0].props |= props
        return content

    def _transform(self, scope: Scope) -> Matrix:
        matrix, words = scope.transform("transform"), scope.get("transform-origin").split()[:2]
        own_box = scope.get("transform-box") in ("fill-box", "stroke-box") and scope.element.tag != "clipPath"
        if matrix is IDENTITY or not (words or own_box):
            return matrix
        box = (own_box and bounds(self._content(scope), scope.matrix)) or (0, 0, *scope.viewport)
        words = [*words, "center"][:2] if words else ["0", "0"]
        if words[0] in ("top", "bottom") or words[1] in ("left", "right"):
            words.reverse()
        x, y = (
            box[axis] + (values.length(_ORIGINS.get(word, word), box[axis + 2], scope.em) or 0)
            for axis, word in enumerate(words)
        )
        return values.about(matrix, x, y)

    def _content(self, scope: Scope) -> list[Sketch]:
        tag = scope.element.tag
        if tag in SHAPES or tag == "image":
            for child in scope.element:
                if child.tag not in _NOT_DRAWN and ":" not in child.tag:
                    scope.source.skip(f"<{child.tag[:40]}>")
        if tag in SHAPES:
            outline = outline_of(scope)
            return shape_sketches(scope, outline, self._markers(scope, outline.path), self._tiles) if outline else []
        match tag:
            case "g" | "a":
                return self.children(scope)
            case "switch":
                return next((self.element(child) for child in scope.children() if _is_choice(child)), [])
            case "svg":
                return self._viewport(scope, scope.box(*scope.viewport))
            case "use":
                return self._use(scope)
            case "text":
                return text_sketches(scope, self._tiles)
            case "image":
                return self._embedded(scope) if holds_svg(scope) else _image(scope)
            case "foreignObject" if any("backdrop-filter" in child.get("style", "") for child in scope.element):
                return []  # Figma's background blur, which the next element also notes.
        scope.source.skip(str(scope))
        return []

    def _viewport(self, scope: Scope, port: Box) -> list[Sketch]:
        content = self.children(scope.showing(port)) if min(port[2:]) > 0 else []
        return content if scope.get("overflow") in ("visible", "auto") else cropped(content, port, scope.matrix)

    def _embedded(self, image: Scope) -> list[Sketch]:
        """An image that is an SVG becomes layers too."""
        try:
            with image.source.embedded(data_of(image)) as source:
                root = Scope(source, source.root, {}, image.matrix, depth=image.depth).enter(source.root)
                view = root.view_box() or (0, 0, root.length("width", 300), root.length("height", 150))
                if min(view[2:]) <= 0 or min((port := port_of(image, *view[2:]))[2:]) <= 0:
                    return []
                fitting = {"viewBox": " ".join(map(str, view)), "preserveAspectRatio": image.get("preserveAspectRatio")}
                content = self._viewport(replace(root, style=root.style | fitting), port)
        except ValueError:
            image.source.skip(f"{image}, which holds a damaged SVG,")
            return []
        return [group(content, "Image")] if content else []

    def _use(self, scope: Scope) -> list[Sketch]:
        target = scope.target("href")
        if target is None:
            return []
        used = replace(scope, context=scope, followed=(*scope.followed, target)).enter(target)
        if scope.clipping and target.tag == "symbol":
            scope.source.skip(f"{used}, which cannot be part of a clip path,")
            return []
        if target.tag not in ("symbol", "svg"):
            return self.element(used)
        x, y, width, height = used.box(*scope.viewport)
        content = self._viewport(used, (x, y, scope.length("width", width), scope.length("height", height)))
        return self.composited(used, [group(content, layer_name(used) or "Group")]) if content else []

    def _clipped(self, scope: Scope, content: list[Sketch], box: Box) -> list[Sketch]:
        if not values.url(scope.get("clip-path")):
            scope.invalid("clip-path")
            return content
        if not (clip := scope.follow("clip-path", "clipPath")):
            return content
        inside = replace(clip, clipping=True).moved(self._transform(clip))
        if clip.get("clipPathUnits") == "objectBoundingBox":
            inside = inside.moved(values.onto(box))
        stencil = self.children(inside)
        if not (len(stencil) == 1 and self._covers_frame(stencil[0])):
            content = masked(content, stencil, "ALPHA", "Clip path group")
        return self._clipped(clip, content, box) if clip.get("clip-path", "none") != "none" else content

    def _covers_frame(self, stencil: Sketch) -> bool:
        """Such a clip adds nothing to the frame's own."""
        points = [command[1:] for command in stencil.outline.commands if command[0] != "Z"]
        if self._frame is None or not 4 <= len(points) <= 5 or any(len(point) != 2 for point in points):
            return False
        upright = len(set(points)) == 4 and all(len({point[axis] for point in points}) == 2 for axis in (0, 1))
        return upright and contains(stencil.outline.bounds() or (0, 0, 0, 0), self._frame)

    def _masked(self, scope: Scope, content: list[Sketch], box: Box) -> list[Sketch]:
        if not (mask := scope.follow("mask", "mask")):
            return content
        stencil = self.children(
            mask.moved(values.onto(box)) if mask.get("maskContentUnits") == "objectBoundingBox" else mask
        )
        region = mask.region("maskUnits", box)
        if min(region[2:]) <= 0:
            scope.source.skip(f"{scope}, whose mask has no area,")
            return []
        if not contains(region, ink(content, scope.matrix) or box):
            stencil = cropped(stencil, region, mask.matrix)
        return masked(content, stencil, "ALPHA" if mask.get("mask-type") == "alpha" else "LUMINANCE", "Mask group")

    def _markers(self, scope: Scope, path: Path) -> list[Sketch]:
        markers = {place: scope.follow(f"marker-{place}", "marker") for place in ("start", "mid", "end")}
        if scope.clipping or scope.element.tag in ("rect", "circle", "ellipse") or not any(markers.values()):
            return []
        points, found = list(vertices(path)), []
        chosen = [markers["start"], *[markers["mid"]] * (len(points) - 2), markers["end"]]
        for index, marker in scope.source.repeats(
            [(index, each) for index, each in enumerate(chosen) if each and points]
        ):
            point, angle = points[index]
            port = (0, 0, marker.length("markerWidth", 3), marker.length("markerHeight", 3))
            size = 1 if marker.get("markerUnits") == "userSpaceOnUse" else scope.length("stroke-width", 1)
            if min(size, *port[2:]) <= 0:
                continue
            orient = marker.get("orient")
            turn = (
                math.degrees(angle) + 180 * (index == 0 and orient != "auto")
                if orient.startswith("auto")
                else marker.length("orient")
            )
            x, y = apply(
                replace(marker, matrix=IDENTITY).showing(port).matrix, marker.length("refX"), marker.length("refY")
            )
            placed = replace(marker, context=scope)
            for step in (
                translation(point.real, point.imag),
                rotation(-turn),
                scaling(size, size),
                translation(-x, -y),
            ):
                placed = placed.moved(step)
            found += [replace(each, in_bounds=False) for each in self._viewport(placed, port)]
        return found

    def _tiles(self, tiling: Tiling, area: Box) -> list[Sketch]:
        pattern, (left, top, width, height) = tiling.content, tiling.tile
        x, y, across, down = transform_box(multiply(invert(values.onto(tiling.tile)), invert(tiling.matrix)), area)
        if (across + 1) * (down + 1) > _MOST_TILES:
            pattern.source.skip(f"{pattern}, which repeats more than {_MOST_TILES:,} times,")
            return []
        tiles = []
        rows, columns = (
            range(math.floor(at + 1e-6), math.ceil(at + span - 1e-6)) for at, span in ((y, down), (x, across))
        )
        for row, column in pattern.source.repeats(list(product(rows, columns))):
            cell = pattern.moved(multiply(tiling.matrix, translation(column * width, row * height)))
            tiles += cropped(self.children(cell.moved(tiling.inside)), (left, top, width, height), cell.matrix)
        return tiles


def _image(scope: Scope) -> list[Sketch]:
    picture = picture_of(scope)
    if picture is None:
        return []
    placement = Placement.of_box(intersection(picture.box, picture.port) or picture.port, scope.matrix)
    sketch = placement.sketch("RECTANGLE", "Image")
    sketch.props["fills"] = [picture.paint(placement.unit, scope.matrix)]
    return [sketch]


def _is_choice(scope: Scope) -> bool:
    """Whether a `switch` takes this child."""
    return scope.element.tag not in _NOT_DRAWN | {"foreignObject"} and scope.applies()


def layer_name(scope: Scope) -> str:
    own = scope.element.attrib
    label = own.get("inkscape:label") or own.get("data-name") or own.get("serif:id")
    # Illustrator writes a character that an id cannot hold as _x20_.
    id = re.sub(
        r"_x([0-9A-F]{2}|[0-9A-C][0-9A-F]{3})_", lambda match: chr(max(int(match[1], 16), 32)), own.get("id", "")
    )
    return label or id or " ".join((scope.element.findtext("title") or own.get("aria-label", "")).split())
