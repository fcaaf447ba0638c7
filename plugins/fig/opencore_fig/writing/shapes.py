"""Vector networks, and the outlines that a .fig file stores beside each shape."""

from __future__ import annotations

from opencore.document import CORNERS, SIDES, Document, Props, Record, text_key, value_of
from opencore.geometry import Path, pack_network
from opencore.outline import fill_regions, stroke_outline
from opencore.scene import pack_path
from opencore_fig.raw import Raw, vector
from opencore_fig.reading.networks import VERTEX_STYLE
from opencore_fig.writing.fields import write_fields
from opencore_fig.writing.output import Output
from opencore_fig.writing.winding import nonzero

GEOMETRY = ("fillGeometry", "strokeGeometry")
_AREA = ("cornerRadius", *CORNERS, "cornerSmoothing", "arcData", "pointCount", "innerRadius", "booleanOperation")
_PEN = ("strokeWeight", *SIDES, "strokeAlign", "strokeCap", "strokeJoin", "strokeMiterLimit", "dashPattern")


def outline_signatures(document: Document, record: Record) -> tuple[object, object]:
    """For each of `GEOMETRY`, what it follows from, or None where the node has none."""
    values, is_boolean = document.values(record), record.type == "BOOLEAN_OPERATION"
    is_filled = record.type != "TEXT" and (
        is_boolean or values.get("fills") or values.get("isMask") or _painted(values)
    )
    if not (is_filled or values.get("strokes")):
        return None, None
    area = _area(document, record, is_boolean)
    return area if is_filled else None, (area, _pen(values)) if values.get("strokes") else None


def _pen(values: Props) -> list[object]:
    return [value_of(values, name) for name in _PEN]


def _area(document: Document, record: Record, is_operand: bool) -> list[object]:
    values = document.values(record)
    area = [record.type, document.box(record)[2:], values.get("network"), values.get("networkSize")]
    area += [value_of(values, name) for name in _AREA] + [text_key(values) if record.type == "TEXT" else None]
    for child in document.children(record) if is_operand else ():
        own = document.values(child)
        shown = [any(paint["visible"] for paint in own.get(name, ())) for name in ("fills", "strokes")]
        area += [document.transform(child), value_of(own, "visible"), shown, _pen(own), _area(document, child, True)]
    return area


def _painted(values: Props) -> list[Props]:
    """The regions that have fills of their own. The style id of each is its place here, from 1."""
    regions = value_of(values, "network").get("regions", ())
    return [region for region in regions if "fills" in region or region.get("fillStyleId")]


def _region_fills(document: Document, region: Props) -> list[Props]:
    style = document.records.get(region.get("fillStyleId", ""))
    fills: list[Props] = (document.values(style) if style else region).get("fills", [])
    return fills


def has_painted_regions(values: Props) -> bool:
    return bool(_painted(values))


def write_outline(out: Output, field: str, record: Record) -> list[Raw] | None:
    document = out.document
    if not document.services.has("paths"):
        return None
    if field == "strokeGeometry":
        outline = stroke_outline(document, record)
        if outline not in out.cache:
            out.cache[outline] = _path(out, nonzero(outline), 0)
        return [out.cache[outline]] if outline.commands else None
    styles = [_region_fills(document, region) for region in _painted(document.values(record))]
    regions = fill_regions(document, record)
    return [_path(out, path, styles.index(fills) + 1 if fills in styles else 0) for path, fills in regions] or None


def _path(out: Output, path: Path, style_id: int) -> Raw:
    rule = "ODD" if path.even_odd else "NONZERO"
    return {"windingRule": rule, "commandsBlob": out.blob(pack_path(path)), "styleID": style_id}


def write_network(out: Output, values: Props, size: tuple[float, float]) -> Raw:
    """The `VectorData` of a network."""
    network, painted = value_of(values, "network"), _painted(values)
    styles = [region | {"fills": _region_fills(out.document, region)} for region in painted]
    joints = []
    for vertex in network["vertices"]:
        style = {name: vertex[name] for name in VERTEX_STYLE if name in vertex}
        if style and style not in styles:
            styles.append(style)
        joints.append(styles.index(style) + 1 if style else 0)
    paints = [painted.index(region) + 1 if region in painted else 0 for region in network["regions"]]
    data = {
        "vectorNetworkBlob": out.blob(pack_network(network, joints, paints)),
        "normalizedSize": vector(*values.get("networkSize") or size),
    }
    table = [{"styleID": id, **_style(out, style)} for id, style in enumerate(styles, 1)]
    return data | {"styleOverrideTable": table} if table else data


def _style(out: Output, style: Props) -> Raw:
    patch = write_fields(out, style.keys() - {"cornerRadius"}, style, {}) | {"cornerRadius": style.get("cornerRadius")}
    return {field: value for field, value in patch.items() if value is not None}
