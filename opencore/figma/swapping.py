"""Gives an instance another component, and moves its overrides to the layers that stand for the old ones."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple

from opencore.document import PROPERTIES, Document, Props, Record, overlay, source_path, value_of
from opencore.document.extent import check_no_cycle
from opencore.document.instances import scope_of
from opencore.document.node_types import SHAPES
from opencore.figma import slot_content
from opencore.figma.copying import standalone_props
from opencore.figma.variants import definitions_of, dependents

Trail = list[tuple[str, str, int]]
"""The way to a layer: at each level its type, its name, and which of its namesakes it is."""


def swap(document: Document, id: str, target: Record) -> None:
    """Writes discard expanded instances, so the instance is looked up by its id after each."""
    scope = scope_of(_get(document, id), document.records)
    owner, prefix, old = scope.owner, scope.prefix, scope.component
    if old is target:
        return
    check_no_cycle(document, owner, [target])
    holders = slot_content.shown_holders(document, owner)
    _drop_given(document, owner, id)
    own = standalone_props(document, _get(document, id))
    carried = _carried(document, owner, prefix.removesuffix(";"), own.get("overridesByPath", {}))
    carried += _carried_by_dependents(document, owner, prefix)
    values = _carried_values(own.get("propertyValues", {}), old, target)
    document.set(_get(document, id), {"componentId": target.id, **({"propertyValues": values} if values else {})})
    record = _get(document, id)
    if (key := record.props.get("propertyReferences", {}).get("mainComponent")) and record.outer is not None:
        document.set(record.outer.instance, {"propertyValues": {key: target.id}})
    for each in carried:
        _rehome(document, each)
    _add_given(document, owner, id)
    slot_content.rehome(document, holders, id)
    slot_content.bring_back(document, owner, prefix, id)


def _get(document: Document, id: str) -> Record:
    record = document.get(id)
    assert record is not None
    return record


def _given(document: Document, id: str, *, only_swapped: bool) -> dict[str, Props]:
    """What an instance's component says of the layers of its nested instances, such as an icon's colour, by path.

    Once a nested instance is swapped, that has to be kept as an override, though it is not the user's.
    """
    given = {}
    for slot in list(document.walk(_get(document, id)))[1:]:
        source = slot.source
        if source is None or not (layers := source.props.get("overridesByPath")):
            continue
        if not only_swapped or slot.props.get("componentId") != source.props.get("componentId"):
            for each in _carried(document, source, "", layers):
                if found := _follow(document, slot, each.trail):
                    given[source_path(found)] = _fitting(each.layer, found)
    return given


def _drop_given(document: Document, owner: Record, id: str) -> None:
    if overrides := dict(owner.props.get("overridesByPath", {})):
        for path, layer in _given(document, id, only_swapped=False).items():
            kept = {
                name: value for name, value in overrides.pop(path, {}).items() if (name, value) not in layer.items()
            }
            overrides |= {path: kept} if kept else {}
        document.set(owner, {"overridesByPath": overrides})


def _add_given(document: Document, owner: Record, id: str) -> None:
    if given := _given(document, id, only_swapped=True):
        overrides = owner.props.get("overridesByPath", {})
        for path, layer in given.items():
            overlay(layer, overrides.get(path, {}))
        document.set(owner, {"overridesByPath": overrides | given})


def _fitting(layer: Props, record: Record) -> Props:
    return {name: v for name, v in layer.items() if name not in PROPERTIES or record.type in PROPERTIES[name].types}


class _Override(NamedTuple):
    """An override below an instance that is about to show another component."""

    owner: Record
    top: str
    """The id of that instance, as `owner` shows it."""
    path: str
    trail: Trail
    layer: Props


def _carried(document: Document, owner: Record, top_path: str, layers: Mapping[str, Props]) -> list[_Override]:
    """`layers` has paths from the instance at `top_path`. Outer ones come first, since they may swap again."""
    top, prefix = (f"I{owner.id};{top_path}", f"{top_path};") if top_path else (owner.id, "")
    return [
        _Override(owner, top, prefix + path, _trail(document, found, top), layers[path])
        for path in sorted(layers, key=lambda path: path.count(";"))
        if (found := document.get(f"I{owner.id};{prefix}{path}"))
    ]


def _carried_by_dependents(document: Document, owner: Record, prefix: str) -> list[_Override]:
    """Where the instance is part of a component, the instances of that one have overrides below it too."""
    carried, marker = [], f";{owner.id};{prefix}"
    for user in dependents(document, owner.ancestors()):
        by_top: dict[str, dict[str, Props]] = {}
        for path, layer in user.props.get("overridesByPath", {}).items():
            before, found, below = f";{path}".partition(marker)
            if found:
                by_top.setdefault((before + found).strip(";"), {})[below] = layer
        for top_path, layers in by_top.items():
            carried += _carried(document, user, top_path, layers)
    return carried


def _rehome(document: Document, override: _Override) -> None:
    top = document.get(override.top)
    if top is not None and (found := _follow(document, top, override.trail)):
        overrides = dict(override.owner.props.get("overridesByPath", {}))
        overrides.pop(override.path, None)
        merged = dict(overrides.get(source_path(found), ()))
        overlay(merged, _fitting(override.layer, found))
        document.set(override.owner, {"overridesByPath": overrides | {source_path(found): merged}})


def _step(document: Document, record: Record) -> tuple[str, str]:
    """A layer goes by the name that its component gave it. Shapes are alike, so a swapped icon keeps its colour."""
    source = record.source or record
    is_shape = record.type in SHAPES or record.type == "BOOLEAN_OPERATION"
    return "SHAPE" if is_shape else record.type, value_of(document.authored(source), "name")


def _trail(document: Document, record: Record, top: str) -> Trail:
    trail = []
    while record.id != top and record.parent is not None:
        step = _step(document, record)
        namesakes = [each for each in record.parent.children if _step(document, each) == step]
        trail.append((*step, namesakes.index(record)))
        record = record.parent
    return trail[::-1]


def _follow(document: Document, root: Record, trail: Trail) -> Record | None:
    """The layer at the same trail; or the only one of that name; or the only text."""
    found = root
    for type, name, index in trail:
        namesakes = [each for each in document.children(found) if _step(document, each) == (type, name)]
        if index >= len(namesakes):
            break
        found = namesakes[index]
    else:
        return found
    type, name, _ = trail[-1]
    alike = [each for each in document.walk(root) if _step(document, each)[0] == type and each is not root]
    named = [each for each in alike if _step(document, each)[1] == name]
    only = named or (alike if type == "TEXT" else [])
    return only[0] if len(only) == 1 else None


def _carried_values(values: Props, old: Record | None, new: Record) -> Props:
    """Property values, under the keys that `new` has for properties of the same name and type."""
    before = definitions_of(old) if old else {}
    keys = {(key.partition("#")[0], each["type"]): key for key, each in definitions_of(new).items()}
    pairs = ((keys.get((key.partition("#")[0], before[key]["type"])), values[key]) for key in values if key in before)
    return {key: value for key, value in pairs if key is not None}
