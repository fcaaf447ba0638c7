"""Expands an instance, on demand, into records that mirror its component."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from opencore.document.layering import overlay, rescaled, with_default_lengths
from opencore.document.node_types import SLOT_CONTENT
from opencore.document.properties import PROPERTIES, value_of
from opencore.document.record import Props, Record

_NOT_INHERITED = frozenset(name for name, each in PROPERTIES.items() if not each.inherited)
_MOST_REPEATS = 4
"""Swaps may nest a component in itself a few times. Only a damaged file does so without end."""
_PLACEMENT_FIELDS = frozenset({"visible"})
_REFERENCE_TARGETS = {"visible": "visible", "characters": "characters", "mainComponent": "componentId"}


@dataclass(slots=True, eq=False, repr=False)
class Enclosing:
    """What one enclosing instance says about the layers below it."""

    props: Props
    path_start: int
    """Where, in a full source path, this instance's own paths begin."""
    scale: float
    contents: tuple[Record, ...]


class Scope:
    """The expansion of one instance, stored or nested."""

    __slots__ = (
        "component",
        "expanded",
        "has_boxes",
        "instance",
        "layers",
        "mirrors",
        "owner",
        "placed",
        "prefix",
        "props",
        "scale",
    )

    def __init__(self, instance: Record, own: Props, component: Record | None) -> None:
        outer = instance.outer
        outer_scale = outer.scale if outer else 1
        self.instance = instance
        self.owner: Record = outer.owner if outer else instance
        """The stored instance at the top, which keeps the overrides."""
        self.component = None if _repeats(outer, component) >= _MOST_REPEATS else component
        self.prefix: str = source_path(instance) + ";" if outer else ""
        self.scale: float = outer_scale * value_of(own, "scaleFactor")
        contents = (instance.source or instance).contents
        self.layers: list[Enclosing] = [
            Enclosing(own, len(self.prefix), outer_scale, contents),
            *(outer.layers if outer else ()),
        ]
        """Innermost first: later layers win."""
        self.props = inherited_props(self.component, self.scale)
        overlay(self.props, own)
        self.props.pop("storedBoxes", None)  # Layout drops these while the expansion stands.
        self.expanded: set[str] = set()
        """Ids of the records whose children have been built."""
        self.mirrors: dict[str, Record] = outer.mirrors if outer else {}
        """The layers built so far anywhere inside the owner, by id."""
        self.placed = False
        """On the owner: whether the boxes inside are current."""
        self.has_boxes = False
        """On the owner: whether there are any, current or not."""


def _repeats(scope: Scope | None, component: Record | None) -> int:
    count = 0
    while scope is not None:
        count += scope.component is component
        scope = scope.instance.outer
    return count


def source_path(record: Record) -> str:
    return record.id.partition(";")[2]


def inherited_props(component: Record | None, scale: float = 1) -> Props:
    if component is None:
        return {}
    props = {name: value for name, value in component.props.items() if name not in _NOT_INHERITED}
    if "bindings" in props:
        props["bindings"] = {f: id for f, id in props["bindings"].items() if f not in _PLACEMENT_FIELDS}
    if component.parent is not None and component.parent.type == "COMPONENT_SET":
        props["name"] = component.parent.props.get("name", "")
    return props if scale == 1 else rescaled(with_default_lengths("INSTANCE", props), scale)


def scope_of(instance: Record, records: Mapping[str, Record]) -> Scope:
    if instance.inner is None:
        component = records.get(instance.props.get("componentId", ""))
        instance.inner = Scope(instance, instance.props, component)
    return instance.inner


def expand(record: Record, records: Mapping[str, Record]) -> list[Record]:
    """The children of an instance, or of a layer inside one."""
    scope = scope_of(record, records) if record.type == "INSTANCE" else record.outer
    assert scope is not None
    if record.id not in scope.expanded:
        scope.expanded.add(record.id)
        template = scope.component if record.type == "INSTANCE" else record.source
        sources = template.children if template else ()
        if record.type == "SLOT" and (holders := filling(record)):
            sources = [child for holder in holders for child in holder.children]
        record.children = [_mirror(source, record, scope, records) for source in sources]
    return record.children


