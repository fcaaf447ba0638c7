"""The cascade: what each element declares through attributes, style sheets and `style`."""

from __future__ import annotations

import math
import re
from collections.abc import Callable, Iterable
from functools import lru_cache
from xml.etree.ElementTree import Element

import cssselect2
import tinycss2

from opencore.errors import show
from opencore_builtin.svg.reading.values import is_number, is_paint

Style = dict[str, str]
Declaration = tuple[str, str, bool]
"""Name, value, and whether it is important."""

INHERITED = frozenset(
    """fill fill-opacity fill-rule stroke stroke-opacity stroke-width stroke-linecap stroke-linejoin stroke-miterlimit
    stroke-dasharray stroke-dashoffset color visibility clip-rule paint-order marker-start marker-mid marker-end
    font-family font-size font-weight font-style font-variant letter-spacing word-spacing text-anchor text-transform
    text-decoration dominant-baseline alignment-baseline white-space xml:space direction writing-mode text-shadow
    font-stretch font-kerning color-interpolation-filters""".split()  # noqa: SIM905
)
_ONLY_IN_CSS = ("mix-blend-mode", "isolation", "font-kerning")
_NO_PROPERTIES = ("textLength", "lengthAdjust", "rotate", "dx", "dy")
_WEIGHTS = {"normal": "400", "initial": "400", "bold": "700"}
_FONT = re.compile(r"(?P<manner>(?:[\w-]+\s+)*?)(?P<size>[\d.]+(?:[a-z]+|%))(?:\s*/\s*\S+)?\s+(?P<family>.+)", re.S)
_VARIABLE = re.compile(r"var\(\s*(--[\w-]+)\s*(?:,((?:[^()]|\([^()]*\))*))?\)")
_LONGEST_VALUE = 2000
_DEEPEST_VARIABLE = 4
_MOST_TRIES = 20_000


def cascade(root: Element, warn: Callable[[str], None]) -> dict[Element, Style]:
    """Every attribute is in the result too, since CSS may set geometry such as `r`."""
    matcher = _sheets(root, warn)
    declared = {}
    for wrapper in cssselect2.ElementWrapper.from_xml_root(root).iter_subtree():
        element = wrapper.etree_element
        declarations = [each for *_, pseudo, rule in matcher.match(wrapper) if not pseudo for each in rule]
        declarations += _inline(element.get("style", ""))
        style = {
            name: value.strip() for name, value in element.attrib.items() if value.strip() and name not in _ONLY_IN_CSS
        }
        for name, value, _ in sorted(declarations, key=lambda each: each[2]):
            # Figma follows each colour with a wide-gamut one, for the viewers that know it.
            if not (name in style and name in ("fill", "stroke", "stop-color") and not is_paint(value)):
                style[name] = value
        declared[element] = style
    return declared


def computed(declared: Style, parent: Style) -> Style:
    style = {name: value for name, value in parent.items() if name in INHERITED or name.startswith("--")}
    style |= {name: value for name, value in declared.items() if name.startswith("--")}
    for name, value in declared.items():
        value = _substituted(value, style) if "var(" in value else value
        if value == "inherit" and name in _NO_PROPERTIES:
            continue
        if value == "inherit" or (name == "color" and value.lower() == "currentcolor"):
            style |= {name: parent[name]} if name in parent else {}
        elif name == "text-decoration":  # A span adds lines, and takes none away.
            style[name] = " ".join(dict.fromkeys(f"{parent.get(name, '')} {value}".replace("none", "").split()))
        elif name == "font-weight":
            style[name] = _weight(value, parent.get(name, "400"))
        elif value != "unset":
            style[name] = value
    return style


def _weight(value: str, inherited: str) -> str:
    """As a number. An invalid one changes nothing."""
    weight = float(inherited)
    if value == "bolder":
        return "400" if weight < 350 else "700" if weight < 550 else "900"
    if value == "lighter":
        return "100" if weight < 550 else "400" if weight < 750 else "700"
    value = _WEIGHTS.get(value.lower(), value)
    return value if is_number(value) and 1 <= float(value) <= 1000 else inherited


def _substituted(value: str, style: Style) -> str:
    for _ in range(_DEEPEST_VARIABLE):
        if len(value) < _LONGEST_VALUE:
            value = _VARIABLE.sub(lambda use: style.get(use[1], use[2] or "inherit")[:_LONGEST_VALUE].strip(), value)
    return value


def _sheets(root: Element, warn: Callable[[str], None]) -> cssselect2.Matcher:
    matcher, depth, breadth = cssselect2.Matcher(), _depth(root), max(map(len, root.iter()))
    for sheet in root.iter("style"):
        if sheet.get("type", "").strip().lower() not in ("", "text/css"):
            warn(f"The style sheet of type {show(sheet.get('type'))}")
            continue
        for rule in tinycss2.parse_stylesheet("".join(sheet.itertext()), skip_comments=True, skip_whitespace=True):
            if rule.type != "qualified-rule":
                warn(f"The CSS rule @{rule.at_keyword}" if rule.type == "at-rule" else f"Invalid CSS ({rule.message})")
                continue
            text = tinycss2.serialize(rule.prelude).strip()
            try:
                selectors = (
                    cssselect2.compile_selector_list(rule.prelude) if _is_tractable(text, depth, breadth) else []
                )
            except (cssselect2.SelectorError, SyntaxError):
                selectors = []
            if not selectors:
                warn(f"The CSS selector {show(text)}")
            for selector in selectors:
                matcher.add_selector(selector, _inline(tinycss2.serialize(rule.content)))
    return matcher


def _depth(element: Element) -> int:
    return 1 + max(map(_depth, element), default=0)


def _is_tractable(selectors: str, depth: int, breadth: int) -> bool:
    """Matching tries each choice of ancestors and earlier siblings."""
    return all(
        math.comb(depth, min(len(each.split()[1:]), depth // 2)) * breadth ** min(each.count("~"), 20) <= _MOST_TRIES
        for each in selectors.split(",")
    )


@lru_cache(1024)
def _inline(text: str) -> tuple[Declaration, ...]:
    return tuple(
        (name, value, each.important)
        for each in tinycss2.parse_blocks_contents(text, skip_comments=True, skip_whitespace=True)
        if each.type == "declaration"
        for name, value in _longhands(
            each.name if each.name.startswith("--") else each.lower_name, tinycss2.serialize(each.value).strip()
        )
        if value
    )


def _longhands(name: str, value: str) -> Iterable[tuple[str, str]]:
    if name == "marker":
        return [(f"marker-{place}", value) for place in ("start", "mid", "end")]
    if name == "font" and (match := _FONT.fullmatch(value[:_LONGEST_VALUE])):
        words = match["manner"].split()
        weight = next((word for word in words if word.isdigit() or word in ("bold", "bolder", "lighter")), "normal")
        slant = "italic" if {"italic", "oblique"} & set(words) else "normal"
        return {
            "font-size": match["size"],
            "font-family": match["family"],
            "font-weight": weight,
            "font-style": slant,
            "font-kerning": "auto",
            "font-stretch": next((word for word in words if word.endswith(("condensed", "expanded"))), "normal"),
            "font-variant": "small-caps" if "small-caps" in words else "normal",
        }.items()
    return [("text-decoration" if name == "text-decoration-line" else name, value)]
