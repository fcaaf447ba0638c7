"""SVG elements as values, and their text."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from hashlib import blake2s
from typing import NamedTuple

from opencore.geometry import Box, Matrix, Path, format_number
from opencore.scene import RGBA

Attributes = dict[str, str]

_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_ESCAPES = str.maketrans(
    {"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", "\n": "&#10;", "\r": "&#13;", "\t": "&#9;"}
)
_OUTERMOST = {"id", "transform", "opacity", "style"}
"""These act on all that an element draws, whatever else it has."""
_COMPOSITING = _OUTERMOST | {"clip-path", "mask", "filter"}


class Tag(NamedTuple):
    name: str
    attributes: Attributes
    children: Sequence[Tag] = ()
    text: str = ""

    def markup(self, indent: str = "") -> str:
        attributes = "".join(f' {name}="{_escaped(value)}"' for name, value in self.attributes.items())
        inside = _escaped(self.text)
        if self.children:
            inside = "\n" + "".join(child.markup(indent + " ") for child in self.children) + indent
        return f"{indent}<{self.name}{attributes}" + (f">{inside}</{self.name}>\n" if inside else "/>\n")


class Definitions:
    """Each is named by its content, so it is written once, and exports can share a web page."""

    def __init__(self) -> None:
        self.tags: dict[str, Tag] = {}

    def href(self, tag: Tag) -> str:
        id = f"{tag.name}-{blake2s(tag.markup().encode(), digest_size=5).hexdigest()}"
        self.tags.setdefault(id, tag._replace(attributes={"id": id} | tag.attributes))
        return f"#{id}"

    def url(self, tag: Tag) -> str:
        return f"url({self.href(tag)})"

    def use(self, tag: Tag) -> Tag:
        return Tag("use", {"xlink:href": self.href(tag)})

    def filter(self, area: Box, *steps: Tag) -> str:
        attributes = {"filterUnits": "userSpaceOnUse", **placed(area), "color-interpolation-filters": "sRGB"}
        return self.url(Tag("filter", attributes, steps))


def legal(text: str) -> str:
    return _NOT_IN_XML.sub("\ufffd", text)


def _escaped(text: str) -> str:
    return legal(text).translate(_ESCAPES)


def grouped(tags: list[Tag], attributes: Attributes) -> list[Tag]:
    """The tags under these attributes, with no group where a single tag can carry them."""
    if not (tags and attributes):
        return tags
    own = tags[0].attributes.keys()
    if len(tags) == 1 and own.isdisjoint(attributes if attributes.keys() <= _OUTERMOST else _COMPOSITING):
        return [tags[0]._replace(attributes=attributes | tags[0].attributes)]
    return [Tag("g", attributes, tags)]


def number(value: float) -> str:
    return format_number(value, 3)


def numbers(values: Iterable[float]) -> str:
    """Factors, which need more digits than lengths."""
    return " ".join(format_number(value, 6) if abs(value) > 0.01 else format_number(value, 9) for value in values)


def placed(box: Box) -> Attributes:
    return dict(zip(("x", "y", "width", "height"), map(number, box), strict=True))


def transform(matrix: Matrix, name: str = "transform") -> Attributes:
    linear, shift = numbers(matrix[:4]), f"{number(matrix[4])} {number(matrix[5])}"
    if linear != "1 0 0 1":
        return {name: f"matrix({linear} {shift})"}
    return {} if shift == "0 0" else {name: f"translate({shift})"}


def colored(color: RGBA, name: str = "fill", opacity_name: str = "fill-opacity") -> Attributes:
    digits = bytes(int(min(max(channel, 0), 1) * 255 + 0.5) for channel in color[:3]).hex()
    return {name: f"#{digits}"} | ({opacity_name: number(color[3])} if color[3] < 1 else {})


def path_tag(path: Path, rule: str = "fill-rule", digits: int = 3) -> Tag:
    """For filling only: the line that closes a contour is left out."""
    parts: list[str] = []
    here = start = ["", ""]
    spelled, end = path.spelled_numbers(digits), 0
    for index, command in enumerate(path.commands):
        verb, texts = command[0], spelled[end : (end := end + len(command) - 1)]
        if verb != "L":
            parts.append(verb + " ".join(texts))
        elif texts == here or (texts == start and path.commands[index + 1 : index + 2] == (("Z",),)):
            continue
        else:
            parts.append(
                f"V{texts[1]}"
                if texts[0] == here[0]
                else f"H{texts[0]}"
                if texts[1] == here[1]
                else "L" + " ".join(texts)
            )
        start = texts if verb == "M" else start
        here = texts[-2:] or start
    return Tag("path", ({rule: "evenodd"} if path.even_odd else {}) | {"d": "".join(parts)})
