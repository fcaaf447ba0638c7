"""Fills as CSS backgrounds."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import NamedTuple

from opencore.document import Props, structures, value_of
from opencore.protocols import IMAGES
from opencore_codegen.css.gradients import gradient
from opencore_codegen.css.layer import Styled
from opencore_codegen.hooks import Style
from opencore_codegen.spelling import css_string, percent, px

_BLENDS = {"LINEAR_DODGE": "plus-lighter", "LINEAR_BURN": "color-burn", "PASS_THROUGH": "normal"}
_FLAT = 1e-3

ImageUrl = Callable[[str], str]
"""From an image's hash."""


class _Background(NamedTuple):
    image: str
    position: str = "center"
    size: str = "auto"
    repeat: str = "no-repeat"


def family(paint: Props) -> str:
    return structures.PAINT_TYPES[paint["type"]].family


def blend_mode(item: Props) -> str:
    mode: str = value_of(item, "blendMode")
    return _BLENDS.get(mode) or mode.lower().replace("_", "-")


def flat_color(layer: Styled, paints: list[Props]) -> str:
    """One colour for a place that takes no more: that of the top paint, or of its first stop."""
    for paint in reversed(paints):
        if family(paint) in ("solid", "gradient"):
            return layer.color(paint if paint["type"] == "SOLID" else paint["gradientStops"][0])
    return "transparent"


def is_flat(paints: list[Props]) -> bool:
    return not paints or (len(paints) == 1 and paints[0]["type"] == "SOLID")


def usable_fills(layer: Styled) -> list[Props]:
    """The visible ones, less the images that the file lacks."""
    blobs = layer.document.blobs
    return [each for each in layer.shown("fills") if each["type"] != "IMAGE" or blobs.get(each["imageHash"] or "")]


def fits_css(layer: Styled) -> bool:
    return all(paint["type"] == "SOLID" or _background(layer, paint, str) for paint in usable_fills(layer))


def backgrounds(layer: Styled, image_url: ImageUrl, tiles: Sequence[str] = ()) -> Style:
    """Where `fits_css` says no, the paints that CSS cannot draw become a flat colour. `tiles` repeat on top."""
    paints, style = usable_fills(layer), {}
    if paints and paints[0]["type"] == "SOLID":
        style["background-color"] = layer.color(paints.pop(0))
        if not paints and not tiles:
            return {"background-color": layer.styled("fillStyleId", style["background-color"])}
    if not paints and not tiles:
        return style
    paints.reverse()
    found = [_Background(f"url({css_string(url)})", "0 0", repeat="repeat") for url in tiles]
    found += [_background(layer, each, image_url) or _plain(flat_color(layer, [each])) for each in paints]
    style["background-image"] = ", ".join(each.image for each in found)
    if tiles or any(paint["type"] == "IMAGE" for paint in paints):
        for name in ("position", "size", "repeat"):
            values = [getattr(each, name) for each in found]
            style[f"background-{name}"] = values[0] if len(set(values)) == 1 else ", ".join(values)
    if any(blend_mode(paint) != "normal" for paint in paints):
        modes = ["normal"] * len(tiles) + [blend_mode(each).replace("plus-lighter", "screen") for each in paints]
        style["background-blend-mode"] = ", ".join(modes)
    return style


def _plain(color: str) -> _Background:
    return _Background(f"linear-gradient({color}, {color})")


def _background(layer: Styled, paint: Props, image_url: ImageUrl) -> _Background | None:
    if paint["type"] == "SOLID":
        return _plain(layer.color(paint))
    if min(layer.width, layer.height) <= 0:
        return _plain("transparent")
    if paint["type"] == "IMAGE":
        return _image(layer, paint, image_url)
    image = gradient(layer, paint) if family(paint) == "gradient" else None
    return _Background(image) if image else None


def is_unaltered(image: Props) -> bool:
    return image["opacity"] == 1 and not image["rotation"] and not any(image.get("filters", {}).values())


def _image(layer: Styled, paint: Props, image_url: ImageUrl) -> _Background | None:
    (across, shear_x, left), (shear_y, down, top) = paint["imageTransform"]
    mode = paint["scaleMode"]
    skewed = mode == "CROP" and (max(abs(shear_x), abs(shear_y)) > _FLAT or min(across, down) <= 0)
    if skewed or not is_unaltered(paint):
        return None
    url = f"url({css_string(image_url(paint['imageHash']))})"
    if mode == "CROP":
        position = f"{px(-left / across * layer.width)} {px(-top / down * layer.height)}"
        return _Background(url, position, f"{percent(1 / across)} {percent(1 / down)}")
    if mode == "TILE":
        header = layer.document.services.get(IMAGES).header(layer.document.blobs.get(paint["imageHash"]) or b"")
        return _Background(url, "0 0", px(header[1] * paint["scalingFactor"]) if header else "auto", "repeat")
    return _Background(url, size="cover" if mode == "FILL" else "contain")
