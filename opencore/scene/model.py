"""The resolved scene: a display list of paths, paints and effects, drawn back to front.

Items lie in the coordinates of the layer that holds them. Blend modes have Figma's names.
"""

from __future__ import annotations

import math
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal, NamedTuple, TypeAlias

from opencore.errors import LimitError, show
from opencore.geometry import IDENTITY, Box, Matrix, Path

if TYPE_CHECKING:
    from opencore.services import GlyphRun

RGBA = tuple[float, float, float, float]
"""sRGB channels from 0 to 1, not premultiplied."""


class Solid(NamedTuple):
    color: RGBA
    blend: str = "NORMAL"


class Gradient(NamedTuple):
    """In gradient space, LINEAR runs from x = 0 to x = 1, and the others lie around the origin.

    RADIAL ends at x² + y² = 1 and DIAMOND at |x| + |y| = 1. ANGULAR turns from +x towards +y.
    """

    kind: Literal["LINEAR", "RADIAL", "ANGULAR", "DIAMOND"]
    stops: tuple[tuple[float, RGBA], ...]
    """Sorted, with one at 0 and one at 1."""
    matrix: Matrix
    """From gradient space to the layer."""
    blend: str = "NORMAL"


@dataclass(frozen=True)
class Bitmap:
    """An encoded image. It has no metadata: any EXIF orientation is in the matrix of its paint."""

    key: str
    mime_type: str
    width: int
    height: int
    data: bytes = field(compare=False, repr=False)


class ImagePaint(NamedTuple):
    bitmap: Bitmap
    matrix: Matrix
    """From the image's pixels to the layer."""
    tile: bool = False
    """Otherwise nothing is painted beyond the image."""
    opacity: float = 1
    color_matrix: tuple[float, ...] | None = None
    """Four rows of five, as in SVG's feColorMatrix."""
    tone_curve: tuple[float, ...] | None = None
    """256 outputs from 0 to 1 for each of red, green and blue. It applies after the matrix."""
    blend: str = "NORMAL"


class Pattern(NamedTuple):
    """A tile of items, repeated in both directions."""

    items: tuple[Item, ...]
    size: tuple[float, float]
    """Of the tile, which starts at the origin and cuts off what lies beyond it."""
    matrix: Matrix
    """From the tile to the layer."""
    opacity: float = 1
    blend: str = "NORMAL"


Paint: TypeAlias = Solid | Gradient | ImagePaint | Pattern


class Shape(NamedTuple):
    """A path filled with each paint in turn. Strokes arrive as their outlines."""

    path: Path
    paints: tuple[Paint, ...]
    bounds: Box


class Glyphs(NamedTuple):
    """Placed text of one face and size."""

    run: GlyphRun
    paints: tuple[Paint, ...]
    bounds: Box
    outline: Callable[[], Path]
    """The same glyphs as a path, for renderers that embed no fonts."""


class Shadow(NamedTuple):
    """The alpha of `caster`, moved, blurred and coloured. Any spread is already in the caster.

    A drop shadow is then cut away where `body` covers it. An inner shadow is cast by
    everything outside the caster, and is kept only where `body` covers it.
    """

    inner: bool
    caster: tuple[Item, ...]
    body: tuple[Item, ...]
    color: RGBA
    offset: tuple[float, float]
    sigma: float
    bounds: Box
    blend: str = "NORMAL"


class BackdropBlur(NamedTuple):
    """Blurs what is already drawn, inside a path."""

    path: Path
    sigma: float
    bounds: Box
    opacity: float = 1


class Mask(NamedTuple):
    items: tuple[Item, ...]
    luminance: bool = False
    """Whether brightness times alpha decides what shows, and not alpha alone."""


class Roughness(NamedTuple):
    """Moves each point by three octaves of fractal noise, as SVG's feTurbulence and feDisplacementMap do."""

    distance: float
    """At most, along each axis."""
    wavelength: tuple[float, float]


