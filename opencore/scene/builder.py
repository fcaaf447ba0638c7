"""Turns nodes into scene items, visiting only what can show."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

from opencore.document import Document, Props, Record, value_of
from opencore.document.node_types import FRAMES, SCENE
from opencore.document.structures import SHADOWS
from opencore.errors import ToolError
from opencore.geometry import IDENTITY, Box, Matrix, intersection, invert, multiply, transform_box, translation
from opencore.outline.operations import PATHS
from opencore.scene import kept
from opencore.scene.artwork import Artwork, artwork
from opencore.scene.blending import blends, passed_through
from opencore.scene.blurs import backdrop, blur_of, blurred
from opencore.scene.bounds import contains, grown, reach, shape
from opencore.scene.culling import CHILDLESS, extent, own_extent
from opencore.scene.effects import (
    OPAQUE,
    SPREADING,
    effect_reach,
    is_opaque,
    outline_of,
    shadow,
    shown_effects,
    silhouette,
    spread_shape,
    sticking_out,
)
from opencore.scene.kept import Drawn, Kept
from opencore.scene.links import clipped_links, moved_links, prototype_links
from opencore.scene.model import Glyphs, Item, Layer, Link, Mask, Shape
from opencore.scene.paints import Paints, Source, blend_of
from opencore.scene.surfaces import glass_rim, with_noise, with_texture

_EVERYWHERE: Box = (-1e30, -1e30, 2e30, 2e30)
_DEEPEST_PATTERN = 3
_NOTHING = Drawn([], [])


@contextmanager
def building(document: Document) -> Iterator[Builder]:
    document.settle()
    warnings, document.warnings = document.warnings, {}
    scenes = kept.take(document)
    try:
        yield Builder(document, scenes, warnings)
    finally:
        warnings |= document.warnings
        document.warnings = warnings
    kept.give_back(document, scenes)


class Builder:
    """`to_page` is always the transform of the items' container, and `view` the part of the page that counts."""

    def __init__(self, document: Document, scenes: Kept, warnings: dict[str, None]) -> None:
        self._document = document
        self._kept = scenes
        self._warnings = warnings
        self._paints = Paints(document, scenes, self._pattern_source)
        self._sources: dict[str, Source | None] = {}
        self._open_sources: list[str] = []
        self._unkeepable = 0
        """Counts what may be different next time with no edit to the node, such as a missing font or image."""
        self._unkept_weight = 0

    def children(self, parent: Record, to_page: Matrix, view: Box | None) -> Drawn:
        """A mask applies to the siblings above it, up to the next mask."""
        document = self._document
        records = document.children(parent)
        values = document.values(parent)
        if values.get("itemReverseZIndex") and value_of(values, "layoutMode") != "NONE":
            records = records[::-1]
        items: list[Item] = []
        links: list[Link] = []
        masked: list[tuple[Mask, list[Item]]] = []
        backdrop_reach = 0.0
        x, y, width, height = _EVERYWHERE if view is None else transform_box(invert(to_page), view)
        right, bottom = x + width, y + height
        for record in records:
            values = document.values(record)
            box = record.painted  # Most of a large page goes no further than this.
            away = box and (box[0] > right or box[1] > bottom or box[0] + box[2] < x or box[1] + box[3] < y)
            if away and not values.get("isMask"):
                continue
            if not value_of(values, "visible"):
                continue
            drawn = self.node(record, to_page, view)
            links += drawn.links
            backdrop_reach = max(backdrop_reach, drawn.backdrop_reach)
            if values.get("isMask"):
                masked.append((self._mask(record, drawn.items), []))
            else:
                (masked[-1][1] if masked else items).extend(drawn.items)
        for mask, content in masked:
            area, bounds = reach(mask.items), reach(content)
            if area and bounds and (bounds := intersection(area, bounds)):
                items.append(passed_through(Layer(tuple(content), bounds, mask=mask)))
        return Drawn(items, links, backdrop_reach)

    def node(self, record: Record, to_page: Matrix, view: Box | None) -> Drawn:
        """What a visible node draws, in its parent's coordinates."""
        if view is not None:
            painted = transform_box(to_page, extent(self._document, record))
            if not intersection(painted, view):
                return _NOTHING
            if record.type in CHILDLESS or record.type == "INSTANCE" or contains(view, painted):
                view = None
        if record.source is not None:  # The layers of an instance are kept with it.
            return self._build(record, to_page, view)
        setting = (to_page, view) if view else to_page[:4]
        if (drawn := self._kept.get(record, setting)) is not None:
            return drawn
        unkeepable, outer_weight, self._unkept_weight = self._unkeepable, self._unkept_weight, 0
        drawn = self._build(record, to_page, view)
        if self._document.warnings:
            self._warnings |= self._document.warnings
            self._document.warnings = {}
            self._unkeepable += 1
        if unkeepable == self._unkeepable:
            self._kept.put(record, setting, drawn, self._unkept_weight)
        self._unkept_weight = outer_weight
        return drawn

    def _build(self, record: Record, to_page: Matrix, view: Box | None) -> Drawn:
        document = self._document
        document.budget.check()
        values = document.values(record)
        matrix = document.transform(record)
        to_page = multiply(to_page, matrix)
        if record.type == "SLICE" or abs(to_page[0] * to_page[3] - to_page[1] * to_page[2]) < 1e-12:
            return _NOTHING
        box = (0, 0, *document.box(record)[2:])
        effects = shown_effects(values) if "effects" in values else []
        clips = record.type in FRAMES and value_of(values, "clipsContent")
        # Effects depend on whether the node has fills, even where those are out of view.
        if view is None or effects or intersection(transform_box(to_page, own_extent(record.type, values, box)), view):
            fills, strokes, links = self._artwork(record, values)
        else:
            fills, strokes, links = [], [], []
        children, inner_links, backdrop_reach = _NOTHING
        if record.type not in CHILDLESS and not values.get("sectionContentsHidden"):
            view = grown(view, effect_reach(effects)) if view and effects else view
            children, inner_links, backdrop_reach = self._content(record, to_page, view, box if clips else None)
        own_links = prototype_links(values, box) if "reactions" in values else []
        links = moved_links((*own_links, *links, *inner_links), matrix) if own_links or links or inner_links else []
        below, inner, above = self._shadows(record, effects, fills, strokes, children, to_page) if effects else _NONE
        glass = next((effect for effect in effects if effect["type"] == "GLASS"), None) if effects else None
        surface = (
            (fills or children) if glass is None else fills or shape(outline_of(document, record), OPAQUE) or children
        )
        if glass:
            inner = [*inner, *glass_rim(glass, surface, to_page)]
        if strokes and values.get("strokeAlign") == "OUTSIDE" and fills and is_opaque(fills):
            below, strokes = [*below, *_under_fills(document, strokes, fills)], []
        items = (*below, *fills, *inner, *((*children, *strokes) if clips else (*strokes, *children)), *above)
        bounds = reach((*items, *surface) if glass else items)
        if bounds is None:
            return Drawn([], links)
        layer = Layer(
            items,
            bounds,
            matrix,
            opacity=value_of(values, "opacity"),
            blend=blend_of(values),
            isolated=values.get("blendMode") == "NORMAL" and blends(items),
            id=record.id,
            name=value_of(values, "name"),
        )
        under: list[Item] = []
        if effects and (blur := blur_of(effects, "LAYER_BLUR", box)):
            layer = blurred(layer, blur)
        for effect in effects:
            if effect["type"] == "NOISE":
                layer = with_noise(layer, effect, fills)
            elif effect["type"] == "TEXTURE":
                layer = with_texture(layer, effect)
        if effects and (blur := blur_of(effects, "BACKGROUND_BLUR", box) or blur_of(effects, "GLASS", box)):
            under, backdrop_reach = backdrop(surface, layer, blur), max(backdrop_reach, blur.reach)
        if layer.opacity < 1 and not layer._replace(opacity=1).isolates:
            layer = passed_through(layer)
        return Drawn([*under, layer], links, backdrop_reach)

    def _artwork(self, record: Record, values: Props) -> Artwork:
        found = artwork(self._document, record, values, self._paints)
        self._unkept_weight += kept.weight_of((*found.fills, *found.strokes))
        if self._kept.fonts is None and _is_shaped(self._document, record, found):
            self._kept.fonts = kept.font_generation(self._document)
        return found

    def _pattern_source(self, id: str) -> Source | None:
        document = self._document
        self._unkeepable += 1  # An edit to the source does not reach the nodes that it paints.
        if id in self._open_sources or len(self._open_sources) >= _DEEPEST_PATTERN:
            document.warn(f"The pattern of {id} holds itself or too many others, which are not drawn. Remove them.")
            return None
        if id not in self._sources:
            if (record := document.get(id)) is None or record.type not in SCENE:
                document.warn(f"The source {id} of a pattern does not exist, so the paint draws nothing. Replace it.")
                return None
            record = document.shown(record)
            self._open_sources.append(id)
            x, y, width, height = transform_box(document.transform(record), (0, 0, *document.box(record)[2:]))
            items = self.node(record, IDENTITY, None).items
            self._open_sources.pop()
            bounds = reach(items)
            self._sources[id] = bounds and ([Layer(tuple(items), bounds, translation(-x, -y))], (width, height))
        return self._sources[id]

    def _content(self, record: Record, to_page: Matrix, view: Box | None, clip: Box | None) -> Drawn:
        if clip is None:
            return self.children(record, to_page, view)
        on_page = transform_box(to_page, clip)
        view = on_page if view is None else intersection(view, on_page) or (*on_page[:2], 0, 0)
        items, links, backdrop_reach = self.children(record, to_page, view)
        inside = (bounds := reach(items)) and intersection(bounds, clip)
        items = [Layer(tuple(items), inside, clip=outline_of(self._document, record))] if inside else []
        return Drawn(items, clipped_links(links, clip), backdrop_reach)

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
        if not any(effect["type"] in SHADOWS for effect in effects):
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


def _is_shaped(document: Document, record: Record, found: Artwork) -> bool:
    """Whether its look may depend on the fonts at hand."""
    if record.type == "BOOLEAN_OPERATION":
        return any(each.type == "TEXT" for each in document.walk(record))
    return record.type == "TEXT" and (bool(found.strokes) or any(type(item) is Glyphs for item in found.fills))


def _under_fills(document: Document, strokes: list[Item], fills: list[Item]) -> list[Item]:
    """Outside strokes that go on under opaque fills. Where the two only met, the ground would show in the seam."""
    stroke, *areas = (item for item in (*strokes, *fills) if isinstance(item, Shape))
    try:
        path = document.services.get(PATHS).combine("UNION", [stroke.path, *(area.path for area in areas)])
    except ToolError:  # Too tangled to unite: the seam is the lesser fault.
        return strokes
    return shape(path, stroke.paints)
