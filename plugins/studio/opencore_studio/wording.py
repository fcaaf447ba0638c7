"""The engine speaks to programs. This says the same in a designer's words."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence

from opencore import FigmaAPI, Node
from opencore.document import CORNERS, PROPERTIES, SIDES

_MOST_PROPERTIES = 3
_LONGEST_NAME = 40
_NAMES_BY_WORD = {
    "position": ("x", "y", "relativeTransform", "constraintBase", "gridAnchor", "layoutPositioning"),
    "rotation": ("linear",),
    "text": ("characters",),
    "text styling": ("textRuns",),
    "visibility": ("visible",),
    "lock": ("locked",),
    "fill": ("fills",),
    "stroke": ("strokes",),
    "background": ("backgrounds",),
    "layout guides": ("layoutGrids",),
    "corner radius": CORNERS,
    "stroke weight": SIDES,
    "stroke position": ("strokeAlign",),
    "dashes": ("dashPattern",),
    "clipping": ("clipsContent",),
    "direction": ("layoutMode",),
    "wrapping": ("layoutWrap",),
    "gap": ("itemSpacing", "counterAxisSpacing", "gridRowGap", "gridColumnGap"),
    "padding": ("paddingTop", "paddingRight", "paddingBottom", "paddingLeft"),
    "alignment": ("primaryAxisAlignItems", "counterAxisAlignItems", "textAlignHorizontal", "textAlignVertical"),
    "resizing": (
        *("primaryAxisSizingMode", "counterAxisSizingMode", "layoutGrow", "layoutAlign", "textAutoResize"),
        *("layoutSizingHorizontal", "layoutSizingVertical"),
    ),
    "rows": ("gridRowCount", "gridRowSizes"),
    "columns": ("gridColumnCount", "gridColumnSizes"),
    "font": ("fontName",),
    "style": ("fillStyleId", "strokeStyleId", "textStyleId", "effectStyleId", "gridStyleId"),
    "variables": ("bindings",),
    "mode": ("variableModes",),
    "value": ("valuesByMode",),
    "component": ("componentId",),
    "overrides": ("overridesByPath",),
    "properties": ("propertyValues", "propertyDefinitions", "propertyReferences"),
    "shape": ("network", "packedNetwork", "networkSize", "arcData"),
    "prototype links": ("reactions",),
    "notes": ("annotations",),
    "place in the layers": ("parent", "order"),
}
_WORDS = {name: word for word, names in _NAMES_BY_WORD.items() for name in names}
_FOR_PROGRAMS = re.compile(
    r"\bin (?:set_\w+|[a-z]+[A-Z]\w*|resize|remove|move|reorder|group|ungroup|clone|copy|create|export): "
    r"| A script can .*"
)
_TERMS = re.compile(
    r"""(?P<quoted>"[^"]*"|“[^”]*”)(?:\ \(I?\d+:\d+[\d:;]*\))?
    | (?P<id>\bI?\d+:\d+(?:;\d+:\d+)*)
    | (?P<name>\b[a-z]+(?:[A-Z][a-z]+)+\b)
    | (?P<constant>\b(?!PNG|JPE?G|GIF|SVG|PDF|HTML|CSS|RGB|JSON|XML|URL)[A-Z]{3,}(?:_[A-Z]+)*\b)""",
    re.VERBOSE,
)


def quoted(name: str) -> str:
    name = " ".join(name.split())
    return f"“{name[:_LONGEST_NAME]}{'…' * (len(name) > _LONGEST_NAME)}”" if name else "a layer"


def several(first: str, count: int) -> str:
    return quoted(first) + (f" and {count - 1} more" if count > 1 else "")


def layers(nodes: Sequence[Node]) -> str:
    return several(nodes[0].name, len(nodes))


def property_word(name: str) -> str:
    return _WORDS.get(name) or re.sub("[A-Z]", lambda capital: f" {capital[0].lower()}", name)


def changed(names: Iterable[str], subject: str) -> str:
    words = list(dict.fromkeys(map(property_word, names)))
    return f"Changed {', '.join(words)} of {subject}" if 0 < len(words) <= _MOST_PROPERTIES else f"Changed {subject}"


def plain(message: str, figma: FigmaAPI) -> str:
    """Layers go by their names, and properties by the panel's words. What is in quotes is the user's, and stays."""

    def translated(term: re.Match[str]) -> str:
        if term["id"] and (node := figma.get_node_by_id(term["id"])):
            return quoted(node.name)
        if (name := (term["quoted"] or "")[1:-1]) in _WORDS and name != name.lower():
            return property_word(name)
        if term["name"] in _NAMES_BY_WORD["padding"]:
            return f"{term['name'].removeprefix('padding').lower()} padding"
        if term["name"] in PROPERTIES or term["name"] in _WORDS:
            return property_word(term["name"])
        return term["constant"].lower().replace("_", " ") if term["constant"] else term["quoted"] or term[0]

    text = _TERMS.sub(translated, _FOR_PROGRAMS.sub("", message).replace("Append ", "Add "))
    return text[:1].upper() + text[1:]
