"""Finds the padding, gap and alignment that put a row or a column of boxes where the browser has them."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise

from opencore_html.convert.box import DIRECTIONS, Box, around, placeholder
from opencore_html.convert.tracks import as_shares, weigh
from opencore_html.rect import SAME, Rect, X, Y, all_same, same, union

_ALIGNMENTS = ("MIN", "CENTER", "MAX")
_NEAR = 0.8
"""Across a stack errors do not add up, so this much is not worth a wrapper."""
_DEEPEST_GROUPS = 8


def stack(frame: Box, items: Sequence[Box], axis: int, content: Rect, css_gap: float | None = None) -> None:
    """Lay the items out in this order. `frame.align` comes in as what the CSS asks for.

    `css_gap` is given where the room that is left between items stretches, as it does in a flex container.
    """
    frame.mode = DIRECTIONS[axis]
    items = [_contained(item, frame, axis, item is items[0]) for item in items]
    if axis == X and _has_loose_shares(frame, items, content, css_gap or 0):
        if all(item.sizing[X] == "FILL" for item in items) and not any(b < -SAME for b in _gaps(items, X)):
            frame.children = _align_across(frame, items, Y, content)
            as_shares(frame, content)
            return
        for item in items:
            item.sizing[X] = "FIXED" if item.is_share else item.sizing[X]
    items = _align_across(frame, items, 1 - axis, content)
    parts = _spread(frame, items, content, css_gap)
    if parts:
        frame.children = [_group(frame, part, 1) for part in parts]
    else:
        _align_along(frame, items, content)
        _space(frame, items, 0)
    weigh(frame)


def _contained(item: Box, frame: Box, axis: int, is_first: bool) -> Box:
    """Padding cannot be negative, so what reaches out of the frame stands in a placeholder."""
    cross, insets = 1 - axis, item.rect.insets_in(frame.rect)
    if item.sizing[cross] != "FILL" and same(insets[cross], insets[cross + 2]):
        insets[cross] = 0  # It can be centred.
    sides = [cross, *[axis] * is_first, *[cross + 2] * (item.sizing[cross] == "FILL")]
    excess = [-insets[side] if side in sides and insets[side] < -_NEAR else 0 for side in range(4)]
    rect = item.rect.inset(excess)
    return placeholder(item, rect) if any(excess) and min(rect.width, rect.height) > 0 else item


def _gaps(items: Sequence[Box], axis: int) -> list[float]:
    return [second.rect[axis] - first.rect[axis + 2] for first, second in pairwise(items)]


def _slack(items: Sequence[Box], axis: int, content: Rect) -> tuple[float, float]:
    return items[0].outer[axis] - content[axis], content[axis + 2] - items[-1].outer[axis + 2]


def _has_loose_shares(frame: Box, items: Sequence[Box], content: Rect, css_gap: float) -> bool:
    """Whether percentages leave room that filling would take up."""
    if frame.sizing[X] == "HUG" or not any(item.is_share for item in items):
        return False
    between = [second.outer.left - first.outer.right for first, second in pairwise(items)]
    return max(*_slack(items, X, content), *(each - css_gap for each in between)) > 1


# Across the stack


def _align_across(frame: Box, items: list[Box], axis: int, content: Rect) -> list[Box]:
    extent = union(item.rect for item in items)
    hugs = frame.sizing[axis] == "HUG" and not frame.is_at_limit("min", axis)
    room = union(item.outer for item in items) if hugs else content
    leanings = [_leaning(item, axis, room, frame.align[axis]) for item in items]
    start, end = (extent[axis], extent[axis + 2]) if hugs else _inner_edges(items, leanings, axis, content)
    start, end = max(start, frame.rect[axis]), min(end, frame.rect[axis + 2])
    end = max(start, end)
    frame.padding[axis], frame.padding[axis + 2] = start - frame.rect[axis], frame.rect[axis + 2] - end
    inner = frame.rect.spanning(axis, start, end)

    def fits(item: Box, leaning: str, align: str) -> bool:
        before, after = item.rect[axis] - start, end - item.rect[axis + 2]
        if leaning == "FILL":
            return max(abs(before), abs(after)) < SAME and item.leans[axis] in ("", align)
        miss = {"MIN": before, "CENTER": (before - after) / 2, "MAX": after}[align]
        return abs(miss) < _NEAR and leaning != "SHARE" and (hugs or axis == Y or leaning == align)

    wish = frame.align[axis]
    pairs = list(zip(items, leanings, strict=True))
    best = max(_ALIGNMENTS, key=lambda align: (sum(fits(*pair, align) for pair in pairs), align == wish))
    if axis == Y and not all(fits(*pair, best) for pair in pairs) and _share_baseline(items, start):
        frame.align[axis], frame.snug[axis] = "BASELINE", same(extent.bottom, end)
        return items
    frame.align[axis] = best
    aligned = [
        item if fits(item, leaning, best) else _wrapped(item, leaning, axis, inner, best, hugs)
        for item, leaning in pairs
    ]
    spanning = (item for item in aligned if abs(item.rect.size(axis) - (end - start)) < _NEAR)
    frame.snug[axis] = any(item.holds_size(axis) for item in spanning)
    return aligned


def _share_baseline(items: list[Box], top: float) -> bool:
    baselines = [item.baseline for item in items]
    is_at_top = same(min(item.rect.top for item in items), top)
    return is_at_top and max(baselines) - min(baselines) < _NEAR and all(item.sizing[Y] != "FILL" for item in items)


def _leaning(item: Box, axis: int, room: Rect, wish: str) -> str:
    """What it would do if the room changed."""
    before, after = item.outer[axis] - room[axis], room[axis + 2] - item.outer[axis + 2]
    if item.sizing[axis] == "FILL" and not item.is_at_limit("max", axis):
        if max(abs(before), abs(after)) > 1 and axis == X and item.is_share:
            return "SHARE"
        return "FILL"
    misses = {"MIN": before, "CENTER": (before - after) / 2, "MAX": after}
    possible = [align for align in _ALIGNMENTS if abs(misses[align]) < _NEAR]
    return next((align for align in (item.leans[axis], wish, *possible) if align in possible), "MIN")


def _inner_edges(items: list[Box], leanings: list[str], axis: int, content: Rect) -> tuple[float, float]:
    """Margins that all items have become padding."""
    starts, ends = [], []
    for item, leaning in zip(items, leanings, strict=True):
        starts.append(item.rect[axis] if leaning in ("FILL", "MIN") else content[axis] + item.margins[axis])
        ends.append(item.rect[axis + 2] if leaning in ("FILL", "MAX") else content[axis + 2] - item.margins[axis + 2])
    filling = [end for end, leaning in zip(ends, leanings, strict=True) if leaning != "MIN"]
    reach = max(min(item.rect[axis + 2], end) for item, end in zip(items, ends, strict=True))
    return min(starts), max(*filling, reach) if filling else max(ends)


def _wrapped(item: Box, leaning: str, axis: int, inner: Rect, align: str, hugs: bool) -> Box:
    """The item in a frame whose padding or alignment gives it the place that its siblings do not share."""
    wrapper = around(f"{item.name} wrapper", item.rect.spanning(axis, inner[axis], inner[axis + 2]), [item])
    before, after = (max(0, each) for each in item.rect.insets_in(wrapper.rect)[axis::2])
    wrapper.mode, wrapper.is_share = DIRECTIONS[1 - axis], item.is_share and axis == Y
    wrapper.limits = {name: each for name, each in item.limits.items() if ("Width" in name) == (axis == Y)}
    wrapper.margins[1 - axis], wrapper.margins[3 - axis] = item.margins[1 - axis], item.margins[3 - axis]
    wrapper.snug = [item.holds_size(X), item.holds_size(Y)]
    if leaning == "SHARE":
        wrapper.snug[X] = False
        as_shares(wrapper, wrapper.rect)
        return wrapper
    if leaning == "FILL":
        wrapper.align[axis] = item.leans[axis] or "MIN"
    elif item.sizing[axis] != "FILL" and (hugs or (leaning == align == "MIN") or (axis == Y and leaning == "MIN")):
        shift = abs(before - after)
        centred = (shift, 0) if before > after else (0, shift)
        before, after = {"MIN": (before, 0), "MAX": (0, after), "CENTER": centred}[align]
        wrapper.rect = item.rect.spanning(axis, item.rect[axis] - before, item.rect[axis + 2] + after)
    else:
        common = min(before, after)
        before, after = {"MIN": (before, 0), "MAX": (0, after), "CENTER": (before - common, after - common)}[leaning]
        wrapper.sizing[axis], wrapper.align[axis] = "FILL", leaning
        wrapper.snug[axis] &= same(item.rect.size(axis) + before + after, wrapper.rect.size(axis))
    wrapper.padding[axis], wrapper.padding[axis + 2] = before, after
    return wrapper


# Along the stack


def _grows(item: Box, axis: int) -> bool:
    return item.sizing[axis] == "FILL" and not item.is_at_limit("max", axis)


def _spread(frame: Box, items: list[Box], content: Rect, css_gap: float | None) -> list[list[Box]]:
    """The runs of items between which the free room is shared, if it is."""
    axis = frame.axis
    hugs = frame.sizing[axis] == "HUG" and not frame.is_at_limit("min", axis)
    if css_gap is None or hugs or any(_grows(item, axis) for item in items):
        return []
    parts = [[items[0]]]
    free = [second.outer[axis] - first.outer[axis + 2] - css_gap for first, second in pairwise(items)]
    most = max(free, default=0)
    for second, each in zip(items[1:], free, strict=True):
        if each > SAME and same(each, most):
            parts.append([])
        parts[-1].append(second)
    gaps = [second[0].rect[axis] - first[-1].rect[axis + 2] for first, second in pairwise(parts)]
    if not gaps or not all_same(gaps):
        return []
    before, after = items[0].rect[axis] - frame.rect[axis], frame.rect[axis + 2] - items[-1].rect[axis + 2]
    is_flush = max(map(abs, _slack(items, axis, content))) < max(_NEAR, most / 16)
    if is_flush:
        frame.align[axis] = "SPACE_BETWEEN"
    else:
        share = {"SPACE_AROUND": 0.5, "SPACE_EVENLY": 1}.get(frame.align[axis], 0) * gaps[0]
        if not share or min(before, after) < share - SAME:
            return []
        before, after = before - share, after - share
    frame.padding[axis], frame.padding[axis + 2] = max(0, before), max(0, after)
    frame.gaps[axis] = css_gap
    return parts


def _align_along(frame: Box, items: list[Box], content: Rect) -> None:
    axis, rect = frame.axis, frame.rect
    before, after = items[0].rect[axis] - rect[axis], rect[axis + 2] - items[-1].rect[axis + 2]
    lead, trail = _slack(items, axis, content)
    if axis == Y:  # Margins collapse through their parent's edges.
        lead = 0 if lead < 0 <= items[0].rect.top - content.top + SAME else lead
        trail = 0 if trail < 0 <= content.bottom - items[-1].rect.bottom + SAME else trail
    wish = (items[0].leans[axis] if len(items) == 1 else "") or frame.align[axis]
    hugs = frame.sizing[axis] == "HUG" and not any(frame.is_at_limit(which, axis) for which in ("min", "max"))
    if hugs or max(abs(lead), abs(trail)) < _NEAR or (any(_grows(item, axis) for item in items) and trail > -SAME):
        align = wish if wish in _ALIGNMENTS and after > -SAME else "MIN"
        frame.snug[axis] = min(before, after) > -SAME and all(item.holds_size(axis) for item in items)
    else:
        align = "CENTER" if abs(lead - trail) < 2 * _NEAR else "MAX" if abs(trail) < _NEAR else "MIN"
        if align == "MIN" and wish in ("CENTER", "MAX") and lead > _NEAR and trail > 0:
            align, trail = wish, min(lead, trail) if wish == "CENTER" else 0
            lead = trail if wish == "CENTER" else lead
        before -= 0 if align == "MIN" else lead if align == "MAX" else (lead + trail) / 2
        after -= 0 if align == "MAX" else trail if align == "MIN" else (lead + trail) / 2
        if align == "CENTER" and min(before, after) < 0:
            before, after = before - min(before, after), after - min(before, after)
    frame.align[axis] = align
    frame.padding[axis], frame.padding[axis + 2] = max(0, before), max(0, after)


def _space(frame: Box, items: list[Box], depth: int) -> None:
    """A frame has one gap. Items that are closer than the widest are grouped, as a designer would group them."""
    axis = frame.axis
    gaps = _gaps(items, axis)
    frame.gaps[axis] = gap = max(gaps, default=0) if depth < _DEEPEST_GROUPS else min(gaps, default=0)
    parts = [[items[0]]]
    for item, each in zip(items[1:], gaps, strict=True):
        if depth >= _DEEPEST_GROUPS:
            parts.append([_set_off(item, axis, each - gap)])
        elif gap - each < 0.1:
            parts.append([item])
        else:
            parts[-1].append(item)
    frame.children = [_group(frame, part, depth + 1) for part in parts]


def _set_off(item: Box, axis: int, distance: float) -> Box:
    if distance < 0.1:
        return item
    wrapper = around(
        f"{item.name} wrapper", item.rect.spanning(axis, item.rect[axis] - distance, item.rect[axis + 2]), [item]
    )
    wrapper.mode, wrapper.padding[axis] = DIRECTIONS[axis], distance
    wrapper.snug = [item.holds_size(X), item.holds_size(Y)]
    return wrapper


def _group(frame: Box, items: list[Box], depth: int) -> Box:
    if len(items) == 1:
        return items[0]
    axis, cross = frame.axis, 1 - frame.axis
    rect = union(item.rect for item in items).spanning(axis, items[0].rect[axis], items[-1].rect[axis + 2])
    group = around("Column" if axis == Y else "Row", rect, items)
    if group.sizing[cross] == "FILL":
        inner = frame.rect.inset(frame.padding)
        group.rect = rect.spanning(cross, inner[cross], inner[cross + 2])
    group.mode, group.align[cross] = frame.mode, frame.align[cross]
    group.snug[axis] = all(item.holds_size(axis) for item in items)
    spanning = (item for item in items if abs(item.rect.size(cross) - group.rect.size(cross)) < _NEAR)
    group.snug[cross] = frame.align[cross] == "BASELINE" or any(item.holds_size(cross) for item in spanning)
    _space(group, items, depth)
    weigh(group)
    return group
