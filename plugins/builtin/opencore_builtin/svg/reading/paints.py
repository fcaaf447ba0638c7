"""Fills and strokes: colours, gradients, and patterns that hold one image."""

from __future__ import annotations

import json
import math
from base64 import b64decode
from dataclasses import replace
from typing import NamedTuple
from urllib.parse import unquote_to_bytes

from opencore import InvalidValueError
from opencore.document import Props, solid_paint, structures
from opencore.errors import show
from opencore.geometry import IDENTITY, Box, Matrix, invert, multiply, to_rows, transform_box, translation
from opencore_builtin.svg.reading import values
from opencore_builtin.svg.reading.scope import Scope
from opencore_builtin.svg.reading.sketch import contains

_GRADIENT = {"gradientUnits", "gradientTransform", "spreadMethod"}
_SHARED = {
    "linearGradient": _GRADIENT | {"x1", "y1", "x2", "y2"},
    "radialGradient": _GRADIENT | {"cx", "cy", "r", "fx", "fy", "fr"},
    "pattern": {"x", "y", "width", "height", "viewBox", "preserveAspectRatio"}
    | {"patternUnits", "patternContentUnits", "patternTransform"},
}
"""By paint server, the attributes that it takes from another or passes on."""
_SERVERS = tuple(_SHARED)
_LONGEST_CHAIN = 16
_MOST_REPEATS = 200


class Picture(NamedTuple):
    hash: str
    width: int
    height: int
    box: Box
    """Where all of the image lies."""
    port: Box
    """The element's own box, which may crop it."""

    def paint(self, unit: Matrix, to_frame: Matrix, to_user: Matrix = IDENTITY) -> Props:
        """FILL where the image is centred and just covers the node, and otherwise CROP."""
        crop = multiply(invert(multiply(to_user, values.onto(self.box))), unit)
        paint: Props = {"type": "IMAGE", "imageHash": self.hash, "scaleMode": "CROP", "imageTransform": to_rows(crop)}
        sides = multiply(to_frame, unit)
        shape = math.hypot(*sides[:2]) / math.hypot(*sides[2:4]) * self.height / self.width
        centered = all(
            abs(part) < 1e-3 for part in (crop[1], crop[2], crop[4] * 2 + crop[0] - 1, crop[5] * 2 + crop[3] - 1)
        )
        if (
            centered
            and min(crop[0], crop[3]) > 0
            and abs(max(crop[0], crop[3]) - 1) < 1e-3
            and abs(crop[0] / crop[3] / shape - 1) < 1e-3
        ):
            return {"type": "IMAGE", "imageHash": self.hash, "scaleMode": "FILL"}
        return paint


class Tiling(NamedTuple):
    """A pattern that no paint can stand for."""

    content: Scope
    tile: Box
    matrix: Matrix
    """From the space of the tiles to user space."""
    inside: Matrix
    """From the content to the first tile."""


def holds_svg(image: Scope) -> bool:
    return image.get("href").startswith("data:image/svg+xml")


def data_of(image: Scope) -> bytes:
    header, _, body = image.get("href").partition(",")
    return b64decode(unquote_to_bytes(body) + b"==") if "base64" in header else unquote_to_bytes(body)


def port_of(image: Scope, width: float, height: float) -> Box:
    """The box of an image element, whose content has this size."""
    return image.box(image.length("height", height) * width / height, image.length("width", width) * height / width)


def picture_of(image: Scope) -> Picture | None:
    source, link = image.source, image.get("href")
    if not link.startswith("data:"):
        source.warn(f"The image {show(link)} is outside the file and never fetched. Embed it in the SVG.")
        return None
    try:
        stored = source.figma.create_image(data_of(image))
    except ValueError:
        source.skip(f"{image}, which holds no PNG, JPEG, GIF or WebP,")
        return None
    size = stored.get_size()
    width, height = size["width"], size["height"]
    port = port_of(image, width, height)
    if min(port[2:]) <= 0:
        return None
    box = transform_box(
        values.fitted((0, 0, width, height), port, image.get("preserveAspectRatio")), (0, 0, width, height)
    )
    return Picture(stored.hash, width, height, box, port)


