"""A node of any type. Members that its type lacks raise, as they do in Figma."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any, Self

from opencore.document import kinds
from opencore.document.declaration import camel_case
from opencore.document.node_types import FOREIGN, PAGE
from opencore.document.properties import NodeProperties
from opencore.errors import InvalidValueError, ToolError, show
from opencore.figma import unsupported
from opencore.figma.auto_layout import AutoLayout
from opencore.figma.base import checked
from opencore.figma.bindings import Bindings
from opencore.figma.grids import Grids
from opencore.figma.instances import Instances
from opencore.figma.members import member
from opencore.figma.metadata import Metadata
from opencore.figma.pictures import Pictures
from opencore.figma.query import Querying
from opencore.figma.slots import Slots
from opencore.figma.text import Text
from opencore.figma.tree import Tree
from opencore.figma.vector import Vector


class Node(
    NodeProperties, Tree, AutoLayout, Grids, Text, Vector, Pictures, Instances, Slots, Bindings, Querying, Metadata
):
    __slots__ = ()

    UNSUPPORTED = unsupported.names(unsupported.NODE_MEMBERS)

    @property
    @member()
    def type(self) -> str:
        kind = self.kind
        return self.value("foreignType") or kind if kind == FOREIGN else kind

    def summary(self) -> dict[str, Any]:
        return {"id": self.id, "name": self.value("name"), "type": self.type}

    @member()
    def set(self, props: Mapping[str, Any]) -> Self:
        """Set several members at once, all or none: `layoutMode` first, then the size, then the rest."""
        if not isinstance(props, Mapping):
            raise InvalidValueError(f"in set: expected an object of properties, got {show(props)}.")
        rest = {camel_case(name): value for name, value in props.items()}
        with self.document.savepoint():
            if "layoutMode" in rest:
                self.assign("layoutMode", rest.pop("layoutMode"))
            if "width" in rest or "height" in rest:
                self.set_size(rest.pop("width", None), rest.pop("height", None))
            for name, value in rest.items():
                self.assign(name, value)
        return self

    @property
    @member(PAGE)
    def selection(self) -> list[Node]:
        ids = self.document.view.get("selection", {}).get(self.id, ())
        return [node for node in map(self.figma.get_node_by_id, ids) if node and node.page == self]

    @selection.setter
    @member(PAGE)
    def selection(self, nodes: Sequence[Node]) -> None:
        where = "set_selection"
        chosen = checked(where, kinds.list_of(lambda node: self.figma.as_node(node, where)), nodes)
        for node in chosen:
            if node.page != self or node == self:
                raise ToolError(
                    f"in {where}: {node.id} is not on the page {show(self.name)}. Switch to its page first."
                )
        view = self.document.view
        ids = list(dict.fromkeys(node.id for node in chosen))
        self.document.view = view | {"selection": view.get("selection", {}) | {self.id: ids}}

    @member(PAGE, js="loadAsync")
    def load(self) -> None:
        """Pages are always loaded."""

    @member()
    def to_string(self) -> str:
        return f"[Node {self.id}]"
