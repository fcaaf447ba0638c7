"""Instances, with their properties and overrides."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from opencore import Node
from opencore.document import kinds
from opencore.errors import InvalidValueError, show, suggest
from opencore_builtin.script.hooks import Element, JsxBuilder
from opencore_builtin.script.jsx.definitions import any_object, key_of, known_key, property_value
from opencore_builtin.script.jsx.elements.slots import fill_slots
from opencore_builtin.script.jsx.props import rules_for

_SOURCES = ("of", "component", "componentId")
_MOST_PATHS_NAMED = 5


def instance(builder: JsxBuilder, element: Element) -> Node:
    props = element.props
    source = next((name for name in _SOURCES if props.get(name) is not None), None)
    if source is None:
        raise InvalidValueError('name the component, by id or name: <Instance of="Button" />')
    with builder.at(element, source):
        node = builder.figma.component(kinds.string(props[source])).create_instance()
    builder.adopt(node, replace(element, children=[]), [*_SOURCES, *_configure(builder, element, node)])
    fill_slots(builder, node, element.children)
    return node


def _configure(builder: JsxBuilder, element: Element, node: Node) -> list[str]:
    """Set an instance's component properties and overrides, and give the props that this took."""
    props, definitions = element.props, node.component_properties
    own, chosen = ["overrides", "properties"], {}
    for name, value in props.items():
        # An exact match wins over a prop of ours, as in `Opacity="Low"` beside `opacity={0.5}`.
        key = key_of(name, definitions, exact=name in rules_for("INSTANCE"))
        if key is not None and value is not None and name not in (*own, *_SOURCES, "name", "key"):
            chosen[key] = value
            own.append(name)
    with builder.at(element, "properties"):
        given = any_object(props.get("properties") or {})
        chosen |= {known_key(name, definitions): value for name, value in given.items()}
    if chosen:
        node.set_properties({key: property_value(node, definitions[key]["type"], each) for key, each in chosen.items()})
    with builder.at(element, "overrides"):
        for target, value in any_object(props.get("overrides") or {}).items():
            _override(builder, element, node, target, value)
    return own + [label for key in definitions if (label := key.split("#")[0]) not in props]


def _override(builder: JsxBuilder, element: Element, root: Node, target: str, value: Any) -> None:
    """`"Label:characters": "Save"`, or `"Label": {characters: "Save"}`."""
    paths = _paths(root)
    name, _, prop = target.rpartition(":")
    if isinstance(value, dict) and (not name or _matching(paths, target)):
        name, props = target, value
    elif name:
        props = {prop: value}
    else:
        raise InvalidValueError(f'expected a key such as "{target}:characters", got {show(target)}')
    matches = _matching(paths, name)
    if not matches:
        spellings = [each for path in paths.values() for each in (path[-1], "/".join(path))]
        raise InvalidValueError(f"the component has no layer named {show(name)}.{suggest(name, spellings)}")
    if len(matches) > 1:
        spelt = ["/".join(paths[id]) for id in matches]
        keys = [
            path if spelt.count(path) == 1 else id.partition(";")[2] for id, path in zip(matches, spelt, strict=True)
        ]
        choices = ", ".join(map(show, keys[:_MOST_PATHS_NAMED]))
        builder.warn(element, "overrides", f"{show(name)} changed {len(matches)} layers. For one, write: {choices}.")
    places = dict.fromkeys(props, element.places.get("overrides", element.offset))
    for id in matches:
        layer = root.figma.get_node_by_id(id)
        if layer is None:  # It was inside an earlier match, which has been swapped.
            continue
        part, own = replace(element, tag=layer.type.title(), props=props, places=places), []
        if layer.kind == "INSTANCE":
            if props.get("of") is not None:
                layer.swap_component(layer.figma.component(kinds.string(props["of"])))
            own = ["of", *_configure(builder, part, layer)]
        builder.restyle(layer, part, own)


def _paths(root: Node) -> dict[str, tuple[str, ...]]:
    """By id, each layer's name after those of the layers around it."""
    paths: dict[str, tuple[str, ...]] = {}
    for layer in root.descendants():
        assert layer.record.parent is not None
        paths[layer.id] = (*paths.get(layer.record.parent.id, ()), layer.name)
    return paths


def _matching(paths: dict[str, tuple[str, ...]], wanted: str) -> list[str]:
    """By name or source path; or else by a path of names, whole if there is one, or skipping levels."""
    return (
        [id for id, path in paths.items() if wanted in (path[-1], id.partition(";")[2])]
        or [id for id, path in paths.items() if wanted == "/".join(path)]
        or [id for id, path in paths.items() if _leads_to(wanted, path)]
    )


def _leads_to(wanted: str, path: tuple[str, ...]) -> bool:
    """Names may hold slashes themselves, so `wanted` is not split."""
    if not wanted.endswith(f"/{path[-1]}"):
        return False
    rests = {wanted.removesuffix(path[-1])}
    for name in path[:-1]:
        rests |= {rest.removeprefix(f"{name}/") for rest in rests}
    return "" in rests
