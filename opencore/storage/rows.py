"""Checks a row that comes from outside, before a merge looks into it."""

from __future__ import annotations

from opencore.document import PROPERTIES, Row, kinds
from opencore.document.node_types import EVERYTHING
from opencore.errors import InvalidValueError

_type, _parent = kinds.choice(*EVERYTHING), kinds.optional(kinds.string)
_box = kinds.optional(kinds.list_of(kinds.real, 4))


def checked_row(row: Row) -> Row:
    """Raises ValueError, as the parsers that read rows do."""
    try:
        if not isinstance(row.props, dict) or _type(row.type) != row.type or not isinstance(row.order, int | float):
            raise InvalidValueError("it is no record")
        _parent(row.parent)
        _box(row.box)
        for name, value in row.props.items():
            if name in PROPERTIES:
                PROPERTIES[name].kind(value)
    except InvalidValueError as error:
        raise ValueError(str(error)) from None
    return row
