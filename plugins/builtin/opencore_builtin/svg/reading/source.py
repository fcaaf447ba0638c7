"""A parsed SVG, with its warnings and the bound on what its references may repeat."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import TypeVar
from urllib.parse import unquote
from xml.etree.ElementTree import Element

from opencore import FigmaAPI, InvalidValueError, LimitError
from opencore.errors import show
from opencore_builtin.svg.reading import values
from opencore_builtin.svg.reading.styles import cascade
from opencore_builtin.svg.reading.xml_tree import depth_limit, parse_xml, too_deep

T = TypeVar("T")

_MOST_COPIES = 50_000
"""Elements that references may add to those written out."""
_CHARACTERS_PER_ELEMENT = 100
_MOST_WARNINGS = 30
_COPYING = ("clip-path", "mask", "marker-start", "marker-mid", "marker-end", "fill")


class SvgSource:
    def __init__(self, figma: FigmaAPI, svg: str | bytes, color: str) -> None:
        self.figma, self.color = figma, color
        self._limits = figma.document.limits
        self._warnings: set[str] = set()
        self.measured: dict[str, tuple[float, ...]] = {}
        """Of the texts and fonts seen so far. A converted PDF places every letter."""
        self.dashes = 0.0
        """How many have become geometry."""
        self.root = parse_xml(svg, self._limits)
        try:
            self.declared = cascade(self.root, self.skip)
        except ValueError:  # tinycss2 passes on Python's refusal to read so long an integer.
            raise InvalidValueError("The SVG's CSS has a number with thousands of digits. Shorten it.") from None
        self._parents = {child: parent for parent in self.root.iter() for child in parent}
        self._ids = {
            element.attrib["id"]: element for element in reversed(list(self.root.iter())) if "id" in element.attrib
        }
        self._allowance = _MOST_COPIES + sum(map(self._weight, self.declared))
        if self._expansion(self.root, {}, ()) > self._allowance:
            raise self._too_many()

    def warn(self, message: str) -> None:
        self._warnings.add(message)
        crowded = len(self._warnings) > _MOST_WARNINGS
        self.figma.document.warn("The SVG has more that was not imported." if crowded else message)

    def skip(self, what: str) -> None:
        self.warn(f"{what} was not imported.")

    def spend(self, element: Element, depth: int) -> None:
        self._allowance -= self._weight(element)
        if self._allowance < 0:
            raise self._too_many()
        if depth > depth_limit(self._limits):
            raise too_deep(self._limits)

    @contextmanager
    def embedded(self, svg: bytes) -> Iterator[SvgSource]:
        """An SVG that is an image in this one. All of it counts as copies."""
        inner = SvgSource(self.figma, svg, "black")
        inner._allowance, inner._warnings = self._allowance - len(svg) // _CHARACTERS_PER_ELEMENT, self._warnings
        yield inner
        self._allowance = inner._allowance

    def repeats(self, places: Sequence[T]) -> Iterator[T]:
        """Markers and tiles repeat as the geometry says. What the second one costs foretells the rest."""
        for index, place in enumerate(places):
            before = self._allowance
            self._allowance -= 1
            yield place
            if self._allowance < (index == 1) * (before - self._allowance) * (len(places) - 2):
                raise self._too_many()

    def find(self, target: str) -> Element | None:
        return self._ids.get(target[1:], self._ids.get(unquote(target[1:]))) if target.startswith("#") else None

    def ancestors(self, element: Element) -> Iterator[Element]:
        while element in self._parents:
            element = self._parents[element]
            yield element

    def _weight(self, element: Element) -> int:
        return 1 + len(element.get("d") or element.get("points") or element.text or "") // _CHARACTERS_PER_ELEMENT

    def _expansion(self, element: Element, known: dict[Element, int], trail: tuple[Element, ...]) -> int:
        if element in trail:
            return 0
        if len(trail) > depth_limit(self._limits):
            raise too_deep(self._limits)
        if element not in known:
            style = self.declared[element]
            targets = [link[0] for name in _COPYING if (link := values.url(style.get(name, "")))]
            targets += [style.get("href", "")] if element.tag == "use" else []
            copied = (
                each for each in map(self.find, targets) if each is not None and not each.tag.endswith("Gradient")
            )
            drawn = (child for child in element if child.tag != "defs")
            known[element] = self._weight(element) + sum(
                self._expansion(each, known, (*trail, element)) for each in (*drawn, *copied)
            )
        return known[element]

    def _too_many(self) -> LimitError:
        return LimitError(
            f"The SVG's references repeat more than {_MOST_COPIES:,} elements. Simplify it, or use it as an image."
        )


def describe(element: Element) -> str:
    return f"<{element.tag[:40]} id={show(element.get('id'))}>" if element.get("id") else f"<{element.tag[:40]}>"