def slot_key(record: Record) -> str:
    """For a slot inside an instance, the `slotKey` under which the owner stores its content. Else empty."""
    key = record.type == "SLOT" and record.props.get("propertyReferences", {}).get("slotContentId")
    return record.outer.prefix + key if key and record.outer else ""


def filling(slot: Record) -> list[Record]:
    """The holders whose content a slot shows. The outermost instance that has any decides."""
    key = slot_key(slot)
    for layer in reversed(slot.outer.layers) if key and slot.outer else ():
        if holders := [each for each in layer.contents if each.props["slotKey"] == key[layer.path_start :]]:
            return holders
    return []


def slot_in(instance: Record, key: str, records: Mapping[str, Record]) -> Record | None:
    """The instance's own slot for a property."""
    pending = list(expand(instance, records)) if instance.type == "INSTANCE" else []
    while pending:
        record = pending.pop()
        if record.type == "SLOT" and record.props.get("propertyReferences", {}).get("slotContentId") == key:
            return record
        if record.type not in ("INSTANCE", "SLOT"):
            pending += expand(record, records)
    return None


def _mirror(source: Record, parent: Record, scope: Scope, records: Mapping[str, Record]) -> Record:
    id = f"I{scope.owner.id};{scope.prefix}{source.id}"
    record = Record(id, source.type, source.order, mirrored_props(source, scope), None)
    record.parent, record.source, record.outer = parent, source, scope
    scope.mirrors[record.id] = record
    if source.type == "INSTANCE":
        record.props = scope_of(record, records).props
    return record


def mirrored_props(source: Record, scope: Scope) -> Props:
    path = scope.prefix + source.id
    if scope.scale == 1:
        props = dict(source.props)
    else:
        own = source.props if source.type == "INSTANCE" else with_default_lengths(source.type, source.props)
        props = rescaled(own, scope.scale)
    for layer in scope.layers:
        if "overridesByPath" in layer.props:
            override = layer.props["overridesByPath"].get(path[layer.path_start :])
            if override:
                overlay(props, override if layer.scale == 1 else rescaled(override, layer.scale))
    if "propertyReferences" in props and (assigned := _declaring(scope, source).props.get("propertyValues")):
        _apply_properties(props, assigned)
    for layer in scope.layers:
        if "storedValues" in layer.props:
            props.update(layer.props["storedValues"].get(path[layer.path_start :], ()))
    return props


def _declaring(scope: Scope, source: Record) -> Scope:
    """Content that a component puts into the slot of a nested instance follows that component's properties."""
    while scope.instance.outer and any(each.contents for each in scope.layers):
        if any(each is scope.component for each in source.ancestors()):
            break
        scope = scope.instance.outer
    return scope


def _apply_properties(props: Props, assigned: Mapping[str, Any]) -> None:
    for field, key in props["propertyReferences"].items():
        if field not in _REFERENCE_TARGETS:
            continue
        value, name = assigned.get(key), _REFERENCE_TARGETS[field]
        if isinstance(value, dict):
            overlay(props, {"bindings": {name: value["id"]}})
        elif value is not None and (value != props.get(name) or name in props.get("bindings", ())):
            overlay(props, {name: value})


def find_inside(id: str, records: Mapping[str, Record]) -> Record | None:
    """Look up `I12:3;4:5`, expanding only what lies on the way to it."""
    first, *steps = id[1:].split(";")
    found = records.get(first)
    if found is not None and found.inner is not None and id in found.inner.mirrors:
        return found.inner.mirrors[id]
    for step in steps:
        if found is None or found.type != "INSTANCE" or step not in records:
            return None
        found = _find_mirror(found, records[step], records)
    return found if steps else None


def _find_mirror(instance: Record, source: Record, records: Mapping[str, Record]) -> Record | None:
    scope, route = scope_of(instance, records), [source]
    while (top := route[-1].parent) is not None and top is not scope.component and top.type != SLOT_CONTENT:
        route.append(top)
    if top is None:
        return None
    found = instance if top is scope.component else slot_in(instance, top.props["slotKey"].rpartition(";")[2], records)
    for each in reversed(route):
        if found is None:
            break
        expand(found, records)
        found = scope.mirrors.get(f"I{scope.owner.id};{scope.prefix}{each.id}")
    return found
