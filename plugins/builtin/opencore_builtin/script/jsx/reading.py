"""Reads an element's props into a spec, placing each error and warning in the source."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any

from opencore import FigmaAPI, Registry
from opencore.document import BINDABLE, PROPERTIES, Props, kinds
from opencore.document.node_types import FRAMES
from opencore.errors import InvalidValueError, LimitError, ToolError, show, suggest
from opencore.figma import Variable
from opencore_builtin.script.hooks import Element, JsxProp
from opencore_builtin.script.jsx import css, html
from opencore_builtin.script.jsx.props import Rule, rules_for
from opencore_builtin.script.jsx.spec import NodeSpec
from opencore_builtin.script.jsx.syntax import JsxSource, SourceError

_CSS_HABITS = {
    "margin": "Use gap or padding on the parent.",
    "zIndex": "Later children lie on top.",
    "transform": "Use rotate, x and y.",
    "alignSelf": 'Use w="fill" or h="fill", or items on the parent.',
    "inset": 'Use x={0} y={0} w="fill" h="fill".',
    "filter": "Use blur or shadow.",
    "hidden": "Use visible={false}.",
    "visibility": "Use visible={false}, or opacity={0} to keep its room.",
    "aspectRatio": "Give both w and h.",
    "gridColumn": "Use colStart and colSpan.",
    "gridRow": "Use rowStart and rowSpan.",
    "whiteSpace": "Text is one line until it has a w.",
    "textOverflow": "Use truncate, with a w.",
    "flexShrink": 'Nothing shrinks. Use w="fill" on what should give way.',
    "outline": 'Use stroke, with strokeAlign="outside".',
}


class Reader:
    def __init__(self, figma: FigmaAPI, source: JsxSource, registry: Registry) -> None:
        self.figma, self.source, self.registry = figma, source, registry
        self.plugin_props = registry.collect("opencore_jsx_props", JsxProp)
        self.enclosing_offset = 0
        """That of the source's element which is being built."""
        self.variables: dict[str, Variable] = {}
        self._warned: set[str] = set()

    def read(self, element: Element, type: str, base: Props, own: Collection[str] = ()) -> NodeSpec:
        """Apply all props but the element's `own`, which its builder reads."""
        spec, rules = NodeSpec(self.figma, type, base, self.variables), rules_for(type)
        props = element.props
        if "style" in props or "bind" in props:
            props = self._unpacked(element, spec)
        known: list[tuple[Rule, str]] = []
        for name, value in props.items():
            if value is None or name in own or name == "key":
                continue
            if is_plugins := name in self.plugin_props and type in self.plugin_props[name].types:
                spec.plugin_props[name] = value
            if name in rules:
                known.append((rules[name], name))
            elif not is_plugins:
                self._ignore_unknown(element, type, name, own)
        if type == "TEXT" and "color" in props:
            for name in props.keys() & {"bg", "background", "backgroundColor"}:
                self.ignore(element, name, f"text has no {name} apart from its color (put it in a <Frame>)")
        known.sort(key=lambda each: each[0].rank)
        for rule, name in known:
            try:
                rule.apply(spec, props[name])
            except ToolError as error:
                raise self.error(element, name, str(error)) from None
        return spec

    def _ignore_unknown(self, element: Element, type: str, name: str, own: Collection[str]) -> None:
        if name in html.CLASS_PROPS:
            self.warn(element, name, f"render reads no CSS classes, so {name} was ignored.{html.advice(self.registry)}")
        elif type in FRAMES and name in rules_for("TEXT"):
            self.ignore(element, name, f"{name} belongs on each <Text>, and is not inherited")
        elif (reason := f"<{element.tag}> has no prop {show(name)}") not in self._warned:
            self._warned.add(reason)
            advice = next((f" {advice}" for start, advice in _CSS_HABITS.items() if name.startswith(start)), "")
            spellings = [*rules_for(type), *self.plugin_props, *own, "style", "bind"]
            self.ignore(element, name, reason, advice or suggest(name, spellings))

    def _unpacked(self, element: Element, spec: NodeSpec) -> dict[str, Any]:
        """`style`, then the direct props, then `bind`: the later replaces what it covers of the earlier."""
        rules, direct = rules_for(spec.type), dict(element.props)
        with self.at(element, "style"):
            style = _object(direct.pop("style", None) or {})
        bound = {}
        with self.at(element, "bind"):
            for field, variable in kinds.map_of(kinds.string)(direct.pop("bind", None) or {}).items():
                if field in ("characters", "text") and spec.type == "TEXT":
                    spec.bind("characters", variable)
                elif field in rules and field != "name":
                    bound[field] = "$" + variable.removeprefix("$")
                else:
                    raise InvalidValueError(f"{show(field)} cannot be bound.{suggest(field, _bindable(spec.type))}")
        props: dict[str, Any] = {}
        for layer in (_from_css(style), direct, bound):
            layer = {name: value for name, value in layer.items() if value is not None}
            decided = {each for name in layer if name in rules for each in rules[name].covers}
            kept = (name for name in props if name not in rules or not rules[name].covers <= decided)
            props = {name: props[name] for name in kept} | layer
        return props

    def _offset(self, element: Element, name: str) -> int:
        places, start = element.places, element.offset if element.offset >= 0 else self.enclosing_offset
        return places.get(name) or (name and (places.get("style") or places.get("bind"))) or start

    def error(self, element: Element, name: str, message: str) -> SourceError:
        subject = f"<{element.tag}> {name}" if name else f"<{element.tag}>"
        return self.source.error(self._offset(element, name), f"{subject}: {message}")

    @contextmanager
    def at(self, element: Element, prop: str = "") -> Iterator[None]:
        """Blame what fails in the block on an element, or on one of its props."""
        try:
            yield
        except (SourceError, LimitError):
            raise
        except ToolError as error:
            raise self.error(element, prop, str(error)) from None

    def ignore(self, element: Element, name: str, reason: str, advice: str = "") -> None:
        self.warn(element, name, f"{reason}, so it was ignored.{advice}")

    def warn(self, element: Element, prop: str, message: str) -> None:
        if message not in self._warned:
            self._warned.add(message)
            self.figma.document.warn(f"JSX {self.source.place(self._offset(element, prop))}: {message}")


def _object(value: Any) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise InvalidValueError(f"expected an object, such as {{{{gap: 8}}}}, got {show(value)}")
    return value


def _from_css(style: dict[str, Any]) -> dict[str, Any]:
    props = {re.sub(r"-([a-z])", lambda match: match[1].upper(), name): value for name, value in style.items()}
    if css.measure(props.get("flex")):  # CSS's is a share, and must outlast a direction beside it.
        props.setdefault("flexGrow", props.pop("flex"))
    return props


@cache
def _bindable(type: str) -> list[str]:
    return [
        "fills",
        "strokes",
        *(name for name in BINDABLE if name not in PROPERTIES or type in PROPERTIES[name].types),
    ]
