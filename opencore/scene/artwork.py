"""A node's own fills and strokes, as scene items in its coordinates."""

from __future__ import annotations

from functools import partial
from typing import NamedTuple

from opencore.document import Document, Props, Record, value_of
from opencore.outline import fill_regions, stroke_outline
from opencore.scene.bounds import shape
from opencore.scene.lettering import lettering
from opencore.scene.model import Item, Link
from opencore.scene.paints import Paints


class Artwork(NamedTuple):
    fills: list[Item]
    strokes: list[Item]
    links: list[Link]


def artwork(document: Document, record: Record, values: Props, paints: Paints) -> Artwork:
    _, _, width, height = document.box(record)
    resolve = partial(paints.resolve, width=width, height=height)
    fills: list[Item] = []
    links: list[Link] = []
    if record.type == "TEXT":
        fills, links = lettering(document, values, resolve, (width, height))
    elif (own := resolve(value_of(values, "fills"))) or "network" in values:
        for region in fill_regions(document, record):
            fills += shape(region.path, own if region.paints is None else resolve(region.paints))
    stroke = resolve(values["strokes"]) if "strokes" in values else ()
    return Artwork(fills, shape(stroke_outline(document, record), stroke) if stroke else [], links)
