"""An element's borders, corners, shadows and clipping."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from opencore.document import CORNERS, Props, parse_color, solid_paint, to_hex
from opencore_html import css
from opencore_html.capture.pictures import unsupported_effects
from opencore_html.capture.snapshot import CORNER_NAMES
from opencore_html.convert import paints
from opencore_html.convert.assets import Assets
from opencore_html.convert.box import Box, constrain
from opencore_html.page import Element
from opencore_html.rect import SIDE_NAMES, Rect, tidy

STROKE_SIDES = tuple(f"stroke{side.title()}Weight" for side in SIDE_NAMES)
FAINTEST = {"type": "SOLID", "color": {"r": 1, "g": 1, "b": 1}, "opacity": 0.0001}
"""Without a fill, a frame's shadow would be that of its content."""


def decorate(box: Box, element: Element, assets: Assets, *, background: bool = True) -> None:
    style, look = element.style, box.look
    if style["visibility"] == "visible":
        if element.picture:
            look["fills"] = paints.picture(element.picture, assets)
        elif style["background-clip"] != "text" and background:
            look["fills"], vectors = paints.backgrounds(element, box.rect, assets)
            box.overlays += vectors
            look["clipsContent"] = any(min(each.rect.insets_in(box.rect)) < -1 for each in vectors)
        if not element.picture:
            _borders(box, element)
        _effects(box, element, assets)
    if style["overflow-x"] != "visible" and (element.display != "inline" or element.is_replaced):
        look["clipsContent"] = True
    if (opacity := float(style["opacity"])) < 1:
        look["opacity"] = opacity
    if style["mix-blend-mode"] != "normal":
        look["blendMode"] = paints.blend_mode(style["mix-blend-mode"])
    box.look = {name: value for name, value in look.items() if value or name in STROKE_SIDES}
    if box.look or element.is_replaced:
        box.look |= corners(element, box.rect)


def corners(element: Element, rect: Rect) -> Props:
    radii = []
    for corner in CORNER_NAMES:
        across, *down = css.split(element.style[f"border-{corner}-radius"], " ") or ["0px"]
        radii.append(max(0, min(css.length(across, rect.width), css.length((down or [across])[0], rect.height), 9999)))
    if not any(radii) or element.shares_borders:
        return {}
    return (
        {"cornerRadius": tidy(radii[0])} if len(set(radii)) == 1 else dict(zip(CORNERS, map(tidy, radii), strict=True))
    )


def is_ellipse(element: Element) -> bool:
    return all(element.style[f"border-{corner}-radius"] in ("50%", "100%") for corner in CORNER_NAMES)


def is_decorated(element: Element) -> bool:
    style = element.style
    has_background = not css.is_clear(style["background-color"]) or style["background-image"] != "none"
    has_border = any(width and not css.is_clear(color) for width, color in _sides(element))
    return (has_background and style["background-clip"] != "text") or has_border or style["box-shadow"] != "none"


def _sides(element: Element) -> list[tuple[float, str]]:
    return [(element.length(f"border-{side}-width"), element.style[f"border-{side}-color"]) for side in SIDE_NAMES]


def _borders(box: Box, element: Element) -> None:
    """A layer's sides share one colour, so each further colour is a layer on top."""
    sides = _sides(element)
    drawn = Counter(color for width, color in sides if width and not css.is_clear(color))
    inner = box.rect.inset(element.borders)
    if (
        drawn
        and min(inner.width, inner.height) < 1
        and any(a[0] and b[0] and a[1] != b[1] for a, b in pairwise(sides + sides[:1]))
    ):
        box.overlays.append(constrain(_triangles(box.rect, inner, sides, box.paint_order), "SCALE", "SCALE"))
        return
    for index, (color, _) in enumerate(drawn.most_common()):
        weights = [width if own == color else 0 for width, own in sides]
        line = element.style[f"border-{SIDE_NAMES[weights.index(max(weights))]}-style"]
        stroke = _stroke(color, weights, line, "CENTER" if element.shares_borders else "INSIDE")
        if index == 0:
            box.look |= stroke
        else:
            box.overlays.append(_cover("Border", box, box.rect, stroke | corners(element, box.rect)))
    width = element.length("outline-width")
    if (
        width
        and element.style["outline-style"] not in ("none", "auto")
        and not css.is_clear(element.style["outline-color"])
    ):
        offset = element.length("outline-offset")
        stroke = _stroke(element.style["outline-color"], [width] * 4, element.style["outline-style"], "INSIDE")
        if not drawn and offset in (0, -width):
            box.look |= stroke | {"strokeAlign": "INSIDE" if offset else "OUTSIDE"}
        elif min((rect := box.rect.outset([offset + width] * 4)).width, rect.height) > 0:
            radii = {name: max(0, each + offset + width) for name, each in corners(element, box.rect).items()}
            box.overlays.append(_cover("Outline", box, rect, stroke | radii))


