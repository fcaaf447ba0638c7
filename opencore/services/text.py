"""The protocol of the `text` service, and what it gives."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

if TYPE_CHECKING:
    from pathlib import Path as FilePath

    from opencore.geometry import Path


class TextSize(NamedTuple):
    width: float
    height: float
    baseline: float
    """From the top to the first line's baseline."""
    warnings: tuple[str, ...] = ()
    missing: tuple[str, ...] = ()
    """The families for which something stood in. `""` is for glyphs that a fitting font was lacking for."""


class Face(NamedTuple):
    """One style of a font file. It is hashable, so that renderers can cache their typefaces by it."""

    path: str
    collection_index: int
    variations: tuple[tuple[str, float], ...]
    """Axis tags with their coordinates. Empty for a static font."""
    family: str
    style: str
    weight: int
    italic: bool
    color: bool
    """Whether its glyphs are coloured pictures, which may have no outlines."""
    stamp: int = 0
    """Differs once the file has been overwritten."""


class FontOffer(NamedTuple):
    """A family that can be fetched."""

    family: str
    category: str
    """`sans-serif`, `serif`, `monospace`, `display`, `handwriting` or `icons`."""
    styles: tuple[str, ...]
    axes: Mapping[str, tuple[float, float]]
    """Each axis tag's range. Empty for a static family."""
    stylesheet: str = ""
    """The address of CSS that loads it in a web page, with all its styles and axes."""
    package: str = ""
    """The npm package with which a web project serves it itself."""
    follows_size: bool = False
    """Whether its optical size follows the font size, where a text sets none."""


class GlyphRun(NamedTuple):
    """Glyphs of one face, size and style on one line, from left to right."""

    face: Face
    size: float
    glyphs: tuple[int, ...]
    positions: tuple[tuple[float, float], ...]
    """Each glyph's origin on the baseline, in the node's coordinates, with y down."""
    width: float
    text: str
    """What the glyphs spell, in reading order and with the text case applied."""
    rtl: bool
    line: int
    fills: list[dict[str, Any]]
    values: Mapping[str, Any]
    """The node's sparse values under those of the run's range, for `hyperlink` and the like."""
    clusters: tuple[int, ...] = ()
    """For each glyph, the index in `text` of the first character that it stands for."""


class Decoration(NamedTuple):
    """An underline or a strikethrough, as a shape to fill."""

    path: Path
    fills: list[dict[str, Any]]


class TextLine(NamedTuple):
    start: int
    end: int
    """Code points of `characters`, with the trailing spaces and the line's break."""
    x: float
    y: float
    width: float
    height: float
    baseline: float
    """From the node's top."""


class TextLayout(NamedTuple):
    runs: tuple[GlyphRun, ...]
    decorations: tuple[Decoration, ...]
    lines: tuple[TextLine, ...]
    width: float
    height: float
    """Of the lines shown, which may overflow the node."""
    truncated: bool
    warnings: tuple[str, ...] = ()
    missing: tuple[str, ...] = ()
    """As in `TextSize`."""


class TextEngine(Protocol):
    """The `text` service. `document.services.text` has the project's fonts too, and may fetch missing ones.

    Only `measure`, `layout` and `request` ever fetch.
    """

    def within(self, root: FilePath | None, *, fetch: bool, fixed_optical_size: bool = False) -> TextEngine:
        """The engine with the fonts that are there now, those in the root's `fonts` folder included."""

    @property
    def generation(self) -> int:
        """Changes whenever the set of available fonts does."""

    def measure(self, values: Mapping[str, Any], width: float | None) -> TextSize:
        """Size a text node's resolved values, wrapped at `width` where one is given."""

    def layout(self, values: Mapping[str, Any], width: float | None, height: float | None) -> TextLayout:
        """Place the glyphs of a text node's resolved values in a box of the node's size."""

    def outline(self, run: GlyphRun) -> Path:
        """The run's glyphs in the node's coordinates, to be filled by the nonzero rule."""

    def face(self, family: str, style: str) -> Face:
        """The face that draws a font: the font itself, or its replacement."""

    def available(self, family: str, style: str) -> bool:
        """Whether the font itself is there, under this or another spelling."""

    def styles(self, family: str) -> list[str]:
        """The family's styles, lightest first. Empty where it is missing."""

    def families(self) -> list[str]:
        """Every available family, sorted."""

    def axes(self, family: str) -> dict[str, tuple[float, float]]:
        """The range of each axis that the family has, here or in a catalogue."""

    def follows_size(self, family: str) -> bool:
        """Whether the family's optical size follows the font size, where a text sets none."""

    def offer(self, family: str) -> FontOffer | None:
        """What a catalogue says of the family, whether or not it is here."""

    def offers(self) -> list[FontOffer]:
        """Every family that could be fetched now."""

    def request(self, family: str, style: str = "Regular", axes: Mapping[str, float] | None = None) -> str:
        """Fetch the font if it is missing and in a catalogue. Where that has not happened, it returns why."""

    def keep(self, data: bytes) -> list[Face]:
        """Keep a font that came with imported content, for a family that no source has. Empty if it is no font."""

    def fingerprint(self, family: str) -> int:
        """Changes when other faces would draw the family. For `""`, when any family comes or goes."""
