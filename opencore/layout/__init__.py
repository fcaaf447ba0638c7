"""Computes geometry from authored values: auto-layout, grid, constraints and groups."""

from opencore.layout.alone import size_of
from opencore.layout.settle import place_inside, settle
from opencore.layout.sizing import HELD, fills, holds_size, hugs, in_flow

__all__ = ["HELD", "fills", "holds_size", "hugs", "in_flow", "place_inside", "settle", "size_of"]
