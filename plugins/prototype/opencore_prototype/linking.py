"""Turns a link as people write it, with names, into one of Figma's reactions."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from opencore import InvalidValueError, Node, NotFoundError, ToolError
from opencore.document import Props, interactions, kinds
from opencore.document.node_types import SECTIONS
from opencore.errors import show, suggest
from opencore_prototype.graph import changes_variant, screen_of, screens

TRIGGERS = {
    "click": "ON_CLICK",
    "hover": "ON_HOVER",
    "press": "ON_PRESS",
    "drag": "ON_DRAG",
    "key": "ON_KEY_DOWN",
    "timeout": "AFTER_TIMEOUT",
}
NAVIGATIONS = {"to": "NAVIGATE", "overlay": "OVERLAY", "swap": "SWAP", "scrollTo": "SCROLL_TO", "changeTo": "CHANGE_TO"}
OPENABLE = re.compile(r"(?:https?://|mailto:)\S+", re.IGNORECASE)
"""Other schemes can run code or reach files."""

_MOVES = ("push", "move-in", "move-out", "slide-in", "slide-out")
_TRANSITIONS = (
    *("instant", "dissolve", "smart-animate", *_MOVES),
    *(f"{move}-{side}" for move in _MOVES for side in ("left", "right", "top", "bottom")),
)
_KEYS = {"backspace": 8, "tab": 9, "enter": 13, "shift": 16, "ctrl": 17, "alt": 18, "escape": 27, "space": 32}
_KEYS |= {"arrowleft": 37, "arrowup": 38, "arrowright": 39, "arrowdown": 40, "delete": 46, "meta": 91}
_LONGEST_SECONDS = 60


def _seconds(value: Any) -> float:
    seconds = kinds.size(value)
    if seconds > _LONGEST_SECONDS:
        raise InvalidValueError(f"times are in seconds, up to {_LONGEST_SECONDS}, and this is {show(value)}")
    return seconds


_link = kinds.record(
    {},
    **dict.fromkeys(NAVIGATIONS, kinds.string),
    transition=kinds.choice(*_TRANSITIONS),
    duration=_seconds,
    easing=kinds.string,
    after=_seconds,
    key=kinds.string,
)


def set_link(node: Node, trigger: str, written: str | Mapping[str, Any] | None, nearby: Sequence[Node] = ()) -> None:
    """Replace the node's reaction to this trigger, or with None remove it. Names in `nearby` are looked up first."""
    link = _link({"to": written} if isinstance(written, str) else written or {})
    goals = [name for name in NAVIGATIONS if name in link]
    if len(goals) > 1 or (written and not goals and link.keys() != {"key"}):
        raise InvalidValueError(f"A link takes exactly one of {', '.join(NAVIGATIONS)}.")
    event = _trigger(trigger, link) if link else {"type": TRIGGERS[trigger]}
    inherited = interactions(node.main_component.values) if node.kind == "INSTANCE" and node.main_component else []
    kept = [
        each
        for each in interactions(node.values)
        if any(each["trigger"].get(name) != event[name] for name in ("type", "keyCodes") if name in event)
        and not (each in inherited and changes_variant(each))  # These stay the variant's, and change with it.
    ]
    added = [{"trigger": event, "actions": [_action(node, goal, link, nearby)]} for goal in goals]
    node.reactions = kept + added


def _trigger(name: str, link: Props) -> Props:
    for option, owner in (("after", "timeout"), ("key", "key")):
        if option in link and name != owner:
            raise InvalidValueError(f"`{option}` belongs to the trigger {owner}, and this is {name}.")
    if name == "timeout":
        return {"type": TRIGGERS[name], "timeout": link.get("after", 0.8)}
    if name == "key":
        return {"type": TRIGGERS[name], "device": "KEYBOARD", "keyCodes": _key_codes(link.get("key", ""))}
    return {"type": TRIGGERS[name]}


def _key_codes(keys: str) -> list[int]:
    names = [each.strip().lower() for each in keys.split("+")]
    if not all(each in _KEYS or re.fullmatch("[a-z0-9]", each) for each in names):
        raise InvalidValueError(f'Give `key` as a letter, a digit or one of {", ".join(_KEYS)}, as in "shift+k".')
    return [_KEYS.get(each) or ord(each.upper()) for each in names]


