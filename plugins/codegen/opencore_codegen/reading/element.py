"""The tree that both HTML and React are written from. It is plain data, and outlives the call that read it."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field

from opencore_codegen.hooks import Style


@dataclass(frozen=True)
class Usage:
    """Says that an element is a component, or an instance of one."""

    family: str
    """The id of the component, or of its set."""
    name: str
    variants: dict[str, str]


@dataclass(eq=False)
class Element:
    tag: str
    style: Style = field(default_factory=dict)
    children: list[Element | str] = field(default_factory=list)
    attributes: dict[str, str] = field(default_factory=dict)
    id: str = ""
    """Of the node that it draws. The parts of a text, and the image inside a picture's box, have none."""
    name: str = ""
    size: tuple[float, float] = (0, 0)
    usage: Usage | None = None
    role: str = ""
    """Its name in the main component, by which it is matched with the same layer of other instances."""
    properties: dict[str, str] = field(default_factory=dict)
    """Names of the component properties that decide its `characters`, `visible` and `mainComponent`."""
    omission: str = ""
    """What was left out of it to fit a reply."""

    def layers(self) -> list[Element]:
        return [child for child in self.children if isinstance(child, Element) and child.id]

    def walk(self) -> Iterator[Element]:
        yield self
        for child in self.children:
            if isinstance(child, Element):
                yield from child.walk()
