"""One record as a node: its stored one amended, or a new one."""

from __future__ import annotations

from opencore.document import Props, Record, value_of
from opencore.document.node_types import (
    ASSETS,
    BLENDED,
    COMPONENTS,
    FOREIGN,
    FRAMES,
    PAINTED,
    SCENE,
    SECTIONS,
    SLOT_CONTENT,
)
from opencore_fig import names
from opencore_fig.raw import IDENTITY, Raw, amended, inverted
from opencore_fig.reading.nodes import applicable
from opencore_fig.reading.text import RANGED
from opencore_fig.writing import assets, components, grids, shapes
from opencore_fig.writing.derived import write_box, write_derived
from opencore_fig.writing.fields import changed, without_former_entries, write_fields
from opencore_fig.writing.glyphs import layout_signature, write_layout
from opencore_fig.writing.output import Output
from opencore_fig.writing.overrides import assigned_values, styled_texts, write_symbol
from opencore_fig.writing.slots import write_holder
from opencore_fig.writing.text import CONTENT, write_text

_TYPES = inverted(names.NODE_TYPES) | dict.fromkeys(names.FRAME_KINDS, "FRAME")
_ALWAYS = frozenset(
    {"name", "visible", "opacity", "clipsContent", "strokeWeight", "strokeAlign", "strokeJoin", "booleanOperation"}
    | {"pointCount", "innerRadius", "network", "characters", "fontName", "fontSize", "lineHeight", "letterSpacing"}
    | {"textAlignVertical", "autoRename", "resolvedType", "valuesByMode"}
)
"""Properties that Figma writes even at their default, or whose default differs there."""
_OF_INSTANCES = ("symbolData", "derivedSymbolData", "derivedSymbolDataLayoutVersion", "componentPropAssignments")
_FRAME_BACKGROUND = ("backgroundPaints", "backgroundColor", "backgroundEnabled", "backgroundOpacity")
_NO_PEN = {"strokeWeight": 1, "strokeAlign": "INSIDE", "strokeJoin": "MITER"}
"""Figma's files have these on every layer, groups included."""
_TEXT_LAYOUT_VERSION = 4


def write_node(out: Output, record: Record) -> Raw:
    """All but its place in the tree."""
    if record.type == SLOT_CONTENT:
        return write_holder(out, record)
    old = _counterpart(out, record)
    raw, values = out.raw(old.id) if old else {}, out.document.values(record)
    is_new = old is None or old.type != record.type
    wanted = changed(out.before.values(old) if old else {}, values)
    if is_new:
        raw = amended(raw, _identity(out, record, old))
        wanted |= _ALWAYS & applicable(record.type)
    elif old and record.type == "INSTANCE" and _follows_rename(out, record, old):
        wanted.discard("name")
    raw = amended(raw, {"guid": out.guid(record.id)})
    if wanted:  # What version 0.1 saved as plugin data moves into Figma's fields.
        kept = (each.get("key") for each in raw.get("pluginData", ()) if each.get("pluginID") == names.KEEPER_ID)
        wanted.update(set(kept).intersection(names.ONCE_KEPT))
    raw = without_former_entries(amended(raw, write_fields(out, wanted, values, raw)), wanted)
    if record.type in ASSETS | COMPONENTS:
        raw = amended(raw, assets.write_publishing(record, wanted, raw))
    if record.type in ASSETS:
        return amended(raw, assets.write_asset(out, record, wanted, raw))
    if record.type == "PAGE":
        return amended(raw, _page(values, wanted, is_new))
    if record.type in SCENE:
        old = None if is_new else old
        for step in (_placement, _outlines, _text, _component, _instance):
            raw = amended(raw, step(out, record, old, wanted, raw))
    return raw


def _follows_rename(out: Output, instance: Record, old: Record) -> bool:
    """Renaming a component changes one node. Its instances keep their stored names, as in Figma's own files."""
    mains = (
        out.document.records.get(value_of(instance.props, "componentId")),
        out.before.records.get(value_of(old.props, "componentId")),
    )
    now, was = ((components.set_of(main) or main).id if main else None for main in mains)
    return now == was and "name" not in instance.props and "name" not in old.props


def _counterpart(out: Output, record: Record) -> Record | None:
    """What the record was at the import. For the copy of a node that we do not model, that is the original."""
    origin = value_of(record.props, "foreign").get(names.FORMAT) if record.type == FOREIGN else None
    old = out.before.records.get(record.id)
    if old is None and isinstance(origin, dict):
        original = out.before.records.get(str(origin.get("node")))
        return original if original and original.type == FOREIGN else None
    return old if old is None or old.type == record.type or {old.type, record.type} <= SCENE else None


def _identity(out: Output, record: Record, old: Record | None) -> Raw:
    head: Raw = {"guid": out.guid(record.id), "phase": "CREATED"}
    if record.type in ASSETS:
        return head | assets.new_asset(record)
    if record.type == FOREIGN:
        type = "FRAME" if record.children else "VECTOR"
        out.document.warn(f"The {value_of(record.props, 'foreignType')} {record.id} is saved as a {type}.")
        return head | {"type": type}
    if record.type not in PAINTED and record.type in SCENE:
        head |= _NO_PEN
    if record.type not in BLENDED:
        head |= {"opacity": 1}
    return head | {
        "type": _TYPES[record.type],
        "frameMaskDisabled": False if record.type == "GROUP" else record.type in SECTIONS or None,
        "resizeToFit": record.type == "GROUP" or None,
        "isStateGroup": record.type == "COMPONENT_SET" or None,
        "isSymbolPublishable": record.type == "COMPONENT" or None,
        "textUserLayoutVersion": _TEXT_LAYOUT_VERSION if record.type == "TEXT" else None,
        **dict.fromkeys((*_OF_INSTANCES, "vectorData", *shapes.GEOMETRY) if old else ()),
    }


