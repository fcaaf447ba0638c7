"""Turns elements into buttons, links, checkboxes and fields."""

from __future__ import annotations

import re

from opencore.document import value_of
from opencore_codegen.css.layer import DRAWN, CssLayer
from opencore_codegen.hooks import Value
from opencore_codegen.reading.element import LayerElement
from opencore_codegen.semantics import reactions
from opencore_codegen.semantics.fields import FOCUS_RING, make_field
from opencore_codegen.semantics.naming import spoken_name
from opencore_codegen.semantics.roles import CHECKABLES, FIELDS, Roles, component_of, texts_in
from opencore_codegen.semantics.states import states_of, variant_values
from opencore_codegen.spelling import slug

_SUBMITS = re.compile(
    r"(?:save|submit|send|sign ?(?:in|up)|log ?in|create|continue|subscribe|apply|update|pay)\b", re.I
)


def make_control(element: LayerElement, layer: CssLayer, role: str, roles: Roles) -> None:
    component = component_of(layer.document, layer.record) if layer.type in ("INSTANCE", "COMPONENT") else None
    states = states_of(variant_values(component), role) if component else frozenset()
    words = " ".join(each["characters"] for each in texts_in(layer) if each["visible"]).strip()
    if role in FIELDS:
        make_field(element, layer, role, roles.buttons_in(layer))
    elif role in CHECKABLES:
        _make_checkable(element, layer, role, is_checked="checked" in states if component else _is_ticked(layer))
    elif role == "link":
        element.tag = "a"
        element.attributes["href"] = reactions.address(layer) or f"/{slug(words or _spoken(layer))}"
        for inner in element.walk():
            if inner is not element and inner.tag == "a":
                element.attributes["href"], inner.tag = inner.attributes.pop("href"), "span"
    else:
        element.tag, element.attributes["type"] = "button", "button"
        element.style["cursor"] = "pointer"
        texts = (each for each in element.walk_layers() if each.is_text and "text-align" not in each.style)
        if any(each.style.get("white-space") != "nowrap" for each in texts):
            element.style["text-align"] = "left"
    control = next((each for each in element.walk_layers() if each.takes_attributes), element)
    if not words and role not in FIELDS:
        control.attributes["aria-label"] = _spoken(layer)
    if "disabled" in states:
        control.attributes["disabled"] = True


def _spoken(layer: CssLayer) -> str:
    names = [layer["name"]]
    while layer.children and layer.type not in DRAWN:
        layer = layer.children[-1]
        names.append(layer["name"])
    return spoken_name(*names)


def _make_checkable(element: LayerElement, layer: CssLayer, role: str, *, is_checked: bool) -> None:
    """The real input is out of sight, and the designed box shows its state."""
    attributes: dict[str, Value] = {"type": "radio" if role == "radio" else "checkbox"}
    attributes |= {"role": "switch"} if role == "switch" else {}
    attributes |= {"checked": True} if is_checked else {}
    if role == "radio" and (parent := layer.record.parent) and layer.type != "COMPONENT":
        attributes["name"] = slug(value_of(layer.document.values(parent), "name"))
    hidden = {"position": "absolute", "opacity": "0"}
    control = LayerElement("input", hidden, [], attributes, takes_attributes=True, key=("input", 0), label="input")
    element.tag, element.children = "label", [control, *element.children]
    element.style.setdefault("position", "relative")
    element.style |= {"cursor": "pointer"} | {f"has-focus-visible:{name}": value for name, value in FOCUS_RING.items()}


def _is_ticked(layer: CssLayer) -> bool:
    return any(
        re.search(r"\b(?:check|tick|checked|on|checkmark)\b", each["name"], re.I) or _is_ticked(each)
        for each in layer.children
    )


def label_from_neighbours(parent: LayerElement) -> None:
    """A control without words of its own is named by the text beside it."""
    children = [each for each in parent.layers() if each.shown]
    inputs = [(child, each) for child in children for each in _own_inputs(child)]
    for child, control in inputs:
        at = children.index(child)
        is_checkable = control.attributes.get("type") in ("checkbox", "radio")
        near = [*children[max(0, at - 1) : at], *(children[at + 1 : at + 2] if is_checkable else ())]
        text = next(
            (inner for each in near for inner in each.walk_layers() if inner.is_text and not _has_control(each)), None
        )
        if text is None or not text.words().strip():
            continue
        control.attributes["aria-label"] = text.words().strip()
        is_plain = (
            parent.tag == "div"
            and not parent.usage
            and not any(_has_control(each) for each in children if each is not child)
        )
        if (
            is_plain
            and len(inputs) == 1
            and len(children) <= 3
            and not is_checkable
            and not _has_control(child, but=control)
        ):
            parent.tag = "label"
            if not child.usage:
                del control.attributes["aria-label"]


def _own_inputs(element: LayerElement) -> list[LayerElement]:
    """That of a field which is this very element, if it has no label."""
    if not element.is_control:
        return []
    return [each for each in element.walk_layers() if each.takes_attributes and "aria-label" in each.attributes][:1]


def _has_control(element: LayerElement, but: LayerElement | None = None) -> bool:
    tags = ("a", "button", "label", *FIELDS)
    return any(each is not but and (each.tag in tags or each.kind != "element") for each in element.walk())


def choose_submit(form: LayerElement) -> None:
    buttons = [each for each in form.walk_layers() if each.tag == "button" and _SUBMITS.match(each.words())]
    if buttons:
        buttons[-1].attributes["type"] = "submit"
