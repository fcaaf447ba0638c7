"""Layers' names: from an element's label, role, id or class."""

from __future__ import annotations

import re
from urllib.parse import unquote

from opencore_html.capture.tailwind import is_utility
from opencore_html.page import Element

_LANDMARKS = {"nav": "Navigation", "aside": "Sidebar"}
_LANDMARKS |= {
    tag: tag.title() for tag in ("header", "footer", "main", "section", "article", "form", "table", "dialog")
}
_TAGS = _LANDMARKS | {"a": "Link", "ul": "List", "ol": "List", "dl": "List", "li": "Item", "tr": "Row", "td": "Cell"}
_TAGS |= {"th": "Header cell", "thead": "Table head", "tbody": "Table body", "tfoot": "Table foot", "hr": "Divider"}
_TAGS |= {"img": "Image", "svg": "Icon", "p": "Paragraph", "pre": "Code", "blockquote": "Quote", "i": "Icon"}
_TAGS |= {f"h{level}": "Heading" for level in range(1, 7)} | {"::before": "Before", "::after": "After"}
_TAGS |= dict.fromkeys(("div", "span", "b", "em", "strong", "small"), "Container") | {"textarea": "Text area"}
_NOT_A_NAME = re.compile(
    r"""(?:d|p[xytrblse]?|m[xytrblse]?|g[xy]?|fs|fw|lh|align|float|position|pull|no|is|has|js|sr|whitespace|cursor|
    place|content|order|col|row|fa[srlb]?|h\d|css|sc|jsx|svelte|line-clamp|backdrop|outline|translate|rotate|scale)-.*|
    fa[srlb]?|h\d|active|show|small|group|peer|antialiased|clearfix|.*[:\[/].*""",
    re.VERBOSE,
)
_LONGEST = 60


def layer_name(element: Element) -> str:
    attributes = element.attributes
    if given := _label(element):
        return short(given)
    if (word := _identifier(attributes.get("id", "")) or _class_name(element)) and element.tag not in ("tr", "td"):
        return short(word)
    if element.tag == "input":
        kind = attributes.get("type", "")
        return kind.title() if kind in ("checkbox", "radio", "range") else "Input"
    if element.tag == "img" and not (source := attributes.get("src", "data:")).startswith("data:"):
        file = re.split("[?#]", source)[0].rpartition("/")[2]
        return short(unquote(file.rpartition(".")[0])) or "Image"
    if (role := attributes.get("role", "")) not in ("", "presentation", "none", "img"):
        return short(_words(role))
    return _TAGS.get(element.tag) or short(_words(element.tag))


def is_meaningful(element: Element) -> bool:
    """Whether the page's author has named it."""
    return element.tag in _LANDMARKS or bool(_label(element) or _identifier(element.attributes.get("id", "")))


def short(text: str) -> str:
    text = " ".join(text.split())
    return text if len(text) <= _LONGEST else f"{text[: _LONGEST - 1]}…"


def _label(element: Element) -> str:
    labels = (element.attributes.get(name, "").strip() for name in ("data-name", "aria-label", "alt", "data-testid"))
    return next(filter(None, labels), "")


def _class_name(element: Element) -> str:
    classes = element.attributes.get("class", "").split()
    if glyphs := [
        each for each in classes if re.fullmatch(r"(?:fa|bi|ti|ri|mdi|lucide)-(?!\d|fw|sm|lg|xs|solid).+", each)
    ]:
        return _words(glyphs[0].partition("-")[2])
    if any(each.startswith("col-") for each in classes) and not any(map(str.isalpha, classes)):
        return "Column"
    names = (_identifier(each) for each in classes if not is_utility(each) and not _NOT_A_NAME.fullmatch(each))
    return next(filter(None, names), "")


def _identifier(name: str) -> str:
    """In words. CSS modules append a hash, and other tools write nothing else."""
    name = re.sub(r"_+(?=[a-zA-Z]*\d)[a-zA-Z\d]{5,}(?:_\d+)?$", "", name)
    return "" if re.search(r"\d[a-zA-Z]|\d{3}|^\W|^.{0,2}$", name) else _words(name)


def _words(name: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name))).capitalize()
