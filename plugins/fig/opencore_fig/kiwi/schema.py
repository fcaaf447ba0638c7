"""A Kiwi schema and its binary form."""

from __future__ import annotations

import re
from typing import NamedTuple

from opencore.errors import FileError
from opencore_fig.kiwi.scalars import UINT_PATTERN, read_uint, unzigzag, write_uint, zigzag

ENUM, STRUCT, MESSAGE = range(3)
BUILT_IN = ("bool", "byte", "int", "uint", "float", "string", "int64", "uint64")
BOOL, BYTE, INT, UINT, FLOAT, STRING, INT64, UINT64 = range(-1, -9, -1)
_FIELD = re.compile(rb"([^\0]*+)\0(U)(.)(U)".replace(b"U", UINT_PATTERN), re.DOTALL)
_MOST_FIELDS = 100_000
"""Figma's schema has a few thousand. Each becomes code, so their number is bounded."""


class Field(NamedTuple):
    name: str
    type: int
    """A built-in type below zero, or else the index of a definition."""
    is_array: bool
    id: int


class Definition(NamedTuple):
    name: str
    kind: int
    fields: list[Field]


class Schema:
    def __init__(self, definitions: list[Definition]) -> None:
        self.definitions = definitions
        self.index = {definition.name: index for index, definition in enumerate(definitions)}

    @classmethod
    def from_bytes(cls, data: bytes) -> Schema:
        try:
            schema = cls(_read_definitions(data))
        except (IndexError, ValueError):
            raise FileError("its schema is damaged. Export the file from Figma again.") from None
        if "Message" not in schema.index or schema.definitions[schema.index["Message"]].kind != MESSAGE:
            raise FileError("its schema defines no Message. Export the file from Figma again.")
        return schema

    @classmethod
    def from_text(cls, text: str) -> Schema:
        """From `kind Name { ... }`. Options are `NAME`, fields `name:type[]`, and `=id` breaks the count."""
        parts = re.findall(r"(enum|struct|message) (\w+) \{(.*?)\}", re.sub("#.*", "", text), re.DOTALL)
        types = {name: -1 - at for at, name in enumerate(BUILT_IN)} | {part[1]: at for at, part in enumerate(parts)}
        definitions = []
        for kind, name, body in parts:
            fields, id = [], -1 if kind == "enum" else 0
            for field, type, array, number in re.findall(r"(\w+)(?::(\w+)(\[\])?)?(?:=(\d+))?", body):
                id = int(number) if number else id + 1
                fields.append(Field(field, types[type] if type else 0, bool(array), id))
            definitions.append(Definition(name, ("enum", "struct", "message").index(kind), fields))
        return cls(definitions)

    def extended(self, other: Schema) -> Schema:
        """With the definitions, fields and options of `other` that it lacks. What it has keeps its meaning."""
        added = [Definition(name, kind, []) for name, kind, _ in other.definitions if name not in self.index]
        result = Schema([each._replace(fields=list(each.fields)) for each in self.definitions] + added)
        for name, kind, fields in other.definitions:
            own = result.definitions[result.index[name]].fields
            names, ids = {field.name for field in own}, {field.id for field in own}
            for field in fields:
                if field.name not in names and not (kind == STRUCT and name in self.index):
                    is_defined = kind != ENUM and field.type >= 0
                    type = result.index[other.definitions[field.type].name] if is_defined else field.type
                    own.append(field._replace(type=type, id=max(ids) + 1 if field.id in ids else field.id))
                    ids.add(own[-1].id)
        return result

    def extends(self, other: Schema) -> bool:
        """Whether all that was written by `other` means the same by this one."""
        return len(self.definitions) >= len(other.definitions) and all(
            own._replace(fields=own.fields if own.kind == STRUCT else own.fields[: len(old.fields)]) == old
            for own, old in zip(self.definitions, other.definitions, strict=False)
        )

    def fields(self, definition: str) -> dict[str, Field]:
        fields = self.definitions[self.index[definition]].fields if definition in self.index else []
        return {field.name: field for field in fields}

    def field_names(self, definition: str) -> frozenset[str]:
        return frozenset(self.fields(definition))

    def to_bytes(self) -> bytes:
        out = bytearray()
        write_uint(out, len(self.definitions))
        for name, kind, fields in self.definitions:
            out += name.encode() + bytes((0, kind))
            write_uint(out, len(fields))
            for field in fields:
                out += field.name.encode() + b"\0"
                write_uint(out, zigzag(field.type))
                out.append(field.is_array)
                write_uint(out, field.id)
        return bytes(out)


class _Numbers(dict[bytes, int]):
    def __missing__(self, stored: bytes) -> int:
        self[stored] = number = read_uint(stored, 0)[0]
        return number


def _read_name(data: bytes, at: int) -> tuple[str, int]:
    end = data.index(0, at)
    return data[at:end].decode(), end + 1


def _read_definitions(data: bytes) -> list[Definition]:
    count, at = read_uint(data, 0)
    definitions, total, numbers = [], count, _Numbers()
    for _ in range(count):
        name, at = _read_name(data, at)
        kind = data[at]
        field_count, at = read_uint(data, at + 1)
        total += field_count
        if kind > MESSAGE or total > _MOST_FIELDS:
            raise ValueError
        fields = []
        for _ in range(field_count):
            if not (found := _FIELD.match(data, at)):
                raise ValueError
            field_name, stored_type, flags, id = found.groups()
            type, at = unzigzag(numbers[stored_type]), found.end()
            if kind != ENUM and not UINT64 <= type < count:
                raise ValueError
            fields.append(Field(field_name.decode(), type, bool(flags[0] & 1), numbers[id]))
        definitions.append(Definition(name, kind, fields))
    return definitions
