"""The thumbnail, and the `meta.json` that says what it shows."""

from __future__ import annotations

import json
from base64 import b64decode
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from opencore.document import Document, Record, pages, value_of
from opencore.errors import OpenCoreError
from opencore.geometry import Box, transform_box, union
from opencore.scene import build_scene
from opencore_fig.raw import Raw
from opencore_fig.writing.fields import changed
from opencore_fig.writing.output import Output
from opencore_fig.writing.tree import child_ids

_EDGE = 400
_MOST_OVERHANG = 300
"""Effects and the names of sections reach beyond the boxes."""
_MOST_LAYERS = 3000
"""An open .fig file is saved after every call, and drawing more would slow that down."""
_BLANK = b64decode("iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAAC0lEQVR4nGNgAAIAAAUAAXpeqz8AAAAASUVORK5CYII=")
_UNSEEN = frozenset(
    {"name", "autoRename", "locked", "description", "pluginData", "exportSettings", "annotations", "foreign"}
    | {"storedText", "storedValues"}
)


class Preview(NamedTuple):
    png: bytes
    size: tuple[int, int]
    region: Box
    page: Record


def _meta(data: bytes | None) -> Raw:
    try:
        meta = json.loads(data or b"{}")
    except (ValueError, RecursionError):
        return {}
    return meta if isinstance(meta, dict) and isinstance(meta.get("client_meta", {}), dict) else {}


def _shown_page(document: Document, meta: Raw) -> tuple[Record | None, bool]:
    """The page whose bounds are nearest to the thumbnail's, since the file names none, and whether they fit."""
    shown = meta.get("client_meta", {}).get("render_coordinates")
    wanted = [shown.get(name) for name in ("x", "y", "width", "height")] if isinstance(shown, dict) else []

    def distance(page: Record) -> float:
        visible = (each for each in page.children if value_of(each.props, "visible"))
        bounds = union(transform_box(document.transform(each), (0, 0, *document.box(each)[2:])) for each in visible)
        pairs = zip(bounds or (0, 0, 0, 0), wanted, strict=False)
        return sum(abs(ours - theirs) for ours, theirs in pairs if isinstance(theirs, int | float))

    distances = {}
    for page in pages(document):
        distances[page] = distance(page)
        if distances[page] < 1 and wanted:
            return page, True
    nearest = min(distances, key=distances.__getitem__, default=None)
    return nearest, bool(nearest and wanted and distances[nearest] < _MOST_OVERHANG)


def _looks_different(out: Output, record: Record) -> bool:
    old = out.before.records.get(record.id)
    if old is None or (old.type, old.box) != (record.type, record.box) or changed(old.props, record.props) - _UNSEEN:
        return True
    return child_ids(old) != child_ids(record)


def new_preview(out: Output, touched: set[Record], meta: bytes | None) -> Preview | None:
    """None where the stored one still holds."""
    if not any(_looks_different(out, each) for each in touched):
        return None
    document, (old, is_sure) = out.document, _shown_page(out.before, _meta(meta))
    page = document.records.get(old.id) if old else None
    if page and page not in touched and is_sure:  # In doubt it is redrawn, since it may show what was deleted.
        return None
    shown = pages(document)
    page = page if page and page.children else next((each for each in shown if each.children), shown[0])
    blank = Preview(_BLANK, (1, 1), (0, 0, 1, 1), page)
    is_large = any(any(islice(layers, _MOST_LAYERS, None)) for layers in (page.subtree(), document.walk(page)))
    if is_large or not (page.children and document.services.has("paths")):
        return blank
    warnings = dict(document.warnings)
    try:
        scene = build_scene(document, [page])
        scene = replace(scene, scale=_EDGE / max(*scene.bounds[2:], 1))
        png = document.services.registry.require("renderers", "PNG").render(scene)
    except OpenCoreError:  # What cannot be drawn can still be saved.
        return blank
    finally:
        document.warnings = warnings
    return Preview(png, (scene.width, scene.height), scene.bounds, page)


def write_meta(document: Document, preview: Preview, stored: bytes | None) -> bytes:
    meta = _meta(stored)
    solid = (paint["color"] for paint in value_of(preview.page.props, "backgrounds") if "color" in paint)
    shown = {
        "background_color": next(solid, {"r": 1, "g": 1, "b": 1}) | {"a": 1},
        "thumbnail_size": dict(zip(("width", "height"), preview.size, strict=True)),
        "render_coordinates": dict(zip(("x", "y", "width", "height"), preview.region, strict=True)),
    }
    meta = {"file_name": value_of(document.root.props, "name")} | meta
    return json.dumps(meta | {"client_meta": meta.get("client_meta", {}) | shown}, separators=(",", ":")).encode()
