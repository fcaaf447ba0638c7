"""Whether a text stands out from what lies behind it."""

from __future__ import annotations

import math
import re
from collections.abc import Iterator
from typing import NamedTuple

from opencore.document import Props, node_types, parse_style, value_of
from opencore.geometry import Box, intersection, transform_box
from opencore_analyze.backdrop import Backdrop, backdrop_of, blurred, color_pairs
from opencore_analyze.colors import RGB, contrast, hex_of, luminance, nearest_legible
from opencore_analyze.findings import quoted
from opencore_analyze.hooks import Finding, Severity
from opencore_analyze.inspection import Inspection
from opencore_analyze.lettering import Span, spans
from opencore_analyze.roles import is_inactive
from opencore_analyze.survey import Placed, overlap, shown

_SERIOUS_SHARE = 2 / 3
"""Of the ratio that WCAG asks for. Below it, text is hard for anyone to read."""
_WORST_SHARE = 0.1
"""Of the glyphs' pixels: a few specks of a photograph spoil no text."""
_WATERMARK_SIZE = 64
_READABLE = re.compile(r"[^\W_]")


class _Reading(NamedTuple):
    ink: RGB
    ground: RGB
    required: float
    serious: bool
    text: str
    even: bool

    @property
    def ratio(self) -> float:
        return contrast(self.ink, self.ground)


def required_contrast(values: Props) -> float:
    """WCAG 2 AA. Text is large from 18 pt, or from 14 pt in bold."""
    size, weight = value_of(values, "fontSize"), parse_style(value_of(values, "fontName")["style"])[0]
    return 3 if size >= 24 or (size >= 18.66 and weight >= 700) else 4.5


def low_contrast(inspection: Inspection, text: Placed) -> Iterator[Finding]:
    # Separators, emoji and outlined or blurred lettering are decoration, or have a contrast of their own.
    words = [each for each in spans(text.values) if _READABLE.search(each.text)]
    area = _showing(text, inspection.text_area(text))
    if not words or area is None or shown(text["strokes"]) or any(map(_is_decoration, text.lineage())):
        return
    backdrop = backdrop_of(inspection, text, area)
    # On the bare canvas a text is still to be placed, and a component's ground is wherever it will be used.
    if backdrop.canvas and (not inspection.thorough or any(each.type == "COMPONENT" for each in text.lineage())):
        return
    readings = _readings(inspection, text, words, backdrop)
    worst = min(readings, key=lambda each: each.ratio / each.required, default=None)
    if worst is None or worst.ratio >= worst.required or is_inactive(text):
        return
    ink, ground = hex_of(worst.ink), hex_of(worst.ground)
    serious = worst.serious and not backdrop.canvas and text["fontSize"] < _WATERMARK_SIZE
    severity: Severity = "error" if serious else "warning"
    better = hex_of(nearest_legible(worst.ink, worst.ground, worst.required))
    fix = f"Colour it {better}, or change its background."
    if not worst.even and inspection.thorough:
        fix = f"Put a plain fill or a scrim behind it, or try the colour {better}."
    if any(each["opacity"] < 1 for each in text.lineage()):
        fix = f"Raise its opacity or that of the layers around it, and let it show as {better}."
    ratio = math.floor(worst.ratio * 100) / 100  # 4.499 fails, and must not read as 4.5.
    where = "" if worst.even else " in places" if inspection.thorough else " at best"
    message = f"{quoted(worst.text)} has a contrast of {ratio:g}:1{where}"
    message += f" ({ink} on {ground}), and needs {worst.required:g}:1."
    yield text.finding(severity, message, fix, ink + ground)


def _is_decoration(layer: Placed) -> bool:
    return layer["isMask"] or blurred(layer)


def _showing(text: Placed, box: Box) -> Box | None:
    """The part of a box in the text that no frame clips, on the page."""
    area: Box | None = transform_box(text.matrix, box)
    for each in text.ancestors():
        if area and each.clips:
            area = intersection(area, each.bounds)
    return area if area and area[2] * area[3] > 1 else None


def _readings(inspection: Inspection, text: Placed, words: list[Span], backdrop: Backdrop) -> list[_Reading]:
    """A quick inspection gives an uneven ground the benefit of the doubt. A thorough one draws it."""
    readings, unsure = [], []
    for span in words:
        required, fills = required_contrast(span.values), shown(value_of(span.values, "fills"))
        pairs = color_pairs(text, fills, backdrop) if fills else None
        if not fills or (pairs and _all_pass(pairs, required)):
            continue
        if pairs is None or shown(text["effects"]) or (inspection.thorough and len(pairs) > 1):
            unsure.append(required)
            continue
        ink, ground = max(sorted(pairs), key=lambda pair: contrast(*pair))
        serious = contrast(ink, ground) < required * _SERIOUS_SHARE
        readings.append(_Reading(ink, ground, required, serious, span.text, len(pairs) == 1))
    if unsure and inspection.thorough and (area := _showing(text, inspection.ink(text))):
        from opencore_analyze.sampling import sample

        if samples := sample(inspection.figma, text, area, backdrop.canvas or (1, 1, 1), (_WORST_SHARE, 0.5, 0.9)):
            worst, typical, best = (contrast(*each) for each in samples)
            serious = typical < max(unsure) * _SERIOUS_SHARE
            readings.append(_Reading(*samples[0], max(unsure), serious, text["characters"], best - worst < 0.05))
    return readings


def _all_pass(pairs: set[tuple[RGB, RGB]], required: float) -> bool:
    """A gradient from lighter than the text to darker passes at both ends, and fails between them."""
    sides = {luminance(ink) > luminance(ground) for ink, ground in pairs}
    return len(sides) == 1 and all(contrast(*pair) >= required for pair in pairs)


def text_on_text(inspection: Inspection, text: Placed) -> Iterator[Finding]:
    area = _showing(text, inspection.text_area(text))
    if area is None or not _is_solid(text):
        return
    for other, _, around in backdrop_of(inspection, text, area).grounds:
        if other.type != "TEXT" and shown(other["fills"]):  # A sheet between two texts sets them apart.
            return
        # The same words twice are a shadow or an outline.
        if other.type != "TEXT" or other["characters"] == text["characters"] or not _is_solid(other):
            continue
        own, theirs = (_lines_showing(inspection, each) for each in (text, other))
        smaller, larger = sorted((text["fontSize"], other["fontSize"]))
        if sum(overlap(first, second) for first in own for second in theirs) > smaller**2 / 4:
            yield text.finding(
                "error" if larger < 3 * smaller and around.type in node_types.BLENDED else "warning",
                f"{quoted(text['characters'])} lies on top of the text {other.label}.",
                "Move one of them, or let an auto-layout frame place both.",
                around.id,
            )
            return


def _lines_showing(inspection: Inspection, text: Placed) -> list[Box]:
    return [box for line in inspection.lines(text) if (box := _showing(text, line))]


def _is_solid(text: Placed) -> bool:
    faded = any(each["opacity"] < 0.5 or _is_decoration(each) for each in text.lineage())
    return text.upright and not faded and any(paint.get("opacity", 1) >= 0.5 for paint in shown(text["fills"]))
