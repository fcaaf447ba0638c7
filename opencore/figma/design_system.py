"""Making and finding components, and the top-level variable calls."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from opencore.document import Props, kinds, normalize_id
from opencore.document.node_types import COMPONENTS, PAGE, SECTIONS
from opencore.document.properties import value_of
from opencore.errors import ToolError
from opencore.figma import pinning
from opencore.figma.assets import find_asset, published_records
from opencore.figma.base import checked
from opencore.figma.creation import Creation
from opencore.figma.members import member
from opencore.figma.node import Node
from opencore.figma.tree import check_parent, check_stored, duplicates
from opencore.figma.variable_collections import VariableCollection
from opencore.figma.variables import Variable
from opencore.figma.variables_api import VariablesAPI
from opencore.figma.variants import variant_values
from opencore.geometry import transform_box, union


class DesignSystem(Creation):
    def components(self) -> list[Node]:
        """Every component set and component, variants and those from libraries included."""
        return [self.wrap(each) for each in published_records(self.document) if each.type in COMPONENTS]

    def component(self, wanted: Node | str) -> Node:
        """A component from itself or its id, or by name or key also from a library. A set gives its default variant."""
        text = wanted.id if isinstance(wanted, Node) else checked("component", kinds.string, wanted)
        if self.document.get(normalize_id(text)):
            found = self.node(text, COMPONENTS)
        else:
            record = self._api.library_component(text)
            advice = "See get_components, or search_design_system for those in libraries."
            found = self.wrap(record or find_asset(self.document, COMPONENTS, "Component", text, advice))
        return found.default_variant if found.kind == "COMPONENT_SET" else found

    def frame_around(
        self, type: str, props: Props, nodes: Sequence[Node], parent: Node | None, index: int | None, where: str
    ) -> Node:
        """`enclose`, in a frame that just fits the nodes."""
        document = self.document
        frame = self.enclose(type, props, nodes, parent, index, where)
        children = frame.record.children
        bounds = union(transform_box(document.transform(each), (0, 0, *document.box(each)[2:])) for each in children)
        assert bounds is not None
        for child in children:
            document.set(
                child, {"x": value_of(child.props, "x") - bounds[0], "y": value_of(child.props, "y") - bounds[1]}
            )
            pinning.rebase(document, child.id, list(bounds[2:]))
        frame.store(dict(zip(pinning.BOX_FIELDS, bounds, strict=True)))
        return frame

    def _own_places(self, nodes: Sequence[Node]) -> None:
        """Forget the old frame's size, so that a new frame does not move the nodes by their constraints."""
        pinning.pin(self.document, *(node.record for node in nodes))
        for node in nodes:
            pinning.rebase(self.document, node.id, None)

    @member()
    def create_component_from_node(self, node: Node) -> Node:
        """A frame becomes a component. Any other node is wrapped in one."""
        where = "createComponentFromNode"
        record = self.as_node(node, where).record
        check_stored(record, where)
        if (
            record.parent is None
            or record.type in PAGE | SECTIONS
            or any(e.type in COMPONENTS for e in record.subtree())
        ):
            raise ToolError(
                f"in {where}: {record.id} is a page or a section, or is or holds a component. Use a frame or a shape."
            )
        check_parent(record.parent, "COMPONENT", where)
        with self.document.savepoint():
            if record.type == "FRAME":
                self.document.retype(
                    record, "COMPONENT", {k: v for k, v in record.props.items() if k != "detachedFrom"}
                )
                return self.wrap(record)
            self._own_places([node])
            return self.frame_around("COMPONENT", {"name": node.name}, [node], None, None, where)

    @member()
    def combine_as_variants(self, nodes: Sequence[Node], parent: Node | None = None, index: int | None = None) -> Node:
        """The variants stay where they are. Names such as `Button/Large` become `Property 1=Large`."""
        where = "combineAsVariants"
        variants = [self.node(node.id, ["COMPONENT"]) for node in self.in_stacking_order(nodes, where)]
        with self.document.savepoint():
            name = _name_variants(variants)
            self._own_places(variants)
            return self.frame_around("COMPONENT_SET", {"name": name}, variants, parent, index, where)

    def duplicate(self, nodes: Sequence[Node], parent: Node | None = None) -> list[Node]:
        """A copy of each, as `Node.duplicate` makes it. Prototype links among the nodes lead among the copies."""
        return duplicates(nodes, parent)

    @property
    @member()
    def variables(self) -> VariablesAPI:
        return VariablesAPI(self._api)

    @member()
    def get_local_variables(self, type: str | None = None) -> list[Variable]:
        return self.variables.get_local_variables(type)

    @member()
    def get_local_variable_collections(self) -> list[VariableCollection]:
        return self.variables.get_local_variable_collections()

    @member()
    def get_variable_by_id(self, id: str) -> Variable | None:
        return self.variables.get_variable_by_id(id)

    @member()
    def create_variable_collection(self, name: str) -> VariableCollection:
        return self.variables.create_variable_collection(name)

    @member()
    def create_variable(self, name: str, type: str, collection_id: str, value: Any = None) -> Variable:
        """A variable that has `value` in every mode."""
        with self.document.savepoint():
            variable = self.variables.create_variable(name, collection_id, type)
            for mode in variable.collection.modes if value is not None else ():
                variable.set_value_for_mode(mode["modeId"], value)
        return variable

    @member()
    def set_variable_value(self, id: str, mode_id: str, value: Any) -> None:
        self.variables.variable(id).set_value_for_mode(mode_id, value)

    @member()
    def bind_variable(self, node_id: str, field: str, variable_id: str) -> None:
        """`field` may also be `fills`, `strokes/1` or `effects/0/radius`."""
        self.node(node_id).bind(field, self.variables.variable(variable_id))

    @member()
    def unbind_variable(self, node_id: str, field: str) -> None:
        self.node(node_id).bind(field, None)


def _name_variants(variants: list[Node]) -> str:
    """Give plainly named components variant names, and return the name of their set."""
    plain = [each for each in variants if not variant_values(each.record)]
    parts = [[part.strip() for part in each.name.split("/")] for each in plain]
    shared = bool(parts) and all(len(each) > 1 and each[0] == parts[0][0] for each in parts)
    for variant, values in zip(plain, parts, strict=True):
        variant.name = ", ".join(f"Property {n}={value}" for n, value in enumerate(values[shared:], 1))
    return parts[0][0] if shared else "Component"
