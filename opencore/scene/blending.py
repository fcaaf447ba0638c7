"""Lets blend modes and background blurs see through the opacity or the mask of a layer around them."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from opencore.scene.bounds import BLUR_REACH, contains, grown, reach
from opencore.scene.model import BackdropBlur, Glyphs, Gradient, ImagePaint, Item, Layer, Paint, Shape, Solid

_NORMAL, _BACKDROP = "NORMAL", "BACKDROP"
Piece = tuple[str, Item]
"""How an item meets what is under it, and the item with that taken out."""


def blends(items: Iterable[Item], *, blurs: bool = False) -> bool:
    """Whether anything here would mix with what lies under it."""
    for item in items:
        if isinstance(item, Shape | Glyphs):
            if any(paint.blend != _NORMAL for paint in item.paints):
                return True
        elif isinstance(item, BackdropBlur) or (isinstance(item, Layer) and item.on_backdrop):
            if blurs:
                return True
        elif item.blend != _NORMAL or (
            isinstance(item, Layer) and not item.isolates and blends(item.items, blurs=blurs)
        ):
            return True
    return False


def passed_through(layer: Layer) -> Layer:
    """A layer with opacity or a mask, as a row of such layers that each have the blend mode of their content."""
    if not blends(layer.items, blurs=True):
        return layer
    runs = list(_runs(layer.items))
    if [mode for mode, _ in runs] == [_NORMAL]:
        return layer
    parts = []
    for mode, items in runs:
        part = Layer(items, layer.bounds, mask=layer.mask, opacity=layer.opacity)
        if mode == _BACKDROP:
            sampled = grown(reach(items) or layer.bounds, BLUR_REACH * _widest_blur(items))
            parts.append(part._replace(bounds=sampled, on_backdrop=True))
        else:
            parts.append(part._replace(blend=mode))
    return layer._replace(items=tuple(parts), mask=None, opacity=1)


def _runs(items: Sequence[Item]) -> Iterator[tuple[str, tuple[Item, ...]]]:
    for mode, run in groupby(_pieces(items), lambda piece: piece[0]):
        members = tuple(item for _, item in run)
        yield from [(mode, members)] if mode in (_NORMAL, _BACKDROP) else [(mode, (item,)) for item in members]


def _pieces(items: Sequence[Item]) -> Iterator[Piece]:
    """What lies on an opaque shape of the same layer blends with that alone, and stays as it is."""
    ground = None
    for item in _by_paint(items):
        covered = ground is not None and contains(ground, reach((item,)) or ground)
        if covered or not blends((item,), blurs=True):
            yield _NORMAL, item
            if not covered and isinstance(item, Shape) and any(map(_covers, item.paints)):
                ground = item.bounds
            continue
        ground = None
        if isinstance(item, Shape | Glyphs):
            yield item.paints[0].blend, item._replace(paints=(item.paints[0]._replace(blend=_NORMAL),))
        elif isinstance(item, BackdropBlur) or (isinstance(item, Layer) and item.on_backdrop):
            yield _BACKDROP, item
        elif isinstance(item, Layer) and item.blend == _NORMAL:
            yield from ((mode, item._replace(items=inside)) for mode, inside in _runs(item.items))
        elif isinstance(item, Layer):
            yield item.blend, item._replace(blend=_NORMAL, isolated=True)
        else:
            yield item.blend, item._replace(blend=_NORMAL)


def _by_paint(items: Iterable[Item]) -> Iterator[Item]:
    for item in items:
        if isinstance(item, Shape | Glyphs) and blends((item,)):
            yield from (item._replace(paints=(paint,)) for paint in item.paints)
        else:
            yield item


def _covers(paint: Paint) -> bool:
    if isinstance(paint, Gradient):
        return all(color[3] == 1 for _, color in paint.stops)
    if isinstance(paint, ImagePaint):
        return paint.opacity == 1 and paint.bitmap.mime_type == "image/jpeg"
    return isinstance(paint, Solid) and paint.color[3] == 1


def _widest_blur(items: Iterable[Item]) -> float:
    sigmas = (_widest_blur(item.items) if isinstance(item, Layer) else getattr(item, "sigma", 0) for item in items)
    return max(sigmas, default=0)
