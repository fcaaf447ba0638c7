"""The gaps and paddings that are in effect, and the grid that they should keep to."""

from __future__ import annotations

from opencore_analyze.survey import Placed

PADDINGS = ("paddingTop", "paddingRight", "paddingBottom", "paddingLeft")
_FINE = 2
"""Up to this, a space is a hairline or an optical nudge."""


def spacings(layer: Placed) -> dict[str, float]:
    """By property, without those that are 0 or that the layout does not use."""
    if not layer.lays_out:
        return {}
    gaps = []
    if layer["layoutMode"] == "GRID":
        gaps = [f"grid{axis}Gap" for axis in ("Row", "Column") if layer[f"grid{axis}Count"] > 1]
    elif len(layer.children) > 1:
        wraps = layer["layoutWrap"] == "WRAP"
        gaps = ["itemSpacing"] * (wraps or not layer["primaryAxisAlignItems"].startswith("SPACE_"))
        gaps += ["counterAxisSpacing"] * (wraps and layer["counterAxisAlignContent"] != "SPACE_BETWEEN")
    return {name: layer[name] for name in (*gaps, *PADDINGS) if layer[name]}


def snapped(value: float, grid: float) -> float:
    """The nearest space on the grid, or the value itself where it is fine as it is."""
    nearest = max(1, int(abs(value) / grid + 0.5)) * grid * (-1 if value < 0 else 1)
    return value if abs(value) <= _FINE or abs(value - nearest) < 0.01 else nearest