class Layer(NamedTuple):
    """A group. Its items are drawn, clipped, masked, blurred, and then blended with its opacity."""

    items: tuple[Item, ...]
    bounds: Box
    """Of all that it draws, in its own coordinates: before `matrix`."""
    matrix: Matrix = IDENTITY
    clip: Path | None = None
    mask: Mask | None = None
    blur: float = 0
    """A Gaussian's sigma."""
    opacity: float = 1
    blend: str = "NORMAL"
    isolated: bool = False
    """Blend modes inside see only the layer. A mask, blur, opacity or blend mode isolates it too."""
    id: str = ""
    """The node that it draws. Empty for a layer that only clips, masks or groups."""
    name: str = ""
    on_backdrop: bool = False
    """It holds only backdrop blurs, which look past its mask and opacity at what lies under it."""
    roughness: Roughness | None = None
    """A layer that has it has no blur."""

    @property
    def isolates(self) -> bool:
        """Whether its items are drawn apart, and then put on what lies under it as one."""
        filtered = self.mask or self.blur or self.roughness
        return bool(self.isolated or filtered or self.opacity < 1 or self.blend != "NORMAL")


Item: TypeAlias = Shape | Glyphs | Shadow | BackdropBlur | Layer


class Link(NamedTuple):
    """A clickable area. It leads to an address or to a node."""

    bounds: Box
    url: str = ""
    """As its author typed it."""
    node: str = ""
    prototype: bool = False
    """Whether it comes from a reaction, and not from text."""

    @property
    def address(self) -> str | None:
        """The URL in ASCII, or None where it is no web, mail or phone link."""
        from urllib.parse import quote

        url = self.url.strip()
        if re.match(r"[\w-]+(\.[\w-]+)+(:\d+)?([/?#]|$)", url):
            url = f"https://{url}"
        is_safe = url.lower().startswith(("http://", "https://", "mailto:", "tel:"))
        return quote(url, safe="%/:?#[]@!$&'()*+,;=", errors="replace") if is_safe else None


class Subject(NamedTuple):
    """One exported node, in page coordinates. A paged format gives each a page of its bounds."""

    items: tuple[Item, ...]
    bounds: Box
    links: tuple[Link, ...] = ()
    """Back to front."""
    id: str = ""


@dataclass(frozen=True)
class Scene:
    """What a renderer gets. A page point p lands at (p - the origin of `bounds`) * `scale`."""

    items: tuple[Item, ...]
    """Everything, in page coordinates."""
    bounds: Box
    subjects: tuple[Subject, ...]
    """The same by exported node, in the order asked for."""
    scale: float = 1
    background: RGBA | None = None
    bleed: float = 0
    """How far beyond `bounds` a backdrop blur looks, where the bounds cut a part out of a page."""
    outline_text: bool = True
    """For SVG: text as paths, and not as text elements."""
    layer_ids: bool = False
    """For SVG: layer names as id attributes."""
    pixel_limit: int = 128_000_000
    warn: Callable[[str], None] = field(default=lambda message: None, compare=False, repr=False)
    """Tells the caller of something that could not be drawn."""
    progress: Callable[[float], None] = field(default=lambda share: None, compare=False, repr=False)
    """Takes the share that is done, from 0 to 1. It raises once the call is cancelled or out of time."""
    concurrent: bool = field(default=False, compare=False)
    """Other threads are drawing other scenes, so work in another process is worth its start."""

    def addresses(self, links: Iterable[Link]) -> Iterator[tuple[Box, str]]:
        """The areas and addresses of the links that may be followed. Other addresses get a warning."""
        for link in links:
            if address := link.address:
                yield link.bounds, address
            elif link.url:
                self.warn(f"The link {show(link.url)} is no web, mail or phone address, so it is not clickable.")

    @property
    def width(self) -> int:
        return _whole(self.bounds[2] * self.scale)

    @property
    def height(self) -> int:
        return _whole(self.bounds[3] * self.scale)

    def check_pixels(self) -> None:
        """A renderer calls this before it allocates a raster."""
        if self.width * self.height > self.pixel_limit:
            raise LimitError(
                f"The picture would be {self.width:,} x {self.height:,} pixels, and the limit is "
                f"{self.pixel_limit:,}. Lower the scale, export a smaller node, or raise limits.pixels."
            )


def _whole(length: float) -> int:
    """Rounded up, but not for the noise of single-precision geometry."""
    return max(1, math.ceil(length - 0.01))
