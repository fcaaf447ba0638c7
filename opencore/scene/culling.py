"""Upper bounds on where nodes paint, found without making their geometry."""

from __future__ import annotations

from opencore.document import SIDES, Document, Props, Record, value_of
from opencore.document.node_types import FRAMES, SHAPES
from opencore.geometry import Box, transform_box, union
from opencore.scene.bounds import grown
from opencore.scene.effects import effect_reach

CHILDLESS = SHAPES | {"TEXT", "BOOLEAN_OPERATION"}
_STROKE_REACH = 8
"""In stroke weights: more than any arrowhead takes."""


def own_extent(type: str, values: Props, box: Box) -> Box:
    """Holds the fills and strokes of a node with this box."""
    margin = 0.0
    if "strokes" in values:
        weight = max(value_of(values, side) for side in SIDES)
        margin = weight * max(_STROKE_REACH, value_of(values, "strokeMiterLimit"))
    if type == "TEXT":
        size = max([value_of(values, "fontSize"), *(run.get("fontSize", 0) for run in value_of(values, "textRuns"))])
        overflows = value_of(values, "textAutoResize") == "NONE" or "maxHeight" in values
        margin += size * (2 + 2 * len(value_of(values, "characters")) * overflows)
    return grown(box, margin)


def extent(document: Document, record: Record) -> Box:
    """Holds all that a node and its descendants paint, in its parent's coordinates. Layout must be settled."""
    if record.painted is not None:
        return record.painted
    values = document.values(record)
    box = own_extent(record.type, values, (0, 0, *document.box(record)[2:]))
    if record.type not in CHILDLESS and not (record.type in FRAMES and values.get("clipsContent")):
        shown = (child for child in document.children(record) if value_of(document.values(child), "visible"))
        box = union((box, *(extent(document, child) for child in shown))) or box
    if "effects" in values:
        box = grown(box, effect_reach(values["effects"]))
    box = transform_box(document.transform(record), box)
    if record.source is None:  # Nothing tells the layers of an instance that they moved.
        record.painted = box
    return box
