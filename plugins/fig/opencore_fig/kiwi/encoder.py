"""Encodes what `decode` gives. A message's fields are written in the order that its dict has them."""

from __future__ import annotations

from collections.abc import Callable
from struct import Struct
from typing import Any, NamedTuple

from opencore_fig.kiwi import schema as types
from opencore_fig.kiwi.scalars import write_uint, zigzag
from opencore_fig.kiwi.schema import ENUM, STRUCT, Field, Schema

Writer = Callable[[Any], None]
_BITS, _FLOAT = Struct("<I"), Struct("<f")


class Spliced(NamedTuple):
    """An array of messages, some of which are encoded already."""

    length: int
    parts: list[dict[str, Any] | memoryview]
    """Each is one message, or the bytes of any number of them."""


def encode(schema: Schema, message: dict[str, Any]) -> bytes:
    """Raises KeyError for a field or an option that the schema lacks."""
    encoder = _Encoder(schema)
    encoder.writer(schema.index["Message"])(message)
    return bytes(encoder.out)


class _Floats(dict[float, bytes]):
    def __missing__(self, value: float) -> bytes:
        (bits,) = _BITS.unpack(_FLOAT.pack(value))
        bits = (bits >> 23 | bits << 9) & 0xFFFFFFFF
        self[value] = stored = _BITS.pack(bits) if bits & 255 else b"\0"
        return stored


class _Encoder:
    def __init__(self, schema: Schema) -> None:
        self.out = out = bytearray()
        self._definitions = schema.definitions
        floats = _Floats()
        self._writers: dict[int, Writer] = {
            types.BOOL: out.append,
            types.BYTE: out.append,
            types.FLOAT: lambda value: out.extend(floats[value]),
            types.STRING: lambda value: out.extend(value.replace("\0", "\ufffd").encode() + b"\0"),
            **dict.fromkeys((types.UINT, types.UINT64), lambda value: write_uint(out, value)),
            **dict.fromkeys((types.INT, types.INT64), lambda value: write_uint(out, zigzag(value))),
        }

    def writer(self, type: int) -> Writer:
        if type not in self._writers:
            _, kind, fields = self._definitions[type]
            make = self._enum if kind == ENUM else self._struct if kind == STRUCT else self._message
            self._writers[type] = make(fields)
        return self._writers[type]

    def _field(self, field: Field) -> Writer:
        out, write = self.out, self.writer(field.type)

        def write_array(items: Any) -> None:
            if isinstance(items, Spliced):
                write_uint(out, items.length)
                for part in items.parts:
                    out.extend(part) if isinstance(part, memoryview) else write(part)
                return
            write_uint(out, len(items))
            if field.type == types.BYTE:
                out.extend(items)
            else:
                for item in items:
                    write(item)

        return write_array if field.is_array else write

    def _enum(self, fields: list[Field]) -> Writer:
        out, numbers = self.out, {field.name: field.id for field in fields}
        return lambda value: write_uint(out, numbers[value] if isinstance(value, str) else value)

    def _struct(self, fields: list[Field]) -> Writer:
        writers: list[tuple[str, Writer]] = []

        def write(value: dict[str, Any]) -> None:
            if not writers:
                writers.extend([(field.name, self._field(field)) for field in fields])
            for name, write_field in writers:
                write_field(value[name])

        return write

    def _message(self, fields: list[Field]) -> Writer:
        out, by_name = self.out, {field.name: field for field in fields}
        writers: dict[str, tuple[int, Writer]] = {}

        def write(value: dict[str, Any]) -> None:
            for name, item in value.items():
                if name not in writers:
                    writers[name] = (by_name[name].id, self._field(by_name[name]))
                number, write_field = writers[name]
                write_uint(out, number)
                write_field(item)
            out.append(0)

        return write
