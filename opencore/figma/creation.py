"""New nodes, with the defaults that Figma gives them, and grouping."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from opencore.document import Props, kinds
from opencore.document.fixed_children import make_room
from opencore.document.node_types import FRAMES, GROUPS, NODE_TYPES, SECTIONS
from opencore.errors import InvalidValueError, ToolError, show, suggest
from opencore.figma import pinning, variants
from opencore.figma.base import checked
from opencore.figma.lookup import Lookup
from opencore.figma.members import member
from opencore.figma.tree import check_parent, check_slots_stay, check_stored
from opencore.geometry import invert, multiply

if TYPE_CHECKING:
    from opencore.figma.node import Node


class Creation(Lookup):
    def create(
        self, type: str, parent: Node | None = None, props: Props | None = None, index: int | None = None
    ) -> Node:
        """A node with Figma's defaults and then the checked `props`, on the current page or in `parent`."""
        if type not in NODE_TYPES:
            raise InvalidValueError(f"in create: there is no node type {show(type)}.{suggest(type, NODE_TYPES)}")
        target = parent.container() if parent else self.document.root if type == "PAGE" else self.current_page_record
        if target.type != "PAGE" or type == "PAGE":
            check_parent(target, type, "create")
        defaults = NODE_TYPES[type].initial or {}
        index = make_room(self.document, target, index)
        return self.wrap(self.document.create(type, target, defaults | props if props else dict(defaults), index))

    @member()
    def create_page(self) -> Node:
        return self.create("PAGE", props={"name": f"Page {len(self.root.children) + 1}"})

    @member()
    def create_frame(self) -> Node:
        return self.create("FRAME")

    @member()
    def create_component(self) -> Node:
        return self.create("COMPONENT")

    @member()
    def create_section(self) -> Node:
        return self.create("SECTION")

    @member()
    def create_rectangle(self) -> Node:
        return self.create("RECTANGLE")

    @member()
    def create_ellipse(self) -> Node:
        return self.create("ELLIPSE")

    @member()
    def create_polygon(self) -> Node:
        return self.create("POLYGON")

    @member()
    def create_star(self) -> Node:
        return self.create("STAR")

    @member()
    def create_line(self) -> Node:
        return self.create("LINE")

    @member()
    def create_vector(self) -> Node:
        return self.create("VECTOR")

    @member()
    def create_slice(self) -> Node:
        return self.create("SLICE")

    @member()
    def create_text(self) -> Node:
        return self.create("TEXT")

    @member()
    def create_auto_layout(
        self, direction: str | Mapping[str, Any] | None = None, props: Mapping[str, Any] | None = None
    ) -> Node:
        """A frame that hugs both axes. `props` may come first."""
        if isinstance(direction, Mapping):
            direction, props = None, direction
        mode = checked("createAutoLayout", kinds.choice("HORIZONTAL", "VERTICAL"), direction or "HORIZONTAL")
        with self.document.savepoint():
            return self.create("FRAME", props={"layoutMode": mode, "counterAxisSizingMode": "AUTO"}).set(props or {})

    def enclose(
        self, type: str, props: Props, nodes: Sequence[Node], parent: Node | None, index: int | None, where: str
    ) -> Node:
        """Put `nodes` into a new container, each staying where it is on the page.

        Without `parent`, the container takes the place of the topmost node.
        """
        members = [self.wrap(node.movable()) for node in self.in_stacking_order(nodes, where)]
        for node in members:
            check_stored(node.record, where)
        if parent is None:
            top = members[-1].record
            assert top.parent is not None
            parent, index = self.wrap(top.parent), top.parent.children.index(top) + 1
        target = self.as_node(parent, where).container()
        if index is not None:
            index = checked(where, kinds.integer(0, len(target.children)), index)
        with self.document.savepoint():
            pinning.pin(self.document, *(node.record for node in members))
            places = [self.document.absolute_transform(node.record) for node in members]
            check_parent(target, type, where)
            if target.type in GROUPS:
                pinning.pin(self.document, target)
            to_parent = invert(self.document.absolute_transform(target))
            container = self.wrap(
                self.document.create(type, target, dict(props), make_room(self.document, target, index))
            )
            emptied = []
            for node, place in zip(members, places, strict=True):
                check_parent(container.record, node.kind, where)
                check_slots_stay(node.record, container.record, where)
                emptied.append(node.record.parent)
                variants.move(self.document, node.record, container.record)
                node.store(pinning.transform_props(multiply(to_parent, place)) | pinning.OUT_OF_FLOW)
            for old in emptied:
                if old is not None and old.id in self.document.records:
                    pinning.remove_if_empty(self.document, old)
            if pinning.is_constrained(self.document, container.record):
                pinning.rebase(self.document, container.id, pinning.frame_size(self.document, container.record))
        return container

    def in_stacking_order(self, nodes: Sequence[Node], where: str) -> list[Node]:
        """Distinct nodes, back to front. None may be inside another."""
        if not isinstance(nodes, Sequence) or not nodes:
            raise InvalidValueError(f"in {where}: give an array of at least one node.")
        records = {self.as_node(node, where).record for node in nodes}
        for record in records:
            if record.type in ("PAGE", "DOCUMENT") or not records.isdisjoint(record.ancestors()):
                raise ToolError(f"in {where}: {record.id} is a page, or is inside another of the nodes. Leave it out.")
        ordered = sorted(records, key=lambda each: [(up.order, up.id) for up in (each, *each.ancestors())][::-1])
        return [self.wrap(record) for record in ordered]

    @member()
    def group(self, nodes: Sequence[Node], parent: Node | None = None, index: int | None = None) -> Node:
        return self.enclose("GROUP", {"name": "Group"}, nodes, parent, index, "group")

    @member()
    def ungroup(self, node: Node) -> list[Node]:
        """Move the children of a group or frame to its parent, in place, and remove it."""
        record = self.as_node(node, "ungroup").movable()
        check_stored(record, "ungroup")
        if record.type not in (GROUPS | FRAMES | SECTIONS) - {"INSTANCE", "SLOT"} or record.parent is None:
            raise ToolError(f"in ungroup: {record.id} is a {record.type}. Only groups, frames and sections ungroup.")
        if record.type == "COMPONENT" and any(each.type == "SLOT" for each in record.subtree()):
            raise ToolError(f"in ungroup: the slots of {record.id} cannot leave it. Detach an instance instead.")
        document, parent, children = self.document, record.parent, list(record.children)
        with document.savepoint():
            pinning.pin(document, record, *children)
            places = [multiply(document.transform(record), document.transform(each)) for each in children]
            index = parent.children.index(record)
            for offset, (child, place) in enumerate(zip(children, places, strict=True)):
                check_parent(parent, child.type, "ungroup")
                variants.move(document, child, parent, index + offset)
                document.set(child, pinning.transform_props(place) | pinning.OUT_OF_FLOW)
            node.remove()
            for child in children:
                if pinning.is_constrained(document, child):
                    pinning.rebase(document, child.id, pinning.frame_size(document, child))
        return [self.wrap(child) for child in children]
