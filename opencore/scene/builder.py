"""Turns nodes into scene items, visiting only what can show."""

from __future__ import annotations

from collections.abc import Iterable

from opencore.document import Document, Props, Record, value_of
from opencore.document.node_types import FRAMES
from opencore.errors import ToolError
from opencore.geometry import Box, Matrix, intersection, invert, multiply, transform_box
from opencore.outline.operations import PATHS
from opencore.scene.artwork import artwork, shape
from opencore.scene.blurs import backdrop, blur_of, blurred
from opencore.scene.bounds import grown, reach
from opencore.scene.culling import CHILDLESS, extent, own_extent
from opencore.scene.effects import (
    OPAQUE,
    SPREADING,
    effect_reach,
    is_opaque,
    outline_of,
    shadow,
    silhouette,
    spread_shape,
    sticking_out,
)
from opencore.scene.model import Glyphs, Item, Layer, Mask, Shape
from opencore.scene.paints import Paints, blend_of

_EVERYWHERE: Box = (-1e30, -1e30, 2e30, 2e30)


class Builder:
    """`to_page` is always the transform of the items' container, and `view` the part of the page that counts."""

    def __init__(self, document: Document) -> None:
        self._document = document
        self._paints = Paints(document)
        self.backdrop_reach = 0.0
        """How far the widest background blur so far looks."""

    def children(self, parent: Record, to_page: Matrix, view: Box | None) -> list[Item]:
        """A mask applies to the siblings above it, up to the next mask."""
        document = self._document
        records = document.children(parent)
        values = document.values(parent)
        if values.get("itemReverseZIndex") and values.get("layoutMode", "NONE") != "NONE":
            records = records[::-1]
        items: list[Item] = []
        masked: list[tuple[Mask, list[Item]]] = []
        document.settle()
        x, y, width, height = _EVERYWHERE if view is None else transform_box(invert(to_page), view)
        right, bottom = x + width, y + height
        for record in records:
            values = document.values(record)
            box = record.painted  # Most of a large page goes no further than this.
            away = box and (box[0] > right or box[1] > bottom or box[0] + box[2] < x or box[1] + box[3] < y)
            if away and not values.get("isMask"):
                continue
            if not values.get("visible", True):
                continue
            drawn = self.node(record, to_page, view)
            if values.get("isMask"):
                masked.append((self._mask(record, drawn), []))
            else:
                (masked[-1][1] if masked else items).extend(drawn)
        for mask, content in masked:
            area, bounds = reach(mask.items), reach(content)
            if area and bounds and (bounds := intersection(area, bounds)):
                items.append(Layer(tuple(content), bounds, mask=mask))
        return items

    def node(self, record: Record, to_page: Matrix, view: Box | None) -> list[Item]:
        """What a visible node draws, in its parent's coordinates."""
        document = self._document
        values = document.values(record)
        matrix = document.transform(record)
        outer, to_page = to_page, multiply(to_page, matrix)
        if record.type == "SLICE" or abs(to_page[0] * to_page[3] - to_page[1] * to_page[2]) < 1e-12:
            return []
        box = (0, 0, *document.box(record)[2:])
        effects = [effect for effect in values.get("effects", ()) if effect.get("visible", True)]
        clips = record.type in FRAMES and values.get("clipsContent", False)
        shows_children = record.type not in CHILDLESS and not values.get("sectionContentsHidden")
        in_view = True
        if view is not None:
            in_view = bool(intersection(transform_box(to_page, own_extent(record.type, values, box)), view))
            if not in_view and not intersection(transform_box(outer, extent(document, record)), view):
                return []
            view = grown(view, effect_reach(effects)) if effects else view
        # Effects depend on whether the node has fills, even where those are out of view.
        fills, strokes = artwork(document, record, values, self._paints) if in_view or effects else ([], [])
        children: list[Item] = []
        if shows_children:
            if clips:
                on_page = transform_box(to_page, box)
                view = on_page if view is None else intersection(view, on_page) or (*on_page[:2], 0, 0)
            children = self.children(record, to_page, view)
            if clips and (inside := reach(children)):
                inside = intersection(inside, box)
                children = [Layer(tuple(children), inside, clip=outline_of(document, record))] if inside else []
        below, inner, above = self._shadows(record, effects, fills, strokes, children, to_page) if effects else _NONE
        if strokes and values.get("strokeAlign") == "OUTSIDE" and fills and is_opaque(fills):
            below, strokes = [*below, *_under_fills(document, strokes, fills)], []
        items = (*below, *fills, *inner, *((*children, *strokes) if clips else (*strokes, *children)), *above)
        bounds = reach(items)
        if bounds is None:
            return []
        layer = Layer(
            items,
            bounds,
            matrix,
            opacity=values.get("opacity", 1),
            blend=blend_of(values),
            isolated=values.get("blendMode") == "NORMAL" and _blends(items),
            id=record.id,
            name=values.get("name", ""),
        )
        if effects and (blur := blur_of(effects, "LAYER_BLUR", box)):
            layer = blurred(layer, blur)
        if effects and (blur := blur_of(effects, "BACKGROUND_BLUR", box)):
            self.backdrop_reach = max(self.backdrop_reach, blur.reach)
            return [*backdrop(fills or children, layer, blur), layer]
        return [layer]

    def _shadows(
        self,
        record: Record,
        effects: list[Props],
        fills: list[Item],
        strokes: list[Item],
        children: list[Item],
        to_page: Matrix,
    ) -> tuple[list[Item], list[Item], list[Item]]:
        """Those under the node, those on its fills, and those on the children of a node without fills."""
        below: list[Item] = []
        inner: list[Item] = []
        if not any(effect["type"].endswith("SHADOW") for effect in effects):
            return _NONE
        document = self._document
        values, box = document.values(record), document.box(record)
        surface = silhouette(fills)
        covered = any(type(item) is Shape and item.paints is OPAQUE for item in surface)
        spreads = record.type in SPREADING and bool(fills)
        rim = () if covered and value_of(values, "strokeAlign") == "INSIDE" else silhouette(strokes)
        if covered and record.type in FRAMES:
            children = [] if values.get("clipsContent") else sticking_out(children, values, box)
        content = silhouette(children)
        whole = (*surface, *rim, *content)
        hides_shadow = not content and is_opaque((*fills, *(strokes if rim else ())))
        for effect in effects:
            spread = effect.get("spread", 0) if spreads else 0
            if effect["type"] == "DROP_SHADOW":
                caster = spread_shape(record.type, values, box, spread, with_stroke=bool(strokes)) if spread else whole
                below += shadow(effect, caster, () if hides_shadow else whole, to_page)
            elif effect["type"] == "INNER_SHADOW":
                body = surface or whole
                caster = spread_shape(record.type, values, box, -spread, with_stroke=False) if spread else body
                inner += shadow(effect, caster, body, to_page)
        return (below, inner, []) if fills else (below, [], inner)

    def _mask(self, record: Record, drawn: list[Item]) -> Mask:
        kind = value_of(self._document.values(record), "maskType")
        if kind != "VECTOR":
            return Mask(tuple(drawn), kind == "LUMINANCE")
        items = list(silhouette(drawn))
        if record.type in CHILDLESS and record.type != "TEXT":
            matrix = self._document.transform(record)
            items = shape(outline_of(self._document, record).transformed(matrix), OPAQUE) or items
        return Mask(tuple(items))


_NONE: tuple[list[Item], list[Item], list[Item]] = ([], [], [])


def _under_fills(document: Document, strokes: list[Item], fills: list[Item]) -> list[Item]:
    """Outside strokes that go on under opaque fills. Where the two only met, the ground would show in the seam."""
    stroke, *areas = (item for item in (*strokes, *fills) if isinstance(item, Shape))
    try:
        path = document.services.get(PATHS).combine("UNION", [stroke.path, *(area.path for area in areas)])
    except ToolError:  # Too tangled to unite: the seam is the lesser fault.
        return strokes
    return shape(path, stroke.paints)


def _blends(items: Iterable[Item]) -> bool:
    """Whether anything here would mix with what lies under it."""
    for item in items:
        parts = item.paints if isinstance(item, Shape | Glyphs) else (item,)
        if any(getattr(part, "blend", "NORMAL") != "NORMAL" for part in parts):
            return True
        if type(item) is Layer and not item.isolated and _blends(item.items):
            return True
    return False
