"""Writes a scene's items as SVG elements."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import groupby

from opencore.geometry import Box, Path, invert, multiply, translation, union
from opencore.scene import (
    Glyphs,
    Item,
    Layer,
    Mask,
    Paint,
    Progress,
    Roughness,
    Scene,
    Shape,
    Solid,
    blends,
    grown,
    reach,
)
from opencore_builtin.svg.writing.lowering import Frosted, filled, lowered
from opencore_builtin.svg.writing.markup import (
    Attributes,
    Definitions,
    Tag,
    grouped,
    legal,
    number,
    numbers,
    path_tag,
    placed,
    transform,
)
from opencore_builtin.svg.writing.paints import Paints
from opencore_builtin.svg.writing.text import text_tag

_SMALL_TEXT = 8
_KEEP_OPAQUE = (
    Tag("feComponentTransfer", {}, [Tag("feFuncA", {"type": "linear", "slope": "255"})]),
    Tag("feComposite", {"in2": "SourceAlpha", "operator": "in"}),
    Tag("feComposite", {"in2": "blur"}),
)


def render_svg(scene: Scene) -> bytes:
    view = (0, 0, scene.width / scene.scale, scene.height / scene.scale)
    items: list[Item] = [filled(view, Solid(scene.background))] if scene.background else []
    if bounds := reach(scene.items):
        items.append(Layer(scene.items, bounds, translation(-scene.bounds[0], -scene.bounds[1])))
    writer = _Writer(scene)
    body = writer.items(lowered(items))
    links = (link for subject in scene.subjects for link in subject.links if not link.prototype)
    for (x, y, *size), address in scene.addresses(links):
        area = placed((x - scene.bounds[0], y - scene.bounds[1], size[0], size[1]))
        body.append(Tag("a", {"href": address}, [Tag("rect", area | {"fill-opacity": "0"})]))
    attributes = {"xmlns": "http://www.w3.org/2000/svg"}
    if writer.definitions.tags:
        attributes["xmlns:xlink"] = "http://www.w3.org/1999/xlink"
        body.insert(0, Tag("defs", {}, list(writer.definitions.tags.values())))
    attributes |= {"width": str(scene.width), "height": str(scene.height), "viewBox": " ".join(map(number, view))}
    if blends(items):  # Inside a web page, it would mix with the page.
        attributes["style"] = "isolation:isolate"
    return Tag("svg", attributes, body).markup().encode()


class _Writer:
    def __init__(self, scene: Scene) -> None:
        self.definitions = Definitions()
        self._scene, self._progress = scene, Progress(scene.progress, scene.items, 0.9)
        self._paints = Paints(self.definitions, lambda items: self._copy(lowered(items), ()))
        self._names: Counter[str] = Counter()
        self._naming = scene.layer_ids

    def items(self, items: Iterable[Item], clips: Sequence[Path] = ()) -> list[Tag]:
        """A clip in SVG hides the backdrop from blend modes inside it, so `clips` go down to whatever blends."""
        tags: list[Tag] = []
        for mixes, run in groupby(items, lambda item: bool(clips) and blends((item,))):
            drawn = [tag for item in run for tag in self._item(item, clips if mixes else ())]
            tags += drawn if mixes else self._clipped(drawn, clips)
        return tags

    def _item(self, item: Item, clips: Sequence[Path]) -> list[Tag]:
        self._progress.drew_item()
        if isinstance(item, Layer):
            return self._layer(item, clips)
        assert isinstance(item, Shape | Glyphs)
        return [
            tag
            for paint in item.paints
            for tag in grouped(self._clipped(self._painted(item, paint), clips), _blend(paint.blend))
        ]

    def _painted(self, item: Shape | Glyphs, paint: Paint) -> list[Tag]:
        fill = self._paints.fill(paint)
        rule = "fill-rule" if fill else "clip-rule"
        if isinstance(item, Shape):
            shape = path_tag(item.path, rule)
        elif item.run.face.color or not self._scene.outline_text:
            shape = text_tag(item.run)
        else:
            shape = path_tag(item.outline(), rule, digits=2 if item.run.size > _SMALL_TEXT else 3)
            shape = shape._replace(attributes={"aria-label": item.run.text} | shape.attributes)
        if not (shape.text or shape.attributes.get("d")):
            return []
        if fill:
            return [shape._replace(attributes=fill | shape.attributes)]
        clip = self.definitions.url(Tag("clipPath", {}, [shape]))
        return grouped(self._paints.drawing(paint, item.bounds), {"clip-path": clip})

    def _layer(self, layer: Layer, clips: Sequence[Path]) -> list[Tag]:
        plain = not (layer.isolates or layer.clip or (self._naming and layer.id))
        if plain and len(layer.items) == 1 and isinstance(only := layer.items[0], Layer) and type(only) is Layer:
            return self._layer(only._replace(matrix=multiply(layer.matrix, only.matrix)), clips)
        outer = self._name(layer) | transform(layer.matrix)
        clips = [clip.transformed(invert(layer.matrix)) for clip in clips]
        own = [layer.clip] if layer.clip and _cuts(layer.clip, layer.items) else []
        if not layer.isolates:
            return grouped(self.items(layer.items, [*clips, *own]), outer)
        if layer.blur and not layer.id:  # A copy, which the strips of a progressive blur share.
            tags = self._copy(layer.items, own)
            tags = [self.definitions.use(Tag("g", {}, tags))] if tags[1:] or (tags and tags[0].children) else tags
        else:
            tags = self.items(layer.items, own)
        if tags and blends(layer.items):
            tags = [Tag("g", {"style": "isolation:isolate"}, tags)]
        if tags and layer.mask:
            tags = grouped(tags, {"mask": self._mask(layer.mask, layer.bounds)})
        if tags and layer.blur:
            tags = grouped(tags, {"filter": self._blur(layer)})
        if tags and layer.roughness:
            tags = grouped(tags, {"filter": self._roughening(layer.roughness, layer.bounds)})
        if layer.opacity < 1:
            outer["opacity"] = number(layer.opacity)
        return grouped(self._clipped(tags, clips), outer | _blend(layer.blend))

    def _copy(self, items: Iterable[Item], clips: Sequence[Path]) -> list[Tag]:
        naming, self._naming = self._naming, False
        tags = self.items(items, clips)
        self._naming = naming
        return tags

    def _name(self, layer: Layer) -> Attributes:
        if not (self._naming and layer.id and layer.name):
            return {}
        name = id = legal(layer.name)
        while self._names[id]:
            self._names[name] += 1
            id = f"{name}_{self._names[name]}"
        self._names[id] = 1
        return {"id": id}

    def _clipped(self, tags: list[Tag], clips: Sequence[Path]) -> list[Tag]:
        for clip in reversed(clips) if tags else ():
            tags = grouped(
                tags, {"clip-path": self.definitions.url(Tag("clipPath", {}, [path_tag(clip, "clip-rule")]))}
            )
        return tags

    def _mask(self, mask: Mask, area: Box) -> str:
        attributes = {"maskUnits": "userSpaceOnUse", **placed(grown(area, 2))}
        if not mask.luminance:
            attributes["style"] = "mask-type:alpha"
        return self.definitions.url(Tag("mask", attributes, self.items(mask.items)))

    def _roughening(self, roughness: Roughness, area: Box) -> str:
        frequency = numbers(1 / length for length in roughness.wavelength)
        noise = Tag("feTurbulence", {"type": "fractalNoise", "baseFrequency": frequency, "numOctaves": "3"})
        moving = {"in": "SourceGraphic", "scale": number(2 * roughness.distance)}
        channels = {"in2": "noise", "xChannelSelector": "R", "yChannelSelector": "G"}
        noise.attributes["result"] = "noise"
        return self.definitions.filter(area, noise, Tag("feDisplacementMap", moving | channels))

    def _blur(self, layer: Layer) -> str:
        blur = {"stdDeviation": number(layer.blur)}
        if type(layer) is Frosted:
            return self.definitions.filter(
                layer.bounds, Tag("feGaussianBlur", blur | {"result": "blur"}), *_KEEP_OPAQUE
            )
        return self.definitions.filter(grown(layer.bounds, 1), Tag("feGaussianBlur", blur))


def _cuts(clip: Path, items: Sequence[Item]) -> bool:
    """False for a rectangle around all of the items, as most frames are."""
    box, inside = clip.bounds(), reach(items)
    return not (box and inside and union((box, inside)) == box and clip == filled(box, Solid((0, 0, 0, 1))).path)


def _blend(mode: str) -> Attributes:
    return {} if mode == "NORMAL" else {"style": f"mix-blend-mode:{mode.lower().replace('_', '-')}"}
