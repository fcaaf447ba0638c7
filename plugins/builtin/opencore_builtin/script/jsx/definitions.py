"""Component properties: how JSX names and declares them, and ties layers to them."""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import Any

from opencore import Node
from opencore.document import PROPERTIES, kinds
from opencore.errors import InvalidValueError, show, suggest
from opencore_builtin.script.jsx.syntax import as_text

any_object = kinds.map_of(kinds.json_value)


def _squeezed(name: str) -> str:
    return re.sub(r"[\s_-]", "", name).casefold()


def key_of(name: str, keys: Iterable[str], *, exact: bool = False) -> str | None:
    """The full key, such as `Show icon#4:0`, that `showIcon` means."""
    labels = {key: key.rpartition("#")[0] or key for key in keys}
    matches = [key for key, label in labels.items() if name in (key, label)]
    if not exact:
        matches += [key for key, label in labels.items() if _squeezed(label) == _squeezed(name)]
    return matches[0] if matches else None


def known_key(name: str, keys: Iterable[str]) -> str:
    key = key_of(name, keys)
    if key is None:
        labels = [each.split("#")[0] for each in keys]
        raise InvalidValueError(
            f"the component has no property {show(name)}.{suggest(name, labels)} It has: {', '.join(labels) or 'none'}"
        )
    return key


def property_value(node: Node, type: str, value: Any) -> Any:
    if type == "INSTANCE_SWAP":
        return node.figma.component(kinds.string(value)).id
    return kinds.boolean(value) if type == "BOOLEAN" else as_text(value)


def define_properties(component: Node, properties: Any) -> None:
    """From `{Label: "Save", "Show icon": true, Icon: {type: "INSTANCE_SWAP", defaultValue: "Heart"}}`."""
    for name, default in any_object(properties).items():
        type, options = "BOOLEAN" if isinstance(default, bool) else "TEXT", {}
        if isinstance(default, dict):
            definition = PROPERTIES["propertyDefinitions"].kind({name: default})[name]
            type, default = definition["type"], definition["defaultValue"]
            options = {key: value for key, value in definition.items() if key not in ("type", "defaultValue")}
        component.add_component_property(name, type, property_value(component, type, default), options or None)


def refer(node: Node, references: Any) -> None:
    """Tie a layer's fields to properties of the component around it, by their names."""
    owners = [each for each in node.record.ancestors() if each.type in ("COMPONENT", "COMPONENT_SET")]
    keys = [key for owner in owners for key in owner.props.get("propertyDefinitions", ())]
    fields = kinds.map_of(kinds.string)(references)
    chosen = dict(node.value("propertyReferences"))
    for field, name in fields.items():
        if field == "slotContentId" and key_of(name, keys) is None:
            keys.append(node.figma.wrap(owners[-1]).add_component_property(name, "SLOT", ""))
        chosen[field] = known_key(name, keys)
    node.component_property_references = chosen
