"""What Figma adds to the export of a section: a margin, and a tag with its name."""

from __future__ import annotations

from opencore.document import Document, Record, value_of
from opencore.geometry import Box, rectangle, translation
from opencore.scene.bounds import reach, shape
from opencore.scene.lettering import lettering
from opencore.scene.model import RGBA, Item, Layer, Solid
from opencore.scene.paints import rgba

MARGIN = 40
_HEIGHT, _GAP, _PADDING, _RADIUS = 24, 8, 8, 4
_STYLE = {"fontName": {"family": "Inter", "style": "Semi Bold"}, "fontSize": 12, "textAlignVertical": "CENTER"}
_ONE_LINE = {"textAutoResize": "NONE", "textTruncation": "ENDING", "maxLines": 1}
_PLAIN: RGBA = (0.9, 0.9, 0.9, 1)


def name_tag(document: Document, section: Record, box: Box) -> tuple[Item, ...]:
    """Above the top left corner of the section's `box`, in the colour of its fill."""
    values = document.values(section)
    text = {"characters": " ".join(value_of(values, "name").split()), **_STYLE}
    width = min(document.services.text.measure(text, None).width, box[2] - 2 * _PADDING)
    if not text["characters"] or width <= 0:
        return ()
    solids = (paint for paint in value_of(values, "fills") if paint["type"] == "SOLID" and paint["visible"])
    color = next((rgba(paint["color"]) for paint in solids), _PLAIN)
    ink = Solid((0, 0, 0, 0.8) if 0.3 * color[0] + 0.59 * color[1] + 0.11 * color[2] > 0.5 else (1, 1, 1, 1))
    plate = rectangle(width + 2 * _PADDING, _HEIGHT, (_RADIUS,) * 4).transformed(translation(-_PADDING, 0))
    letters, _ = lettering(document, text | _ONE_LINE, lambda fills: (ink,), (width, _HEIGHT))
    items = (*shape(plate, (Solid(color),)), *letters)
    return (Layer(items, reach(items) or box, translation(box[0] + _PADDING, box[1] - _GAP - _HEIGHT)),)
