"""The types of the hooks `opencore_jsx_elements` and `opencore_jsx_props`."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Protocol

from opencore.document.node_types import SCENE

if TYPE_CHECKING:
    from opencore import FigmaAPI, Node


@dataclass(slots=True)
class Element:
    """One tag of the source, with its expressions evaluated."""

    tag: str
    """Empty for a fragment."""
    props: dict[str, Any] = field(default_factory=dict)
    children: list[Any] = field(default_factory=list)
    """Elements, strings and other values, as they were written."""
    offset: int = -1
    """Where it starts in the source. The errors of one that a plugin made point to the element that it stands for."""
    places: dict[str, int] = field(default_factory=dict)
    """The offset of each prop."""
    end: int = 0

    def get(self, *names: str) -> Any:
        """The value of a prop under any of its spellings, given directly or in `style`. None where there is none."""
        style = self.props.get("style")
        for props in (self.props, style) if isinstance(style, dict) else (self.props,):
            for name in names:
                if props.get(name) is not None:
                    return props[name]
        return None


class JsxBuilder(Protocol):
    """Puts one node in an element's place. `own` names the props that the element has read itself."""

    @property
    def figma(self) -> FigmaAPI: ...

    def build(self, element: Element) -> Node:
        """Another element, of any installed kind."""

    def create(self, type: str, element: Element, own: Collection[str] = ()) -> Node:
        """A new node of a type such as `FRAME`, with the element's props and children."""

    def adopt(self, node: Node, element: Element, own: Collection[str] = (), *, rigid: bool = False) -> Node:
        """A node that the Plugin API made, with the element's props. A `rigid` one ignores `items="stretch"`."""

    def restyle(self, node: Node, element: Element, own: Collection[str] = ()) -> None:
        """Apply the element's props to a node that stays where it is, such as a layer inside an instance."""

    def fill(self, node: Node, children: list[Any]) -> None:
        """Add an element's children to a frame, or to an instance's slot."""

    def paints(self, value: Any) -> list[dict[str, Any]]:
        """The paints for whatever `bg` takes."""

    def later(self, node: Node, step: Callable[[Node], object]) -> None:
        """Run `step` once the whole source is built, when sizes can be read at no cost."""

    def report(self, key: str, entries: Mapping[str, Any]) -> None:
        """Add entries to an object in the call's result, such as `licences`."""

    def at(self, element: Element, prop: str = "") -> AbstractContextManager[None]:
        """Give a `ToolError` of the block the line and column of this prop."""

    def warn(self, element: Element, prop: str, message: str) -> None:
        """Warn with a line and column, once for each message."""


@dataclass(frozen=True)
class JsxElement:
    name: str
    """The tag. A source may write it in any letter case."""
    build: Callable[[JsxBuilder, Element], Node]
    """Returns what one call of the builder's `build`, `create` or `adopt` gave."""


@dataclass(frozen=True)
class PropUse:
    node: Node
    value: Any
    props: Mapping[str, Any]
    """All the props of its element."""
    roots: Sequence[Node]
    """The outermost nodes that this source made."""


@dataclass(frozen=True)
class JsxProp:
    name: str
    apply: Callable[[PropUse], object]
    """Runs once the whole source is built and placed, so it may name a node that comes later."""
    types: Collection[str] = SCENE
