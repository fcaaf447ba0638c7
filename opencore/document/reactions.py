"""Prototype reactions, as the Plugin API has them. Times are in seconds."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from opencore.document.kinds import (
    Kind,
    boolean,
    choice,
    integer,
    json_value,
    list_of,
    optional,
    point,
    real,
    record,
    size,
    string,
    tagged,
)
from opencore.errors import InvalidValueError

Shape = dict[str, Any]


def _variants(names: str, required: Mapping[str, Kind[Any]], **others: Kind[Any]) -> dict[str, Kind[Shape]]:
    return dict.fromkeys(names.split(), record({"type": string, **required}, **others))


_trigger = tagged(
    "type",
    _variants("ON_CLICK ON_HOVER ON_PRESS ON_DRAG ON_MEDIA_END", {})
    | _variants("AFTER_TIMEOUT", {"timeout": size})
    | _variants("MOUSE_UP MOUSE_DOWN MOUSE_ENTER MOUSE_LEAVE", {}, delay=size, deprecatedVersion=boolean)
    | _variants("ON_KEY_DOWN", {"keyCodes": list_of(integer())}, device=string)
    | _variants("ON_MEDIA_HIT", {"mediaHitTime": size}),
)
_EASINGS = """EASE_IN EASE_OUT EASE_IN_AND_OUT LINEAR EASE_IN_BACK EASE_OUT_BACK EASE_IN_AND_OUT_BACK
    CUSTOM_CUBIC_BEZIER GENTLE QUICK BOUNCY SLOW CUSTOM_SPRING"""
_easing = record(
    {"type": choice(*_EASINGS.split())},
    easingFunctionCubicBezier=record(dict.fromkeys(("x1", "y1", "x2", "y2"), real)),
    easingFunctionSpring=record(dict.fromkeys(("mass", "stiffness", "damping"), size), initialVelocity=real),
)
_transition = tagged(
    "type",
    _variants("DISSOLVE SMART_ANIMATE SCROLL_ANIMATE", {}, easing=_easing, duration=size)
    | _variants(
        "MOVE_IN MOVE_OUT PUSH SLIDE_IN SLIDE_OUT",
        {"direction": choice("LEFT", "RIGHT", "TOP", "BOTTOM")},
        matchLayers=boolean,
        easing=_easing,
        duration=size,
    ),
)
_id = optional(string)
_navigation = choice("NAVIGATE", "SWAP", "OVERLAY", "SCROLL_TO", "CHANGE_TO")
_RESETS = ("preserveScrollPosition", "resetVideoPosition", "resetScrollPosition", "resetInteractiveComponents")
_block = record({"actions": list_of(lambda value: _action(value))}, condition=json_value)
_action: Kind[Shape] = tagged(
    "type",
    _variants(
        "NODE",
        {"destinationId": _id},
        navigation=_navigation,
        transition=optional(_transition),
        overlayRelativePosition=point,
        **dict.fromkeys(_RESETS, boolean),
    )
    | _variants("BACK CLOSE", {})
    | _variants("URL", {"url": string}, openInNewTab=boolean)
    | _variants("SET_VARIABLE", {"variableId": _id}, variableValue=json_value)
    | _variants("SET_VARIABLE_MODE", {"variableCollectionId": _id, "variableModeId": _id})
    | _variants("CONDITIONAL", {"conditionalBlocks": list_of(_block)})
    | _variants(
        "UPDATE_MEDIA_RUNTIME", {"mediaAction": string}, destinationId=_id, amountToSkip=real, newTimestamp=real
    ),
)
reaction = record({"trigger": optional(_trigger)}, action=optional(_action), actions=list_of(_action))
"""What a write must be. The property itself takes any JSON, which is what older files hold."""


def interactions(values: Mapping[str, Any]) -> list[Shape]:
    """A node's well-formed reactions, each as `{trigger, actions}` with a trigger, and with defaults filled in."""
    found = []
    for stored in values.get("reactions", ()):
        with suppress(InvalidValueError):
            each = reaction(stored)
            actions = each.get("actions") or ([each["action"]] if each.get("action") else [])
            if each["trigger"]:
                found.append({"trigger": each["trigger"], "actions": [_complete(action) for action in actions]})
    return found


def _complete(action: Shape) -> Shape:
    if action["type"] != "NODE":
        return action
    transition = action.get("transition")
    transition = transition and {"easing": {"type": "EASE_OUT"}, "duration": 0.3} | transition
    return {"navigation": "NAVIGATE"} | action | {"transition": transition}
