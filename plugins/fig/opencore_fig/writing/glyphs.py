"""The layout that a .fig file stores beside a text, so that it can be drawn without its fonts."""

from __future__ import annotations

from opencore.document import Props, decorated_ranges, parse_style, standing_text, text_key, value_of
from opencore.scene import pack_path, stored_glyphs
from opencore.services import GlyphRun, TextLayout, TextLine
from opencore_fig.raw import Raw, amended, vector
from opencore_fig.writing.output import Output

Size = tuple[float, float]

_CONTENT = ("characters", "characterStyleIDs", "styleOverrideTable", "lines")
_RULE_STYLES = ("textDecorationStyle", "textDecorationColor", "textDecorationSkipInk")
_RULE_MEASURES = ("textDecorationOffset", "textDecorationThickness")
_EM = 1000


def layout_signature(values: Props, size: Size) -> tuple[object, ...]:
    """A stored layout holds for as long as this stays the same."""
    ranges = decorated_ranges(values)
    rules = [[layer.get(name) for name in _RULE_MEASURES] for layer in _layers(values)] if ranges else ()
    return text_key(values), size, repr(ranges), repr(rules)


def write_layout(out: Output, raw: Raw, values: Props, size: Size, text: Raw) -> Raw:
    """The patch that gives a node, or an instance's derived data, its layout. `text` is its `TextData`."""
    style_ids = text.get("characterStyleIDs", [])
    key = (*layout_signature(values, size), tuple(style_ids), "storedText" in values, _has_plain_rules(values))
    if key not in out.cache:
        layout = _from_import(out, values, size, style_ids) or _from_engine(out, values, size, style_ids)
        out.cache[key] = {"layoutSize": vector(*size), **layout} if layout else {}
    layout, old = out.cache[key], raw.get("derivedTextData") or raw.get("textData") or {}
    if layout and "fontMetaData" not in layout:
        layout = amended(layout, {"fontMetaData": old.get("fontMetaData")})
    content = {field: value for field, value in raw.get("textData", {}).items() if field in _CONTENT}
    if "derivedTextData" in out.known:
        return {"derivedTextData": layout or None, "textData": content or None}
    return {"textData": content | layout or None, "derivedTextData": None}


def _layers(values: Props) -> list[Props]:
    return [values, *values.get("textRuns", ())]


def _has_plain_rules(values: Props) -> bool:
    usual = [value_of({}, name) for name in _RULE_STYLES]
    styles = ([value_of(layer, name) for name in _RULE_STYLES] for layer in _layers(values))
    return not decorated_ranges(values) or all(style == usual for style in styles)


def _style_id(style_ids: list[int], character: int) -> int:
    return style_ids[character] if character < len(style_ids) else 0


def _baseline(x: float, y: float, width: float, top: float, height: float, start: int, end: int) -> Raw:
    metrics = {"position": vector(x, y), "width": width, "lineY": top, "lineHeight": height, "lineAscent": y - top}
    return metrics | {"firstCharacter": start, "endCharacter": end}


def _rule(rect: tuple[float, ...], style_id: int) -> Raw:
    return {"rects": [dict(zip("xywh", rect, strict=True))], "styleID": style_id}


def _from_import(out: Output, values: Props, size: Size, style_ids: list[int]) -> Raw | None:
    """Figma's own glyphs, for text that was only copied or given another box. It needs no font."""
    glyphs, stored = stored_glyphs(out.document, values, size), standing_text(values)
    if not (glyphs and stored):
        return None
    unmoved = (stored_glyphs(out.document, values) or glyphs)[0]
    dx, dy, characters = glyphs[0].x - unmoved.x, glyphs[0].y - unmoved.y, value_of(values, "characters")
    ends = [each.character for each in glyphs[1:]] + [len(characters)]
    written = []
    for glyph, end in zip(glyphs, ends, strict=True):
        emoji = characters[glyph.character : max(end, glyph.character + 1)].rstrip() if glyph.is_emoji else ""
        raw = _glyph(None if emoji else out.blob(glyph.outline), glyph[1:5], glyph.character, style_ids)
        written.append(
            amended(raw, {"emojiCodePoints": list(map(ord, emoji)) or None, "rotation": glyph.rotation or None})
        )
    rules = stored.get("rules", ()) if stored.get("ruled") == decorated_ranges(values) else ()
    lines = [_baseline(x + dx, y + dy, w, top + dy, *rest) for x, y, w, top, *rest in stored.get("lines", ())]
    layout = {"baselines": lines, "glyphs": written}
    if rules:
        layout["decorations"] = [_rule((x + dx, y + dy, w, h), _style_id(style_ids, at)) for x, y, w, h, at in rules]
    is_cut = "textWidth" not in stored and bool(lines)
    return layout | ({"truncationStartIndex": glyphs[-1].character} if is_cut else {})


