"""Boolean operations, flattening and SVG import."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from opencore.document import PROPERTIES, Props, Record, kinds, solid_paint
from opencore.document.fixed_children import make_room
from opencore.document.node_types import BLENDED, COMPONENTS, GROUPS
from opencore.errors import ToolError
from opencore.figma import pinning
from opencore.figma.base import checked
from opencore.figma.creation import Creation
from opencore.figma.members import member
from opencore.figma.protocols import SVG
from opencore.geometry import multiply
from opencore.outline import fill_regions
from opencore.outline.flattening import flattened
from opencore.outline.outliner import has_visible
from opencore.outline.strokes import STROKE_SETTINGS

if TYPE_CHECKING:
    from opencore.figma.node import Node

_LOOK = ("fills", "fillStyleId", "strokes", "strokeStyleId", *STROKE_SETTINGS, "effects", "effectStyleId")
_AS_A_WHOLE = ("visible", "opacity", "blendMode", "isMask", "maskType", "effects", "effectStyleId")
"""What a node that is flattened alone hands on, with its place in a layout."""
_IN_LAYOUT = ("constraints", *pinning.OUT_OF_FLOW, "gridRowSpan", "gridColumnSpan", "exportSettings")


class Shaping(Creation):
    @member()
    def union(self, nodes: Sequence[Node], parent: Node | None = None, index: int | None = None) -> Node:
        return self._combine("UNION", nodes, parent, index)

    @member()
    def subtract(self, nodes: Sequence[Node], parent: Node | None = None, index: int | None = None) -> Node:
        """Cut the other nodes out of the one that is lowest in the layer order."""
        return self._combine("SUBTRACT", nodes, parent, index)

    @member()
    def intersect(self, nodes: Sequence[Node], parent: Node | None = None, index: int | None = None) -> Node:
        return self._combine("INTERSECT", nodes, parent, index)

    @member()
    def exclude(self, nodes: Sequence[Node], parent: Node | None = None, index: int | None = None) -> Node:
        return self._combine("EXCLUDE", nodes, parent, index)

    @member()
    def boolean_operation(self, operation: str, ids: Sequence[str]) -> Node:
        """Combine nodes by id. They stack in the order given, so SUBTRACT cuts the others out of the first."""
        operation = checked("booleanOperation", PROPERTIES["booleanOperation"].kind, operation)
        return self._combine(operation, self._by_ids(ids, "booleanOperation"), None, None, restack=True)

    @member()
    def create_boolean_operation(self) -> Node:
        return self.create("BOOLEAN_OPERATION", props={"name": "Union", "fills": [solid_paint("#d9d9d9")]})

    def _by_ids(self, ids: Sequence[str], where: str) -> list[Node]:
        return [self.node(id) for id in checked(where, kinds.list_of(kinds.string), ids)]

    def _combine(
        self, operation: str, nodes: Sequence[Node], parent: Node | None, index: int | None, *, restack: bool = False
    ) -> Node:
        """The result looks like the top operand or, in a subtraction, like the bottom one."""
        where, document = operation.lower(), self.document
        operands = self.in_stacking_order(nodes, where)
        operands = [self.wrap(node.movable()) for node in (dict.fromkeys(nodes) if restack else operands)]
        for node in operands:
            if node.kind in COMPONENTS or node.kind not in BLENDED:
                advice = "Use an instance of it." if node.kind in COMPONENTS else "Use shapes, text, groups or frames."
                raise ToolError(f"in {where}: {node.id} is a {node.kind}, which cannot be an operand. {advice}")
        end = 0 if operation == "SUBTRACT" else -1
        props = {"name": operation.title(), "booleanOperation": operation} | self._look_of(operands[end].record, end)
        if all(node.value("layoutPositioning") == "ABSOLUTE" for node in operands):
            props["layoutPositioning"] = "ABSOLUTE"
        with document.savepoint():
            result = self.enclose("BOOLEAN_OPERATION", props, operands, parent, index, where)
            for node in operands if restack else ():
                document.move(node.record, result.record)
            if not fill_regions(document, result.record):
                document.warn(f"Nothing is left of the shapes in {result.id}. Check where they overlap.")
        return result

    def _look_of(self, record: Record, end: int) -> Props:
        document = self.document
        while record.type != "BOOLEAN_OPERATION" and not document.values(record).get("fills"):
            if not (children := document.children(record)):
                break
            record = children[end]
        values = document.values(record)
        is_filled = has_visible(values.get("fills", [])) and fill_regions(document, record)
        if has_visible(values.get("strokes", [])) and not is_filled:  # Its stroke is the operand.
            names = {"fills": "strokes", "fillStyleId": "strokeStyleId", "effects": "effects"}
        else:
            names = dict(zip(_LOOK, _LOOK, strict=True))
        return {name: values[source] for name, source in names.items() if source in values}

    @member()
    def flatten(self, nodes: Sequence[Node], parent: Node | None = None, index: int | None = None) -> Node:
        """Replace the nodes with one vector that looks like them."""
        document, members = self.document, self.in_stacking_order(nodes, "flatten")
        for node in members:
            if node.kind in COMPONENTS:
                raise ToolError(f"in flatten: {node.id} is a {node.kind}. Flatten its layers, or an instance of it.")
        first, alone = members[0], len(members) == 1
        names = () if not alone else _AS_A_WHOLE if parent else _AS_A_WHOLE + _IN_LAYOUT
        kept = {name: first.values[name] for name in names if name in first.values}
        kept |= {"name": first.name if alone else "Vector"}
        with document.savepoint():
            holder = self.enclose("GROUP", {"layoutPositioning": "ABSOLUTE"}, members, parent, index, "flatten")
            root, target = first.record if alone else holder.record, holder.record.parent
            assert target is not None
            if target.type in GROUPS:
                pinning.pin(document, target)
            matrix = document.transform(holder.record)
            props = flattened(document, root, multiply(matrix, document.transform(root)) if alone else matrix)
            if props is None:
                raise ToolError("in flatten: these nodes show no shape. Give visible shapes or text.")
            index = make_room(document, target, target.children.index(holder.record) + 1)
            vector = document.create("VECTOR", target, props | kept, index)
            holder.remove()
            if pinning.is_constrained(document, vector):
                pinning.rebase(document, vector.id, pinning.frame_size(document, vector))
        return self.wrap(vector)

    @member()
    def flatten_node(self, ids: Sequence[str]) -> Node:
        return self.flatten(self._by_ids(ids, "flattenNode"))

    @member()
    def create_node_from_svg(self, svg: str) -> Node:
        """A frame of editable layers, on the current page."""
        svg = checked("createNodeFromSvg", kinds.string, svg)
        with self.document.savepoint():
            return self.document.services.get(SVG).create(self._api, svg)