def paint_of(scope: Scope, name: str, box: Box, unit: Matrix) -> Props | Tiling | None:
    """`box` is the element's bounds and `unit` leads from the node's unit square, both in user space."""
    if scope.clipping:
        return solid_paint("black") if name == "fill" else None
    opacity, text = scope.share(f"{name}-opacity"), scope.get(name, "black" if name == "fill" else "none")
    while text in ("context-fill", "context-stroke"):
        if scope.context is None:
            return None
        scope, name = scope.context, text.removeprefix("context-")
        text = scope.get(name, "black" if name == "fill" else "none")
    paint: Props | Tiling | None = _as_figma_wrote(scope, unit) if name == "fill" else None
    if paint is None and (link := values.url(text)):
        text = link[1] or "none"
        if server := scope.follow(name, *_SERVERS):
            server = _completed(server)
            paint = (_pattern if server.element.tag == "pattern" else _gradient)(server, box, unit)
    if paint is None and text.lower() != "none":
        paint = solid_paint(scope.color(name, text))
    if isinstance(paint, dict):
        paint["opacity"] = paint.get("opacity", 1) * opacity
    return paint


def _as_figma_wrote(scope: Scope, unit: Matrix) -> Props | None:
    """Figma draws angular and diamond gradients with HTML or clipped rectangles, and notes what they stand for."""
    if not (note := scope.get("data-figma-gradient-fill")):
        return None
    try:
        paint = json.loads(note)
        a, b, c, d, e, f = (float(paint["transform"][f"m{row}{column}"]) for column in "012" for row in "01")
        matrix = to_rows(multiply(invert((a, b, c, d, e, f)), unit))
        stops = [{"position": stop["position"], "color": stop["color"]} for stop in paint["stops"]]
        return structures.paint(
            {
                "type": paint["type"],
                "gradientStops": stops,
                "gradientTransform": matrix,
                "opacity": paint.get("opacity", 1),
            }
        )
    except (KeyError, TypeError, ValueError):
        scope.invalid("data-figma-gradient-fill")
        return None


def _completed(server: Scope) -> Scope:
    """With the attributes and content that it takes from others through `href`."""
    template: Scope | None = server
    for _ in range(_LONGEST_CHAIN):
        if not (template := template and template.follow("href", *_SERVERS)):
            break
        element = server.element
        if len(element) == 0:
            element = type(element)(element.tag, element.attrib)
            element.extend(template.element)
        names = _SHARED[server.element.tag] & _SHARED[template.element.tag]
        taken = {name: value for name, value in template.style.items() if name in names}
        server = replace(server, element=element, style=taken | server.style)
    return server


def _gradient(server: Scope, box: Box, unit: Matrix) -> Props | None:
    stops: list[Props] = []
    for stop in (child for child in server.children() if child.element.tag == "stop"):
        color = stop.color("stop-color")
        position = max(stop.share("offset", 0), stops[-1]["position"] if stops else 0)
        stops.append({"position": position, "color": color | {"a": color["a"] * stop.share("stop-opacity")}})
    space = server.transform("gradientTransform")
    if server.get("gradientUnits") != "userSpaceOnUse":
        server, space = replace(server, viewport=(1, 1)), multiply(values.onto(box), space)
    if not stops or not values.magnification(space):
        return None
    (width, height), linear = server.viewport, server.element.tag == "linearGradient"
    if linear:
        x, y = server.length("x1"), server.length("y1")
        dx, dy = server.length("x2", width) - x, server.length("y2") - y
        axes: Matrix = (dx, dy, -dy, dx, x + dy / 2, y - dx / 2)
    else:
        x, y, radius = (
            server.length("cx", width / 2),
            server.length("cy", height / 2),
            server.length("r", math.hypot(width, height) / 8**0.5),
        )
        dx, dy = server.length("fx", x) - x, server.length("fy", y) - y
        axes = values.onto((x + dx / 2 - radius, y + dy / 2 - radius, 2 * radius, 2 * radius))
        if math.hypot(dx, dy) > abs(radius) / 20:
            server.source.warn(f"{server} has an off-centre focus, so its centre was moved halfway there.")
        inner = min(max(server.length("fr") / radius, 0), 1) if radius else 0
        stops = [stop | {"position": inner + (1 - inner) * stop["position"]} for stop in stops]
    try:
        matrix = multiply(invert(multiply(space, axes)), unit)
    except InvalidValueError:  # It has no length.
        return solid_paint(stops[-1]["color"])
    if server.get("spreadMethod") in ("repeat", "reflect"):
        stops, matrix = _unrolled(server, stops, matrix, linear=linear)
    return {
        "type": "GRADIENT_LINEAR" if linear else "GRADIENT_RADIAL",
        "gradientStops": stops,
        "gradientTransform": to_rows(matrix),
    }


