"""Grid auto-layout: its tracks, and the cells of its children."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from opencore.document import PROPERTIES, Document, Props, Record, kinds
from opencore.document.node_types import FRAMES, IN_LAYOUT
from opencore.errors import ToolError
from opencore.figma.base import Handle, checked, reads, writes
from opencore.figma.members import member
from opencore.layout import grid, in_flow


def _cells(document: Document, frame: Record | None) -> dict[Record, grid.Cell]:
    """Empty outside a grid."""
    if frame is None or (values := document.values(frame)).get("layoutMode") != "GRID":
        return {}
    flowing = [each for each in document.children(frame) if in_flow(document.values(each), values)]
    return dict(zip(flowing, grid.cells([document.values(each) for each in flowing], values), strict=True))


def _track_count(frame: Handle, name: str) -> int:
    """Never fewer rows than the children take."""
    cells = _cells(frame.document, frame.record).values() if name == "gridRowCount" else ()
    return max([int(frame.value(name)), *(cell.row + cell.rows for cell in cells)])


def _require_grid(frame: Handle, where: str) -> None:
    if frame.value("layoutMode") != "GRID":
        raise ToolError(f'in {where}: {frame.id} is no grid. Set its layoutMode to "GRID".')
    if frame.kind == "INSTANCE" or frame.record.source is not None:
        raise frame.not_overridable("gridChildPosition")


class Grids(Handle):
    __slots__ = ()

    @reads("gridRowCount")
    def _read_row_count(self, name: str) -> int:
        return _track_count(self, name)

    @writes("gridRowCount")
    def _write_row_count(self, name: str, value: int) -> None:
        if self.value("gridAutoTracks") == "ROWS":
            raise ToolError('in set_gridRowCount: the rows follow the children. Set gridAutoTracks to "NONE" first.')
        self.store({name: value})

    @writes("gridAutoTracks")
    def _write_auto_tracks(self, name: str, value: str) -> None:
        if value != self.value(name):
            self.store({name: value, "gridRowCount": 1 if value == "ROWS" else _track_count(self, "gridRowCount")})

    @writes("gridItemsPositioning")
    def _write_items_positioning(self, name: str, value: str) -> None:
        if value == self.value(name):
            return
        if self.kind == "INSTANCE":
            raise self.not_overridable(name)
        for child, cell in _cells(self.document, self.record).items():
            self.document.set(child, {"gridAnchor": [cell.row, cell.column] if value == "MANUAL" else None})
        self.store({name: value})

    @reads("gridRowSizes", "gridColumnSizes")
    def _read_tracks(self, name: str) -> list[Props]:
        axis = name.removeprefix("grid").removesuffix("Sizes")
        return grid.tracks(self.values, axis, _track_count(self, f"grid{axis}Count"))

    @writes("gridRowSizes", "gridColumnSizes")
    def _write_tracks(self, name: str, value: list[Props]) -> None:
        count, layer = name.replace("Sizes", "Count"), dict[str, Any]({name: value})
        if name == "gridColumnSizes" or self.value("gridAutoTracks") == "NONE":
            layer[count] = PROPERTIES[count].check(max(len(value), self.value(count)))
        self.store(layer)

    @property
    @member(IN_LAYOUT)
    def grid_row_anchor_index(self) -> int:
        cell = _cells(self.document, self.record.parent).get(self.record)
        return cell.row if cell else -1

    @property
    @member(IN_LAYOUT)
    def grid_column_anchor_index(self) -> int:
        cell = _cells(self.document, self.record.parent).get(self.record)
        return cell.column if cell else -1

    @member(IN_LAYOUT)
    def set_grid_child_position(self, row: int, column: int) -> None:
        where, frame = "setGridChildPosition", self.record.parent
        assert frame is not None
        parent = self.figma.wrap(frame)
        _require_grid(parent, where)
        if parent.value("gridItemsPositioning") != "MANUAL":
            raise ToolError(f"in {where}: this grid places its children in layer order. Use insertChild.")
        rows, columns = parent.value("gridRowCount"), parent.value("gridColumnCount")
        if parent.value("gridAutoTracks") == "ROWS":
            rows = 1000
        elif row not in range(rows):
            rows = _track_count(parent, "gridRowCount")
        row = checked(f"{where}: row", kinds.integer(0, rows - 1), row)
        self.store({"gridAnchor": [row, checked(f"{where}: column", kinds.integer(0, columns - 1), column)]})

    @member(FRAMES)
    def reorder_rows(self, options: Mapping[str, Any]) -> list[dict[str, int]]:
        return self._reorder("Row", options)

    @member(FRAMES)
    def reorder_columns(self, options: Mapping[str, Any]) -> list[dict[str, int]]:
        return self._reorder("Column", options)

    def _reorder(self, axis: str, options: Mapping[str, Any]) -> list[dict[str, int]]:
        """Move tracks with their children. Tracks that a child spans move together."""
        where, part = f"reorder{axis}s", int(axis == "Column")
        _require_grid(self, where)
        tracks, cells = self._read_tracks(f"grid{axis}Sizes"), _cells(self.document, self.record)
        indices, insertion = kinds.list_of(kinds.integer(0, len(tracks) - 1)), kinds.integer(0, len(tracks))
        chosen = checked(where, kinds.record({"fromIndices": indices, "insertionIndex": insertion}), options)
        moved, at = set(chosen["fromIndices"]), chosen["insertionIndex"]
        spans = [set(range(cell[part], cell[part] + cell[part + 2])) for cell in cells.values()]
        while joined := [span for span in spans if span & moved and span - moved]:
            moved = moved.union(*joined)
        if any({at - 1, at} <= span - moved for span in spans):
            raise ToolError(f"in {where}: a child spans the insertionIndex {at}. Insert before or after it.")
        kept = [index for index in range(len(tracks)) if index not in moved]
        order = [*(index for index in kept if index < at), *sorted(moved), *(index for index in kept if index >= at)]
        self._write_tracks(f"grid{axis}Sizes", [tracks[index] for index in order])
        anchors = {child: [cell.row, cell.column] for child, cell in cells.items()}
        for anchor in anchors.values():
            anchor[part] = order.index(anchor[part])
        for child in sorted(anchors, key=anchors.__getitem__):
            if self.value("gridItemsPositioning") == "MANUAL":
                self.document.set(child, {"gridAnchor": anchors[child]})
            else:
                self.document.move(child, self.record)
        return [{"from": index, "to": order.index(index)} for index in sorted(moved)]
