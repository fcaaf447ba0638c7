"""A page as the browser laid it out, with its transforms undone."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from opencore_html.css import pixels
from opencore_html.rect import SIDE_NAMES, Rect

TEXT = "#text"
_REPLACED = {"img", "svg", "canvas", "video", "audio", "iframe", "embed", "object", "math"}
_REPLACED |= {"input", "select", "textarea", "progress", "meter"}


@dataclass(eq=False)
class Element:
    """An element, a pseudo-element such as `::before`, or a text node."""

    tag: str
    parent: Element | None
    attributes: dict[str, str] = field(default_factory=dict)
    style: dict[str, str] = field(default_factory=dict)
    """Resolved values. A text node has its parent's."""
    rect: Rect = Rect(0, 0, 0, 0)  # noqa: RUF009
    """The border box."""
    paint_order: int = 0
    children: list[Element] = field(default_factory=list)
    text: str = ""
    fragments: list[Rect] = field(default_factory=list)
    """The boxes of a text node's glyphs, at least one on each line."""
    starts: list[int] = field(default_factory=list)
    """Where in `text` each of those boxes starts."""
    shown: str = ""
    """The characters in those boxes."""
    details: dict[str, Any] = field(default_factory=dict)
    """What `describe` in page.js found."""
    picture: bytes | None = None
    """A screenshot of it, where layers cannot show it."""
    background_picture: bytes | None = None

    def length(self, name: str) -> float:
        return pixels(self.style[name])

    def sides(self, pattern: str) -> list[float]:
        return [self.length(pattern.format(side)) for side in SIDE_NAMES]

    def specified(self, name: str) -> str:
        """The value before layout, which may be `auto` or a percentage."""
        value: str = self.details.get("specified", {}).get(name, "auto")
        return value

    @property
    def display(self) -> str:
        return "inline" if self.tag == TEXT else self.style["display"]

    @property
    def is_positioned(self) -> bool:
        return self.tag != TEXT and self.style["position"] in ("absolute", "fixed")

    @property
    def is_replaced(self) -> bool:
        """Whether the browser draws its content, and gives it a size."""
        return self.tag in _REPLACED

    @property
    def is_floated(self) -> bool:
        return self.tag != TEXT and self.style["float"] != "none"

    @property
    def shares_borders(self) -> bool:
        """Whether half of each border lies outside, as in a table with collapsed borders."""
        return self.style["border-collapse"] == "collapse" and "table" in self.display

    @property
    def borders(self) -> list[float]:
        widths = self.sides("border-{}-width")
        return [width / 2 for width in widths] if self.shares_borders else widths

    @property
    def content(self) -> Rect:
        return self.rect.inset(self.borders).inset(self.sides("padding-{}"))

    @cached_property
    def floats(self) -> list[tuple[Element, Rect]]:
        """The children that lines flow around, with their margin boxes."""
        if self.display.endswith(("flex", "grid")):
            return []
        return [(each, each.rect.outset(each.sides("margin-{}"))) for each in self.children if each.is_floated]

    def ancestors(self) -> Iterator[Element]:
        element = self.parent
        while element is not None:
            yield element
            element = element.parent

    def walk(self) -> Iterator[Element]:
        pending = [self]
        while pending:
            yield (element := pending.pop())
            pending += reversed(element.children)


class FontKey(NamedTuple):
    families: str
    weight: str
    style: str
    size: str
    sample: str
    """A character of an icon font, or else ordinary letters."""


class UsedFont(NamedTuple):
    family: str
    """As the font's own file names it."""
    is_web_font: bool
    normal_line_height: float
    ascent: float
    space: float


def font_key(style: dict[str, str], text: str) -> FontKey:
    sample = text.strip() if is_icon(text) else "xa"
    return FontKey(style["font-family"], style["font-weight"], style["font-style"], style["font-size"], sample)


def is_icon(text: str) -> bool:
    """Icon fonts keep their pictures in Unicode's private use areas."""
    return len(text := text.strip()) == 1 and ("\ue000" <= text <= "\uf8ff" or text >= "\U000f0000")


@dataclass
class Page:
    title: str
    root: Element
    viewport: Rect
    height: float
    """As far as it scrolls."""
    fonts: dict[FontKey, UsedFont] = field(default_factory=dict)
    font_files: dict[str, list[bytes]] = field(default_factory=dict)
    """The page's own, by family."""
    images: dict[str, bytes] = field(default_factory=dict)
    """By address."""
    blocked: dict[str, str] = field(default_factory=dict)
    """Why each address was not loaded."""
    warnings: list[str] = field(default_factory=list)
