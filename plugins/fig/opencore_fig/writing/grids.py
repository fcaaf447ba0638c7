"""The tracks of grid auto-layout, which have guids, and the cells that children name by them."""

from __future__ import annotations

from opencore.document import Record, value_of
from opencore.document.node_types import SECTIONS
from opencore.figma import FigmaAPI
from opencore_fig.raw import Raw, guid_of
from opencore_fig.reading.nodes import track_ids
from opencore_fig.writing.output import Output
from opencore_fig.writing.positions import positions

_AXES = ("Row", "Column")
TRACKS = frozenset({"layoutMode", *(f"grid{axis}{part}" for axis in _AXES for part in ("Count", "Sizes"))})
_FLEX = {"type": "FLEX", "value": 1}


def is_grid(out: Output, record: Record | None) -> bool:
    return record is not None and out.document.values(record).get("layoutMode") == "GRID"


def _cell(out: Output, record: Record) -> list[int]:
    """Figma's files give every child a cell. It is [-1, -1] for one that is not in the flow."""
    if anchor := record.props.get("gridAnchor"):
        return list(anchor)
    if ("cell", record.id) not in out.cache:
        node = FigmaAPI(out.document).node(record.id)
        cell = [-1, -1] if record.type in SECTIONS else [node.grid_row_anchor_index, node.grid_column_anchor_index]
        out.cache["cell", record.id] = cell
    return list(out.cache["cell", record.id])


def _track_guids(out: Output, frame: Record, axis: str) -> list[Raw]:
    """An instance has its component's tracks, and rows are added for children that need them."""
    if (frame.id, axis) not in out.cache:
        owner = out.document.records.get(value_of(frame.props, "componentId"), frame)
        ends = [
            _cell(out, child)[_AXES.index(axis)] + value_of(child.props, f"grid{axis}Span")
            for child in (owner.children if axis == "Row" and owner.type != "INSTANCE" else ())
        ]
        count = max([value_of(out.document.values(frame), f"grid{axis}Count"), *ends])
        stored = list(map(guid_of, track_ids(out.raw(owner.id), axis)))[:count]
        out.cache[frame.id, axis] = stored + [out.spare_guid((owner.id, axis, at)) for at in range(len(stored), count)]
    return list(out.cache[frame.id, axis])


def write_tracks(out: Output, frame: Record, raw: Raw, resized: bool) -> Raw:
    patch: Raw = {}
    for axis in _AXES:
        guids, sizes = _track_guids(out, frame, axis), value_of(out.document.values(frame), f"grid{axis}Sizes")
        if resized or len(guids) != len(track_ids(raw, axis)):
            order = positions(list(map(str, guids)), {})
            tracks = [{"minSizing": size, "maxSizing": size} for size in (sizes + [_FLEX] * len(guids))[: len(guids)]]
            patch[f"grid{axis}s"] = {
                "entries": [{"id": id, "position": at} for id, at in zip(guids, order, strict=True)]
            }
            sized = [{"id": id, "trackSize": track} for id, track in zip(guids, tracks, strict=True)]
            patch[f"grid{axis}sSizing"] = {"entries": sized}
    return patch


def write_anchors(out: Output, record: Record) -> Raw:
    assert record.parent is not None
    patch: Raw = {}
    for axis, at in zip(_AXES, _cell(out, record), strict=True):
        guids = _track_guids(out, record.parent, axis)
        patch[f"grid{axis}Anchor"] = guids[min(at, len(guids) - 1)] if at >= 0 else None
    return patch
