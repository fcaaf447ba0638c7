"""Characters, their ranges of style, and the layout that Figma stored for them."""

from __future__ import annotations

from itertools import groupby
from math import ceil
from typing import Any

from opencore.document import PROPERTIES, Props, value_of
from opencore_fig import names
from opencore_fig.raw import Raw, real, size
from opencore_fig.reading.fields import read_fields
from opencore_fig.reading.glyphs import GlyphPack, first_with
from opencore_fig.reading.index import Index

RANGED = frozenset({name for name, each in PROPERTIES.items() if each.ranged} | {"bindings"})
_LINE_ENDS = "\n\r\u2028\u2029"
_ORIGIN = {"x": 0, "y": 0}
STYLE_OVERRIDES = ("isOverrideOverTextStyle", "semanticWeight", "semanticItalic")


def departs_from_style(raw: Raw) -> bool:
    """Whether the text is bold, italic or the like on top of its style. For us that ends the style."""
    return any(raw.get(field, "NORMAL") not in ("NORMAL", False) for field in STYLE_OVERRIDES)


def read_text(index: Index, data: Raw, node: Raw) -> Props:
    """The properties for a `TextData`, whose ranges amend `node`."""
    characters = str(data.get("characters", ""))
    props: Props = {"characters": characters}
    style_ids = data.get("characterStyleIDs", [])[: len(characters)]
    paragraphs = [_paragraph(line) for line in data.get("lines", ())]
    directions = {line.get("sourceDirectionality") for line in data.get("lines", ())}
    if directions in ({"LTR"}, {"RTL"}):
        props["textDirection"] = directions.pop()
    if paragraphs and all(each == paragraphs[0] for each in paragraphs):
        props, paragraphs = props | paragraphs[0], []
    if not (any(style_ids) or paragraphs):
        return props
    base = read_fields(index, node)
    styles = {raw.get("styleID"): _range_style(index, raw, node, base) for raw in data.get("styleOverrideTable", ())}
    marks, line = [], 0
    for at, character in enumerate(characters):
        style = styles.get(style_ids[at], {}) if at < len(style_ids) and style_ids[at] else {}
        marks.append(style | paragraphs[line] if line < len(paragraphs) else style)
        line += character == "\n"
    runs, start = [], 0
    for style, group in groupby(marks):
        end = start + len(list(group))
        if style:
            runs.append({"start": start, "end": end, **style})
        start = end
    return props | {"textRuns": runs} if runs else props


def _paragraph(line: Raw) -> Props:
    type, level = names.LIST_TYPES.get(line.get("lineType", "")), min(5, int(line.get("indentationLevel", 0)))
    return ({"listOptions": {"type": type}} if type else {}) | ({"indentation": level} if level > 0 else {})


def _range_style(index: Index, raw: Raw, node: Raw, base: Props) -> Props:
    style = {name: value for name, value in read_fields(index, raw, node).items() if name in RANGED}
    if departs_from_style(raw):
        style.pop("textStyleId", None)
    return {
        name: value
        for name, value in style.items()
        if value != value_of(base, name) or (value and name.endswith("StyleId") and len(style) > 1)
    }


def layout_of(raw: Raw) -> Raw | None:
    layout: Raw | None = raw.get("derivedTextData") or raw.get("textData")
    return layout if layout and ("glyphs" in layout or "layoutSize" in layout) else None


def stored_text(pack: GlyphPack, layout: Raw, values: Props, box: tuple[float, float], text: Raw) -> Props:
    """Our `storedText`, still without its key. `text` is the `TextData` that was laid out."""
    characters, resize = value_of(values, "characters"), value_of(values, "textAutoResize")
    lines = [_line(each) for each in layout.get("baselines", ())]
    width, height = box
    top = 0.0
    if lines and resize == "NONE":
        top = lines[0][3]
        height = lines[-1][3] + lines[-1][4] - top
    whole = layout.get("truncationStartIndex", -1) < 0
    unwrapped = bool(lines) and whole and all(characters[line[6] - 1 : line[6]] in _LINE_ENDS for line in lines[:-1])
    stored: Props = {"width": width, "boxHeight": box[1], "height": size(height), "unwrapped": unwrapped}
    stored["baseline"] = real(lines[0][1] - top) if lines else stored["height"]
    if resize == "WIDTH_AND_HEIGHT" and not (values.get("minWidth") or values.get("maxWidth")):
        stored |= {"unwrapped": True, "textWidth": width}
    elif lines and whole:
        natural = _natural_width(lines, characters, value_of(values, "textAlignHorizontal") == "LEFT")
        stored["textWidth"] = min(width, natural) if unwrapped else max(width, natural)
    if lines:
        stored["lines"] = lines
    style_ids = text.get("characterStyleIDs", [])
    if layout.get("glyphs"):
        stored["glyphs"] = pack.add(layout["glyphs"], style_ids)
    rules = [
        [*(real(rect[part]) for part in "xywh"), first_with(style_ids, decoration.get("styleID", 0))]
        for decoration in layout.get("decorations", ())
        for rect in decoration.get("rects", ())
    ]
    return stored | {"rules": rules} if rules else stored


def _natural_width(lines: list[list[Any]], characters: str, from_left: bool) -> float:
    """The longest paragraph's lines, end to end."""
    widths = [0.0]
    for x, _, width, *_, end in lines:
        widths[-1] += width + (x if from_left and not widths[-1] else 0)
        if characters[end - 1 : end] in _LINE_ENDS:
            widths.append(0)
    return size(ceil(max(widths) - 1e-3))


def _line(raw: Raw) -> list[Any]:
    get, position = raw.get, raw.get("position", _ORIGIN)
    metrics = (position["x"], position["y"], get("width", 0), get("lineY", 0), get("lineHeight", 0))
    return [*map(real, metrics), int(get("firstCharacter", 0)), int(get("endCharacter", 0))]
