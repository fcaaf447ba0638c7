"""Tells the files that programs generated. Their geometry is stale or absent, and Figma lays them out on opening."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice, pairwise

from opencore.document import Document, Record, pages, value_of
from opencore.document.node_types import FOREIGN
from opencore.layout import hugs
from opencore_fig import container
from opencore_fig.reading.held import PADDINGS
from opencore_fig.reading.original import Original
from opencore_fig.reading.text import layout_of

_SAMPLE = 150
"""A generator leaves its mark everywhere, so this many layers tell."""
_MOST_ODDITIES = 1 / 3
"""The share of rows and columns that may contradict our rules in a file that Figma wrote."""
_SLACK = 1.5


def lacks_geometry(original: Original, archive: container.Archive) -> bool:
    """A file that another program packed is searched whole, and one fault settles it."""
    if archive.is_deflated and b'"render_coordinates"' not in archive.entries.get(container.META, b""):
        return True
    document, nodes = original.document, original.nodes
    shown = [
        each for each in islice(_shown(original), None if archive.is_deflated else _SAMPLE) if each.type != FOREIGN
    ]
    texts = [each for each in shown if each.type == "TEXT" and value_of(each.props, "textAutoResize") != "NONE"]
    if any("size" not in nodes[each.id] or "transform" not in nodes[each.id] for each in shown):
        return True
    if texts and not any(layout_of(nodes[each.id]) for each in texts):
        return True
    stacks = [each for each in shown if each.type != "INSTANCE" and each.children and "layoutMode" in each.props]
    faults = sum(_contradicts_layout(document, each) for each in stacks)
    return faults > (0 if archive.is_deflated else _MOST_ODDITIES * len(stacks))


def _shown(original: Original) -> Iterator[Record]:
    """Figma's own files have stale geometry too, in what is hidden."""
    document = original.document
    for page in pages(document):
        original.load(page.id)
        pending = page.children[::-1]
        while pending:
            if original.nodes[(record := pending.pop()).id].get("visible", True):
                yield record
                pending += [] if record.type == "INSTANCE" else record.children[::-1]


def _contradicts_layout(document: Document, frame: Record) -> bool:
    """Whether a plain row or column has its children where no layout would put them."""
    values = document.values(frame)
    mode = value_of(values, "layoutMode")
    if mode not in ("HORIZONTAL", "VERTICAL") or value_of(values, "layoutWrap") == "WRAP":
        return False
    axis, children = int(mode == "VERTICAL"), [each for each in frame.children if _is_in_flow(document, each)]
    if not children or any("linear" in each.props for each in children):
        return False
    spans = [(box[axis], box[axis + 2]) for box in map(document.box, children)]
    gap, align = value_of(values, "itemSpacing"), value_of(values, "primaryAxisAlignItems")
    if align not in ("MIN", "CENTER", "MAX") or value_of(values, "strokesIncludedInLayout"):
        return any(start == following and size + min(gap, 0) > 0 for (start, size), (following, _) in pairwise(spans))
    before, after = (value_of(values, name) for name in PADDINGS[axis])
    errors = [start + size + gap - following for (start, size), (following, _) in pairwise(spans) if size + gap > 0]
    errors += [spans[0][0] - before] if align == "MIN" else []
    is_limited = not values.keys().isdisjoint(("minWidth", "maxWidth", "minHeight", "maxHeight"))
    if hugs(frame.type, values)[axis] and gap >= 0 and not (is_limited or _is_stretched(frame)):
        errors.append(sum(spans[-1]) + after - document.box(frame)[axis + 2])
    return any(abs(error) > _SLACK for error in errors)


def _is_in_flow(document: Document, record: Record) -> bool:
    values = document.values(record)
    return bool(value_of(values, "visible") and value_of(values, "layoutPositioning") == "AUTO")


def _is_stretched(frame: Record) -> bool:
    return "layoutGrow" in frame.props or "layoutAlign" in frame.props
