"""From the HTML that Figma puts on the clipboard to new layers."""

from __future__ import annotations

import re
from typing import NamedTuple

from opencore import FigmaAPI, Node
from opencore.document import Document, Props, Record, Row, check_expansion, pages, value_of
from opencore.document.node_types import ASSETS, ASSETS_ID, COMPONENTS, FOREIGN, ID_PREFIXES
from opencore.errors import FileError, LimitError, ToolError, show
from opencore.geometry import Box, intersection, multiply, transform_box, translation, union
from opencore_fig import container, names
from opencore_fig.clipboard import markup
from opencore_fig.clipboard.counterparts import Counterparts
from opencore_fig.clipboard.loose import loose_rows
from opencore_fig.clipboard.needs import Needs
from opencore_fig.clipboard.reuse import Reuse
from opencore_fig.identifiers import collection_of, mode_key
from opencore_fig.raw import digest
from opencore_fig.reading import document_of
from opencore_fig.reading.original import Original, as_file_errors

_GAP = 100
_BLOB_KEY = re.compile(r"[0-9a-f]{40}")
_IN_FLOW = ("layoutGrow", "layoutAlign", "layoutPositioning")


class Pasted(NamedTuple):
    nodes: list[Node]
    added: list[Record]
    reused: list[Record]


def paste(figma: FigmaAPI, html: str, file: str, parent: Node, x: float | None, y: float | None) -> Pasted:
    target = figma.document
    original, source = _read(html, target)
    tops = [each for page in pages(source) for each in page.children]
    if not tops:
        raise ToolError("The clipboard holds no layers. Select some in Figma, and copy them.")
    needs = Needs(source, tops)
    reuse = Reuse(original, needs, target, file)
    is_outdated = reuse.has_changed or bool(source.dirty)
    page = parent.page or figma.current_page
    bounds = union(_bounds(source, each) for each in tops) or (0, 0, 0, 0)
    left, top = _free_place(target, parent.record, bounds)
    shift = translation((left if x is None else x) - bounds[0], (top if y is None else y) - bounds[1])

    rows: dict[str, Row] = {}
    homes = {}
    added = [each for each in (*needs.layers, *needs.assets) if each.id not in reuse.names.ids]
    for order, each in enumerate(each for each in added if each.type not in ASSETS):
        hidden = _hidden_page(target)
        rows |= loose_rows(source, each, hidden.id, _next_order(hidden) + order, source.transform(each))
        homes[each.id] = hidden.id
    for order, each in enumerate(tops):
        place = multiply(shift, source.transform(each))
        rows |= loose_rows(source, each, page.id, _next_order(page.record) + order, place)
        homes[each.id] = page.id
        if parent.kind == "PAGE" or value_of(parent.values, "layoutMode") == "NONE":
            props = {name: value for name, value in rows[each.id].props.items() if name not in _IN_FLOW}
            rows[each.id] = rows[each.id]._replace(props=props)
    rows |= {each.id: each.row()._replace(props=needs.props(each)) for each in added if each.type in ASSETS}

    arrivals = reuse.names
    arrivals.lost_links.clear()
    _allocate(arrivals, rows, target)
    selected = {each.id for top in tops for each in top.subtree()}
    new: dict[str, Row] = {}
    for id, row in rows.items():
        record = source.records[id]
        props = arrivals.props(row.props, collection_of(record)) | _publishing(record, reuse, id in selected)
        props = {name: value for name, value in props.items() if name != "foreign" and value is not None}
        home = homes.get(id) or (ASSETS_ID if row.parent == ASSETS_ID else arrivals.record(row.parent or ""))
        new[arrivals.record(id)] = row._replace(parent=home, props=props)
        if row.type == FOREIGN:
            target.warn(f"Of a {props.get('foreignType')}, which OpenCore does not model, only the look is pasted.")
    _join_assets(target, new)
    _add(source, target, new, is_outdated)

    nodes = [figma.node(arrivals.record(each.id)) for each in tops]
    for node in nodes if parent != page else ():
        parent.adopt(node)
    target.warnings |= source.warnings
    if arrivals.lost_links:
        target.warn(f"Links to {len(arrivals.lost_links)} layers that were not copied now lead nowhere.")
    for each in added:
        if each.type != "VARIABLE" and each.type in COMPONENTS | ASSETS and reuse.has_key(reuse.key_of(each)):
            name = show(value_of(each.props, "name"))
            target.warn(f"The pasted {name} has layers, properties or modes that the one here lacks, so both are kept.")
    return Pasted(nodes, [target.records[arrivals.record(each.id)] for each in added], reuse.reused)


