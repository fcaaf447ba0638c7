"""Reactions, flows, fixed children and annotations."""

from __future__ import annotations

from opencore.document import Props, Record, interactions, is_alias, value_of
from opencore_fig import names
from opencore_fig import prototype_names as spelled
from opencore_fig.raw import NO_GUID, Raw, amended, inverted
from opencore_fig.reading.prototypes import fixed_children, flow_starts, read_action
from opencore_fig.writing.output import Output
from opencore_fig.writing.positions import positions
from opencore_fig.writing.source import own_schema

_TRIGGERS, _OLD_TRIGGERS = inverted(spelled.TRIGGERS), inverted(spelled.OLD_TRIGGERS)
_NAVIGATIONS, _EASINGS = inverted(spelled.NAVIGATIONS), inverted(spelled.EASINGS)
_TRANSITIONS, _ANNOTATED = inverted(spelled.TRANSITIONS), inverted(spelled.ANNOTATED)
_EXPRESSIONS = inverted(spelled.EXPRESSIONS)


def write_reaction(out: Output, reaction: Props, stored: Raw) -> Raw | None:
    """Actions that are unchanged, or of a kind that we lack, stay as they were stored."""
    for each in interactions({"reactions": [reaction]}):
        read = [(read_action(out.index, raw), raw) for raw in stored.get("actions", ())]
        actions = [next((raw for old, raw in read if old == new), None) or _action(out, new) for new in each["actions"]]
        return {
            "id": stored.get("id") or out.new_guid(),
            "event": _event(each["trigger"]),
            "actions": actions + [raw for old, raw in read if old is None and raw.get("connectionType") != "NONE"],
            "isDeleted": False,
            "stateManagementVersion": 1,
        }
    return None


def _option(enum: str, name: object) -> object:
    return name if isinstance(name, str) and name in own_schema().fields(enum) else None


def _event(trigger: Props) -> Raw:
    type, delay = trigger["type"], trigger.get("delay")
    keys = amended(
        {"keyCodes": trigger.get("keyCodes")}, {"triggerDevice": _option("TriggerDevice", trigger.get("device"))}
    )
    event = {
        "interactionType": (trigger.get("deprecatedVersion") and _OLD_TRIGGERS.get(type)) or _TRIGGERS[type],
        "interactionMaintained": None if delay is None else delay > 0,
        "interactionDuration": delay,
        "keyTrigger": keys if type == "ON_KEY_DOWN" else None,
        "transitionTimeout": trigger.get("timeout"),
        "mediaHitTime": trigger.get("mediaHitTime"),
    }
    return amended({}, event)


def _action(out: Output, action: Props) -> Raw:
    type = action["type"]
    raw: Raw = {"connectionType": "INTERNAL_NODE" if type == "NODE" else type}
    if "destinationId" in action:
        raw["transitionNodeID"] = out.link(action["destinationId"])
    if type == "NODE":
        raw |= {field: action.get(name) for field, name in spelled.ACTION_FLAGS.items()}
        raw |= {"navigationType": _NAVIGATIONS[action["navigation"]], **_transition(action["transition"])}
        raw["overlayRelativePosition"] = action.get("overlayRelativePosition")
    elif type == "URL":
        raw |= {"connectionURL": action["url"], "openUrlInNewTab": action.get("openInNewTab")}
    elif type == "SET_VARIABLE":
        raw["targetVariable"] = {"id": out.reference(action["variableId"])} if out.alias(action["variableId"]) else None
        raw["targetVariableData"] = _data(out, action.get("variableValue"))
    elif type == "SET_VARIABLE_MODE" and action["variableCollectionId"] in out.document.records:
        raw["targetVariableSetID"] = out.reference(action["variableCollectionId"])
        raw["targetVariableModeID"] = action["variableModeId"] and out.mode_guid(action["variableModeId"])
    elif type == "CONDITIONAL":
        raw["conditionalActions"] = [_block(out, each) for each in action["conditionalBlocks"]]
    elif type == "UPDATE_MEDIA_RUNTIME":
        raw |= {field: action.get(name) for field, name in spelled.MEDIA_NUMBERS.items()}
        raw["mediaAction"] = _option("MediaAction", action["mediaAction"])
    return amended({}, raw)


def _block(out: Output, block: Props) -> Raw:
    (reaction,) = interactions({"reactions": [{"trigger": {"type": "ON_CLICK"}, "actions": block["actions"]}]})
    actions = [_action(out, each) for each in reaction["actions"]]
    return amended({"actions": actions}, {"condition": _data(out, block.get("condition"))})


