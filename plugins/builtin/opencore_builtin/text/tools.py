"""Tools that edit text and report on fonts."""

from typing import Annotated, Any, Literal

from opencore import Color, FigmaAPI, Param, define_tool
from opencore.document import changed_font, solid_paint
from opencore.errors import InvalidValueError
from opencore.figma import Node

Resize = Literal["NONE", "WIDTH_AND_HEIGHT", "HEIGHT", "TRUNCATE"]
Size = Annotated[float | None, Param(minimum=1)]
FontStyle = Annotated[str | None, Param('Such as "Semi Bold"')]
Index = Annotated[int, Param(minimum=0)]

_TEXT = ["TEXT"]
_MOST_IDS = 10


@define_tool(category="modify", mutates=True, toolsets=["core"])
def set_text(figma: FigmaAPI, id: str, text: str) -> dict[str, Any]:
    """Replace a text node's content. Words that stay keep their style."""
    node = figma.node(id, _TEXT)
    node.replace_text(text)
    return {"id": node.id, "text": node.characters}


@define_tool(category="modify", mutates=True, toolsets=["core"])
def set_font(
    figma: FigmaAPI, id: str, family: str | None = None, size: Size = None, style: FontStyle = None
) -> dict[str, Any]:
    """Set a text node's font family, size or style."""
    node = figma.node(id, _TEXT)
    _require_any(family=family, size=size, style=style)
    if family is not None or style is not None:
        segments = node.get_styled_text_segments(["fontName"])
        node.font_name = _changed_font(figma, node.get_range_all_font_names(0, 0)[0], family, style)
        _change_fonts(node, segments[1:], family, style)
    if size is not None:
        node.font_size = size
    return {"id": node.id, "fontName": node.font_name, "fontSize": node.font_size}


@define_tool(category="modify", mutates=True)
def set_font_range(
    figma: FigmaAPI,
    id: str,
    start: Index,
    end: Index,
    family: str | None = None,
    size: Size = None,
    style: FontStyle = None,
    color: Color | None = None,
) -> dict[str, Any]:
    """Style part of a text, from start to before end, in UTF-16 units."""
    node = figma.node(id, _TEXT)
    _require_any(family=family, size=size, style=style, color=color)
    if family is not None or style is not None:
        _change_fonts(node, node.get_styled_text_segments(["fontName"], start, end), family, style)
    if size is not None:
        node.set_range_font_size(start, end, size)
    if color is not None:
        node.set_range_fills(start, end, [solid_paint(color)])
    return {"id": node.id, "range": {"start": start, "end": end}}


@define_tool(category="modify", mutates=True)
def set_text_resize(figma: FigmaAPI, id: str, mode: Resize) -> dict[str, Any]:
    """Set how a text's box follows its content. HEIGHT wraps at the present width."""
    node = figma.node(id, _TEXT)
    node.text_auto_resize = mode
    return {"id": node.id, "textAutoResize": node.text_auto_resize}


@define_tool(category="modify", mutates=True)
def set_text_properties(
    figma: FigmaAPI,
    id: str,
    align_horizontal: Literal["LEFT", "CENTER", "RIGHT", "JUSTIFIED"] | None = None,
    align_vertical: Literal["TOP", "CENTER", "BOTTOM"] | None = None,
    auto_resize: Resize | None = None,
    text_decoration: Literal["NONE", "UNDERLINE", "STRIKETHROUGH"] | None = None,
) -> dict[str, Any]:
    """Set a text's alignment, resizing or decoration."""
    node = figma.node(id, _TEXT)
    _require_any(
        align_horizontal=align_horizontal,
        align_vertical=align_vertical,
        auto_resize=auto_resize,
        text_decoration=text_decoration,
    )
    given = {
        "textAlignHorizontal": align_horizontal,
        "textAlignVertical": align_vertical,
        "textAutoResize": auto_resize,
        "textDecoration": text_decoration,
    }
    updated = {name: value for name, value in given.items() if value is not None}
    node.set(updated)
    return {"id": node.id, "updated": list(updated)}


@define_tool(category="read", mutates=False)
def list_fonts(figma: FigmaAPI, family: str | None = None) -> dict[str, Any]:
    """List the fonts that the document uses. family filters by part of the name."""
    families: dict[str, tuple[list[str], set[str]]] = {}
    for (name, style), nodes in _fonts_in_use(figma).items():
        if _matches(name, family):
            styles, ids = families.setdefault(name, ([], set()))
            styles.append(style)
            ids.update(node.id for node in nodes)
    fonts = [{"family": name, "styles": styles, "nodeCount": len(ids)} for name, (styles, ids) in families.items()]
    return {"count": len(fonts), "fonts": fonts}


