"""Reactions, flows, fixed children and annotations. A reader of one item gives None for a kind that we lack."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import takewhile

from opencore.document import Props
from opencore.document.node_types import SECTIONS
from opencore_fig import names
from opencore_fig import prototype_names as spelled
from opencore_fig.raw import NO_GUID, Raw, color, id_of, plain_value, point, real, size
from opencore_fig.reading.index import Index

_BREAK, _TAG = re.compile(r"</(?:p|li|h\d)>|<br ?/?>"), re.compile(r"<[^<>]*>")


def read_reaction(index: Index, raw: Raw) -> Props | None:
    if raw.get("isDeleted") or (trigger := _trigger(raw.get("event", {}))) is None:
        return None
    return {"trigger": trigger, "actions": _actions(index, raw.get("actions", []))}


def old_reactions(index: Index, node: Raw, value: object) -> Props:
    """A node once had one reaction, in fields of its own."""
    reaction = None if "prototypeInteractions" in node else read_reaction(index, {"event": node, "actions": [node]})
    actions = reaction["actions"] if reaction else []
    return {"reactions": [reaction]} if actions and actions[0].get("destinationId", True) else {}


def _trigger(event: Raw) -> Props | None:
    stored = event.get("interactionType", "ON_CLICK")
    if (type := spelled.TRIGGERS.get(stored) or spelled.OLD_TRIGGERS.get(stored)) is None:
        return None
    trigger: Props = {"type": type} | ({"deprecatedVersion": True} if stored in spelled.OLD_TRIGGERS else {})
    if type == "AFTER_TIMEOUT":
        trigger["timeout"] = size(event.get("transitionTimeout", 0.8))
    elif type == "ON_MEDIA_HIT":
        trigger["mediaHitTime"] = size(event.get("mediaHitTime", 0))
    elif type == "ON_KEY_DOWN":
        keys = event.get("keyTrigger", {})
        trigger["keyCodes"] = [int(code) for code in keys.get("keyCodes", ())]
        trigger |= {"device": str(keys["triggerDevice"])} if "triggerDevice" in keys else {}
    elif type.startswith("MOUSE") and "interactionDuration" in event:
        trigger["delay"] = size(event["interactionDuration"]) if event.get("interactionMaintained", True) else 0
    return trigger


def _actions(index: Index, raws: list[Raw]) -> list[Props]:
    return [action for raw in raws if (action := read_action(index, raw))]


def read_action(index: Index, raw: Raw) -> Props | None:
    target = raw.get("transitionNodeID", NO_GUID)
    destination = None if target == NO_GUID else id_of(target)
    match raw.get("connectionType", "INTERNAL_NODE" if destination else "NONE"):
        case "BACK" | "CLOSE" as type:
            return {"type": type}
        case "URL":
            tab = {"openInNewTab": bool(raw["openUrlInNewTab"])} if "openUrlInNewTab" in raw else {}
            return {"type": "URL", "url": str(raw.get("connectionURL", "")), **tab}
        case "INTERNAL_NODE" if navigation := spelled.NAVIGATIONS.get(raw.get("navigationType", "NAVIGATE")):
            action: Props = {"type": "NODE", "destinationId": destination, "navigation": navigation}
            action |= {name: bool(raw[field]) for field, name in spelled.ACTION_FLAGS.items() if field in raw}
            offset = {name: point(raw[name]) for name in raw.keys() & {"overlayRelativePosition"}}
            return action | offset | {"transition": _transition(raw)}
        case "SET_VARIABLE":
            variable = index.target(raw.get("targetVariable", {}).get("id") or raw.get("targetVariableID"), "VARIABLE")
            value = _data(index, raw.get("targetVariableData", {}))
            return {"type": "SET_VARIABLE", "variableId": variable} | ({"variableValue": value} if value else {})
        case "SET_VARIABLE_MODE":
            collection = index.target(raw.get("targetVariableSetID"), "VARIABLE_COLLECTION")
            mode = id_of(raw["targetVariableModeID"]) if "targetVariableModeID" in raw else None
            return {"type": "SET_VARIABLE_MODE", "variableCollectionId": collection, "variableModeId": mode}
        case "CONDITIONAL":
            blocks = [_block(index, each) for each in raw.get("conditionalActions", ())]
            return {"type": "CONDITIONAL", "conditionalBlocks": blocks}
        case "UPDATE_MEDIA_RUNTIME":
            media = {"destinationId": destination, "mediaAction": str(raw.get("mediaAction", "PLAY"))}
            numbers = {name: real(raw[field]) for field, name in spelled.MEDIA_NUMBERS.items() if field in raw}
            return {"type": "UPDATE_MEDIA_RUNTIME", **media, **numbers}
    return None


def _block(index: Index, raw: Raw) -> Props:
    condition = _data(index, raw.get("condition", {}))
    return {"actions": _actions(index, raw.get("actions", []))} | ({"condition": condition} if condition else {})


def _data(index: Index, raw: Raw) -> Props | None:
    """The Plugin API's `VariableData`."""
    stored, resolved = raw.get("value", {}), str(raw.get("resolvedDataType", "BOOLEAN"))
    if alias := index.alias(raw):
        return {"type": "VARIABLE_ALIAS", "resolvedType": resolved, "value": alias}
    if expression := stored.get("expressionValue"):
        function = str(expression.get("expressionFunction", "ADDITION"))
        arguments = [_data(index, each) for each in expression.get("expressionArguments", ())]
        value = {"expressionFunction": spelled.EXPRESSIONS.get(function, function), "expressionArguments": arguments}
        return {"type": "EXPRESSION", "resolvedType": resolved, "value": value}
    for type, field in names.VALUE_FIELDS.items():
        if field in stored:
            return {"type": type, "resolvedType": type, "value": plain_value(type, stored[field])}
    return None