def _glyph(blob: int | None, metrics: tuple[float, ...], character: int, style_ids: list[int]) -> Raw:
    x, y, size, advance = metrics
    glyph = {"position": vector(x, y), "fontSize": size, "firstCharacter": character, "advance": advance}
    return amended(glyph, {"commandsBlob": blob, "styleID": _style_id(style_ids, character) or None})


def _from_engine(out: Output, values: Props, size: Size, style_ids: list[int]) -> Raw | None:
    """Where a font is missing there is no layout, so that whoever has the font makes the right one."""
    if not out.document.services.has("text"):
        return None
    layout = out.document.services.text.layout(values, *size)
    if layout.warnings:
        return None
    lines = [_baseline(each.x, each.baseline, each.width, each.y, each.height, *each[:2]) for each in layout.lines]
    fonts = {(font["family"], font["style"]): font for each in _layers(values) if (font := each.get("fontName"))}
    raw: Raw = {
        "baselines": lines,
        "fontMetaData": [_font(out, each) for each in fonts.values() or [value_of({}, "fontName")]],
    }
    if layout.truncated and layout.lines:
        raw["truncationStartIndex"] = layout.lines[-1].end
    if any(run.face.color for run in layout.runs) or not _has_plain_rules(values):
        return raw  # Outlines and rectangles cannot show these, and readers would trust them.
    raw["glyphs"] = glyphs = _glyphs(out, layout, value_of(values, "characters"), style_ids)
    if rects := [rect for each in layout.decorations if (rect := each.path.bounds())]:
        raw["decorations"] = [_rule(rect, _style_under(glyphs, rect)) for rect in rects]
    return raw


def _style_under(glyphs: list[Raw], rect: tuple[float, ...]) -> int:
    def distance(glyph: Raw) -> float:
        return float(abs(glyph["position"]["x"] - rect[0]) + abs(glyph["position"]["y"] - rect[1]))

    return int(min(glyphs, key=distance, default={}).get("styleID", 0))


def _font(out: Output, font: Props) -> Raw:
    key = ("font", font["family"], font["style"])
    if key not in out.cache:
        height = out.document.services.text.measure({"fontName": font, "fontSize": _EM, "characters": " "}, None).height
        weight, italic = parse_style(font["style"])
        style = {"fontStyle": "ITALIC" if italic else "NORMAL", "fontWeight": weight}
        out.cache[key] = {"key": font | {"postscript": ""}, "fontLineHeight": height / _EM, **style}
    return dict(out.cache[key])


def _glyphs(out: Output, layout: TextLayout, characters: str, style_ids: list[int]) -> list[Raw]:
    glyphs = []
    placed: set[int] = set()
    for run in layout.runs:
        sources = _sources(run, layout.lines[run.line], characters, placed)
        xs = [x for x, _ in run.positions]
        ends = [*xs[1:], xs[0] + run.width]
        for glyph, (x, y), end, character in zip(run.glyphs, run.positions, ends, sources, strict=True):
            metrics = (x, y, run.size, (end - x) / run.size)
            glyphs.append(_glyph(_outline(out, run, glyph), metrics, character, style_ids))
    return glyphs


def _sources(run: GlyphRun, line: TextLine, characters: str, placed: set[int]) -> list[int]:
    """The character of each glyph. A run has one style, so spreading ligatures evenly does no harm."""
    if not line.x - 1 <= run.positions[0][0] + run.width / 2 <= line.x + line.width + 1:  # A list's marker.
        return [line.start] * len(run.glyphs)
    free = [at for at in range(line.start, line.end) if at not in placed] or [line.start]
    length, spelled = len(run.text), run.text.casefold()
    start = next((at for at in free if characters[at : at + length].casefold() == spelled), free[0])
    placed.update(range(start, start + length))
    sources = [min(start + at * length // len(run.glyphs), free[-1]) for at in range(len(run.glyphs))]
    return sources[::-1] if run.rtl else sources


def _outline(out: Output, run: GlyphRun, glyph: int) -> int:
    """The blob of a glyph's outline, in em with y up."""
    key = (run.face, glyph)
    if key not in out.cache:
        path = out.document.services.text.outline(run._replace(size=1, glyphs=(glyph,), positions=((0, 0),)))
        out.cache[key] = out.blob(pack_path(path.transformed((1, 0, 0, -1, 0, 0))))
    return int(out.cache[key])
