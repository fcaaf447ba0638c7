"""`<Slot>`: declares a slot in a component, and fills one in an instance."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from opencore import Node
from opencore.errors import InvalidValueError, show, suggest
from opencore_builtin.script.hooks import Element, JsxBuilder
from opencore_builtin.script.jsx.syntax import as_text, flatten


def slot(builder: JsxBuilder, element: Element) -> Node:
    name = as_text(element.props.get("name") or "Slot")
    props = element.props | {"name": name, "componentPropertyReferences": {"slotContentId": name}}
    if element.get("flex", "flexDirection", "display", "wrap", "layoutMode", "grid", "columns") is None:
        props["flex"] = "col"
    return builder.build(replace(element, tag="Frame", props=props))


def fill_slots(builder: JsxBuilder, instance: Node, children: list[Any]) -> None:
    """A `<Slot>` fills the slot of its name, and the other children fill the only slot."""
    children = [child for child in flatten(children) if not isinstance(child, str) or child.strip()]
    named = [child for child in children if isinstance(child, Element) and child.tag.lower() == "slot"]
    loose = [child for child in children if not any(child is each for each in named)]
    slots = _slots_of(instance) if children else {}
    for element in [*named, *([Element("Slot", {}, loose)] if loose else [])]:
        with builder.at(element, "name"):
            id = _choose(slots, element.props.get("name"))
        node = instance.figma.node(id)
        builder.restyle(node, element, ["name"])
        while default_content := node.children:
            default_content[-1].remove()
        builder.fill(node, element.children)


def _slots_of(instance: Node) -> dict[str, str]:
    """Ids by the names of their properties. Those of a nested instance come after its name and a slash."""
    slots: dict[str, str] = {}
    for record in instance.document.walk(instance.record):
        if record.type == "SLOT" and record.outer is not None:
            name = record.props["propertyReferences"]["slotContentId"].rpartition("#")[0]
            owner = instance.figma.wrap(record.outer.instance)
            slots.setdefault(name if owner == instance else f"{owner.name}/{name}", instance.figma.wrap(record).id)
    return slots


def _choose(slots: dict[str, str], name: Any) -> str:
    if not slots:
        raise InvalidValueError("the component has no slot, so it cannot have children. Give the component a <Slot>")
    if name is None and len(slots) == 1:
        return next(iter(slots.values()))
    if name is None or (name := as_text(name)) not in slots:
        problem = 'say which slot, with <Slot name="…">.' if name is None else f"there is no slot {show(name)}."
        raise InvalidValueError(f"{problem}{suggest(name or '', slots)} The slots are: {', '.join(slots)}")
    return slots[name]
