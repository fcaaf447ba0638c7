"""Copies of nodes, also of layers inside instances, as stored records."""

from __future__ import annotations

from typing import NamedTuple

from opencore.document import Document, Props, Record, overlay, relinked, source_path
from opencore.document.fixed_children import make_room
from opencore.document.instances import filling, scope_of, slot_key
from opencore.document.layering import rescaled
from opencore.document.node_types import CANVASES, COMPONENTS, FOREIGN, SLOT_CONTENT
from opencore.document.properties import PROPERTIES

_IDENTITY = frozenset({"foreign", "key", "remote", "storedBoxes", "slotOrigin"})
PLACEMENT = frozenset(name for name, each in PROPERTIES.items() if not each.inherited and "RECTANGLE" in each.types) - {
    "foreign",
    "foreignType",
    "slotOrigin",
}
"""What a node has by virtue of its place, and a replacement takes over."""


def standalone_props(document: Document, record: Record) -> Props:
    """The properties that a stored record needs in order to look like `record`."""
    if record.source is None or record.type != "INSTANCE":
        props = dict(record.props)
    else:
        scope = scope_of(record, document.records)
        props = dict(scope.layers[0].props)
        for name in ("overridesByPath", "storedValues"):
            merged: dict[str, Props] = {}
            for layer in scope.layers:
                prefix = scope.prefix[layer.path_start :]
                for path, values in layer.props.get(name, {}).items():
                    if path.startswith(prefix):
                        overlay(merged.setdefault(path[len(prefix) :], {}), rescaled(values, layer.scale))
            if merged:
                props[name] = merged
        if scope.scale != 1:
            props["scaleFactor"] = scope.scale
    if record.source is not None:
        props.pop("propertyReferences", None)
    return {name: value for name, value in props.items() if name not in _IDENTITY or record.type == FOREIGN}


class Plan(NamedTuple):
    """Everything is read before anything is written, since writes discard expanded instances."""

    id: str
    type: str
    props: Props
    children: list[Plan]


def copy_tree(document: Document, record: Record, parent: Record, index: int | None = None) -> dict[str, Record]:
    """Copy `record` and all below it, and give the copies by their originals' ids.

    Components inside a copied frame become instances, as in Figma.
    """
    copies: dict[str, Record] = {}
    planned = plan(document, record, with_slots=record.type in COMPONENTS)
    _create(document, planned, parent, make_room(document, parent, index), copies)
    return copies


def relink(document: Document, copies: dict[str, Record]) -> None:
    """Make links between originals lead between their copies."""
    new_ids = {id: copy.id for id, copy in copies.items()}
    for copy in copies.values():
        document.replace_props(copy, relinked(copy.props, new_ids))


def relink_inherited(document: Document, copies: dict[str, Record]) -> None:
    """Make the links that instances have from their components, as a tab bar does, lead among several copied screens.

    One screen is copied to become another, so there they still lead to the original.
    """
    screens = {
        id: copy.id
        for id, copy in copies.items()
        if copy.type == "FRAME" and copy.parent is not None and copy.parent.type in CANVASES
    }
    overrides = {}
    for instance in (each for each in copies.values() if each.type == "INSTANCE" and len(screens) > 1):
        for layer in document.walk(instance):
            if reactions := document.authored(layer).get("reactions"):
                before = {"reactions": reactions}
                if (after := relinked(before, screens)) != before:
                    overrides[layer.id] = after
    for id, override in overrides.items():
        if record := document.get(id):
            document.set(record, override)


def plan(document: Document, record: Record, top: bool = True, *, with_slots: bool = False) -> Plan:
    """Outside a component a slot becomes a frame."""
    if record.type == "COMPONENT" and not top:
        placement = {name: record.props[name] for name in PLACEMENT & record.props.keys()}
        return Plan(record.id, "INSTANCE", placement | {"componentId": record.id}, [])
    type, props = record.type, standalone_props(document, record)
    if type == "INSTANCE" and record.source is not None:
        return Plan(record.id, type, props, _plan_holders(document, record))
    if type == "SLOT" and not with_slots:
        type, props = "FRAME", {name: value for name, value in props.items() if name != "propertyReferences"}
    children = record.contents if type == "INSTANCE" else document.children(record)
    are_variants = type == "COMPONENT_SET"
    return Plan(
        record.id, type, props, [plan(document, each, are_variants, with_slots=with_slots) for each in children]
    )


def _plan_holders(document: Document, instance: Record) -> list[Plan]:
    """A nested instance takes along what it, or an instance around it, put into slots."""
    prefix, holders, pending = source_path(instance) + ";", [], list(document.children(instance))
    own = {holder for layer in scope_of(instance, document.records).layers for holder in layer.contents}
    while pending:
        record = pending.pop()
        if own.intersection(filling(record)):
            props = {"slotKey": slot_key(record).removeprefix(prefix)}
            holders.append(Plan(f"{record.id} content", SLOT_CONTENT, props, plan_content(document, record)))
        else:
            pending += document.children(record)
    return holders


def plan_content(document: Document, slot: Record) -> list[Plan]:
    """What a slot inside an instance shows, in the unscaled lengths in which content is stored."""
    assert slot.outer is not None
    factor = 1 / slot.outer.scale

    def as_content(planned: Plan) -> Plan:
        props: Props = rescaled(planned.props, factor) | {"slotOrigin": planned.id.partition(";")[2]}
        if planned.type == "INSTANCE":
            scale = {"scaleFactor": props["scaleFactor"] * factor} if "scaleFactor" in props else {}
            return planned._replace(props=props | scale)
        return planned._replace(props=props, children=[as_content(each) for each in planned.children])

    return [as_content(plan(document, child)) for child in document.children(slot)]


def _create(document: Document, planned: Plan, parent: Record, index: int | None, copies: dict[str, Record]) -> None:
    record = copies[planned.id] = document.create(planned.type, parent, planned.props, index)
    for child in planned.children:
        _create(document, child, record, None, copies)


def create_all(document: Document, plans: list[Plan], parent: Record) -> None:
    copies: dict[str, Record] = {}
    for each in plans:
        _create(document, each, parent, None, copies)
    relink(document, copies)
