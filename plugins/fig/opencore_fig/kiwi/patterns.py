"""Regular expressions that step over simple fields, far faster than decoding them."""

from __future__ import annotations

import re
from collections.abc import Iterable

from opencore_fig.kiwi import schema as types
from opencore_fig.kiwi.scalars import UINT_PATTERN, uint_bytes
from opencore_fig.kiwi.schema import ENUM, STRUCT, Field, Schema

FLOAT = rb"(?:\0|[^\0]...)"
_SCALARS = {types.BOOL: b".", types.BYTE: b".", types.INT: UINT_PATTERN, types.UINT: UINT_PATTERN, types.FLOAT: FLOAT}
_SCALARS[types.STRING] = rb"[^\0]*+\0"
_MOST_PARTS = 6


def value(schema: Schema, field: Field, depth: int = 2) -> bytes | None:
    """For a scalar, an enum or a small struct of these. Use it with `re.DOTALL`."""
    if field.is_array or field.type < 0:
        return None if field.is_array else _SCALARS.get(field.type)
    _, kind, fields = schema.definitions[field.type]
    if kind == ENUM:
        return UINT_PATTERN
    if kind != STRUCT or not depth or not 0 < len(fields) <= _MOST_PARTS:
        return None
    parts = [value(schema, each, depth - 1) for each in fields]
    return b"".join(filter(None, parts)) if all(parts) else None


def any_of(schema: Schema, fields: Iterable[Field]) -> bytes:
    """One field with its id, of those that are simple."""
    firsts: dict[bytes, bytes] = {}
    for field in fields:
        if field.id and (pattern := value(schema, field)):
            id = uint_bytes(field.id)
            rest = re.escape(id[1:]) + pattern
            firsts[rest] = firsts.get(rest, b"") + re.escape(id[:1])
    return b"(?:%b)" % (b"|".join(b"[%b]%b" % (first, rest) for rest, first in firsts.items()) or b"(?!)")
