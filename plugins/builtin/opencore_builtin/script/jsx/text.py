"""The content of a text element: its characters and styled ranges."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from opencore.document import PROPERTIES, Props, kinds, overlay, value_of
from opencore.errors import InvalidValueError, show
from opencore_builtin.script.hooks import Element
from opencore_builtin.script.jsx.reading import Reader
from opencore_builtin.script.jsx.spec import NodeSpec
from opencore_builtin.script.jsx.syntax import flatten

IMPLIED_PROPS: dict[str, dict[str, Any]] = {
    **{tag: {} for tag in ("text", "span", "p", "h1", "h2", "h3", "h4", "h5", "h6")},
    **{tag: {"weight": 700} for tag in ("b", "strong")},
    **{tag: {"italic": True} for tag in ("i", "em")},
    "u": {"textDecoration": "underline"},
    **{tag: {"textDecoration": "line-through"} for tag in ("s", "del")},
    "sup": {"openTypeFeatures": {"SUPS": True}},
    "sub": {"openTypeFeatures": {"SUBS": True}},
}
"""The text tags."""


def with_implied_props(element: Element) -> Element:
    implied = IMPLIED_PROPS.get(element.tag.lower())
    return replace(element, props=implied | element.props) if implied else element


def fill_in_text(reader: Reader, element: Element, spec: NodeSpec) -> None:
    props = spec.props
    if len(element.children) == 1 and isinstance(element.children[0], str) and "characters" not in props:
        props["characters"] = kinds.string(element.children[0])
    elif element.children:
        pieces = _pieces(reader, element, spec.base | props, {})
        if pieces and "characters" in props:
            raise InvalidValueError("give the text as a prop or between the tags, not both")
        props["characters"] = kinds.string(value_of(props, "characters") + "".join(text for text, _ in pieces))
        runs: list[Props] = []
        start = 0
        for text, style in pieces:
            if style and text:
                runs.append({"start": start, "end": start + len(text), **style})
            start += len(text)
        if runs:
            props["textRuns"] = runs
    if "name" not in props:
        props["name"], props["autoRename"] = " ".join(value_of(props, "characters")[:100].split()) or "Text", True


def _pieces(reader: Reader, element: Element, values: Props, style: Props) -> list[tuple[str, Props]]:
    pieces = []
    for child in flatten(element.children):
        if isinstance(child, str):
            pieces.append((child, style))
        elif not isinstance(child, Element):
            raise InvalidValueError(f"an object cannot be text: {show(child)}")
        elif child.tag.lower() == "br":
            pieces.append(("\n", style))
        elif child.tag.lower() in IMPLIED_PROPS:
            layer = reader.read(with_implied_props(child), "TEXT", values | style).props
            text = layer.pop("characters", "")
            for name in [name for name in layer if name != "bindings" and not PROPERTIES[name].ranged]:
                reader.ignore(child, name, f"{name} cannot differ within one text")
                del layer[name]
            if "openTypeFeatures" in layer:
                layer["openTypeFeatures"] = value_of(values | style, "openTypeFeatures") | layer["openTypeFeatures"]
            inner = dict(style)
            overlay(inner, layer)
            pieces += [(text, inner), *_pieces(reader, child, values, inner)]
        else:
            raise reader.error(child, "", "text holds only text, <span> and <br />. Put both in a <Frame flex>")
    return pieces