def _page(values: Props, wanted: set[str], is_new: bool) -> Raw:
    patch: Raw = {"visible": not values.get("internal"), "opacity": 1, "transform": IDENTITY} if is_new else {}
    if is_new or "backgrounds" in wanted:
        paint = next((each for each in value_of(values, "backgrounds") if each["type"] == "SOLID"), None)
        paint = paint or value_of({}, "backgrounds")[0] | {"visible": False}
        patch |= {"backgroundColor": paint["color"] | {"a": 1}, "backgroundOpacity": paint["opacity"]}
        patch["backgroundEnabled"] = paint["visible"]
    return patch


def _placement(out: Output, record: Record, old: Record | None, wanted: set[str], raw: Raw) -> Raw:
    box, was = write_box(out.document, record), write_box(out.before, old) if old else {}
    patch = {field: value for field, value in box.items() if value != was.get(field) or field not in raw}
    if "constraints" in wanted:
        patch |= {f"{axis}Constraint": rule for axis, rule in value_of(record.props, "constraints").items()}
    if record.type in FRAMES and "fills" in wanted and not raw.keys().isdisjoint(_FRAME_BACKGROUND):
        patch |= dict.fromkeys(_FRAME_BACKGROUND) | {"containerSupportsFillStrokeAndCorners": True}
    if grids.is_grid(out, record):
        patch |= grids.write_tracks(out, record, raw, not wanted.isdisjoint(grids.TRACKS))
    if grids.is_grid(out, record.parent):
        patch |= grids.write_anchors(out, record)
    return patch


def _outlines(out: Output, record: Record, old: Record | None, wanted: set[str], raw: Raw) -> Raw:
    values, size = out.document.values(record), out.document.box(record)[2:]
    now, was = (
        shapes.outline_signatures(out.document, record),
        shapes.outline_signatures(out.before, old) if old else (None, None),
    )
    patch: Raw = {
        field: shapes.write_outline(out, field, record) if new else None
        for field, new, before in zip(shapes.GEOMETRY, now, was, strict=True)
        if new != before
    }
    is_renumbered = "fillGeometry" in patch and shapes.has_painted_regions(values)
    is_stretched = patch and "network" in values and "normalizedSize" not in raw.get("vectorData", ())
    has_network = record.type == "VECTOR" or (record.type == FOREIGN and (old is None or "vectorData" in raw))
    if has_network and (is_renumbered or is_stretched or not wanted.isdisjoint(("network", "networkSize"))):
        patch["vectorData"] = shapes.write_network(out, values, size)
    return patch


def _text(out: Output, record: Record, old: Record | None, wanted: set[str], raw: Raw) -> Raw:
    if record.type != "TEXT":
        return {}
    values, size = out.document.values(record), out.document.box(record)[2:]
    before = layout_signature(out.before.values(old), out.before.box(old)[2:]) if old else None
    is_outdated = layout_signature(values, size) != before
    patch: Raw = {}
    has_ranges = bool(raw.get("textData", {}).get("styleOverrideTable"))
    if wanted & CONTENT or (has_ranges and (is_outdated or wanted & RANGED)):
        patch["textData"] = write_text(out, values, out.raw(old.id) if old else {})
    if is_outdated:
        if raw.get("lineHeight", {}).get("units") == "PERCENT":
            patch |= write_fields(out, ["lineHeight"], values, raw)  # It refers to the layout's font metrics.
        patch |= write_layout(out, raw | patch, values, size, (raw | patch).get("textData", {}))
    return patch


def _component(out: Output, record: Record, old: Record | None, wanted: set[str], raw: Raw) -> Raw:
    patch: Raw = {}
    is_moved = old is None or old.row().parent != record.row().parent
    if "propertyReferences" in wanted or ("propertyReferences" in record.props and _is_rehomed(record, old)):
        patch |= components.write_references(out, record, raw)
    if record.type not in COMPONENTS:
        return patch
    if old and "name" in wanted and not components.set_of(record):
        patch |= components.write_former_name(out, old, raw)
    if is_moved or old is None or components.definitions_of(record) != components.definitions_of(old):
        patch |= components.write_definitions(out, record, raw)
    if record.type == "COMPONENT_SET":
        if old is None or _variant_names(record) != _variant_names(old):
            patch |= components.write_variant_axes(out, record, amended(raw, patch))
    elif is_moved or "name" in wanted:
        patch |= components.write_variant(out, record)
    return patch


def _is_rehomed(record: Record, old: Record | None) -> bool:
    return old is None or [each.id for each in record.ancestors()] != [each.id for each in old.ancestors()]


def _variant_names(group: Record) -> set[str]:
    return {value_of(each.props, "name") for each in group.children}


def _instance(out: Output, record: Record, old: Record | None, wanted: set[str], raw: Raw) -> Raw:
    if record.type != "INSTANCE":
        return {}
    patch: Raw = {"symbolData": write_symbol(out, record, old, raw)}
    derived = write_derived(out, record, old, raw)
    if derived or old is None or "derivedSymbolData" in raw:
        patch |= {"derivedSymbolData": derived}
    if old is None:
        patch |= {"derivedSymbolDataLayoutVersion": 1}
    assigned, was = assigned_values(out.document, record).get("", {}), old.props.get("componentId") if old else None
    before = assigned_values(out.before, old).get("", {}) if old else {}
    if "componentId" in wanted or assigned != before or styled_texts(record, "") != styled_texts(old, ""):
        patch |= components.write_assignments(out, record, assigned, raw, was)
    return patch
