"""Parents, children, searching, cloning and removing."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import islice
from typing import TYPE_CHECKING, Any

from opencore.document import Document, Record, kinds, pages, value_of
from opencore.document.fixed_children import release
from opencore.document.node_types import (
    CHILD_TYPES,
    COMPONENTS,
    CONTAINERS,
    FRAMES,
    GROUPS,
    PAGE,
    ROOT_ID,
    SCENE,
    SECTIONS,
)
from opencore.errors import InvalidValueError, ToolError
from opencore.figma import pinning, variants
from opencore.figma.base import Handle, checked
from opencore.figma.copying import copy_tree, relink, relink_inherited
from opencore.figma.members import member
from opencore.figma.slot_content import own_content

if TYPE_CHECKING:
    from opencore.figma.node import Node

Predicate = Callable[["Node"], object]

_keys = kinds.list_of(kinds.string)
_criteria = kinds.record(
    {},
    types=kinds.list_of(lambda value: kinds.string(value).upper()),
    pluginData=kinds.record({}, keys=_keys),
    sharedPluginData=kinds.record({"namespace": kinds.string}, keys=_keys),
)


def check_parent(parent: Record, type: str, where: str) -> None:
    """Refuse a parent that cannot take a child of this type."""
    if parent.type == "INSTANCE" or parent.source is not None:
        raise ToolError(
            f"in {where}: {parent.id} is an instance or inside one, so its layers cannot change. "
            "Use one of its slots, edit the main component, or detach the instance."
        )
    if type not in CHILD_TYPES.get(parent.type, ()):
        advice = "Use a page, frame or group." if type not in SECTIONS else "Use a page or a section."
        raise ToolError(f"in {where}: a {type} cannot go inside the {parent.type} {parent.id}. {advice}")
    if type in COMPONENTS and any(each.type in ("COMPONENT", "INSTANCE") for each in (parent, *parent.ancestors())):
        raise ToolError(f"in {where}: a component cannot go inside another, or into a slot. Append an instance.")


def check_stored(record: Record, where: str) -> None:
    if record.source is not None:
        raise ToolError(
            f"in {where}: {record.id} is inside an instance, so it cannot be moved or removed. "
            "Hide it, edit the main component, or detach the instance."
        )


def check_slots_stay(record: Record, parent: Record, where: str) -> None:
    """A slot stays in its component, and out of other slots."""

    def home(line: Iterable[Record]) -> Record | None:
        return next((each for each in line if each.type in ("COMPONENT", "SLOT", "INSTANCE")), None)

    old = home(record.ancestors())
    if old is None or old.type != "COMPONENT" or old is home((parent, *parent.ancestors())):
        return
    if slot := next((each for each in record.subtree() if each.type == "SLOT"), None):
        raise ToolError(
            f"in {where}: the slot {slot.id} cannot leave its component or go into another slot. "
            "Clear its componentPropertyReferences first."
        )


def duplicates(nodes: Sequence[Node], parent: Node | None = None) -> list[Node]:
    """Copies whose links to one another lead among the copies."""
    copies: dict[str, Record] = {}
    made = [node.copy_unlinked(parent, copies) for node in nodes]
    if made:
        relink(made[0].document, copies)
        relink_inherited(made[0].document, copies)
    return made


def library_page(document: Document) -> Record:
    """The hidden page for components that instances need but no page shows."""
    for page in document.root.children:
        if page.props.get("internal"):
            return page
    return document.create("PAGE", document.root, {"name": "Internal Only Canvas", "internal": True})


class Tree(Handle):
    __slots__ = ()

    @property
    @member()
    def parent(self) -> Node | None:
        parent = self.record.parent
        return None if parent is None or parent.props.get("internal") else self.figma.wrap(parent)

    @property
    def page(self) -> Node | None:
        """The page that the node is on."""
        record = self.record
        return next((self.figma.wrap(each) for each in (record, *record.ancestors()) if each.type == "PAGE"), None)

    def _child_records(self, record: Record) -> list[Record]:
        if record.id == ROOT_ID:
            return pages(self.document)
        children = self.document.children(record)
        if self.figma.skip_invisible_instance_children and (record.source or record.type == "INSTANCE"):
            return [each for each in children if value_of(self.document.values(each), "visible")]
        return children

    @property
    @member(CONTAINERS)
    def children(self) -> list[Node]:
        return [self.figma.wrap(child) for child in self._child_records(self.record)]

    def descendants(self) -> Iterator[Node]:
        """Everything below the node, parents first, instances expanded. Empty for a leaf."""
        stack = self._child_records(self.record)[::-1]
        while stack:
            record = stack.pop()
            stack.extend(reversed(self._child_records(record)))
            yield self.figma.wrap(record)

    @member(CONTAINERS)
    def append_child(self, child: Node) -> None:
        self.adopt(child)

    @member(CONTAINERS)
    def insert_child(self, index: int, child: Node) -> None:
        parent = self.container()
        siblings = parent.children
        index = checked("insertChild", kinds.integer(0, len(siblings)), index)
        record = self.figma.as_node(child, "insertChild").movable()
        # As in Figma, the index counts the child itself where it only changes its place.
        self.adopt(child, index - (record.parent is parent and record in islice(siblings, index)))

    @member(FRAMES)
    def append_child_at(self, child: Node, row: int, column: int) -> None:
        with self.document.savepoint():
            self.adopt(child)
            child.set_grid_child_position(row, column)

    def adopt(self, child: Node, index: int | None = None, *, in_place: bool = False) -> None:
        """Make `child` the child at `index`. It keeps its x and y, or with `in_place` its place on the page."""
        record, parent = self.figma.as_node(child, "appendChild").movable(), self.container()
        if record is parent or record in parent.ancestors():
            raise ToolError(
                f"in appendChild: {record.id} cannot move into itself or its own child. Choose another parent."
            )
        check_stored(record, "appendChild")
        check_parent(parent, record.type, "appendChild")
        check_slots_stay(record, parent, "appendChild")
        pinning.reparent(self.document, record, parent, index, in_place=in_place)

    def container(self) -> Record:
        """The stored record that takes this node's new children. For a slot in an instance, it holds the content."""
        record = self.record
        return record if record.source is None or record.type == "INSTANCE" else own_content(self.document, record)

    def movable(self) -> Record:
        """The record to move or remove. A slot's default content first becomes the instance's own."""
        record = self.record
        return record if record.source is None or record.type == "SLOT" else own_content(self.document, record)

    @member()
    def remove(self) -> None:
        document, record = self.document, self.movable()
        check_stored(record, "remove")
        if record.parent is None or (record.type == "PAGE" and len(self._child_records(record.parent)) == 1):
            raise ToolError("in remove: the document and its last page cannot be removed. Create another page first.")
        doomed = set(record.subtree())
        # Instances outlive their component in Figma, so one that is in use moves out of sight.
        pending = [each for each in record.subtree() if each.type == "COMPONENT"]
        parent = record.parent
        while used := [each for each in pending if each in doomed and not doomed.issuperset(document.users(each.id))]:
            for component in used:
                whole_set = component.parent in doomed and component.parent.type == "COMPONENT_SET"
                kept = component.parent if whole_set and component.parent else component
                if kept in doomed:
                    doomed -= set(kept.subtree())
                    variants.move(document, kept, library_page(document))
        if record in doomed:
            release(document, record)
            document.remove(record)
        pinning.remove_if_empty(document, parent)

    @member(SCENE | {"PAGE"})
    def clone(self) -> Node:
        """A copy on the current page, at the same x and y."""
        return self.duplicate(self.figma.root if self.kind == "PAGE" else self.figma.current_page)

    def duplicate(self, parent: Node | None = None) -> Node:
        """A copy inside `parent`, or else just above the original."""
        return duplicates([self.figma.wrap(self.record)], parent)[0]

    def copy_unlinked(self, parent: Node | None, copies: dict[str, Record]) -> Node:
        """`duplicate`, where links still lead to the originals. `copies` gains each layer's copy."""
        container = parent.container() if parent else None
        document, record = self.document, self.record if parent else self.movable()
        if record.parent is None:
            raise ToolError("The document cannot be cloned. Save it under another name instead.")
        target = container or record.parent
        check_parent(target, record.type, "clone")
        if target is record.parent:
            copies |= copy_tree(document, record, target, None if parent else target.children.index(record) + 1)
            copy = copies[record.id]
            document.set(copy, {"gridAnchor": None})
            return self.figma.wrap(copy)
        boxes = [document.box(each) for each in pinning.through_groups(document, record)]
        matrix = pinning.frame_transform(document, record)
        copies |= copy_tree(document, record, target)
        copy = copies[record.id]
        if record.type == "COMPONENT" and variants.property_owner(record) is not record:
            document.set(copy, {"propertyDefinitions": variants.used_definitions(record)})
        variants.join_set(document, copy)
        contents = pinning.through_groups(document, copy)
        pinning.write_boxes(document, {each.id: box for each, box in zip(contents, boxes, strict=True)})
        document.set(copy, pinning.transform_props(matrix) | {"gridAnchor": None})
        if target.type not in GROUPS:
            pinning.rebase(document, copy.id, pinning.frame_size(document, copy))
        return self.figma.wrap(copy)

    @member(CONTAINERS)
    def find_all(self, callback: Predicate | None = None) -> list[Node]:
        return list(filter(callback, self.descendants()))

    @member(CONTAINERS)
    def find_one(self, callback: Predicate) -> Node | None:
        return next(filter(callback, self.descendants()), None)

    @member(CONTAINERS)
    def find_children(self, callback: Predicate | None = None) -> list[Node]:
        return list(filter(callback, self.children))

    @member(CONTAINERS)
    def find_child(self, callback: Predicate) -> Node | None:
        return next(filter(callback, self.children), None)

    @member(CONTAINERS)
    def find_all_with_criteria(self, criteria: Mapping[str, Any]) -> list[Node]:
        wanted = checked("findAllWithCriteria", _criteria, criteria)
        if not wanted:
            raise InvalidValueError("in findAllWithCriteria: give types, pluginData or sharedPluginData.")

        def matches(node: Node) -> bool:
            for filter in (wanted[key] for key in wanted.keys() - {"types"}):
                shared = filter.get("namespace")
                keys = set(node.get_shared_plugin_data_keys(shared) if shared else node.get_plugin_data_keys())
                if not (keys.intersection(filter["keys"]) if "keys" in filter else keys):
                    return False
            return "types" not in wanted or node.type in wanted["types"]

        return self.find_all(matches)

    @member()
    def get_top_level_frame(self) -> Node | None:
        line = [self.record, *self.record.ancestors()]
        top = next((each for each in line if each.parent and each.parent.type in PAGE | SECTIONS), line[-1])
        return self.figma.wrap(top) if top.type in FRAMES else None
