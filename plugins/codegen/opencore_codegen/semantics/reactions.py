"""Where a layer's prototype reactions lead."""

from __future__ import annotations

from collections.abc import Iterator

from opencore.document import Document, Props, interactions
from opencore_codegen.css.layer import CssLayer
from opencore_codegen.spelling import is_safe_link, js_string, number, slug
from opencore_codegen.tokens.names import name_of

_CLICKS = ("ON_CLICK", "MOUSE_UP", "MOUSE_DOWN")
_NAVIGATIONS = {"NAVIGATE": "goes to", "SWAP": "swaps the overlay for", "OVERLAY": "opens the overlay"}
_NAVIGATIONS |= {"SCROLL_TO": "scrolls to", "CHANGE_TO": "changes to the variant"}
_ACTIONS = {"BACK": "goes back", "CLOSE": "closes the overlay"}


def click_actions(layer: CssLayer) -> list[Props]:
    reactions = interactions(layer.values) if layer["reactions"] else ()
    return [action for each in reactions if each["trigger"]["type"] in _CLICKS for action in each["actions"]]


def address(layer: CssLayer) -> str:
    """The web address that a click opens, or a route named after the screen that it goes to."""
    for action in click_actions(layer):
        if action["type"] == "URL" and is_safe_link(action["url"]):
            return str(action["url"])
        if action.get("navigation") == "NAVIGATE" and (screen := layer.document.get(action["destinationId"] or "")):
            return f"/{slug(name_of(screen))}"
    return ""


def sentences(layer: CssLayer) -> Iterator[str]:
    for each in interactions(layer.values):
        trigger = each["trigger"]
        when = "on " + trigger["type"].removeprefix("ON_").lower().replace("_", " ")
        when = f"after {number(trigger['timeout'])} s" if "timeout" in trigger else when
        if each["actions"]:
            yield f"{when} {' and '.join(_effect(layer.document, action) for action in each['actions'])}"


def _effect(document: Document, action: Props) -> str:
    if action["type"] == "URL":
        return f"opens {js_string(action['url'])}"
    if action["type"] == "CONDITIONAL":
        inner = (_effect(document, each) for block in action["conditionalBlocks"] for each in block["actions"])
        return f"by a condition {' or '.join(inner) or 'does nothing'}"
    if action["type"] != "NODE":
        return _ACTIONS.get(action["type"]) or f"does {action['type']}"
    target = document.get(action["destinationId"] or "")
    place = f"{js_string(name_of(target))} ({target.id})" if target else "a layer that is missing"
    return f"{_NAVIGATIONS[action.get('navigation', 'NAVIGATE')]} {place}"
