"""An element with what is known of its layer. It is plain data, and outlives the call that read it."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from opencore_codegen.hooks import Element, Value


class Usage(NamedTuple):
    family: str
    """The id of the component, or of its set."""
    component: str


class ProjectImport(NamedTuple):
    statement: str
    """Whole, or else up to the module's name."""
    path: str = ""
    """The module, from the root."""


@dataclass(eq=False)
class LayerElement(Element):
    size: tuple[float, float] = (0, 0)
    usage: Usage | None = None
    """It is an instance, which has not become a call yet."""
    key: tuple[str, int] = ("", 0)
    """Matches it with the same layer of other variants and instances."""
    label: str = ""
    """Props and the fields of rows are named after it."""
    references: dict[str, str] = field(default_factory=dict)
    """Names of the component properties that decide its `characters`, `visible`, `mainComponent` or `slotContentId`."""
    shown: bool = True
    is_control: bool = False
    is_filled: bool = False
    """It is a slot with content of its own."""
    values: dict[str, Value] = field(default_factory=dict)
    """On a call: the value of each prop, whether it is passed or not."""
    imports: list[ProjectImport] = field(default_factory=list)

    def layers(self) -> list[LayerElement]:
        return [child for child in self.children if isinstance(child, LayerElement)]

    def walk_layers(self) -> Iterator[LayerElement]:
        return (each for each in self.walk() if isinstance(each, LayerElement))

    def words(self) -> str:
        parts = (part for each in self.walk() if each.kind == "element" for part in each.children)
        return "".join(part for part in parts if isinstance(part, str))


def comment(text: str) -> Element:
    return Element("", children=[text], kind="comment")
