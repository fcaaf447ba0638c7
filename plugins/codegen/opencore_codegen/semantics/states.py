"""Which variants stand for the states that a browser tracks itself."""

from __future__ import annotations

import re
from collections.abc import Mapping

from opencore.document import Record, value_of
from opencore_codegen.spelling import words_of

ORDER = ("checked", "hover", "focus", "active", "disabled")
TRANSIENT = frozenset({"hover", "focus", "active"})
_WORDS = {
    "hover": ("hover", "hovered", "hovering", "mouseover"),
    "focus": ("focus", "focused", "focussed", "focusvisible"),
    "active": ("pressed", "press", "pressing"),
    "disabled": ("disabled",),
    "checked": ("checked", "selected", "on", "active", "ticked"),
}
_STATES = {word: state for state, words in _WORDS.items() for word in words}
_OR = re.compile(r"\s*(?:[/|]| or )\s*")
_TRUE, _FALSE = ("true", "yes", "on"), ("false", "no", "off")
_NATIVE = dict.fromkeys(("button", "input", "textarea", "select"), TRANSIENT | {"disabled"})
_NATIVE |= dict.fromkeys(("checkbox", "radio", "switch"), frozenset(ORDER))


def variant_values(component: Record) -> dict[str, str]:
    if component.parent is None or component.parent.type != "COMPONENT_SET":
        return {}
    name: str = value_of(component.props, "name")
    pairs = (part.partition("=") for part in name.split(","))
    return {axis.strip(): value.strip() for axis, equals, value in pairs if equals} or {"Variant": name}


def as_flag(value: str) -> bool | None:
    return True if value.lower() in _TRUE else False if value.lower() in _FALSE else None


def state_of(axis: str, value: str, role: str) -> str:
    """Of `State=Hover` or `Disabled=True`. Only a control can be disabled, and only a checkable one checked."""
    flag, named = as_flag(value), _STATES.get("".join(words_of(axis)).removeprefix("is"), "")
    state = (named if flag else "") if named and flag is not None else _STATES.get("".join(words_of(value)), "")
    state = "focus" if value.lower() == "active" and role in ("input", "textarea", "select") else state
    return state if state in _NATIVE.get(role, TRANSIENT) else ""


def alternatives(values: dict[str, str], role: str) -> list[dict[str, str]]:
    """`State=Hover/Focus` is two variants with one look. Where a part is no state, the whole stays a value too."""
    for axis, value in values.items():
        parts = _OR.split(value)
        states = [each for each in parts if state_of(axis, each, role) in TRANSIENT]
        if states and len(parts) > 1:
            return [*[values] * (len(states) < len(parts)), *(values | {axis: each} for each in states)]
    return [values]


def states_of(values: Mapping[str, str], role: str) -> frozenset[str]:
    return frozenset(filter(None, (state_of(axis, value, role) for axis, value in values.items())))
