"""The properties of a whole node: its fields, its geometry, and what older files spell otherwise."""

from __future__ import annotations

from functools import cache

from opencore.document import DEFAULTS, PROPERTIES, Props
from opencore.document.node_types import COMPONENTS, FRAMES
from opencore.geometry import Box
from opencore_fig import names
from opencore_fig.raw import Raw, id_of, real, size
from opencore_fig.reading.fields import is_unknown, read_fields
from opencore_fig.reading.index import Index, key_of
from opencore_fig.reading.networks import read_network
from opencore_fig.reading.paints import read_list
from opencore_fig.reading.prototypes import fixed_children, page_props
from opencore_fig.reading.text import departs_from_style, read_text

_CONSTRAINTS = {name: name for name in ("MIN", "CENTER", "MAX", "STRETCH", "SCALE")} | {"FIXED_MAX": "MAX"}
_TRACK_TYPES = ("FLEX", "FIXED", "HUG")
_TRACK_SIZES = ("gridRowsSizing", "gridColumnsSizing")
MAX_TRACKS = 1000
_UPRIGHT = [1, 0, 0, 1]
REMOTE_MARKS = ("sourceLibraryKey", "publishFile", "sharedStyleReference", "sharedSymbolReference")


@cache
def applicable(type: str) -> frozenset[str]:
    return frozenset(name for name, each in PROPERTIES.items() if type in each.types)


_SPARSE_DEFAULTS = {name: DEFAULTS[name] if not each.fallback else None for name, each in PROPERTIES.items()}


def sparse(type: str, props: Props) -> Props:
    allowed = applicable(type)
    return {name: value for name, value in props.items() if name in allowed and value != _SPARSE_DEFAULTS[name]}


def box_of(node: Raw) -> Box:
    matrix, extent = node.get("transform"), node.get("size")
    x, y = (real(matrix["m02"]), real(matrix["m12"])) if matrix else (0, 0)
    return (x, y, size(extent["x"]), size(extent["y"])) if extent else (x, y, 0, 0)


def linear_of(node: Raw) -> list[float] | None:
    matrix = node.get("transform")
    if not matrix or (parts := [matrix["m00"], matrix["m10"], matrix["m01"], matrix["m11"]]) == _UPRIGHT:
        return None
    a, b, c, d = linear = [real(part) for part in parts]
    return linear if abs(a * d - b * c) > 1e-12 else None


def is_deleted(node: Raw) -> bool:
    return bool(node.get("isSoftDeleted") or node.get("isSoftDeletedStyle"))


def publishing(index: Index, node: Raw) -> Props:
    description = node.get("symbolDescription") or node.get("styleDescription") or node.get("description", "")
    return {
        "key": key_of(node),
        "remote": any(node.get(mark) for mark in REMOTE_MARKS),
        "deleted": index.edition > 1 and is_deleted(node),
        "description": str(description),
        "documentationLinks": [{"uri": str(link.get("uri", ""))} for link in node.get("symbolLinks", ())],
    }


def read_node(index: Index, id: str, box: Box | None) -> Props:
    """Dense properties. Instances are reduced to their differences later."""
    node, type = index.nodes[id], index.types[id]
    props = read_fields(index, node)
    if box is None:
        flows = page_props(index, id) if type == "PAGE" and index.edition > 1 else {}
        return flows | props | _page(index, node) if type == "PAGE" else props
    props["x"], props["y"], props["width"], props["height"] = box
    props["linear"] = linear_of(node)
    props["constraints"] = {
        "horizontal": _CONSTRAINTS.get(node.get("horizontalConstraint", ""), "MIN"),
        "vertical": _CONSTRAINTS.get(node.get("verticalConstraint", ""), "MIN"),
    }
    props.setdefault("strokeAlign", "CENTER")
    if node.get("maskIsOutline") and "maskType" not in node:
        props["maskType"] = "VECTOR"
    if type in FRAMES:
        props = {"clipsContent": True} | _old_frame(index, node) | props | _tracks(node)
        if index.edition > 1:
            props = {"numberOfFixedChildren": len(fixed_children(index, id))} | props
            props |= {"layoutMode": "NONE"} if "stackMode" in node and _has_unknown_layout(index, id) else {}
    if type in COMPONENTS:
        props |= publishing(index, node)
    elif type == "TEXT":
        props |= read_text(index, node.get("textData", {}), node)
        if departs_from_style(node):
            props.pop("textStyleId", None)
    elif type in ("VECTOR", "FOREIGN"):
        props |= read_network(index, id, node, props)
    if type == "FOREIGN":
        props["foreignType"] = str(node.get("type", "NONE"))
        props["foreign"] = {names.FORMAT: {"node": id}}  # So that a copy is saved with this node's fields.
    if "stackCounterAlign" in node and "stackChildAlignSelf" not in node:
        props |= _old_alignment(index, node, index.nodes[index.parents[id]])
    if "gridRowAnchor" in node:
        grid = index.nodes[index.parents[id]]
        props["gridAnchor"] = None if grid.get("gridReflowEnabled") and index.edition > 1 else _anchor(node, grid)
    return props


