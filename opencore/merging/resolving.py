"""Carries out one side of a conflict."""

from __future__ import annotations

from collections import defaultdict

from opencore.document import PROPERTIES, Document, Record, Row, is_alias, kinds, references
from opencore.document.change import PARENT, TYPE
from opencore.document.extent import check_no_cycle
from opencore.document.node_types import ASSETS, NODES, SCENE
from opencore.errors import ConflictError, InvalidValueError, ToolError
from opencore.figma import FigmaAPI
from opencore.figma.assets import remove_asset
from opencore.figma.tree import check_parent
from opencore.merging import tidying
from opencore.merging.conflict import ADD_MODE, AFTER, UNMODELLED, Conflict, Side, Write
from opencore.merging.leaves import written


def resolve(document: Document, conflict: Conflict, side: Side) -> None:
    """Give a merged document one side of a conflict. The side that stands already leaves later edits alone."""
    option, other = conflict.option(side), conflict.option("ours" if side == "theirs" else "theirs")
    try:
        with document.savepoint(), document.editing_imports():
            if side != conflict.standing:
                # Layers leave what is to be deleted first. Those of a detached instance go before it is one again.
                is_retyped = conflict.property == "type"
                for id in option.removes if is_retyped else ():
                    _remove(document, id)
                _write_all(document, option.writes)
                for id in () if is_retyped else option.removes:
                    _remove(document, id)
            if conflict.kind == "place":
                tidying.remove_emptied(document, [write.value for write in other.writes if write.path == (PARENT,)])
    except ToolError as error:
        raise ConflictError(
            f"Cannot take {side} for {conflict.id}: {error} Take the other side, and then edit the layer."
        ) from None


def _remove(document: Document, id: str) -> None:
    record = document.records.get(id)
    if record and record.type in ASSETS:
        remove_asset(document, record)
    elif record and record.type in NODES:
        FigmaAPI(document).wrap(record).remove()
    elif record:
        document.remove(record)


def _write_all(document: Document, writes: tuple[Write, ...]) -> None:
    by_record: dict[str, list[Write]] = defaultdict(list)
    for write in writes:
        by_record[write.id].append(write)
    for id, own in by_record.items():
        if record := document.records.get(id):
            _write(document, record, own)


def _write(document: Document, record: Record, writes: list[Write]) -> None:
    special = {write.path[0]: write.value for write in writes if write.path[0].startswith("$")}
    if UNMODELLED in special:
        raise ToolError("OpenCore does not model that field, so only the app that made it can change it.")
    old = record.row()
    row = _checked(old, writes)
    for id in set(references(row.props)) - set(references(old.props)):
        if id not in document.records and (id.count(":") > 1 or id == row.props.get("componentId")):
            raise ToolError(f"it uses {id}, which was deleted.")
    if (mode := special.get(ADD_MODE)) and all(each["modeId"] != mode["modeId"] for each in row.props["modes"]):
        row = row._replace(props=row.props | {"modes": [*row.props["modes"], mode]})
    if row.type != old.type:
        document.retype(record, row.type, row.props)
    else:
        document.replace_props(record, row.props)
    if AFTER in special or row.parent != old.parent:
        _place(document, record, row.parent or "", special.get(AFTER))
    assert record.parent is not None or not row.parent
    if record.parent and record.type == "INSTANCE":
        check_no_cycle(document, record.parent, [record])
    if record.type == "VARIABLE_COLLECTION":
        tidying.complete_variables(document, record)
    if record.type == "VARIABLE":
        _check_aliases(document, record)


def _checked(old: Row, writes: list[Write]) -> Row:
    """A conflict that came with a file may hold anything."""
    try:
        row = written(old, writes)
        for name, value in row.props.items():
            if name in PROPERTIES and value is not old.props.get(name):
                PROPERTIES[name].kind(value)
        for _, path, value, _ in writes:
            if path[0] in (PARENT, AFTER):
                kinds.optional(kinds.string)(value)
            elif path[0] == ADD_MODE:
                PROPERTIES["modes"].kind([*old.props["modes"], value])
            elif path[0] == TYPE and value != old.type:
                kinds.choice(*SCENE)(value)
    except (InvalidValueError, ValueError, TypeError, KeyError) as error:
        raise ToolError(f"what the file says of it is damaged ({error}).") from None
    return row


def _place(document: Document, record: Record, parent_id: str, after: str | None) -> None:
    parent = document.records.get(parent_id)
    if parent is None:
        raise ToolError(f"its parent there, {parent_id}, was deleted.")
    if parent is not record.parent:
        for type in {record.type, *(each.type for each in record.subtree() if each.type == "COMPONENT")}:
            check_parent(parent, type if record.type != "COMPONENT_SET" else record.type, "the move")
    siblings = [each.id for each in parent.stored_children() if each is not record]
    document.move(record, parent, siblings.index(after) + 1 if after in siblings else None if after else 0)


def _check_aliases(document: Document, variable: Record) -> None:
    for mode, value in variable.props.get("valuesByMode", {}).items():
        seen = set()
        while is_alias(value) and value["id"] not in seen and value["id"] in document.records:
            seen.add(value["id"])
            values = document.records[value["id"]].props.get("valuesByMode", {})
            value = values.get(mode, next(iter(values.values()), None))
        if variable.id in seen:
            raise ToolError("the variable would be an alias of itself.")