def _data(out: Output, data: object) -> Raw | None:
    """From the Plugin API's `VariableData`, which nothing has validated."""
    value = data.get("value") if isinstance(data, dict) else None
    match value:
        case {"id": str(id)} if is_alias(value):
            return out.alias(id)
        case {"expressionFunction": str(function), "expressionArguments": list(arguments)}:
            name = _option("ExpressionFunction", _EXPRESSIONS.get(function, function))
            parts = [_data(out, each) for each in arguments]
            if not (name and all(parts) and isinstance(data, dict)):
                return None
            resolved = _option("VariableResolvedDataType", data.get("resolvedType")) or "BOOLEAN"
            expression = {"expressionValue": {"expressionFunction": name, "expressionArguments": parts}}
            return {"value": expression, "dataType": "EXPRESSION", "resolvedDataType": resolved}
        case bool():
            type = "BOOLEAN"
        case int() | float():
            type = "FLOAT"
        case str():
            type = "STRING"
        case {"r": int() | float(), "g": int() | float(), "b": int() | float()}:
            type, value = "COLOR", {"a": 1, **(value or {})}
        case _:
            return None
    return {"value": {names.VALUE_FIELDS[type]: value}, "dataType": type, "resolvedDataType": type}


def _transition(transition: Props | None) -> Raw:
    if not transition:
        return {"transitionType": "INSTANT_TRANSITION"}
    easing = transition["easing"]
    name, parts = spelled.CURVES.get(easing["type"], ("", ()))
    return {
        "transitionType": _TRANSITIONS[transition["type"], transition.get("direction")],
        "transitionDuration": transition["duration"],
        "transitionShouldSmartAnimate": transition.get("matchLayers"),
        "easingType": _EASINGS[easing["type"]],
        "easingFunction": [easing[name].get(part, 0) for part in parts] if name in easing else None,
    }


def write_annotation(out: Output, annotation: Props, stored: Raw) -> Raw | None:
    given, category = annotation.get("properties"), annotation.get("categoryId")
    pinned = [str(each.get("type")) for each in given if isinstance(each, dict)] if isinstance(given, list) else []
    return {
        "label": str(annotation.get("label") or annotation.get("labelMarkdown") or ""),
        "labelV2": None,
        "properties": [{"type": _ANNOTATED[name]} for name in pinned if name in _ANNOTATED],
        "categoryId": guid if isinstance(category, str) and (guid := out.link(category)) != NO_GUID else None,
    }


def write_overlay_background(out: Output, values: Props, raw: Raw) -> Raw:
    background = value_of(values, "overlayBackground")
    patch = {"backgroundType": background["type"], "backgroundColor": background.get("color")}
    return {"overlayBackgroundAppearance": amended({}, patch)}


def write_prototype_background(out: Output, values: Props, raw: Raw) -> Raw:
    solid = next((each for each in value_of(values, "prototypeBackgrounds") if each["type"] == "SOLID"), None)
    return {"prototypeBackgroundColor": solid and solid["color"] | {"a": solid["opacity"]}}


def _had_entry(out: Output, record: Record, name: str) -> bool:
    """Whether version 0.1 saved the property as plugin data."""
    entries = out.raw(record.id).get("pluginData", ())
    return any((each.get("pluginID"), each.get("key")) == (names.KEEPER_ID, name) for each in entries)


def child_patches(out: Output, parent: Record, old: Record | None) -> dict[str, Raw]:
    """What the format says of a page or frame in the fields of the layers on it."""
    if parent.type == "PAGE":
        return _flows(out, parent, old)
    children, count = [each.id for each in parent.children], value_of(parent.props, "numberOfFixedChildren")
    was = {each.id for each in old.children} if old else set()
    is_same = (
        old
        and count == value_of(old.props, "numberOfFixedChildren")
        and not _had_entry(out, old, "numberOfFixedChildren")
    )
    if is_same and old and children == [each.id for each in old.children]:
        return {}
    fixed = children[-count:] if count else []
    loose = [*(fixed_children(out.index, parent.id) if old and out.index.edition > 1 else ()), *set(children) - was]
    patches: dict[str, Raw] = {id: {"scrollBehavior": spelled.FIXED} for id in fixed}
    still_here = (id for id in set(loose).intersection(children) if out.raw(id).get("scrollBehavior") == spelled.FIXED)
    return {id: {"scrollBehavior": None} for id in still_here} | patches


def _flows(out: Output, page: Record, old: Record | None) -> dict[str, Raw]:
    flows = value_of(page.props, "flowStartingPoints")
    if flows == (value_of(old.props, "flowStartingPoints") if old else []) and not _had_entry(
        out, page, "flowStartingPoints"
    ):
        return {}
    starts, records = flow_starts(out.index, page.id) if old else [], out.document.records
    stored = {id: out.raw(id)["prototypeStartingPoint"] for id in starts if id in records}
    named = {each["nodeId"]: each["name"] for each in flows if each["nodeId"] in records}
    order = positions(list(named), {id: str(point.get("position", "")) for id, point in stored.items()})
    points = {
        id: amended(stored.get(id, {"name": "", "description": ""}), {"name": name, "position": position})
        for (id, name), position in zip(named.items(), order, strict=True)
    }
    patches: dict[str, Raw] = {id: {"prototypeStartingPoint": points.get(id)} for id in {**stored, **points}}
    return patches | {page.id: {"prototypeStartNodeID": None}}