def _has_unknown_layout(index: Index, id: str) -> bool:
    """Our layout would misplace its children, so the frame is read as one without any."""
    node, options = index.nodes[id], index.message.options
    if any(is_unknown(field, node[field]) for field in names.LAYOUT_CHOICES if field in node):
        return True
    sizes = [each for field in _TRACK_SIZES if field in node for each in node[field].get("entries", ())]
    if any(each.get("trackSize", {}).get("maxSizing", {}).get("type", "FLEX") not in _TRACK_TYPES for each in sizes):
        index.warn(f'A track of the grid "{node.get("name", "")}" is of an unknown kind, so its layers stay in place.')
        return True
    grown = index.remembered(
        lambda: [field for field in names.CHILD_CHOICES if any(is_unknown(field, each) for each in options(field))],
        names.CHILD_CHOICES,
    )
    return any(is_unknown(field, index.field(child, field)) for field in grown for child in index.children.get(id, ()))


def _background(index: Index, node: Raw) -> list[Props]:
    paint = {"color": node["backgroundColor"], "opacity": node.get("backgroundOpacity", 1)}
    return read_list(index, "fillPaints", [paint | {"visible": node.get("backgroundEnabled", True)}])


def _page(index: Index, node: Raw) -> Props:
    return {"backgrounds": _background(index, node)} if "backgroundColor" in node else {}


def _old_frame(index: Index, node: Raw) -> Props:
    """Frames once had a background rather than fills, and one padding for opposite sides."""
    props: Props = {}
    if "fillPaints" not in node and not node.get("containerSupportsFillStrokeAndCorners"):
        if "backgroundPaints" in node:
            props["fills"] = read_list(index, "fillPaints", node["backgroundPaints"])
        elif "backgroundColor" in node and node.get("backgroundEnabled"):
            props["fills"] = _background(index, node)
    if index.mirrors_padding:
        both: float = node.get("stackPadding", 0)
        across, down = (node.get(f"stack{axis}Padding", both) for axis in ("Horizontal", "Vertical"))
        props |= dict.fromkeys(("paddingLeft", "paddingRight"), size(across))
        props |= dict.fromkeys(("paddingTop", "paddingBottom"), size(down))
    return props


def _old_alignment(index: Index, node: Raw, parent: Raw) -> Props:
    """Children once aligned themselves. The field lingers in later files, so their geometry must bear it out."""
    if parent.get("stackMode") not in ("HORIZONTAL", "VERTICAL") or "stackCounterAlignItems" in parent:
        return {}
    align, axis = node["stackCounterAlign"], int(parent["stackMode"] == "HORIZONTAL")
    both: float = parent.get("stackPadding", 0)
    padding = parent.get("stackVerticalPadding" if axis else "stackHorizontalPadding", both)
    is_moved = align in ("CENTER", "MAX") and abs(box_of(node)[axis] - padding) > 0.5
    return {"layoutAlign": align} if is_moved or (align == "STRETCH" and index.mirrors_padding) else {}


def track_ids(node: Raw, axis: str) -> list[str]:
    entries = sorted(node.get(f"grid{axis}s", {}).get("entries", ()), key=lambda each: each.get("position", ""))
    return [id_of(entry["id"]) for entry in entries[:MAX_TRACKS] if "id" in entry]


def _tracks(node: Raw) -> Props:
    props: Props = {}
    for axis in ("Row", "Column") if "gridRows" in node or "gridColumns" in node else ():
        entries = node.get(f"grid{axis}sSizing", {}).get("entries", ())
        sizes = {id_of(each["id"]): each.get("trackSize", {}).get("maxSizing", {}) for each in entries if "id" in each}
        if tracks := [_track(sizes.get(id, {})) for id in track_ids(node, axis)]:
            props |= {f"grid{axis}Count": len(tracks), f"grid{axis}Sizes": tracks}
    return props


def _track(raw: Raw) -> Props:
    return {"type": raw["type"] if raw.get("type") in _TRACK_TYPES else "FLEX", "value": size(raw.get("value", 1))}


def _anchor(node: Raw, parent: Raw) -> list[int] | None:
    try:
        return [track_ids(parent, axis).index(id_of(node[f"grid{axis}Anchor"])) for axis in ("Row", "Column")]
    except (KeyError, ValueError):  # Left from a grid that the node was once in.
        return None