def _cover(name: str, box: Box, rect: Rect, look: Props) -> Box:
    return constrain(Box(name, rect, look=look, paint_order=box.paint_order), "STRETCH", "STRETCH")


def _stroke(color: str, weights: Sequence[float], line: str, align: str) -> Props:
    weight = max(weights)
    stroke: Props = {"strokes": [solid_paint(color)], "strokeWeight": weight, "strokeAlign": align}
    if len(set(weights)) > 1:
        stroke |= dict(zip(STROKE_SIDES, weights, strict=True))
    if line in ("dashed", "dotted"):
        stroke["dashPattern"] = [weight * 3, weight * 2] if line == "dashed" else [weight, weight]
    return stroke


def _triangles(rect: Rect, inner: Rect, sides: list[tuple[float, str]], paint_order: int) -> Box:
    """The borders of an empty box, which is how CSS draws arrows."""
    outside, inside = (
        [f"{each[x] - rect.left} {each[y] - rect.top}" for x, y in ((0, 3), (0, 1), (2, 1), (2, 3), (0, 3))]
        for each in (rect, inner)
    )
    paths = "".join(
        f'<path d="M{outside[index]} {outside[index + 1]} {inside[index + 1]} {inside[index]}Z" '
        f'fill="{to_hex(parse_color(color))}"/>'
        for index, (width, color) in enumerate(sides)
        if width and not css.is_clear(color)
    )
    return Box("Arrow", rect, "SVG", svg=svg_document(rect, paths), paint_order=paint_order)


def svg_document(rect: Rect, body: str) -> str:
    size = f'width="{max(rect.width, 0.01)}" height="{max(rect.height, 0.01)}"'
    return f'<svg xmlns="http://www.w3.org/2000/svg" {size} overflow="visible">{body}</svg>'


def shadows(value: str) -> list[Props]:
    """From the bottom one up."""
    found = []
    for each in css.split(value) if value != "none" else ():
        words = css.split(each, " ")
        color = next(filter(css.is_color, words), "black")
        x, y, blur, spread = [*(css.pixels(word) for word in words if css.is_pixels(word)), 0, 0, 0, 0][:4]
        if not css.is_clear(color) and any((x, y, blur, spread)):
            type = "INNER_SHADOW" if "inset" in words else "DROP_SHADOW"
            found.append(
                {
                    "type": type,
                    "color": parse_color(color),
                    "offset": {"x": x, "y": y},
                    "radius": blur,
                    "spread": spread,
                }
            )
    return found[::-1]


def _effects(box: Box, element: Element, assets: Assets) -> None:
    style, look = element.style, box.look
    effects = shadows(style["box-shadow"])
    rings = [each for each in effects if not (each["radius"] or any(each["offset"].values())) and each["spread"] > 0]
    if len(rings) == 1 and "strokes" not in look:
        align = "INSIDE" if rings[0]["type"] == "INNER_SHADOW" else "OUTSIDE"
        look |= {"strokes": [solid_paint(rings[0]["color"])], "strokeWeight": rings[0]["spread"], "strokeAlign": align}
        effects.remove(rings[0])
    for inner in [each for each in effects if each["type"] == "INNER_SHADOW"]:
        if inner["spread"] * 2 >= min(box.rect.width, box.rect.height):  # It tints the whole box.
            look["fills"] = [*look.get("fills", ()), solid_paint(inner["color"])]
            effects.remove(inner)
    for name, amount in map(css.function, css.split(style["backdrop-filter"], " ")):
        if name == "blur" and css.pixels(amount):
            effects.append({"type": "BACKGROUND_BLUR", "radius": 2 * css.pixels(amount)})
    if effects and not look.get("fills") and not element.is_replaced:
        look["fills"] = [FAINTEST]
    if not element.picture:
        for name, amount in map(css.function, css.split(style["filter"], " ")):
            if name == "blur" and css.pixels(amount):
                effects.append({"type": "LAYER_BLUR", "radius": 2 * css.pixels(amount)})
            elif name == "drop-shadow":
                effects += [
                    each | {"radius": 2 * each["radius"], "showShadowBehindNode": True} for each in shadows(amount)
                ]
        for name in unsupported_effects(element):
            assets.warn(f"An element's {name} was not applied to its content, so that its text stays editable.")
    look["effects"] = effects