def _action(node: Node, goal: str, link: Props, nearby: Sequence[Node]) -> Props:
    name = link[goal]
    is_plain = goal == "to" and (name in ("back", "close") or OPENABLE.fullmatch(name))
    if is_plain and link.keys() & {"transition", "duration", "easing"}:
        node.document.warn(f"A link to {show(name)} takes no transition. Back and close reverse the way there.")
    if goal == "to" and name in ("back", "close"):
        return {"type": name.upper()}
    if goal == "to" and OPENABLE.fullmatch(name):
        return {"type": "URL", "url": name, "openInNewTab": True}
    if goal == "changeTo" or (goal == "to" and "=" in name and _variants(node)):
        goal, destination = "changeTo", _variant(node, name)
    elif goal == "scrollTo":
        destination = find_named(node, "layer of this screen", name, list((screen_of(node) or node).descendants()))
    else:
        destination = _screen(node, name, nearby)
    transition = _transition(goal, link)
    return {"type": "NODE", "destinationId": destination.id, "navigation": NAVIGATIONS[goal], "transition": transition}


def _transition(goal: str, link: Props) -> Props | None:
    name = link.get("transition", "dissolve" if link.keys() & {"duration", "easing"} else "instant")
    if name == "instant":
        return None
    timing = {"easing": {"type": link.get("easing", "EASE_OUT")}, "duration": link.get("duration", 0.3)}
    move = next((each for each in _MOVES if name.startswith(each)), None)
    if goal == "scrollTo" or move is None:
        return {"type": "SCROLL_ANIMATE" if goal == "scrollTo" else name} | timing
    return {"type": move, "direction": name[len(move) + 1 :] or "left", "matchLayers": False} | timing


def _screen(node: Node, name: str, nearby: Sequence[Node]) -> Node:
    page = node.page
    assert page is not None
    near = [each for root in nearby for each in (screens(root) if root.kind in SECTIONS else [root])]
    nested = (each for root in nearby for each in root.descendants())
    found = find_named(node, "screen", name, near, screens(page), nested)
    if screen_of(found) != found:
        raise ToolError(
            f"{show(found.name)} is inside another frame, so it is no screen. "
            "Put screens on the page or in a Section, or use scrollTo."
        )
    return found


def _variants(node: Node) -> list[Node]:
    """Those of the nearest variant that the node is, is in, or is an instance of."""
    each: Node | None = node
    while each is not None:
        component = each.main_component if each.kind == "INSTANCE" else each
        owner = component.record.parent if component else None
        if owner is not None and owner.type == "COMPONENT_SET":
            return node.figma.wrap(owner).children
        each = each.parent
    return []


def _variant(node: Node, name: str) -> Node:
    """`State=Hover`, or just `Hover`, keeps the other properties as they are."""
    variants = _variants(node)
    if not variants:
        raise ToolError(f"{show(node.name)} is in no variant, so it cannot change to one. Use a component set.")
    holder: Node | None = node
    while holder is not None and not (holder.kind in ("INSTANCE", "COMPONENT") and holder.variant_properties):
        holder = holder.parent
    current = set((holder.variant_properties or {}).items()) if holder else set()
    wanted = {part.replace(" ", "").casefold() for part in name.split(",")}

    def fits(variant: Node) -> bool:
        pairs = (variant.variant_properties or {}).items()
        return wanted <= {
            text.replace(" ", "").casefold() for key, value in pairs for text in (value, f"{key}={value}")
        }

    if fitting := [each for each in variants if fits(each)]:
        return max(fitting, key=lambda each: len(current & (each.variant_properties or {}).items()))
    return find_named(node, "variant", name, variants)


def find_named(near: Node, what: str, name: str, *groups: Iterable[Node]) -> Node:
    """The node with this id, or the only one of this name in the first group that has any."""
    if found := near.figma.get_node_by_id(name):
        return found
    seen: list[str] = []
    for group in map(list, groups):
        seen += [each.name for each in group]
        matches = [each for each in group if each.name == name]
        matches = matches or [each for each in group if each.name.casefold() == name.casefold()]
        if len(matches) > 1:
            ids = ", ".join(each.id for each in matches[:10])
            raise ToolError(f"More than one {what} is named {show(name)}. Rename them, or use an id: {ids}.")
        if matches:
            return matches[0]
    raise NotFoundError(f"No {what} is named {show(name)}.{suggest(name, seen)}")