@define_tool(category="read", mutates=False, listed=False)
def list_available_fonts(figma: FigmaAPI, family: str | None = None) -> dict[str, Any]:
    """List the font families that are on this machine. With family, part of a name, also their styles."""
    engine = figma.document.services.text
    names = [name for name in engine.families() if _matches(name, family)]
    fonts = [{"family": name, "styles": engine.styles(name)} if family else {"family": name} for name in names]
    return {"count": len(fonts), "fonts": fonts}


@define_tool(category="read", mutates=False, listed=False)
def get_font_status(figma: FigmaAPI) -> dict[str, Any]:
    """Report which of the document's fonts and glyphs are missing, and what replaces each."""
    engine, fonts = figma.document.services.text, _fonts_in_use(figma)
    troubled: dict[str, list[str]] = {}
    for node in {node.id: node for nodes in fonts.values() for node in nodes}.values():
        for warning in _drawing_warnings(node):
            troubled.setdefault(warning, []).append(node.id)
    faces = []
    for (family, style), nodes in fonts.items():
        available = engine.available(family, style)
        entry = {"family": family, "style": style, "available": available, "nodeCount": len(nodes)}
        if not available:
            face = engine.face(family, style)
            entry["replacement"] = {"family": face.family, "style": face.style}
            entry["drawnFromStoredOutlines"] = sum(_stored_glyphs(node) is not None for node in nodes)
        faces.append(entry)
    issues = [{"message": text, "nodeCount": len(ids), "nodeIds": ids[:_MOST_IDS]} for text, ids in troubled.items()]
    return {"faithful": not issues, "faces": faces, "issues": issues}


def _require_any(**arguments: Any) -> None:
    if all(value is None for value in arguments.values()):
        raise InvalidValueError(f"Nothing to set. Give at least one of: {', '.join(arguments)}.")


def _change_fonts(node: Node, segments: list[dict[str, Any]], family: str | None, style: str | None) -> None:
    for segment in segments:
        font = _changed_font(node.figma, segment["fontName"], family, style)
        node.set_range_font_name(segment["start"], segment["end"], font)


def _changed_font(figma: FigmaAPI, old: dict[str, Any], family: str | None, style: str | None) -> dict[str, Any]:
    """A family that is not here is kept, for machines that have it. A style that a family lacks is a mistake."""
    if not all(name.strip() for name in (family, style) if name is not None):
        raise InvalidValueError('A font\'s family and style cannot be blank. Try "Inter" and "Regular".')
    engine, font = figma.document.services.text, changed_font(old, family, style)
    if not engine.request(font["family"], font["style"]) and engine.styles(font["family"]):
        if style is None:
            font["style"] = engine.face(font["family"], font["style"]).style
        figma.load_font(font)
    return font


def _fonts_in_use(figma: FigmaAPI) -> dict[tuple[str, str], list[Node]]:
    users: dict[tuple[str, str], list[Node]] = {}
    for record in figma.document.walk(figma.document.root):
        if record.type == "TEXT":
            node = figma.wrap(record)
            fonts = [segment["fontName"] for segment in node.get_styled_text_segments(["fontName"])]
            for name in {(font["family"], font["style"]) for font in fonts or [node.font_name]}:
                users.setdefault(name, []).append(node)
    return dict(sorted(users.items()))


def _stored_glyphs(node: Node) -> list[Any] | None:
    """A box in which the lines would break elsewhere outdates them too."""
    from opencore.scene import stored_glyphs

    return stored_glyphs(node.document, node.values, (node.width, node.height)) if node.characters.strip() else []


def _drawing_warnings(node: Node) -> tuple[str, ...]:
    """Imported text needs a font only for its emoji, which come with no outlines."""
    engine, glyphs = node.document.services.text, _stored_glyphs(node)
    if glyphs is None:
        return engine.layout(node.values, node.width, node.height).warnings
    emoji = "".join(
        f"{node.characters[glyph.character : glyph.character + 1]}\ufe0f" for glyph in glyphs if glyph.is_emoji
    )
    return engine.measure({"characters": emoji}, None).warnings if emoji else ()


def _matches(name: str, part: str | None) -> bool:
    return not part or part.strip().casefold() in name.casefold()
