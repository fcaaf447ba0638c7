"""From selected layers to the HTML that Figma puts on the clipboard."""

from __future__ import annotations

import json
import re
from dataclasses import replace
from itertools import count
from zlib import crc32

from opencore import FigmaAPI, Node
from opencore.document import Blobs, Document, Props, Record, Row
from opencore.document.node_types import ASSETS, ASSETS_ID, COMPONENTS, ROOT_ID, SLOT_CONTENT
from opencore.geometry import Matrix
from opencore.protocols import IMAGES
from opencore_fig import container
from opencore_fig.clipboard.loose import loose_rows
from opencore_fig.clipboard.markup import html_of
from opencore_fig.clipboard.needs import Needs
from opencore_fig.clipboard.origins import origin_key
from opencore_fig.writing import write_canvas
from opencore_fig.writing.output import Output, stored_id
from opencore_fig.writing.source import blank_original
from opencore_fig.writing.tree import affected, write_nodes

_ENCLOSING = COMPONENTS | {"INSTANCE", SLOT_CONTENT}
_IMAGE_HASH = re.compile(r'"imageHash": "(\w+)"')


def outermost(figma: FigmaAPI, nodes: list[Node]) -> list[Node]:
    """Without those that lie inside others, and from back to front."""
    document = figma.document
    chosen = {document.shown(node.record): node for node in nodes}
    ranks: dict[Record, int] = {}

    def depth_first(record: Record) -> list[int]:
        line = [record, *record.ancestors()][-2::-1]
        for each in line:
            if each not in ranks and each.parent:
                ranks.update((sibling, at) for at, sibling in enumerate(document.children(each.parent)))
        return [ranks.get(each, 0) for each in line]

    tops = [record for record in chosen if chosen.keys().isdisjoint(record.ancestors())]
    return [chosen[record] for record in sorted(tops, key=depth_first)]


def copied(figma: FigmaAPI, nodes: list[Node], file: str) -> str:
    document = figma.document
    places = [document.absolute_transform(node.record) for node in nodes]
    with document.savepoint(computing=True) as start:  # Layers of components and instances need standalone copies.
        ids = [(node.duplicate(figma.current_page) if _is_enclosed(node.record) else node).id for node in nodes]
        document.settle()
        rows = _rows(document, [document.records[id] for id in ids], places, file)
        document.roll_back(start)
    blobs = Blobs(document.blobs.get)
    extract = Document(_without_photo_metadata(document, rows, blobs), blobs=blobs)
    extract.services, extract.limits = document.services, document.limits
    html = _encoded(extract, ids, file)
    document.warnings |= extract.warnings
    return html


def _without_photo_metadata(document: Document, rows: dict[str, Row], blobs: Blobs) -> dict[str, Row]:
    """Adds the clean images to `blobs`, and gives rows that name them."""
    renamed = {}
    for key in set(_IMAGE_HASH.findall(json.dumps([row.props for row in rows.values()]))):
        data = document.blobs.get(key)
        images = document.services.get(IMAGES)
        if data and images.header(data) and (clean := images.without_metadata(data)) != data:
            renamed[key] = blobs.add(clean)
    if not renamed:
        return rows

    def rename(item: Props) -> Props:
        return item | {"imageHash": renamed[item["imageHash"]]} if item.get("imageHash") in renamed else item

    return {id: row._replace(props=json.loads(json.dumps(row.props), object_hook=rename)) for id, row in rows.items()}


def _is_enclosed(record: Record) -> bool:
    return any(each.type in _ENCLOSING for each in record.ancestors())


def _rows(document: Document, tops: list[Record], places: list[Matrix], file: str) -> dict[str, Row]:
    """The selection on one page, and what it needs on a hidden one."""
    needs = Needs(document, tops)
    taken = {each.id for top in (*tops, *needs.layers) for each in top.subtree()} | set(map(stored_id, needs.assets))
    free = (id for number in count(1) if (id := f"0:{number}") not in taken)
    page, hidden = next(free), next(free)
    rows = {
        ROOT_ID: Row("DOCUMENT", None, 0, {"name": "Document"}, None),
        page: Row("PAGE", ROOT_ID, 0, {"name": "Page 1"}, None),
        hidden: Row("PAGE", ROOT_ID, 1, {"name": "Internal Only Canvas", "internal": True}, None),
        ASSETS_ID: Row("ASSETS", None, 0, {}, None),
    }
    for order, top in enumerate(needs.layers):
        rows |= loose_rows(document, top, hidden, order, document.transform(top))
    rows |= {each.id: each.row()._replace(props=needs.props(each)) for each in needs.assets}
    for id, row in rows.items():
        if row.type in COMPONENTS | ASSETS:
            key = row.props.get("key") or origin_key(file, stored_id(document.records[id]))
            rows[id] = row._replace(props=row.props | {"key": key, "remote": True})
    for order, (top, place) in enumerate(zip(tops, places, strict=True)):
        rows |= loose_rows(document, top, page, order, place)
    return rows


def _encoded(extract: Document, selection: list[str], file: str) -> str:
    original = blank_original(extract)
    out = Output(extract, original, is_zip=False)
    touched = affected(out)
    changes = write_nodes(out, touched)
    page, guids = out.guid(extract.root.children[0].id), [out.guid(id) for id in selection]
    paste_id = crc32(repr(changes).encode()) >> 1
    fields = {
        "pasteID": paste_id,
        "pasteFileKey": file,
        "pasteIsPartiallyOutsideEnclosingFrame": False,
        "pastePageId": page,
        "isCut": False,
        "pasteEditorType": "DESIGN",
        "clipboardSelectionRegions": [{"parent": page, "nodes": guids, "pasteIsPartiallyOutsideEnclosingFrame": False}],
    }
    canvas, _ = write_canvas(out, original, changes, touched, fields)
    return html_of(container.write_canvas(replace(canvas, zstd=False)), file, paste_id)
