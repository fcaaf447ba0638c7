"""The steps before and after elements become components."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Collection

from opencore_codegen.hooks import Child, Component, Element, Expression
from opencore_codegen.naming import Names
from opencore_codegen.reading.assets import Assets
from opencore_codegen.reading.element import LayerElement
from opencore_codegen.targets.tailwind import fits_a_class

_URL = re.compile(r'url\("([^"]*)"\)')
_SCREEN_TYPE = {"overflow-wrap": "break-word", "text-rendering": "geometricPrecision"}
"""As in Figma: a long word breaks, and glyphs are not snapped to pixels."""


class Constants:
    """Gives each image's URL a name."""

    def __init__(self, assets: Assets, names: Names) -> None:
        self._assets, self._names = assets, names
        self.by_url: dict[str, str] = {}

    def _name(self, url: str) -> str:
        if url not in self.by_url:
            self.by_url[url] = self._names.constant(self._assets.names[url], "img")
        return self.by_url[url]

    def apply(self, root: LayerElement) -> None:
        """Also moves what no class can hold into `inline`."""
        for element in root.walk():
            if isinstance(source := element.attributes.get("src"), str):
                element.attributes["src"] = Expression(self._name(source))
            for name in [name for name, value in element.style.items() if not fits_a_class(value) and ":" not in name]:
                value = element.style.pop(name)
                if name.endswith("-image") and _URL.search(value):
                    value = _URL.sub(lambda match: f'url("${{{self._name(match[1])}}}")', value)
                    element.inline[name] = Expression(f"`{value}`")
                else:
                    element.inline[name] = value


def urls_in(root: Element) -> list[str]:
    """Of an element that `Constants` has not seen."""
    sources = (each.attributes.get("src") for each in root.walk())
    styled = (
        url
        for each in root.walk()
        for name, value in each.style.items()
        if name.endswith("-image")
        for url in _URL.findall(value)
    )
    return [*(each for each in sources if isinstance(each, str)), *styled]


def drop_hidden(root: Element) -> None:
    def shown(children: list[Child]) -> list[Child]:
        return [each for each in children if not isinstance(each, LayerElement) or each.shown]

    for element in root.walk():
        element.children = shown(element.children)
        element.slots = {name: shown(content) for name, content in element.slots.items()}
        for passed in (each for content in element.slots.values() for each in content if isinstance(each, Element)):
            for each in passed.walk():
                each.takes_attributes = False  # What a call passes is no part of the component around it.


def share_type(component: Component, *, fonts: Collection[str], has_optical_sizes: bool) -> None:
    """The commonest font goes to the root. Slot content would inherit it, and belongs to the caller."""
    root = component.root
    texts = [each for each in root.walk() if "font-family" in each.style and isinstance(each, LayerElement)]
    has_slots = any(each.type == "slot" for each in component.props)
    if texts and not has_slots:
        family = Counter(each.style["font-family"] for each in texts).most_common(1)[0][0]
        for each in texts:
            if each.style["font-family"] == family:
                del each.style["font-family"]
        root.style["font-family"] = family
    if component.is_screen:
        root.style |= _SCREEN_TYPE if fonts else {}
        root.style |= {"font-optical-sizing": "none"} if has_optical_sizes else {}  # Figma keeps to one.
        root.style |= {"vertical-align": "top"} if root.kind == "call" else {}
    elif root.style.get("display") == "flex" and not any(
        "width" in each for each in (root.style, *(rule.style for rule in root.rules))
    ):
        root.style["display"] = "inline-flex"
    elif root.tag in ("a", "label", "span") and "display" not in root.style:
        root.style["display"] = "block"
