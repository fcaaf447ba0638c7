"""Grid auto-layout: cells, then column widths, then row heights."""

from __future__ import annotations

from collections.abc import Callable
from itertools import accumulate, count
from typing import NamedTuple

from opencore.document.properties import DEFAULTS, value_of
from opencore.document.record import Props
from opencore.layout.items import ALIGNMENT, Item
from opencore.layout.sizing import padding_along

FLEX: Props = {"type": "FLEX", "value": 1}


class Cell(NamedTuple):
    row: int
    column: int
    rows: int
    columns: int


class Span(NamedTuple):
    """What a child asks of the tracks that it covers."""

    start: int
    tracks: int
    natural: Callable[[], float]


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
    return listed + [FLEX] * (count - len(listed))


def _track_sizes(tracks: list[Props], gap: float, space: float | None, spans: list[Span]) -> list[float]:
    sizes = [track["value"] if track["type"] == "FIXED" else 0.0 for track in tracks]
    growing = {"HUG"} if space is not None else {"HUG", "FLEX"}
    for start, span, natural in sorted(spans, key=lambda each: each.tracks):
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


def _columns(spans: list[Span], values: Props, space: float | None) -> list[float]:
    column_tracks = tracks(values, "Column", value_of(values, "gridColumnCount"))
    return _track_sizes(column_tracks, value_of(values, "gridColumnGap"), space, spans)


def _column_spans(items: list[Item], placed: list[Cell]) -> list[Span]:
    return [Span(cell.column, cell.columns, item.natural_width) for item, cell in zip(items, placed, strict=True)]


def content_width(items: list[Item], values: Props) -> float:
    return needed_width(_column_spans(items, cells([item.values for item in items], values)), values)


def needed_width(spans: list[Span], values: Props) -> float:
    sizes = _columns(spans, values, None)
    return sum(padding_along(values, 0)) + sum(sizes) + float(value_of(values, "gridColumnGap")) * (len(sizes) - 1)


def column_lefts(spans: list[Span], values: Props, width: float) -> list[float]:
    """Where each column starts, and where one more would."""
    (left, right), gap = padding_along(values, 0), value_of(values, "gridColumnGap")
    return list(accumulate((size + gap for size in _columns(spans, values, width - left - right)), initial=left))


def solve(items: list[Item], values: Props, width: float, height: float | None, hugs: tuple[bool, bool]) -> float:
    (top, bottom), gap = padding_along(values, 1), value_of(values, "gridRowGap")
    placed = cells([item.values for item in items], values)
    lefts = column_lefts(_column_spans(items, placed), values, width)
    for item, cell in zip(items, placed, strict=True):
        place_across(item, lefts, cell.column, cell.columns, values)
    row_count = max([value_of(values, "gridRowCount"), *(cell.row + cell.rows for cell in placed)])
    spans = [Span(cell.row, cell.rows, item.natural_height) for item, cell in zip(items, placed, strict=True)]
    inner_height = None if height is None else height - top - bottom
    heights = _track_sizes(tracks(values, "Row", row_count), gap, inner_height, spans)
    tops = list(accumulate((size + gap for size in heights), initial=top))
    for item, cell in zip(items, placed, strict=True):
        place_down(item, tops[cell.row], tops[cell.row + cell.rows] - tops[cell.row] - gap)
    return float(tops[-1] - gap + bottom)


def place_across(item: Item, lefts: list[float], column: int, columns: int, values: Props) -> None:
    space = lefts[column + columns] - lefts[column] - value_of(values, "gridColumnGap")
    item.width = item.fit(space, 0) if item.fill_width else item.natural_width()
    item.x = lefts[column] + (space - item.width) * _alignment(item, "gridChildHorizontalAlign")


def place_down(item: Item, top: float, space: float) -> None:
    item.height = item.fit(space, 1) if item.fill_height else item.natural_height()
    item.y = top + (space - item.height) * _alignment(item, "gridChildVerticalAlign")


def _alignment(item: Item, name: str) -> float:
    return ALIGNMENT.get(item.values.get(name, ""), 0)