def _transition(raw: Raw) -> Props | None:
    if raw.get("transitionType") not in spelled.TRANSITIONS:
        return None
    type, direction = spelled.TRANSITIONS[raw["transitionType"]]
    easing: Props = {"type": spelled.EASINGS.get(raw.get("easingType", ""), "EASE_OUT")}
    if easing["type"] in spelled.CURVES and len(numbers := raw.get("easingFunction", ())) >= 3:
        name, parts = spelled.CURVES[easing["type"]]
        easing[name] = dict(zip(parts, map(real, [*numbers, 0]), strict=False))
    transition = {"type": type, "easing": easing, "duration": size(raw.get("transitionDuration", 0.3))}
    if direction:
        transition |= {"direction": direction, "matchLayers": bool(raw.get("transitionShouldSmartAnimate"))}
    return transition


def read_annotation(index: Index, raw: Raw) -> Props | None:
    from html import unescape

    rich = str(raw.get("labelV2", ""))
    label = unescape(_TAG.sub("", _BREAK.sub("\n", rich))).strip() if rich else str(raw.get("label", ""))
    pinned = (spelled.ANNOTATED.get(each.get("type", "FILL")) for each in raw.get("properties", ()))
    annotation = {
        "label": label,
        "properties": [{"type": name} for name in pinned if name],
        "categoryId": id_of(raw["categoryId"]) if raw.get("categoryId", NO_GUID) != NO_GUID else None,
    }
    return {name: value for name, value in annotation.items() if value}


def overlay_background(index: Index, node: Raw, raw: Raw) -> Props:
    if raw.get("backgroundType") != "SOLID_COLOR" or "backgroundColor" not in raw:
        return {"overlayBackground": {"type": "NONE"}}
    return {"overlayBackground": {"type": "SOLID_COLOR", "color": color(raw["backgroundColor"])}}


def fixed_children(index: Index, id: str) -> list[str]:
    """The topmost children that stay in place while the frame scrolls."""
    children = reversed(index.children.get(id, ()))
    return list(takewhile(lambda child: index.field(child, "scrollBehavior") == spelled.FIXED, children))


def flow_starts(index: Index, page: str) -> list[str]:
    starts = [id for id in _top_level(index, page) if index.field(id, "prototypeStartingPoint") is not None]
    return sorted(starts, key=lambda id: str(index.nodes[id]["prototypeStartingPoint"].get("position", "")))


def _top_level(index: Index, parent: str) -> Iterator[str]:
    for id in index.children.get(parent, ()):
        yield id
        yield from _top_level(index, id) if index.types[id] in (*SECTIONS, "COMPONENT_SET") else ()


def page_props(index: Index, id: str) -> Props:
    node, points = index.nodes[id], ((each, index.nodes[each]) for each in flow_starts(index, id))
    flows = [{"nodeId": each, "name": str(raw["prototypeStartingPoint"].get("name", ""))} for each, raw in points]
    if not flows and (start := id_of(node.get("prototypeStartNodeID", NO_GUID))) in index.types:
        flows = [{"nodeId": start, "name": "Flow 1"}]  # A page once had one start.
    if "prototypeBackgroundColor" not in node:
        return {"flowStartingPoints": flows}
    rgb = color(node["prototypeBackgroundColor"])
    paint = {"type": "SOLID", "visible": True, "opacity": rgb.pop("a"), "blendMode": "NORMAL", "color": rgb}
    return {"flowStartingPoints": flows, "prototypeBackgrounds": [paint]}
