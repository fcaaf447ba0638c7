"""Splits an icon into shapes of one colour each, which CSS fills. A colour inside an image could not follow a mode."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import groupby

from opencore import scene
from opencore.document import Props
from opencore_codegen.css.layer import CssLayer

_MOST_COLORS = 4
_BLACK = (scene.Solid((0, 0, 0, 1)),)

_Color = tuple[float, ...]


def shapes(layer: CssLayer, drawn: scene.Layer, *, always: bool) -> list[tuple[scene.Layer, str]]:
    """Back to front, each with its CSS colour. Empty where a plain image does as well, or is needed."""
    colors: dict[_Color, str] = {}
    for each in _subtree(layer):
        if each.shown("effects") or each["isMask"]:
            return []
        for field, paint in _paints(each):
            if paint["type"] != "SOLID":
                return []
            color, key = each.styled(f"{field}StyleId", each.color(paint)), _key(paint)
            colors[key] = color if color.startswith("var(") else colors.get(key, color)
    follows_modes = any(color.startswith("var(") for color in colors.values())
    if not follows_modes and not (always and len(colors) == 1):
        return []
    leaves = list(_leaves([drawn]))
    found = [colors.get(_color_of(leaf)) for leaf in leaves]
    runs = [
        (color, {id(leaf) for leaf, _ in run})
        for color, run in groupby(zip(leaves, found, strict=True), lambda pair: pair[1])
    ]
    if None in found or len(runs) > _MOST_COLORS:
        return []
    return [(_only(drawn, kept), color) for color, kept in runs if color]


def _subtree(layer: CssLayer) -> Iterator[CssLayer]:
    yield layer
    for child in layer.children if layer.type != "BOOLEAN_OPERATION" else ():
        yield from _subtree(child)


def _paints(layer: CssLayer) -> Iterator[tuple[str, Props]]:
    return ((field, paint) for field in ("fill", "stroke") for paint in layer.shown(f"{field}s"))


def _key(paint: Props) -> _Color:
    return tuple(round(each, 3) for each in (*(paint["color"][channel] for channel in "rgb"), paint["opacity"]))


def _color_of(item: scene.Item) -> _Color:
    if isinstance(item, scene.Shape) and len(item.paints) == 1 and isinstance(paint := item.paints[0], scene.Solid):
        return tuple(round(each, 3) for each in paint.color) if paint.blend == "NORMAL" else ()
    return ()


def _leaves(items: Iterable[scene.Item]) -> Iterator[scene.Item]:
    for item in items:
        if isinstance(item, scene.Layer) and item.blend == "NORMAL":
            yield from _leaves(item.items)
        else:
            yield item


def _only(layer: scene.Layer, kept: set[int]) -> scene.Layer:
    items: list[scene.Item] = []
    for item in layer.items:
        if isinstance(item, scene.Layer):
            items += [inner] if (inner := _only(item, kept)).items else []
        elif isinstance(item, scene.Shape) and id(item) in kept:
            items.append(item._replace(paints=_BLACK))
    return layer._replace(items=tuple(items))
