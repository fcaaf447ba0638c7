"""Chooses what an export shows, and its bounds."""

from __future__ import annotations

from collections.abc import Sequence

from opencore.document import Document, Record, value_of
from opencore.document.node_types import CONTAINERS, FRAMES, SCENE, SECTIONS
from opencore.geometry import IDENTITY, Box, Matrix, intersection, multiply, transform_box, union
from opencore.scene.bounds import grown, ink_bounds, reach
from opencore.scene.builder import Builder, building
from opencore.scene.kept import Drawn
from opencore.scene.links import clipped_links, moved_links
from opencore.scene.model import RGBA, Item, Layer, Scene, Subject
from opencore.scene.sections import MARGIN, name_tag

_KEEP_THEIR_BOX = FRAMES | {*SECTIONS, "SLICE"}
_EMPTY_PAGE: Box = (0, 0, 1, 1)


def build_scene(
    document: Document,
    records: Sequence[Record],
    *,
    contents_only: bool = True,
    background: RGBA | None = None,
    region: Box | None = None,
) -> Scene:
    """The scene of nodes or pages, at their render bounds or at a `region` of the page.

    Without `contents_only`, everything on the page that lies in those bounds is drawn.
    """
    records = [document.shown(record) for record in records]
    with building(document) as builder:
        found = {record: _subject(builder, document, record, contents_only, region) for record in records}
        subjects = {record: subject for record, (subject, _) in found.items()}
        bounds = union(subject.bounds for subject in subjects.values()) or _EMPTY_PAGE
        tops = (record for record in subjects if subjects.keys().isdisjoint(record.ancestors()))
        drawn = sorted(tops, key=Record.tree_order)
        if contents_only or len(drawn) == 1:
            parts = [Drawn(list(subjects[record].items), [], found[record][1]) for record in drawn]
        else:
            parts = [_alone(builder, document, page, bounds) for page in dict.fromkeys(map(_page_of, drawn))]
    return Scene(
        tuple(item for part in parts for item in part.items),
        bounds,
        tuple(subjects.values()),
        background=background,
        bleed=max(part.backdrop_reach for part in parts) if region or not contents_only else 0,
        pixel_limit=document.limits.pixels,
        warn=document.warn,
    )


def render_bounds(document: Document, record: Record) -> Box | None:
    """The upright bounds on the page of what a node draws, cut by the frames that clip it."""
    record = document.shown(record)
    lineage = [each for each in (record, *record.ancestors()) if each.type in SCENE]
    if not all(value_of(document.values(each), "visible") for each in lineage):
        return None
    with building(document) as builder:
        items = _alone(builder, document, record, None).items
    bounds = ink_bounds(items, IDENTITY, _frame_boxes(document, record))
    for ancestor in lineage[1:]:
        if bounds and document.values(ancestor).get("clipsContent"):
            bounds = intersection(bounds, _page_box(document, ancestor))
    return bounds


def _alone(builder: Builder, document: Document, record: Record, view: Box | None) -> Drawn:
    """A node where it lies on the page, free of its ancestors' clips, opacity and effects."""
    if record.type == "PAGE":
        drawn = builder.children(record, IDENTITY, view)
        if view and drawn.backdrop_reach:
            drawn = builder.children(record, IDENTITY, grown(view, drawn.backdrop_reach))
        return drawn
    parent = record.parent
    to_page: Matrix = document.absolute_transform(parent) if parent and parent.type in SCENE else IDENTITY
    items, links, backdrop_reach = builder.node(record, to_page, view)
    if to_page != IDENTITY and (bounds := reach(items)):
        items = [Layer(tuple(items), bounds, to_page)]
    return Drawn(items, moved_links(links, to_page), backdrop_reach)


def _page_box(document: Document, record: Record) -> Box:
    return transform_box(document.absolute_transform(record), (0, 0, *document.box(record)[2:]))


def _frame_boxes(document: Document, record: Record) -> Box | None:
    """Figma counts a frame's box even where it paints nothing, unless something clips or masks it."""
    boxes, pending = [], [(record, document.absolute_transform(record))]
    for each, to_page in pending:
        if each.type in _KEEP_THEIR_BOX:
            boxes.append(transform_box(to_page, (0, 0, *document.box(each)[2:])))
        values = document.values(each)
        if each.type == "BOOLEAN_OPERATION" or values.get("clipsContent") or values.get("sectionContentsHidden"):
            continue
        for child in document.children(each):
            values = document.values(child)
            if value_of(values, "visible") and values.get("isMask"):
                break
            if value_of(values, "visible") and child.type in CONTAINERS:
                pending.append((child, multiply(to_page, document.transform(child))))
    return union(boxes)


def _export_bounds(document: Document, record: Record, items: Sequence[Item]) -> Box:
    if record.type != "PAGE":
        box = _page_box(document, record)
        return ink_bounds(items, IDENTITY, union((box, _frame_boxes(document, record) or box))) or box
    shown = (child for child in record.children if value_of(document.values(child), "visible"))
    boxes = union(
        box
        for child in shown
        if child.type != "SLICE"
        for box in (_page_box(document, child), _frame_boxes(document, child))
        if box
    )
    return ink_bounds(items, IDENTITY, boxes) or _EMPTY_PAGE


def _subject(
    builder: Builder, document: Document, record: Record, contents_only: bool, region: Box | None
) -> tuple[Subject, float]:
    """With how far its background blurs look."""
    drawn = _alone(builder, document, record, region)
    bounds = region or _export_bounds(document, record, drawn.items)
    tag: tuple[Item, ...] = ()
    if record.type in SECTIONS and not region:
        box = _page_box(document, record)
        bounds, tag = union((bounds, grown(box, MARGIN))) or bounds, name_tag(document, record, box)
    if not contents_only and record.type != "PAGE":
        drawn = _alone(builder, document, _page_of(record), bounds)
    elif record.type == "SLICE" and record.parent is not None:
        drawn = _alone(builder, document, record.parent, bounds)
    items = (*tag, *drawn.items) if contents_only else (*drawn.items, *tag)
    return Subject(items, bounds, tuple(clipped_links(drawn.links, bounds)), record.id), drawn.backdrop_reach


def _page_of(record: Record) -> Record:
    return next(each for each in (record, *record.ancestors()) if each.type == "PAGE")
