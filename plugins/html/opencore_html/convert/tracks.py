"""Unequal shares of a row. Filling children are all equally wide, so such a row becomes a grid."""

from __future__ import annotations

from collections.abc import Sequence

from opencore.document import Props
from opencore_html.convert.box import Box
from opencore_html.rect import SAME, Rect, X, Y, all_same, tidy

HUG: Props = {"type": "HUG", "value": 1}
_CELL_ALIGNMENTS = ("gridChildHorizontalAlign", "gridChildVerticalAlign")
_MOST_COLUMNS = 12


def fixed(size: float) -> Props:
    return {"type": "FIXED", "value": tidy(max(0, size))}


def flexible(tracks: list[Props]) -> list[Props]:
    """With the widths of the flexible tracks turned into small factors."""
    unit = min((each["value"] for each in tracks if each["type"] == "FLEX" and each["value"] > 0), default=1)
    return [each | {"value": _factor(each["value"] / unit)} if each["type"] == "FLEX" else each for each in tracks]


def _factor(ratio: float) -> float:
    return round(ratio) if abs(ratio - round(ratio)) < 0.002 else round(ratio, 4)


def put(item: Box, row: int, column: int, spans: Sequence[int] = (1, 1), align: Sequence[str] = ("MIN", "MIN")) -> None:
    item.placement = {"gridAnchor": [row, column], "gridColumnSpan": spans[X], "gridRowSpan": spans[Y]}
    item.placement |= {
        name: each for name, each in zip(_CELL_ALIGNMENTS, align, strict=True) if each in ("CENTER", "MAX")
    }


def even_columns(rects: Sequence[Rect], left: float, right: float, gap: float) -> tuple[int, list[range]] | None:
    """The fewest equal columns whose edges the rectangles keep to, and the columns that each one spans."""
    for count in range(1, _MOST_COLUMNS + 1):
        pitch = (right - left + gap) / count
        edges = [((rect.left - left) / pitch, (rect.right + gap - left) / pitch) for rect in rects] if pitch > 1 else []
        spans = [range(round(start), round(end)) for start, end in edges]
        is_even = all(abs(edge - round(edge)) * pitch < SAME for pair in edges for edge in pair)
        if edges and is_even and all(span and span.start >= 0 and span.stop <= count for span in spans):
            return count, spans
    return None


def weigh(frame: Box) -> None:
    """Keep the proportions of the children that fill a stack."""
    axis, items = frame.axis, frame.children
    filling = [item for item in items if item.sizing[axis] == "FILL"]
    free = [item for item in filling if not (item.is_at_limit("max", axis) or item.is_at_limit("min", axis))]
    if axis == X and frame.sizing[X] != "HUG" and _as_squeezed_cells(frame):
        return
    if all_same([item.rect.size(axis) for item in free]) or (frame.sizing[axis] == "HUG" and not frame.limits):
        return
    if axis == Y or frame.gaps[X] < 0 or frame.align[Y] == "BASELINE":
        for item in sorted(free, key=lambda each: each.rect.size(axis))[:-1]:
            item.sizing[axis] = "HUG" if item.snug[axis] else "FIXED"
        return
    inner = frame.rect.inset(frame.padding)
    even = even_columns([item.rect for item in items], inner.left, inner.right, frame.gaps[X])
    if even and len(free) == len(items) and frame.gaps[X]:
        _as_grid(frame, [{"type": "FLEX", "value": 1}] * even[0], even[1])
        return
    tracks = [
        {"type": "FLEX", "value": item.rect.width}
        if item in free
        else HUG
        if item.sizing[X] == "HUG"
        else fixed(item.rect.width)
        for item in items
    ]
    _as_grid(frame, flexible(tracks), [range(index, index + 1) for index in range(len(items))])


def _as_squeezed_cells(row: Box) -> bool:
    """A cell in a tight table spans two columns: a fixed one for its longest word, and its share of the rest."""
    least = [item.element.details.get("leastWidth") if item.element else None for item in row.children]
    if None in least or len(least) < 2 or row.gaps[X] < 0 or row.align[Y] == "BASELINE":
        return False
    tracks: list[Props] = []
    spans = []
    for item, width in zip(row.children, least, strict=True):
        rest = item.rect.width - (width or 0) - row.gaps[X]
        own = [fixed(width or 0), {"type": "FLEX", "value": rest}] if rest > 1 else [fixed(item.rect.width)]
        spans.append(range(len(tracks), len(tracks) + len(own)))
        tracks += own
    if len(tracks) == len(spans):
        return False
    _as_grid(row, flexible(tracks), spans)
    return True


def as_shares(frame: Box, content: Rect) -> None:
    """For children whose widths are percentages that leave room: that room gets columns too."""
    items = frame.children
    left = max(frame.rect.left, min(content.left + items[0].margins[0], items[0].rect.left))
    right = min(frame.rect.right, max(content.right - items[-1].margins[2], items[-1].rect.right))
    frame.padding[0], frame.padding[2] = left - frame.rect.left, frame.rect.right - right
    frame.gaps[X], frame.snug[X] = 0, False
    widths, spans = [], []
    for item in items:
        widths += [item.rect.left - left] * (item.rect.left - left > SAME)
        spans.append(range(len(widths), len(widths) + 1))
        widths.append(item.rect.width)
        left = item.rect.right
    widths += [right - left] * (right - left > SAME)
    _as_grid(frame, flexible([{"type": "FLEX", "value": width} for width in widths]), spans)


def _as_grid(frame: Box, columns: list[Props], spans: Sequence[range]) -> None:
    for item, span in zip(frame.children, spans, strict=True):
        put(item, 0, span.start, (len(span), 1), ("MIN", frame.align[Y]))
    frame.mode, frame.tracks = "GRID", [columns, [{"type": "FLEX", "value": 1}]]
