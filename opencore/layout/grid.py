"""Grid auto-layout: cells, then column widths, then row heights."""

from __future__ import annotations

from collections.abc import Callable
from itertools import accumulate, count
from typing import NamedTuple

from opencore.document.properties import DEFAULTS
from opencore.document.record import Props
from opencore.layout.items import ALIGNMENT, Item
from opencore.layout.sizing import padding

_FLEX = {"type": "FLEX", "value": 1}


class Cell(NamedTuple):
    row: int
    column: int
    rows: int
    columns: int


def cells(children: list[Props], values: Props) -> list[Cell]:
    """Anchored children keep their cell. The others take the next free one, adding rows as needed."""
    width = values.get("gridColumnCount", DEFAULTS["gridColumnCount"])
    taken: set[tuple[int, int]] = set()
    placed: dict[int, Cell] = {}
    cursor = 0
    for index in sorted(range(len(children)), key=lambda each: not children[each].get("gridAnchor")):
        child = children[index]
        rows, columns = (
            child.get("gridRowSpan", DEFAULTS["gridRowSpan"]),
            min(child.get("gridColumnSpan", DEFAULTS["gridColumnSpan"]), width),
        )
        if anchor := child.get("gridAnchor"):
            cell = Cell(anchor[0], min(anchor[1], width - columns), rows, columns)
        else:
            for cursor in count(cursor):  # noqa: B020
                cell = Cell(cursor // width, cursor % width, rows, columns)
                if cell.column + columns <= width and taken.isdisjoint(_covered(cell)):
                    break
        taken.update(_covered(cell))
        placed[index] = cell
    return [placed[index] for index in range(len(children))]


def _covered(cell: Cell) -> list[tuple[int, int]]:
    return [(cell.row + down, cell.column + across) for down in range(cell.rows) for across in range(cell.columns)]


def tracks(values: Props, axis: str, count: int) -> list[Props]:
    """`count` tracks for the axis `Row` or `Column`. Those not listed share the space equally."""
    listed: list[Props] = values.get(f"grid{axis}Sizes", [])[:count]
    return listed + [_FLEX] * (count - len(listed))


def _track_sizes(
    tracks: list[Props], gap: float, space: float | None, spans: list[tuple[int, int, Callable[[], float]]]
) -> list[float]:
    sizes = [track["value"] if track["type"] == "FIXED" else 0.0 for track in tracks]
    growing = {"HUG"} if space is not None else {"HUG", "FLEX"}
    for start, span, natural in sorted(spans, key=lambda each: each[1]):
        if indices := [index for index in range(start, start + span) if tracks[index]["type"] in growing]:
            lacking = natural() - sum(sizes[start : start + span]) - gap * (span - 1)
            for index in indices:
                sizes[index] += max(0, lacking) / len(indices)
    shares = {i: track["value"] for i, track in enumerate(tracks) if track["type"] == "FLEX" and track["value"]}
    if shares:
        if space is None:
            unit = max(sizes[index] / share for index, share in shares.items())
        else:
            unit = max(0, space - sum(sizes) - gap * (len(tracks) - 1)) / sum(shares.values())
        for index, share in shares.items():
            sizes[index] = unit * share
    return sizes


def _columns(items: list[Item], placed: list[Cell], values: Props, space: float | None) -> list[float]:
    spans = [(cell.column, cell.columns, item.natural_width) for item, cell in zip(items, placed, strict=True)]
    column_tracks = tracks(values, "Column", values.get("gridColumnCount", DEFAULTS["gridColumnCount"]))
    return _track_sizes(column_tracks, values.get("gridColumnGap", DEFAULTS["gridColumnGap"]), space, list(spans))


def content_width(items: list[Item], values: Props) -> float:
    _, right, _, left = padding(values)
    sizes = _columns(items, cells([item.values for item in items], values), values, None)
    return left + right + sum(sizes) + float(values.get("gridColumnGap", DEFAULTS["gridColumnGap"])) * (len(sizes) - 1)


def solve(items: list[Item], values: Props, width: float, height: float | None, hugs: tuple[bool, bool]) -> float:
    top, right, bottom, left = padding(values)
    placed = cells([item.values for item in items], values)
    column_gap, row_gap = (
        values.get("gridColumnGap", DEFAULTS["gridColumnGap"]),
        values.get("gridRowGap", DEFAULTS["gridRowGap"]),
    )
    lefts = list(
        accumulate((size + column_gap for size in _columns(items, placed, values, width - left - right)), initial=left)
    )
    for item, cell in zip(items, placed, strict=True):
        space = lefts[cell.column + cell.columns] - lefts[cell.column] - column_gap
        item.width = item.fit(space, 0) if item.fill_width else item.natural_width()
        item.x = lefts[cell.column] + (space - item.width) * _alignment(item, "gridChildHorizontalAlign")
    row_count = max([values.get("gridRowCount", DEFAULTS["gridRowCount"]), *(cell.row + cell.rows for cell in placed)])
    spans = [(cell.row, cell.rows, item.natural_height) for item, cell in zip(items, placed, strict=True)]
    inner_height = None if height is None else height - top - bottom
    heights = _track_sizes(tracks(values, "Row", row_count), row_gap, inner_height, list(spans))
    tops = list(accumulate((size + row_gap for size in heights), initial=top))
    for item, cell in zip(items, placed, strict=True):
        space = tops[cell.row + cell.rows] - tops[cell.row] - row_gap
        item.height = item.fit(space, 1) if item.fill_height else item.natural_height()
        item.y = tops[cell.row] + (space - item.height) * _alignment(item, "gridChildVerticalAlign")
    return float(tops[-1] - row_gap + bottom)


def _alignment(item: Item, name: str) -> float:
    return ALIGNMENT.get(item.values.get(name, ""), 0)
