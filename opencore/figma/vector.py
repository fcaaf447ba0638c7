"""Vector members: networks, paths and outlines."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from opencore.document import PROPERTIES, Props, Record, kinds, structures, value_of
from opencore.document.fixed_children import make_room
from opencore.document.invalidation import in_boolean
from opencore.document.node_types import GROUPS, PAINTED
from opencore.errors import InvalidValueError
from opencore.figma import pinning
from opencore.figma.base import Handle, checked, reads, writes
from opencore.figma.members import member
from opencore.figma.values import MIXED, freeze
from opencore.figma.write_rules import checked_value
from opencore.geometry import Path, apply, invert, multiply, parse_path, to_network, to_vector_paths
from opencore.geometry.network import vector_path
from opencore.outline import fill_regions, network_of, stroke_outline
from opencore.outline.flattening import outlined_stroke, vector_props

if TYPE_CHECKING:
    from opencore.figma.node import Node

_VECTOR = frozenset({"VECTOR"})
_PER_VERTEX = ("strokeCap", "strokeJoin", "cornerRadius", "handleMirroring")
_vector_paths = kinds.list_of(
    kinds.record({"data": parse_path}, windingRule=kinds.choice("NONZERO", "EVENODD", "NONE"))
)


class Vector(Handle):
    __slots__ = ()

    @property
    @member(_VECTOR)
    def vector_network(self) -> Any:
        network = network_of(self.document, self.record)
        shared = {name: self.value(name) for name in _PER_VERTEX}
        return freeze(network | {"vertices": [shared | vertex for vertex in network["vertices"]]})

    @vector_network.setter
    @member(_VECTOR)
    def vector_network(self, network: Mapping[str, Any]) -> None:
        self._reshape("vectorNetwork", checked("set_vectorNetwork", structures.vector_network, network))

    @member(_VECTOR, js="setVectorNetworkAsync")
    def set_vector_network(self, network: Mapping[str, Any]) -> None:
        self.vector_network = network

    @property
    @member(_VECTOR)
    def vector_paths(self) -> Any:
        return freeze(to_vector_paths(network_of(self.document, self.record)))

    @vector_paths.setter
    @member(_VECTOR)
    def vector_paths(self, paths: Sequence[Mapping[str, str]]) -> None:
        given = checked("set_vectorPaths", _vector_paths, paths)
        rules = [each.get("windingRule", "NONZERO") for each in given]
        shapes = [each["data"]._replace(even_odd=rule == "EVENODD") for each, rule in zip(given, rules, strict=True)]
        self._reshape("vectorPaths", to_network(shapes, filled=[rule != "NONE" for rule in rules]))

    def _reshape(self, name: str, network: Props) -> None:
        """The box moves to fit the network, so that each point is where its coordinates put it."""
        document, record = self.document, self.record
        if record.source is not None:
            raise self.not_overridable(name)
        for region in network["regions"]:
            if "fills" in region:
                region["fills"] = checked_value(self.figma, "fills", region["fills"])
            if (style := region.get("fillStyleId")) and self.figma.style(style).kind != "PAINT_STYLE":
                raise InvalidValueError(f"in set_{name}: the fillStyleId {style} is not a paint style.")
        shared = {key: self.value(key) for key in _PER_VERTEX}.items()
        network["vertices"] = [
            dict(item for item in each.items() if item not in shared) for each in network["vertices"]
        ]
        props = vector_props(network)
        is_plain = pinning.is_plain(record)  # Then its place is known without settling layout.
        a, b, c, d = record.props.get("linear") or (1, 0, 0, 1)
        x, y = (self.value("x"), self.value("y")) if is_plain else document.box(record)[:2]
        props["x"], props["y"] = apply((a, b, c, d, x, y), props["x"], props["y"])
        if self.value("aspectRatio"):
            props["aspectRatio"] = {"x": props["width"], "y": props["height"]} if all(props["networkSize"]) else None
        layer = {key: PROPERTIES[key].check(value) for key, value in props.items()}
        if not is_plain:
            pinning.pin(document, record)
        self.store(layer)

    @reads(*_PER_VERTEX, types=_VECTOR)
    def _read_per_vertex(self, name: str) -> Any:
        network, shared = self.value("network"), self.value(name)
        degrees = Counter(segment[end] for segment in network["segments"] for end in ("start", "end"))
        found = {
            vertex.get(name, shared)
            for index, vertex in enumerate(network["vertices"])
            if (degrees[index] == 1) == (name == "strokeCap")
        }
        return MIXED if len(found) > 1 else found.pop() if found else shared

    @writes(*_PER_VERTEX, types=_VECTOR)
    def _write_per_vertex(self, name: str, value: Any) -> None:
        """The node's value replaces those of its vertices."""
        network, layer = self.value("network"), {name: value}
        if any(name in vertex for vertex in network["vertices"]):
            if self.record.source is not None:
                raise self.not_overridable(name)
            vertices = [{key: item for key, item in each.items() if key != name} for each in network["vertices"]]
            layer["network"] = network | {"vertices": vertices}
        self.store(layer)

    @property
    @member(PAINTED)
    def fill_geometry(self) -> Any:
        return freeze([vector_path(region.path) for region in fill_regions(self.document, self.record)])

    @property
    @member(PAINTED)
    def stroke_geometry(self) -> Any:
        """The area that the stroke covers, with its alignment applied."""
        outline = stroke_outline(self.document, self.record) if self.value("strokes") else Path()
        return freeze([vector_path(outline)] if outline.commands else [])

    @member(PAINTED)
    def outline_stroke(self) -> Node | None:
        """A new vector, just above the node, whose fill is the node's stroke. None where there is no stroke."""
        document, record = self.document, self.record
        anchor = next(each for each in (record, *record.ancestors()) if _can_have_sibling(each))
        parent = anchor.parent
        assert parent is not None
        matrix = multiply(invert(document.absolute_transform(parent)), document.absolute_transform(record))
        props = outlined_stroke(document, record, matrix)
        if props is None:
            return None
        props |= {name: self.values[name] for name in ("opacity", "blendMode") if name in self.values}
        props |= {"name": f"{self.value('name')} (Stroke)", "strokeAlign": "CENTER"}
        if value_of(document.values(parent), "layoutMode") != "NONE":
            props["layoutPositioning"] = "ABSOLUTE"
        if parent.type in GROUPS:
            pinning.pin(document, parent)
        index = make_room(document, parent, parent.children.index(anchor) + 1)
        return self.figma.wrap(document.create("VECTOR", parent, props, index))


def _can_have_sibling(record: Record) -> bool:
    """A new layer cannot go into an instance or a component set, and would change a boolean's result."""
    parent = record.parent
    return record.source is None and not in_boolean(record) and parent is not None and parent.type != "COMPONENT_SET"
