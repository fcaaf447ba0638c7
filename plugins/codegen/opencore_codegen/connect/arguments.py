"""Matches an instance's properties with the props that the project's component declares."""

from __future__ import annotations

from typing import NamedTuple

from opencore.document import Record
from opencore_codegen.connect.instances import Property
from opencore_codegen.connect.typescript import Interface
from opencore_codegen.semantics.states import TRANSIENT, as_flag, state_of
from opencore_codegen.spelling import camel, words_of

_ATTRIBUTES = ("disabled", "placeholder")
_SHORT = {"xs": "extrasmall", "sm": "small", "md": "medium", "lg": "large", "xl": "extralarge"}
_UNSAID = ("default", "enabled", "rest", "normal")


class Arguments(NamedTuple):
    props: dict[str, str | bool]
    slots: dict[str, str | Record]
    unmatched: list[str]


def _plain(text: str) -> str:
    joined = "".join(words_of(text)) or text
    return _SHORT.get(joined, joined)


def arguments_for(properties: dict[str, Property], interface: Interface | None) -> Arguments:
    """Where the source declares nothing, the design's names stand."""
    found = Arguments({}, {}, [])
    if interface is None or not (interface.props or interface.passes_on):
        for name, (type, value) in properties.items():
            if isinstance(value, Record):
                found.slots["children" if type == "SLOT" and "children" not in found.slots else camel(name, "slot")] = (
                    value
                )
            elif value is not None:
                flag = as_flag(value) if type == "VARIANT" and value.lower() in ("true", "false") else None
                found.props[camel(name, "value")] = value if flag is None else flag
        return found
    declared = {_plain(name): name for name in (*(_ATTRIBUTES if interface.passes_on else ()), *interface.props)}
    takes_children = interface.passes_on or "children" in interface.props
    for name, (type, value) in properties.items():
        prop = declared.get(_plain(name)) or declared.get(f"is{_plain(name)}")
        if value is None:
            continue
        if type == "VARIANT":
            is_matched = _variant(found, name, value, prop, interface, declared)
        elif prop and prop != "children":
            (found.slots if isinstance(value, Record) else found.props)[prop] = value
            is_matched = True
        elif is_matched := type in ("TEXT", "SLOT") and takes_children and "children" not in found.slots:
            found.slots["children"] = value
        if not is_matched and type != "BOOLEAN":  # What a boolean hides is left out of the call anyway.
            found.unmatched.append(name)
    return found


def _variant(
    found: Arguments, axis: str, value: str, prop: str | None, interface: Interface, declared: dict[str, str]
) -> bool:
    """By its name, or by a prop that takes its value: the design's `Kind=Primary` may be `variant="primary"`."""
    for name in [prop] if prop else interface.props:
        if option := next((each for each in interface.props.get(name, ()) if _plain(each) == _plain(value)), None):
            found.props[name] = option
            return True
    flag = as_flag(value)
    if prop and (flag is not None or not interface.props.get(prop)):
        found.props.update({prop: value} if flag is None else {prop: True} if flag else {})
        return True
    if named := declared.get(_plain(value)) or declared.get(f"is{_plain(value)}"):  # As in State=Disabled.
        found.props[named] = True
        return True
    return flag is False or value.lower() in _UNSAID or state_of(axis, value, "") in TRANSIENT