def _read(html: str, target: Document) -> tuple[Original, Document]:
    data = markup.canvas_in(html)
    try:
        canvas = container.read_canvas(data, target.limits.inflated_bytes)
        with as_file_errors():
            original = Original(canvas, digest(data), target.limits, names.EDITION)
        original.index.medium = "the clipboard, where Figma puts no pictures"
        source = document_of(original, container.Archive(data), target.blobs)
        source.rows()  # Every node is read now, so that damage shows here.
    except FileError as error:
        raise markup.damaged() from error
    except LimitError as error:
        raise LimitError(f"The clipboard cannot be pasted: {error}") from None
    source.services = target.services
    return original, source


def _bounds(document: Document, record: Record) -> Box:
    return transform_box(document.transform(record), (0, 0, *document.box(record)[2:]))


def _free_place(document: Document, parent: Record, bounds: Box) -> tuple[float, float]:
    """On a page the layers stay where they were copied, unless they would cover others."""
    if parent.type != "PAGE":
        return 0, 0
    boxes = [_bounds(document, each) for each in parent.children]
    if any((common := intersection(each, bounds)) and min(common[2:]) > 0 for each in boxes):
        return max(x + width for x, _, width, _ in boxes) + _GAP, bounds[1]
    return bounds[0], bounds[1]


def _next_order(parent: Record) -> float:
    return parent.children[-1].order + 1 if parent.children else 0


def _hidden_page(document: Document) -> Record:
    page = next((each for each in document.root.children if each.props.get("internal")), None)
    return page or document.create("PAGE", document.root, {"name": "Internal Only Canvas", "internal": True})


def _allocate(arrivals: Counterparts, rows: dict[str, Row], target: Document) -> None:
    """Fresh ids for records, and for the component properties and modes of extensions that they declare."""
    for id, row in rows.items():
        arrivals.ids[id] = new = target.ids.allocate(ID_PREFIXES.get(row.type, ""), target.records)
        for key in row.props.get("propertyDefinitions", ()):
            if key not in arrivals.keys:
                arrivals.keys[key] = f"{key.rpartition('#')[0]}#{target.ids.allocate()}"
        for mode in row.props.get("modes", ()):
            prefix = f"{new}/" if "parentCollectionId" in row.props else ""
            arrivals.modes[mode_key(id, mode["modeId"])] = prefix + target.ids.allocate()


def _publishing(record: Record, reuse: Reuse, is_selected: bool) -> Props:
    """Figma marks all that a selection needs as a library's. Styles and variables become the document's own."""
    if record.type not in COMPONENTS | ASSETS:
        return {}
    key = reuse.key_of(record)
    if is_selected:
        return {"key": key if key and not reuse.has_key(key) else None, "remote": None, "deleted": None}
    owner = record.parent if record.type == "VARIABLE" and record.parent else record
    is_shadowed = reuse.has_name(owner) and owner.id not in reuse.matched
    return {"key": key or None, "remote": record.type in COMPONENTS or is_shadowed or None}


def _join_assets(target: Document, rows: dict[str, Row]) -> None:
    """New assets come after those that are there, and a variable has a value for every mode of its collection."""
    for id, row in rows.items():
        if row.type in ASSETS and (parent := target.records.get(row.parent or "")):
            props = row.props
            if values := props.get("valuesByMode"):
                default = next(iter(values.values()))
                props = props | {"valuesByMode": {mode["modeId"]: default for mode in parent.props["modes"]} | values}
                props |= {"remote": True} if parent.props.get("remote") else {}
            rows[id] = row._replace(order=_next_order(parent) + row.order, props=props)


def _add(source: Document, target: Document, rows: dict[str, Row], is_outdated: bool) -> None:
    for key in set(_BLOB_KEY.findall(repr([row.props for row in rows.values()]))):
        if target.blobs.get(key) is None and (data := source.blobs.get(key)) is not None:
            target.blobs.add(data, key)
    target.restore(rows, relayout=is_outdated)
    check_expansion(target, [target.records[id] for id, row in rows.items() if row.type == "INSTANCE"])
