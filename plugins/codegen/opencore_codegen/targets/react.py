"""Elements as a TypeScript module of React components, styled with Tailwind."""

from __future__ import annotations

import re
from collections.abc import Mapping

from opencore_codegen.components.merging import Component
from opencore_codegen.hooks import Style
from opencore_codegen.reading.element import Element
from opencore_codegen.spelling import js_string, pascal, unused
from opencore_codegen.tags import Tag, Value, comment, source, string
from opencore_codegen.targets import tailwind

_TYPES = ("CSSProperties", "ComponentProps", "ReactNode")
_GLOBALS = frozenset({*_TYPES, "Div", "DivProps", "React", "Object", "Boolean", "Omit"})
_DIV_PROPS = 'type DivProps<Own = object> = Own & Omit<ComponentProps<"div">, keyof Own>;'
_CX = 'const cx = (...classes: (string | false | undefined)[]) => classes.filter(Boolean).join(" ");'
_TEXT_TAGS = frozenset({"p", "span", "a", "li", "ul", "ol"})


def module(roots: list[Element], asset_names: Mapping[str, str]) -> str:
    return _Module(roots, asset_names).source()


class _Module:
    def __init__(self, roots: list[Element], asset_names: Mapping[str, str]) -> None:
        self._roots = roots
        self._taken = set(_GLOBALS)
        self._constants: dict[str, str] = {}
        self._instances: dict[str, list[Element]] = {}
        self._components: dict[str, Component] = {}
        self._calls: dict[Element, Tag] = {}
        self._open: set[str] = set()
        for element in (each for root in roots for each in root.walk()):
            if element.usage:
                self._instances.setdefault(element.usage.family, []).append(element)
            if (url := element.attributes.get("src")) and url not in self._constants:
                self._constants[url] = self._claim("img" + pascal(asset_names[url], "image"))

    def _claim(self, name: str) -> str:
        name = unused(name, self._taken)
        self._taken |= {name, f"{name}Props"}
        return name

    def source(self) -> str:
        tags = [self._tag(root) for root in self._roots]
        blocks = ["\n".join(each.source("export ")) for each in self._components.values()]
        for root, tag in zip(self._roots, tags, strict=True):
            name = pascal(root.usage.name + " preview" if root.usage else root.name, "frame")
            opening = f"export {'default ' * (root is self._roots[0])}function {self._claim(name)}() {{"
            blocks.append("\n".join([opening, "  return (", *source(tag, 2), "  );", "}"]))
        head = ["\n".join(f"const {name} = {js_string(url)};" for url, name in self._constants.items())]
        if self._components:
            body = "\n".join(blocks)
            types = [each for each in _TYPES if each == "ComponentProps" or re.search(rf"\?: {each};", body)]
            head = [f'import type {{ {", ".join(types)} }} from "react";', *head, f"{_DIV_PROPS}\n{_CX}"]
        return "\n\n".join(filter(None, [*head, *blocks])) + "\n"

    def _tag(self, element: Element) -> Tag:
        if element.usage and element.usage.family not in self._components.keys() | self._open:
            self._define(element.usage.family)
        return self._calls.get(element) or self._plain(element)

    def _define(self, family: str) -> None:
        """An instance that is met while its own component is being read, after a swap, stays plain markup."""
        self._open.add(family)
        instances = self._instances[family]
        nested = {inner for each in instances for child in each.layers() for inner in child.walk()}
        bodies = {each: self._plain(each) for each in instances if each not in nested}
        self._open.remove(family)
        usages = [each.usage for each in bodies if each.usage]
        name, taken = self._claim(pascal(usages[0].name, "component")), frozenset(self._constants.values())
        component = Component(name, list(bodies.values()), usages, taken)
        self._components[family] = component
        self._calls |= {element: component.call(index) for index, element in enumerate(bodies)}

    def _plain(self, element: Element) -> Tag:
        classes, inline = tailwind.classes(element.style)
        is_text = element.tag in _TEXT_TAGS or any(
            isinstance(child, Element) and not child.id and child.tag in _TEXT_TAGS for child in element.children
        )
        attributes = {name: string(value) for name, value in element.attributes.items()}
        if "src" in attributes:
            attributes["src"] = Value(self._constants[element.attributes["src"]], "string")
        if inline:
            attributes["style"] = _style_object(inline)
        if element.id:
            attributes["data-node-id"] = string(element.id)
        if element.id and not is_text:
            attributes["data-name"] = string(element.name)
        children = [string(child) if isinstance(child, str) else self._tag(child) for child in element.children]
        children += [comment(element.omission)] * bool(element.omission)
        role, properties = element.role, element.properties
        return Tag(element.tag, attributes, children, classes, role=role, properties=properties, is_text=is_text)


def _style_object(style: Style) -> Value:
    def key(name: str) -> str:
        return re.sub("-([a-z])", lambda match: match[1].upper(), name)

    return Value(
        f"{{ {', '.join(f'{key(name)}: {js_string(value)}' for name, value in style.items())} }}", "CSSProperties"
    )
