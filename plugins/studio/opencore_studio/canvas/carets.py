"""Where the caret stands at each place of a text, so that typing on the canvas follows the engine's own glyphs."""

from __future__ import annotations

from itertools import accumulate
from typing import Any

from opencore import Node
from opencore.services import GlyphRun, TextLine
from opencore_studio.canvas.outlines import outline

_SPACE_EMS = 0.28


def carets(node: Node) -> dict[str, Any]:
    """Each line has its `start` in UTF-16 units, and in `xs` an x for each unit from there to its end."""
    text, size = node.value("characters"), node.value("fontSize")
    layout = node.document.services.text.layout(node.values | {"textTruncation": "DISABLED"}, node.width, node.height)
    units = list(accumulate((1 + (character > "\uffff") for character in text), initial=0))
    runs: dict[int, list[GlyphRun]] = {}
    for run in layout.runs:
        runs.setdefault(run.line, []).append(run)
    lines = []
    for index, line in enumerate(layout.lines):
        xs = _edges(text[line.start : line.end].rstrip("\n\u2028"), line, runs.get(index, []), size)
        doubled = [x for at, x in enumerate(xs, line.start) for _ in range(1 + (text[at : at + 1] > "\uffff"))]
        lines.append({"start": units[line.start], "top": line.y, "height": line.height, "xs": doubled})
    empty = {"start": 0, "top": 0, "height": node.height or size, "xs": [0]}
    return {"layer": outline(node), "text": text, "lines": lines or [empty]}


def _edges(text: str, line: TextLine, runs: list[GlyphRun], size: float) -> list[float]:
    """Runs say what they spell but not where that is in the text, so each is looked for in its line."""
    xs: list[float | None] = [None] * (len(text) + 1)
    unclaimed = _folded(text)
    for run in runs[::-1] if runs and runs[0].rtl and runs[-1].rtl else runs:
        start = unclaimed.find(_folded(run.text))
        if start < 0 or not run.glyphs:  # A list's marker, or text whose case changed its length.
            continue
        end = start + len(run.text)
        unclaimed = unclaimed[:start] + "\0" * len(run.text) + unclaimed[end:]
        lefts = [x for x, _ in run.positions]
        rights = [*lefts[1:], lefts[0] + run.width]
        xs[end] = xs[end] if xs[end] is not None else lefts[0] if run.rtl else rights[-1]
        glyphs = list(zip(run.clusters, rights if run.rtl else lefts, strict=False))
        for cluster, x in glyphs if run.rtl else reversed(glyphs):
            xs[start + cluster] = x
    return _filled(xs, line.x, size * _SPACE_EMS)


def _folded(text: str) -> str:
    return "".join(character.lower()[0] for character in text)


def _filled(xs: list[float | None], left: float, step: float) -> list[float]:
    """Places inside a ligature share its width, and trailing spaces each take a `step`."""
    result = [left if xs[0] is None else xs[0]]
    for at in range(1, len(xs)):
        ahead = next(((index, x) for index in range(at, len(xs)) if (x := xs[index]) is not None), None)
        result.append(result[-1] + ((ahead[1] - result[-1]) / (ahead[0] - at + 1) if ahead else step))
    return [round(x, 2) for x in result]
