"""Decides which layers are controls."""

from __future__ import annotations

import re
from collections.abc import Iterator

from opencore.document import Document, Record, value_of
from opencore.document.node_types import SECTIONS
from opencore_codegen.css.layer import DRAWN, CssLayer
from opencore_codegen.semantics import reactions
from opencore_codegen.semantics.fields import find_field
from opencore_codegen.semantics.naming import CONTROLS, chosen_element, control_named, last_word

FIELDS = ("input", "textarea", "select")
CHECKABLES = ("checkbox", "radio", "switch")
_HIGHEST_CONTROL, _LARGEST_CLICKABLE = 120, 500
_MOST_TEXTS = 3
_LONGEST_LINK = 40
_COMMAND = re.compile(
    r"(?:save|cancel|submit|continue|next|back|done|ok|apply|confirm|delete|send|subscribe|sign|log ?(?:in|out)|get"
    r"|start|add|buy|book|try|create|download|upload|edit|learn|join|pay|check ?out|view|see|invite|upgrade)\b",
    re.IGNORECASE,
)
_NAVIGATION = ("nav", "navbar", "navigation", "sidebar", "menu", "tabbar", "links", "breadcrumbs")
_NO_LINKS = ("logo", "brand", "title", "heading", "header", "label")


def texts_in(layer: CssLayer) -> Iterator[CssLayer]:
    if layer.type == "TEXT":
        yield layer
    for child in layer.children if layer.type not in DRAWN else ():
        yield from texts_in(child)


class Roles:
    def __init__(self) -> None:
        self._found: dict[Record, str] = {}
        self._inner: dict[Record, list[tuple[CssLayer, str]]] = {}

    def names(self, layer: CssLayer) -> list[str]:
        """Its component's name counts before its own."""
        if layer.type not in ("INSTANCE", "COMPONENT"):
            return [] if layer.type == "TEXT" and is_auto_named(layer) else [layer["name"]]
        family = family_of(layer.document, layer.record)
        inherited = [value_of(family.props, "name")] if family else []
        return inherited if layer.type == "COMPONENT" else [*inherited, layer["name"]]

    def choice(self, layer: CssLayer) -> str:
        """The element that the designer chose."""
        return next(filter(None, map(chosen_element, reversed(self.names(layer)))), "")

    def control(self, layer: CssLayer) -> str:
        """One of `CONTROLS`, or empty."""
        if layer.record not in self._found:
            self._found[layer.record] = self._decide(layer)
        return self._found[layer.record]

    def _decide(self, layer: CssLayer) -> str:
        if choice := self.choice(layer):
            return "link" if choice == "a" else choice if choice in CONTROLS else ""
        if layer.type in ("COMPONENT_SET", *SECTIONS) or layer["isMask"]:
            return ""
        named = next(filter(None, map(control_named, self.names(layer))), "")
        if named and self._can_be(layer, named):
            return "link" if named == "button" and "://" in reactions.address(layer) else named
        if reactions.click_actions(layer):
            if min(layer.width, layer.height) > _LARGEST_CLICKABLE or self.controls_in(layer):
                return ""
            return "link" if reactions.address(layer) else "button"
        return "button" if _looks_like_a_button(layer) else ""

    def _can_be(self, layer: CssLayer, role: str) -> bool:
        inner = self.controls_in(layer)
        if role in FIELDS:
            inner = [pair for pair in inner if pair[1] not in ("button", "link")]
        # Controls do not nest. The outer one wins only over a plain part of itself.
        if len(inner) > 1 or any(
            each.type == "INSTANCE" or (found in FIELDS) != (role in FIELDS) for each, found in inner
        ):
            return False
        if role in FIELDS:
            return find_field(layer, self.buttons_in(layer)) is not None
        count = sum(1 for _ in texts_in(layer))
        if layer.type == "TEXT":
            return role == "link"
        is_drawn = bool(count or layer.children or layer.type in ("INSTANCE", "COMPONENT") or role in CHECKABLES)
        is_icon = not count and last_word(layer["name"]) == "link"
        return is_drawn and not is_icon and count <= _MOST_TEXTS and layer.height <= _HIGHEST_CONTROL

    def controls_in(self, layer: CssLayer) -> list[tuple[CssLayer, str]]:
        """The outermost ones below it."""
        if layer.record not in self._inner:
            found: list[tuple[CssLayer, str]] = []
            for child in layer.children if layer.type not in DRAWN else ():
                found += [(child, role)] if (role := self.control(child)) else self.controls_in(child)
            self._inner[layer.record] = found
        return self._inner[layer.record]

    def buttons_in(self, layer: CssLayer) -> list[CssLayer]:
        return [each for each, role in self.controls_in(layer) if role not in FIELDS]

    def links_in(self, layer: CssLayer) -> list[CssLayer]:
        """The entries of a navigation bar, which their own names do not give away."""
        if layer.type == "TEXT" or not any(last_word(name) in _NAVIGATION for name in self.names(layer)):
            return []
        entries = [child for child in layer.children if self._is_entry(child)]
        frames = [each for each in entries if each.type != "TEXT"]
        entries = frames if len(frames) > 1 else [each for each in entries if each.type == "TEXT"]
        return entries if len(entries) > 1 else []

    def _is_entry(self, layer: CssLayer) -> bool:
        texts = list(texts_in(layer))
        is_short = len(texts) == 1 and 1 < len(texts[0]["characters"]) <= _LONGEST_LINK
        is_free = not (self.choice(layer) or self.control(layer) or self.controls_in(layer))
        return is_short and is_free and last_word(layer["name"]) not in _NO_LINKS and layer.height <= _HIGHEST_CONTROL


def is_auto_named(text: CssLayer) -> bool:
    source = text.document.values(text.record.source) if text.record.source else text.values
    return bool(source.get("autoRename") or source.get("name") == source.get("characters"))


def component_of(document: Document, record: Record) -> Record | None:
    return (
        record if record.type == "COMPONENT" else document.records.get(value_of(document.values(record), "componentId"))
    )


def family_of(document: Document, record: Record) -> Record | None:
    """The component of an instance, or that component's set."""
    component = component_of(document, record)
    return (
        component.parent if component and component.parent and component.parent.type == "COMPONENT_SET" else component
    )


def _looks_like_a_button(layer: CssLayer) -> bool:
    if (
        layer["layoutMode"] == "NONE"
        or not 28 <= layer.height <= 72
        or not (layer.shown("fills") or layer.shown("strokes"))
    ):
        return False
    texts = [child for child in layer.children if child.type == "TEXT"]
    if len(texts) != 1 or sum(1 for _ in texts_in(layer)) > 1 or len(texts[0]["characters"].split()) > 4:
        return False
    first, last = layer.children[0].bounds, layer.children[-1].bounds
    is_centred = abs(first[0] - (layer.width - last[0] - last[2])) <= 8 and first[0] > 0
    return is_centred and bool(_COMMAND.match(texts[0]["characters"]))
