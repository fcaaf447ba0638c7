"""Components, instances, variables and modes."""

from __future__ import annotations

from opencore import FigmaAPI, Node, ToolError
from opencore.document.node_types import COMPONENTS, SECTIONS
from opencore_studio import wording
from opencore_studio.edits.base import Done, edit, parent_of
from opencore_studio.edits.spans import Span
from opencore_studio.edits.structure import framed


def _instances(nodes: list[Node]) -> list[Node]:
    if not (found := [node for node in nodes if node.kind == "INSTANCE"]):
        raise ToolError("This is for instances. Select one.")
    return found


@edit()
def make_component(figma: FigmaAPI, nodes: list[Node]) -> Done:
    subject = wording.layers(nodes)
    if any(each.type in (*COMPONENTS, *SECTIONS) for node in nodes for each in node.record.subtree()):
        raise ToolError("A component cannot hold a main component or a section. Select other layers.")
    made = figma.create_component_from_node(nodes[0] if len(nodes) == 1 else framed(figma, nodes))
    return Done(f"Made a component of {subject}", [made])


@edit()
def detach(figma: FigmaAPI, nodes: list[Node]) -> Done:
    instances = _instances(nodes)
    return Done(f"Detached {wording.layers(instances)}", [node.detach_instance() for node in instances])


@edit()
def reset(figma: FigmaAPI, nodes: list[Node]) -> Done:
    for node in _instances(nodes):
        node.reset_overrides()
    return Done(f"Reset {wording.layers(nodes)}")


@edit()
def swap(figma: FigmaAPI, nodes: list[Node], component: str) -> Done:
    subject = wording.layers(nodes)
    for node in _instances(nodes):
        node.swap_component(figma.component(component))
    return Done(f"Swapped {subject} for {wording.layers([figma.node(component)])}")


@edit()
def set_property(figma: FigmaAPI, nodes: list[Node], key: str, value: bool | str) -> Done:
    """Where no variant has this value with all the others as they are, the one that differs least is taken."""
    subject = wording.layers(nodes)
    for node in _instances(nodes):
        now, main = node.variant_properties or {}, node.main_component
        variants = parent_of(main).children if main and key in now else []
        having = [values for each in variants if (values := each.variant_properties or {}).get(key) == value]
        node.set_properties(max(having, key=lambda each: len(each.items() & now.items()), default={key: value}))
    return Done(f"Changed {wording.quoted(key.partition('#')[0])} of {subject}")


@edit()
def bind(figma: FigmaAPI, nodes: list[Node], fields: list[str], variable: str | None, span: Span = None) -> Done:
    for node in nodes:
        for field in fields:
            if span and field in ("fontSize", "lineHeight", "letterSpacing"):
                node.set_range_bound_variable(*span, field, variable)
            else:
                node.bind(field, variable)
    return Done(wording.changed(fields, wording.layers(nodes)))


@edit()
def set_mode(figma: FigmaAPI, nodes: list[Node], collection: str, mode: str | None) -> Done:
    for node in nodes:
        if mode:
            node.set_explicit_variable_mode_for_collection(collection, mode)
        else:
            node.clear_explicit_variable_mode_for_collection(collection)
    return Done(wording.changed(["variableModes"], wording.layers(nodes)))
