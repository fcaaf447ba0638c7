"""Writes computed geometry back as authored values, so that an edit starts from what is on screen.

Layout is a pure function of authored values, while Figma's API is stateful: a frame that stops
hugging keeps its size, and a child keeps the place that its constraints took it to.
"""

from __future__ import annotations

from opencore.document import DEFAULTS, Document, Props, Record, value_of
from opencore.document.fixed_children import move_keeping_fixed, release
from opencore.document.node_types import FRAMES, GROUPS, SCENE
from opencore.document.slots import holder_of
from opencore.figma import variants
from opencore.geometry import IDENTITY, Box, Matrix, invert, multiply
from opencore.layout import alone, in_flow, size_of
from opencore.layout.free import own_matrix

BOX_FIELDS = ("x", "y", "width", "height")
OUT_OF_FLOW = {name: DEFAULTS[name] for name in ("layoutGrow", "layoutAlign", "layoutPositioning", "gridAnchor")}
_UNCONSTRAINED = DEFAULTS["constraints"]


def outermost_group(record: Record) -> Record:
    """The top group around `record`, or `record` itself."""
    while record.parent is not None and record.parent.type in GROUPS:
        record = record.parent
    return record


def through_groups(document: Document, record: Record) -> list[Record]:
    """`record` and, if it is a group, all that is in it, down to the first frames."""
    found = [record]
    for each in found:
        if each.type in GROUPS:
            found += document.children(each)
    return found


def group_transform(document: Document, parent: Record | None) -> Matrix:
    """From the children of `parent` to the nearest frame or page, to which the API's x and y refer."""
    matrix = IDENTITY
    while parent is not None and parent.type in GROUPS:
        matrix, parent = multiply(document.transform(parent), matrix), parent.parent
    return matrix


def authored_space(document: Document, parent: Record) -> Matrix | None:
    """Like `group_transform`, but from the authored places of the children, and without layout.

    A group's box follows its contents without moving them. None where auto-layout or an instance moves the group.
    """
    matrix, top = IDENTITY, None
    while parent.type in GROUPS and parent.parent is not None:
        matrix, top, parent = multiply(_authored_transform(parent), matrix), parent, parent.parent
    if parent.source is not None or parent.type == "INSTANCE" or (document.has_slot_content and holder_of(parent)):
        return None
    return None if top and in_flow(document.values(top), document.values(parent)) else matrix


def _authored_transform(record: Record) -> Matrix:
    return own_matrix(record.props, value_of(record.props, "x"), value_of(record.props, "y"))


def authored_frame_transform(document: Document, record: Record) -> Matrix | None:
    """`frame_transform` of a node that is where it was put, whatever layout does. For any other, None."""
    parent = record.parent
    if parent is None or record.type in GROUPS or "constraintBase" in record.props:
        return None
    space = authored_space(document, parent)
    if space is None or in_flow(document.values(record), document.values(parent)):
        return None
    return multiply(space, _authored_transform(record))


def editing_space(document: Document, record: Record) -> Matrix:
    """Make the node's authored box its real one, and give the transform from there to the nearest frame."""
    assert record.parent is not None
    if not is_plain(record) and authored_frame_transform(document, record) is None:
        pin(document, record)
        return group_transform(document, record.parent)
    return authored_space(document, record.parent) or IDENTITY


def frame_transform(document: Document, record: Record) -> Matrix:
    if document.dirty and (authored := authored_frame_transform(document, record)):
        return authored
    if alone.is_worthwhile(document, record) and (flowing := _flow_transform(document, record)):
        return flowing
    return multiply(group_transform(document, record.parent), document.transform(record))


def page_transform(document: Document, record: Record) -> Matrix:
    """`Document.absolute_transform`, which spares a long list its layout where it can."""
    if not alone.is_worthwhile(document, record):
        return document.absolute_transform(record)
    matrix = IDENTITY
    each: Record | None = record
    while each is not None and each.type in SCENE:
        if (step := authored_frame_transform(document, each) or _flow_transform(document, each)) is None:
            return document.absolute_transform(record)
        matrix, each = multiply(step, matrix), outermost_group(each).parent
    return matrix


def _flow_transform(document: Document, record: Record) -> Matrix | None:
    x = alone.position_in_flow(document, record, 0)
    y = None if x is None else alone.position_in_flow(document, record, 1)
    return None if x is None or y is None else own_matrix(record.props, x, y)


