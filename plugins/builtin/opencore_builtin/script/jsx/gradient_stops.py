"""CSS's colour stops as Figma's, which draw the same only after conversion.

CSS blends premultiplied colours, takes stops outside 0 to 1, and holds a conic gradient's end colours. Figma does none
of these.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from itertools import pairwise
from math import log

from opencore.document import Props

_TOLERANCE = 1.5 / 255
_DEEPEST_SPLIT = 5


def figma_stops(stops: list[Props], is_conic: bool) -> list[Props]:
    result: list[Props] = []
    for stop in (each for first, last in pairwise(stops) for each in _stretch(first, last)):
        if not result or stop != result[-1]:
            result.append(stop)
    if not result:
        held = stops[0] if stops[0]["position"] >= 1 else stops[-1]
        return [_at(held, 0), _at(held, 1)]
    if is_conic and result[0]["position"] > 0:
        result.insert(0, _at(result[0], 0))
    if is_conic and result[-1]["position"] < 1:
        result.append(_at(result[-1], 1))
    return result


def _at(stop: Props, position: float) -> Props:
    return {name: value for name, value in stop.items() if name != "hint"} | {"position": position}


def _stretch(first: Props, last: Props) -> list[Props]:
    """The stops for what lies between two of CSS's, and within 0 and 1."""
    start, end = first["position"], last["position"]
    if end <= 0 or start >= 1:
        return []
    # A clear stop has no colour in CSS. In Figma it must have that of the stop which fades into it.
    first, last = (
        stop if stop["color"]["a"] or "boundVariables" in stop else stop | {"color": other["color"] | {"a": 0}}
        for stop, other in ((first, last), (last, first))
    )
    if start == end:
        return [_at(first, start), _at(last, end)]
    midpoint = min(0.999, max(0.001, (last["hint"] - start) / (end - start))) if "hint" in last else 0.5

    def stop_at(position: float) -> Props:
        if position in (start, end):
            return _at(first if position == start else last, position)
        share = ((position - start) / (end - start)) ** (log(0.5) / log(midpoint))
        return {"color": _blend(first["color"], last["color"], share), "position": position}

    low, high = stop_at(max(0, start)), stop_at(min(1, end))
    # Stops that were added would keep their colour when a variable changes.
    follows_variable = "boundVariables" in first or "boundVariables" in last
    return [low, *_refined(low, high, stop_at, 0 if follows_variable else _DEEPEST_SPLIT), high]


def _blend(first: Props, last: Props, share: float) -> Props:
    alpha = first["a"] + (last["a"] - first["a"]) * share
    weight = last["a"] * share / alpha if alpha else share
    return {name: min(1, max(0, first[name] + (last[name] - first[name]) * weight)) for name in "rgb"} | {"a": alpha}


def _refined(low: Props, high: Props, stop_at: Callable[[float], Props], depth: int) -> Iterator[Props]:
    """Stops between two, wherever Figma's straight blend would visibly differ."""
    middle = stop_at((low["position"] + high["position"]) / 2)
    wanted, drawn = middle["color"], {name: (low["color"][name] + high["color"][name]) / 2 for name in "rgba"}
    errors = [wanted["a"] - drawn["a"], *(wanted[name] * wanted["a"] - drawn[name] * drawn["a"] for name in "rgb")]
    if depth and max(map(abs, errors)) > _TOLERANCE:
        yield from _refined(low, middle, stop_at, depth - 1)
        yield middle
        yield from _refined(middle, high, stop_at, depth - 1)
