"""Plain properties."""

from __future__ import annotations

from typing import Any, Literal

from opencore import FigmaAPI, Node
from opencore_studio import wording
from opencore_studio.edits.base import Done, edit
from opencore_studio.edits.placing import shift
from opencore_studio.edits.spans import Span, write


@edit()
def set(figma: FigmaAPI, nodes: list[Node], props: dict[str, Any], span: Span = None) -> Done:
    for node in nodes:
        for name, value in props.items():
            if name in ("width", "height"):
                _resize(node, name, value)
            elif name == "rotation":
                _rotate_about_centre(node, value)
            else:
                write(node, name, value, span)
    return Done(wording.changed(props, wording.layers(nodes)))


@edit()
def toggle(figma: FigmaAPI, nodes: list[Node], name: Literal["visible", "locked"]) -> Done:
    value = not all(node.value(name) for node in nodes)
    for node in nodes:
        node.assign(name, value)
    verb = {"visible": ("Hid", "Showed"), "locked": ("Unlocked", "Locked")}[name][value]
    return Done(f"{verb} {wording.layers(nodes)}")


@edit()
def constrain(figma: FigmaAPI, nodes: list[Node], axis: Literal["horizontal", "vertical"], value: str) -> Done:
    for node in nodes:
        node.constraints = {**node.constraints, axis: value}
    return Done(wording.changed(["constraints"], wording.layers(nodes)))


@edit()
def set_track(
    figma: FigmaAPI, nodes: list[Node], name: Literal["gridRowSizes", "gridColumnSizes"], index: int, track: Any
) -> Done:
    for node in nodes:
        tracks = getattr(node, node.members()[name].attribute)
        node.assign(name, [track if at == index else each for at, each in enumerate(tracks)])
    return Done(wording.changed([name], wording.layers(nodes)))


def _resize(node: Node, side: str, length: Any) -> None:
    size = {side: length}
    if (ratio := node.value("aspectRatio")) and isinstance(length, int | float):
        factor = length / ratio["x" if side == "width" else "y"]
        size = {"width": ratio["x"] * factor, "height": ratio["y"] * factor}
    node.set_size(**size)


def _rotate_about_centre(node: Node, angle: Any) -> None:
    x, y, width, height = node.bounds
    node.assign("rotation", angle)
    if not node.in_flow:
        now = node.bounds
        shift(node, x + width / 2 - now[0] - now[2] / 2, y + height / 2 - now[1] - now[3] / 2)