def is_plain(record: Record) -> bool:
    """Whether neither groups nor constraints stand between its authored place and its real one."""
    in_group = record.parent is not None and record.parent.type in GROUPS
    return not in_group and record.type not in GROUPS and "constraintBase" not in record.props


def write_boxes(document: Document, boxes: dict[str, Box], fields: tuple[str, ...] = BOX_FIELDS) -> None:
    for id, box in boxes.items():
        record = document.get(id)
        assert record is not None
        values = document.values(record)
        layer = {
            name: part
            for name, part in zip(BOX_FIELDS, box, strict=True)
            if name in fields and part != value_of(values, name) and name not in values.get("bindings", ())
        }
        if layer:
            document.set(record, layer)


def pin(document: Document, *records: Record) -> None:
    """Pin nodes, each with the whole group that it is part of."""
    tops = list(dict.fromkeys(outermost_group(record) for record in records))
    boxes = {each.id: document.box(each) for top in tops for each in through_groups(document, top)}
    sizes = {top.id: frame_size(document, top) for top in tops}
    write_boxes(document, boxes)
    for id, size in sizes.items():
        rebase(document, id, size)


def frame_size(document: Document, record: Record) -> list[float] | None:
    """The size that the constraints of `record` refer to."""
    frame = outermost_group(document.shown(record)).parent
    return list(document.box(frame)[2:]) if frame is not None and frame.type in FRAMES else None


def is_constrained(document: Document, record: Record) -> bool:
    return any(
        each.type not in GROUPS and each.props.get("constraints", _UNCONSTRAINED) != _UNCONSTRAINED
        for each in through_groups(document, record)
    )


def rebase(document: Document, id: str, size: list[float] | None) -> None:
    """Declare that the authored boxes of a node, or of a group's contents, hold at this frame size."""
    record = document.get(id)
    assert record is not None
    for each in through_groups(document, record):
        base = size if each.type not in GROUPS and is_constrained(document, each) else None
        if base != each.props.get("constraintBase"):
            document.set(each, {"constraintBase": base})


def transform_props(matrix: Matrix) -> Props:
    linear = [round(part, 12) + 0.0 for part in matrix[:4]]
    return {"x": matrix[4], "y": matrix[5], "linear": None if linear == [1, 0, 0, 1] else linear}


def reparent(document: Document, record: Record, parent: Record, index: int | None, *, in_place: bool) -> None:
    """Move a stored record. It keeps its x and y, or with `in_place` its place on the page."""
    old = record.parent
    assert old is not None
    if old is parent:
        move_keeping_fixed(document, record, parent, index)
        return
    flowing = value_of(document.values(old), "layoutMode") != "NONE"
    if flowing and not in_place and _stays_in_flow(document, record, parent):
        write_boxes(document, {record.id: (0, 0, *size_of(document, record))}, ("width", "height"))
    elif flowing:
        pin(document, record)
    else:
        editing_space(document, record)
    space = None if in_place or is_constrained(document, record) else authored_space(document, parent)
    if space is None and parent.type in GROUPS:
        pin(document, parent)
    matrix = None
    if in_place:
        matrix = multiply(invert(document.absolute_transform(parent)), document.absolute_transform(record))
    elif old.type in GROUPS or parent.type in GROUPS:
        matrix = multiply(invert(space or group_transform(document, parent)), frame_transform(document, record))
    variants.move(document, record, parent, index)
    layer = transform_props(matrix) if matrix else {}
    if "gridAnchor" in record.props:
        layer["gridAnchor"] = None
    if flowing and value_of(document.values(parent), "layoutMode") == "NONE":
        layer |= OUT_OF_FLOW
    if layer:
        document.set(record, layer)
    if is_constrained(document, record):
        rebase(document, record.id, frame_size(document, record))
    remove_if_empty(document, old)


def _stays_in_flow(document: Document, record: Record, parent: Record) -> bool:
    """Then its old place is of no use, and finding it would lay out the list that it leaves."""
    assert record.parent is not None
    values = document.values(record)
    return is_plain(record) and all(in_flow(values, document.values(each)) for each in (record.parent, parent))


def remove_if_empty(document: Document, record: Record) -> None:
    """Groups and component sets go with their last child."""
    while record.type in GROUPS | {"COMPONENT_SET"} and not record.children and record.parent is not None:
        emptied, record = record, record.parent
        release(document, emptied)
        document.remove(emptied)
