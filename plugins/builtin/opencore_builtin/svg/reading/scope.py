"""An element at one place of use, with its computed style."""

from __future__ import annotations

import math
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import TypeVar
from xml.etree.ElementTree import Element

from opencore.errors import show
from opencore.geometry import IDENTITY, Box, Matrix, multiply
from opencore_builtin.svg.reading import values
from opencore_builtin.svg.reading.source import SvgSource, describe
from opencore_builtin.svg.reading.styles import Style, computed

T = TypeVar("T")

_FONT_SIZES = {"xx-small": 9, "x-small": 10, "small": 13, "medium": 16, "large": 18, "x-large": 24, "xx-large": 32}
_ACROSS = re.compile(r"[cdfr]?x[12]?|.*[wW]idth|refX")
_DOWN = re.compile(r"[cdfr]?y[12]?|.*[hH]eight|refY")


@dataclass(frozen=True)
class Scope:
    """Its readers warn of a bad value, and then give the default."""

    source: SvgSource
    element: Element
    style: Style
    matrix: Matrix = IDENTITY
    """From its user space to the imported frame."""
    viewport: tuple[float, float] = (100, 100)
    em: float = 16
    depth: int = 0
    clipping: bool = False
    """Inside a clip path, only geometry counts."""
    context: Scope | None = None
    """The shape or `use` that `context-fill` and `context-stroke` mean."""
    followed: tuple[Element, ...] = ()
    """The references that led here."""

    def __str__(self) -> str:
        return describe(self.element)

    def enter(self, element: Element) -> Scope:
        declared = self.source.declared[element]
        scope = replace(self, element=element, style=computed(declared, self.style), depth=self.depth + 1)
        if "font-size" not in declared:
            return scope
        named = _FONT_SIZES | {"larger": self.em * 1.2, "smaller": self.em / 1.2}
        size = named.get(scope.get("font-size")) or scope.length("font-size", self.em, whole=self.em)
        return replace(scope, em=size) if declared["font-size"] != "inherit" else scope

    def children(self) -> Iterator[Scope]:
        return map(self.enter, self.element)

    def applies(self) -> bool:
        """Whether it is meant for a reader of English, in a viewer with no extensions."""
        languages = self.element.get("systemLanguage", "en").replace(",", " ").split()
        return "requiredExtensions" not in self.element.attrib and any(
            language.partition("-")[0] == "en" for language in languages
        )

    def moved(self, matrix: Matrix) -> Scope:
        return replace(self, matrix=multiply(self.matrix, matrix))

    def target(self, name: str, *tags: str) -> Element | None:
        text = self.get(name, "none")
        if text == "none":
            return None
        link = text if name == "href" else (values.url(text) or [text])[0]
        element = self.source.find(link)
        if element is None or (tags and element.tag not in tags):
            reason = (
                "names nothing suitable in the file"
                if link.startswith("#")
                else "is outside the file and never fetched"
            )
            self.source.skip(f"The {name} {show(link)}, which {reason},")
            return None
        holds_this = self.element.tag == "use" and element in (self.element, *self.source.ancestors(self.element))
        if holds_this or element in self.followed:
            self.source.warn(f"{describe(element)} refers to itself, and that reference was left out.")
            return None
        return element

    def follow(self, name: str, *tags: str) -> Scope | None:
        """A definition, which inherits from where it stands and is drawn in this user space."""
        element = self.target(name, *tags)
        if element is None:
            return None
        scope = Scope(self.source, element, {}, self.matrix, self.viewport)
        for each in reversed([element, *self.source.ancestors(element)]):
            scope = scope.enter(each)
        return replace(scope, depth=self.depth + 1, followed=(*self.followed, element))

    def get(self, name: str, default: str = "") -> str:
        return self.style.get(name, default)

    def invalid(self, name: str) -> None:
        self.source.skip(f"The {name[:40]} value {show(self.get(name))}")

    def checked(self, name: str, value: T | None, default: T) -> T:
        if value is None and self.get(name, "auto") not in ("auto", "none", "normal", "initial"):
            self.invalid(name)
        return default if value is None else value

    def choice(self, name: str, options: Mapping[str, T], default: T) -> T:
        return self.checked(name, options.get(self.get(name).lower()), default)

    def length(self, name: str, default: float = 0, *, whole: float | None = None) -> float:
        if name not in self.style:
            return default
        return self.checked(
            name, values.length(self.get(name), self._whole(name) if whole is None else whole, self.em), default
        )

    def lengths(self, name: str) -> list[float]:
        return self.checked(name, values.lengths(self.get(name), self._whole(name), self.em), [])

    def share(self, name: str, default: float = 1) -> float:
        text = self.get(name)
        value = values.length(text) if values.is_number(text.removesuffix("%")) else None
        return min(max(self.checked(name, value, default), 0), 1)

    def number(self, name: str, default: float = 0) -> float:
        """One that takes no unit."""
        return self.checked(name, values.length(self.get(name)) if values.is_number(self.get(name)) else None, default)

    def transform(self, name: str) -> Matrix:
        return self.checked(name, values.transform(self.get(name)), IDENTITY) if name in self.style else IDENTITY

    def color(self, name: str, text: str | None = None) -> dict[str, float]:
        text = text or self.get(name, "black")
        if text.lower() == "currentcolor":
            name, text = "color", self.get("color", self.source.color)
        return self.checked(name, values.color(text), {"r": 0, "g": 0, "b": 0, "a": 1})

    def box(self, width: float = 0, height: float = 0) -> Box:
        return (self.length("x"), self.length("y"), self.length("width", width), self.length("height", height))

    def region(self, units: str, bounds: Box) -> Box:
        """What a mask or a filter covers of an element with these bounds."""
        limited = replace(self, style={"x": "-10%", "y": "-10%", "width": "120%", "height": "120%"} | self.style)
        if self.get(units) == "userSpaceOnUse":
            return limited.box()
        x, y, width, height = replace(limited, viewport=(1, 1)).box()
        return (bounds[0] + x * bounds[2], bounds[1] + y * bounds[3], width * bounds[2], height * bounds[3])

    def view_box(self) -> Box | None:
        numbers = self.lengths("viewBox")
        if len(numbers) == 4 and min(numbers[2:]) > 0:
            return (numbers[0], numbers[1], numbers[2], numbers[3])
        return self.checked("viewBox", None, None)

    def showing(self, port: Box) -> Scope:
        """The space inside an element that shows its viewBox in a viewport."""
        view = self.view_box() or (0, 0, port[2], port[3])
        return replace(self.moved(values.fitted(view, port, self.get("preserveAspectRatio"))), viewport=view[2:])

    def _whole(self, name: str) -> float:
        if name != "stroke-width" and _ACROSS.fullmatch(name):
            return self.viewport[0]
        return self.viewport[1] if _DOWN.fullmatch(name) else math.hypot(*self.viewport) / math.sqrt(2)
