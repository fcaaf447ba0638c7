"""How far the children of a page reach, so that placing each of many beside the others stays linear."""

from __future__ import annotations

from collections.abc import Collection
from math import inf
from typing import TYPE_CHECKING

from opencore.document.record import Record, Settled, index_in_parent
from opencore.geometry import transform_box

if TYPE_CHECKING:
    from opencore.document.document import Document


def top_right(document: Document, parent: Record, without: Collection[Record]) -> tuple[float, float] | None:
    """The corner of the box around the other children of a page or section, if it has any."""
    document.settle()
    if parent.type == "PAGE" and parent.settled is None:
        parent.settled = Settled({})
    corners = parent.settled.runs if parent.type == "PAGE" and parent.settled else []  # Up to each untouched child.
    count = min([len(corners), *(index_in_parent(each) for each in without if each.parent is parent)])
    right, top = corners[count - 1] if count else (-inf, inf)
    del corners[count:]
    for index, child in enumerate(parent.children[count:], count):
        if child not in without:
            box = document.box(child)
            x, y, width, _ = (
                transform_box(document.transform(child), (0, 0, *box[2:])) if "linear" in child.props else box
            )
            right, top = max(right, x + width), min(top, y)
            if index == len(corners):
                corners.append((right, top))
    return None if top == inf else (right, top)