def _unrolled(server: Scope, stops: list[Props], matrix: Matrix, *, linear: bool) -> tuple[list[Props], Matrix]:
    """One long gradient with as many repeats as the node shows."""
    x, y, width, height = transform_box(matrix, (-0.1, -0.1, 1.2, 1.2))
    farthest = 2 * math.hypot(abs(x + width / 2 - 0.5) + width / 2, abs(y + height / 2 - 0.5) + height / 2)
    first, last = (math.floor(x), math.ceil(x + width)) if linear else (0, math.ceil(farthest))
    count = last - first
    if not 0 < count <= _MOST_REPEATS:
        server.source.skip(f"The repetition of {server}")
        return stops, matrix
    stops = [stops[0] | {"position": 0}, *stops, stops[-1] | {"position": 1}]
    mirrored = [stop | {"position": 1 - stop["position"]} for stop in reversed(stops)]
    unrolled = [
        stop | {"position": (turn - first + stop["position"]) / count}
        for turn in range(first, last)
        for stop in (mirrored if turn % 2 and server.get("spreadMethod") == "reflect" else stops)
    ]
    shrink: Matrix = (1 / count, 0, 0, 1 / count, 0, 0)
    return unrolled, multiply(
        multiply(shrink, translation(-first, 0)) if linear else values.about(shrink, 0.5, 0.5), matrix
    )


def _pattern(server: Scope, box: Box, unit: Matrix) -> Props | Tiling | None:
    tile, matrix = server.box(), server.transform("patternTransform")
    if server.get("patternUnits") != "userSpaceOnUse":
        tile = transform_box(values.onto(box), replace(server, viewport=(1, 1)).box())
    if min(*tile[2:], values.magnification(matrix)) <= 0:
        return None
    inside = translation(*tile[:2])
    if view := server.view_box():
        inside = values.fitted(view, tile, server.get("preserveAspectRatio"))
    elif server.get("patternContentUnits") == "objectBoundingBox":
        inside = values.onto((*tile[:2], *box[2:]))
    tiling = Tiling(server, tile, matrix, inside)
    return _image_paint(tiling, box, unit) or tiling


def _image_paint(tiling: Tiling, box: Box, unit: Matrix) -> Props | None:
    """The paint for a pattern of one image, which is how Figma writes image fills."""
    if len(tiling.content.element) != 1:
        return None
    image, placed = next(tiling.content.children()), tiling.inside
    if image.element.tag == "use" and (target := image.target("href")) is not None:
        placed = multiply(multiply(placed, image.transform("transform")), translation(*image.box()[:2]))
        image = image.enter(target)
    if image.element.tag != "image" or holds_svg(image) or not (picture := picture_of(image)):
        return None
    placed = multiply(placed, image.transform("transform"))
    to_user = multiply(tiling.matrix, placed)
    if not (values.magnification(to_user) and contains(picture.port, picture.box)):
        return None
    if contains(tiling.tile, transform_box(invert(tiling.matrix), box)):
        return picture.paint(unit, image.matrix, to_user)
    covered = transform_box(placed, picture.box)
    a, b, c, d, e, f = multiply(invert(unit), multiply(to_user, values.onto(picture.box)))
    factor = a * math.hypot(*multiply(image.matrix, unit)[:2]) / picture.width
    down = d * math.hypot(*multiply(image.matrix, unit)[2:4]) / picture.height
    fills_tile = all(
        math.isclose(one, other, rel_tol=1e-3, abs_tol=1e-3) for one, other in zip(covered, tiling.tile, strict=True)
    )
    if fills_tile and factor > 0 and math.isclose(factor, down, rel_tol=1e-3) and max(map(abs, (b, c, e, f))) < 1e-4:
        return {"type": "IMAGE", "imageHash": picture.hash, "scaleMode": "TILE", "scalingFactor": factor}
    return None
