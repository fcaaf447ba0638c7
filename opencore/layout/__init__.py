"""Computes geometry from authored values: auto-layout, grid, constraints and groups."""

from opencore.layout.alone import position_in_stack, size_of
from opencore.layout.settle import place_inside, settle
from opencore.layout.sizing import HELD, fills, holds_size, hugs, in_flow

__all__ = ["HELD", "fills", "holds_size", "hugs", "in_flow", "place_inside", "position_in_stack", "settle", "size_of"]
