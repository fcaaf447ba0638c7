"""Decodes a message with functions generated from its schema, each on first use.

A schema is untrusted, so only numbers reach the generated source: names are looked up in tables.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from struct import Struct, error
from typing import Any

from opencore.errors import FileError, LimitError
from opencore_fig.kiwi import schema as types
from opencore_fig.kiwi.scalars import read_uint, read_uint64
from opencore_fig.kiwi.schema import ENUM, MESSAGE, STRUCT, Definition, Field, Schema
from opencore_fig.kiwi.skipped import Skipped, Skipper

Reader = Callable[[int], tuple[Any, int]]
_UINT = [
    "v = d[p]",
    "if v < 128: p += 1",
    "elif d[p + 1] < 128: v += (d[p + 1] << 7) - 128; p += 2",
    "else: v, p = uint(d, p)",
]
_SIGNED = ["v = ~(v >> 1) if v & 1 else v >> 1"]
_SCALARS = {
    types.BOOL: ["v = d[p] != 0; p += 1"],
    types.BYTE: ["v = d[p]; p += 1"],
    types.INT: _UINT + _SIGNED,
    types.UINT: _UINT,
    types.FLOAT: ["if d[p]: v = floats[d[p:p + 4]]; p += 4", "else: v = 0.0; p += 1"],
    types.STRING: ["e = d.index(0, p); v = d[p:e].decode('utf-8', 'replace'); p = e + 1"],
    types.INT64: ["v, p = uint64(d, p)", *_SIGNED],
    types.UINT64: ["v, p = uint64(d, p)"],
}
_REPETITIVE = "NodeChange"
"""The values of its fields recur from node to node, so each is decoded once and then shared."""
_MOST_INLINED = 12
_FLAGS = [False, *[True] * 127]
_PREFIX, _MOST_CANDIDATES = 24, 8
_BITS, _FLOAT = Struct("<I"), Struct("<f")


class Floats(dict[bytes, float]):
    """Designs repeat a few numbers very often."""

    def __missing__(self, stored: bytes) -> float:
        (bits,) = _BITS.unpack(stored)
        value: float = _FLOAT.unpack(_BITS.pack((bits << 23 | bits >> 9) & 0xFFFFFFFF))[0]
        self[stored] = value
        return value


class _Options(dict[int, Any]):
    def __missing__(self, number: int) -> int:
        return number


def decode(schema: Schema, data: bytes, longest: int = 1 << 32) -> dict[str, Any]:
    """Messages and structs become dicts in the order read, enums their names, and byte arrays bytes.

    Equal values may be one object, so nothing in the result may be changed in place.
    """
    message: dict[str, Any] = Decoder(schema, data, longest).value(schema.index["Message"], 0)[0]
    return message


class Decoder:
    """Decodes parts of one message. Each method returns the value and the position after it."""

    def __init__(self, schema: Schema, data: bytes, longest: int = 1 << 32, skip: str = "") -> None:
        """Arrays of the message that `skip` names become `Skipped`."""
        self._generator, self._longest = _Generator(schema, data, longest, skip), longest
        self._readers: dict[int, Reader] = {}

    def value(self, type: int, at: int) -> tuple[Any, int]:
        if type not in self._readers:
            self._readers[type] = self._generator.reader(type)
        return self._run(self._readers[type], at)

    def field(self, field: Field, at: int) -> tuple[Any, int]:
        return self._run(self._generator.field_reader(field, "")[1], at)

    def count(self, at: int) -> tuple[int, int]:
        """The length of an array."""
        return self._run(self._generator.count, at)

    def _run(self, read: Reader, at: int) -> tuple[Any, int]:
        try:
            return read(at)
        except (LookupError, ValueError, RecursionError, error):
            raise damaged() from None
        except OverflowError:
            limit = self._longest
            raise LimitError(f"it lists more than {limit:,} items. If you trust it, raise limits.nodes.") from None


def damaged() -> FileError:
    return FileError("its content is damaged or cut short. Export the file from Figma again.")


def _indented(lines: Iterable[str]) -> list[str]:
    return [" " + line for line in lines]


def _is_small(struct: Definition) -> bool:
    return 0 < len(struct.fields) <= 6 and all(field.type < 0 and not field.is_array for field in struct.fields)


class _Generator:
    def __init__(self, schema: Schema, data: bytes, longest: int, skip: str) -> None:
        self._schema, self._skipped = schema, schema.index.get(skip)
        self._definitions, self._data, self._longest = schema.definitions, data, longest
        self._scope: dict[str, Any] = {"d": data, "uint": read_uint, "uint64": read_uint64, "floats": Floats()}

    def count(self, at: int) -> tuple[int, int]:
        count, end = read_uint(self._data, at)
        if count > min(self._longest, len(self._data)):
            raise ValueError if count > len(self._data) else OverflowError
        return count, end

    def reader(self, index: int) -> Reader:
        _, kind, fields = self._definitions[index]
        self._scope.update({f"n{index}_{at}": field.name for at, field in enumerate(fields)})
        return self._compile(f"r{index}", self._struct(index, fields) if kind == STRUCT else self._message(index))

    def _compile(self, name: str, body: Iterable[str]) -> Reader:
        exec("\n".join([f"def {name}(p):", *_indented(body)]), self._scope)
        reader: Reader = self._scope[name]
        return reader

    def _struct(self, index: int, fields: list[Field]) -> Iterator[str]:
        if not fields:  # It would take no bytes, so a short file could hold any number of them.
            yield "raise ValueError"
        yield "r = {}"
        for at, field in enumerate(fields):
            yield from self._field(field)
            yield f"r[n{index}_{at}] = v"
        yield "return r, p"

    def _message(self, index: int) -> list[str]:
        name, _, fields = self._definitions[index]
        by_id = {field.id: (at, field) for at, field in enumerate(fields)}
        if len(fields) <= _MOST_INLINED and name != _REPETITIVE and all(0 < id < 128 for id in by_id):
            body = ["last = p"]
            for id, (at, field) in by_id.items():  # Writers keep the schema's order, so one round usually does.
                steps = ["p += 1", *self._field(field), f"r[n{index}_{at}] = v", "i = d[p]"]
                body += [f"if i == {id}:", *_indented(steps)]
            body.append("if p == last: raise ValueError")
            return ["r = {}", "i = d[p]", "while i:", *_indented(body), "return r, p + 1"]
        # Few of its many fields occur, so each is compiled on use.
        readers: dict[int, object] = {}
        self._scope[f"f{index}"] = readers
        self._scope[f"c{index}"] = lambda id: readers.setdefault(id, self.field_reader(by_id[id][1], name))
        body = ["i = d[p]", "if i < 128:", " if not i: return r, p + 1", " p += 1"]
        body += ["elif d[p + 1] < 128: i += (d[p + 1] << 7) - 128; p += 2", "else: i, p = uint(d, p)"]
        body += [f"try: n, read, options = f{index}[i]", f"except KeyError: n, read, options = c{index}(i)"]
        body += ["if options and d[p] < 128: r[n] = options[d[p]]; p += 1", "else: r[n], p = read(p)"]
        return ["r = {}", "while True:", *_indented(body)]

    def field_reader(self, field: Field, owner: str) -> tuple[str, Reader, list[Any] | None]:
        """Its name, its reader and, for an enum or a flag, what each one-byte value means."""
        is_shared = owner == _REPETITIVE and self._is_composite(field.type)
        name = f"v{field.type - types.UINT64}_{field.is_array:d}_{is_shared:d}"
        if name not in self._scope:
            lines = self._field(field)
            self._compile(name, [*(self._shared(field, lines) if is_shared else lines), "return v, p"])
        options = _FLAGS if field.type == types.BOOL else None
        if named := self._scope.get(f"o{field.type}"):
            options = [named.get(number, number) for number in range(128)]
        return field.name, self._scope[name], None if field.is_array else options

    def _is_composite(self, type: int) -> bool:
        return type >= 0 and self._definitions[type].kind == MESSAGE

    def _shared(self, field: Field, lines: list[str]) -> list[str]:
        """No value's bytes begin with another's, so a known run of bytes here is that value again."""
        known = f"k{field.type}_{field.is_array:d}"
        self._scope.setdefault(known, {})
        return [
            f"k = d[p:p + {_PREFIX}]; c = {known}.get(k, ())",
            "for s, v in c:",
            " if d.startswith(s, p): p += len(s); break",
            "else:",
            " q = p",
            *_indented(lines),
            f" {known}[k] = ((d[q:p], v), *c[:{_MOST_CANDIDATES - 1}])",
        ]

    def _skipping(self, field: Field) -> Reader:
        skipper, read = Skipper(self._schema, field.type), self._compile("whole", [*self._array(field), "return v, p"])

        def skip(at: int) -> tuple[Any, int]:
            length, start = self.count(at)
            end = skipper.end(self._data, start, length)
            return read(at) if end is None else (Skipped(length, lambda: read(at)[0]), end)

        return skip

    def _field(self, field: Field) -> list[str]:
        if not field.is_array:
            return self._value(field.type)
        if field.type == self._skipped and self._is_composite(field.type):
            if "skip" not in self._scope:
                self._scope["skip"] = self._skipping(field)
            return ["v, p = skip(p)"]
        return self._array(field)

    def _array(self, field: Field) -> list[str]:
        if field.type == types.BYTE:
            return [*_UINT, "p += v; d[p - 1]; v = d[p - v:p]"]
        check = f"if v > {self._longest:d}: raise ValueError if v > len(d) else OverflowError"
        return [
            *_UINT,
            check,
            "a = []",
            "for _ in range(v):",
            *_indented(self._value(field.type)),
            " a.append(v)",
            "v = a",
        ]

    def _value(self, type: int) -> list[str]:
        if type < 0:
            return _SCALARS[type]
        definition = self._definitions[type]
        if definition.kind == ENUM:
            if f"o{type}" not in self._scope:
                self._scope[f"o{type}"] = _Options((field.id, field.name) for field in definition.fields)
            return [*_UINT, f"v = o{type}[v]"]
        if definition.kind == STRUCT and _is_small(definition):  # A call would cost more than its fields.
            lines = []
            for at, field in enumerate(definition.fields):
                self._scope[f"n{type}_{at}"] = field.name
                lines += [*_SCALARS[field.type], f"t{at} = v"]
            return [*lines, f"v = {{{', '.join(f'n{type}_{at}: t{at}' for at in range(len(definition.fields)))}}}"]
        self._scope.setdefault(f"r{type}", lambda at: self.reader(type)(at))
        return [f"v, p = r{type}(p)"]
