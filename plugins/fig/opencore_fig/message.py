"""A canvas's message, whose nodes are decoded only when they are asked for.

Kiwi stores no lengths, so nothing can be skipped. But Figma begins every node with the same four fields. A search for
those finds the nodes, their number confirms it, and each is checked again when it is decoded.
"""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property

from opencore.geometry import Box
from opencore_fig import kiwi
from opencore_fig.kiwi import patterns
from opencore_fig.kiwi.decoder import Floats
from opencore_fig.kiwi.scalars import UINT_PATTERN, read_uint, uint_bytes
from opencore_fig.raw import Raw, id_of, real, size

FEW_NODES = 200
"""Below this, everything is read at once."""
HEAD = ("guid", "phase", "parentIndex", "type")
_START = re.compile(
    rb"\x00\x01(U)(U)\x02\x00(?:\x03(UU)([ -~]{0,2000}+)\x00\x04([\0-\x7f])|\x04)".replace(b"U", UINT_PATTERN)
)
"""The end of one node and the head of the next. Where the parent comes later, that node is decoded."""


class _Numbers(dict[bytes, str]):
    """Sessions and local ids recur, so each is spelled once."""

    def __missing__(self, stored: bytes) -> str:
        self[stored] = text = str(read_uint(stored, 0)[0])
        return text


class Message(Mapping[str, Raw]):
    """The nodes by id."""

    def __init__(self, schema: kiwi.Schema, data: bytes, longest: int) -> None:
        self.schema, self.data = schema, data
        self.fields: Raw = {}
        """The message's own, in their order. `nodeChanges` only holds its place."""
        self.types: dict[str, str] = {}
        """Figma's name for each node's type."""
        self.parents: dict[str, str] = {}
        self.positions: dict[str, str] = {}
        self._decoder, self._node_fields = (
            kiwi.Decoder(schema, data, longest, skip="Glyph"),
            schema.fields("NodeChange"),
        )
        self._starts: list[int] = [0]
        """Of each node, and then the end of the last."""
        self._numbers: dict[str, int] = {}
        self._decoded: dict[str, Raw] = {}
        self._floats = Floats({b"\0": 0.0})
        self._read_fields()

    def _read_fields(self) -> None:
        by_id = {field.id: field for field in self.schema.fields("Message").values()}
        id, at = self._decoder.field(kiwi.Field("", kiwi.schema.UINT, False, 0), 0)
        while id:
            if id not in by_id or by_id[id].name in self.fields:
                raise kiwi.damaged()
            field = by_id[id]
            if field.name == "nodeChanges":
                if not field.is_array or field.type != self.schema.index.get("NodeChange"):
                    raise TypeError(field)
                self.fields[field.name], at = [], self._find_nodes(*self._decoder.count(at))
            else:
                self.fields[field.name], at = self._decoder.field(field, at)
            id, at = self._decoder.field(kiwi.Field("", kiwi.schema.UINT, False, 0), at)

    def _find_nodes(self, count: int, at: int) -> int:
        self._starts = [at]
        if count >= FEW_NODES and [getattr(self._node_fields.get(name), "id", 0) for name in HEAD] == [1, 2, 3, 4]:
            end = self._add_heads(self._add_decoded(0, at), count)
            if end is not None:
                return end
            self._starts = [at]
            for table in (self._numbers, self._decoded, self.types, self.parents, self.positions):
                table.clear()
        for number in range(count):
            at = self._add_decoded(number, at)
            self._starts.append(at)
        return at

    def _add_decoded(self, number: int, at: int) -> int:
        node, end = self._decoder.value(self.schema.index["NodeChange"], at)
        if "guid" in node and node.get("phase") != "REMOVED":
            id = id_of(node["guid"])
            self._numbers[id], self._decoded[id], self.types[id] = number, node, node.get("type", "")
            if "parentIndex" in node:
                place = node["parentIndex"]
                self.parents[id], self.positions[id] = id_of(place["guid"]), str(place["position"])
        return end

    def _add_heads(self, at: int, count: int) -> int | None:
        """All nodes but the first, and where they end. None if the search finds another number of them."""
        names = {bytes([each.id]): name for name, each in self.schema.fields("NodeType").items() if each.id < 128}
        starts, numbers, types, parents, positions = (
            self._starts,
            self._numbers,
            self.types,
            self.parents,
            self.positions,
        )
        spelled, ids, others = _Numbers(), {}, []
        for number, head in enumerate(_START.finditer(self.data, at - 1), 1):
            session, local, parent, position, type = head.groups()
            starts.append(head.start() + 1)
            ids[session + local] = id = f"{spelled[session]}:{spelled[local]}"
            numbers[id], types[id] = number, names.get(type, "")
            if parent not in ids:
                others.append((number, id, parent))
            if parent is not None:
                parents[id], positions[id] = ids.get(parent, ""), position.decode()
        if len(starts) != count:
            return None
        for number, id, parent in others:
            if parent is None:
                self._add_decoded(number, starts[number])
            else:
                session, end = read_uint(parent, 0)
                parents[id] = f"{session}:{read_uint(parent, end)[0]}"
        starts.append(self._add_decoded(count - 1, starts[-1]))
        return starts[-1]

    def __getitem__(self, id: str) -> Raw:
        if id not in self._decoded:
            start, end = self.span(id)
            node, stop = self._decoder.value(self.schema.index["NodeChange"], start)
            if stop != end:
                raise kiwi.damaged()
            self._decoded[id] = node
        return self._decoded[id]

    def stored_box(self, id: str) -> Box | None:
        """Without decoding the node, where only simple fields precede its size and transform, as is usual."""
        if not (found := self._box_pattern.match(self.data, self._starts[self._numbers[id]])):
            return None
        width, height, x, y = map(self._floats.__getitem__, found.groups())
        return real(x), real(y), size(width), size(height)

    @cached_property
    def _box_pattern(self) -> re.Pattern[bytes]:
        fields, number = dict(self._node_fields), patterns.FLOAT
        ends = [fields.pop(name, None) for name in ("size", "transform")]
        if [each and (each.id, patterns.value(self.schema, each)) for each in ends] != [
            (11, number * 2),
            (12, number * 6),
        ]:
            return re.compile(b"(?!)")
        box = rb"\x0b(F)(F)\x0cFF(F)FF(F)".replace(b"F", number)
        return re.compile(patterns.any_of(self.schema, fields.values()) + b"*+" + box, re.DOTALL)

    def __contains__(self, id: object) -> bool:
        return id in self._numbers

    def __iter__(self) -> Iterator[str]:
        return iter(self._numbers)

    def __len__(self) -> int:
        return len(self._numbers)

    def span(self, id: str) -> tuple[int, int]:
        number = self._numbers[id]
        return self._starts[number], self._starts[number + 1]

    def pattern(self, values: Mapping[str, bytes]) -> re.Pattern[bytes]:
        """Finds any of these fields of a node, where the bytes of its value begin as the given pattern says."""
        fields = [(self._node_fields[name].id, value) for name, value in values.items() if name in self._node_fields]
        return re.compile(b"|".join(re.escape(uint_bytes(id)) + value for id, value in fields) or b"(?!)")

    def is_enum(self, name: str) -> bool:
        type = self._node_fields[name].type if name in self._node_fields else -1
        return type >= 0 and self.schema.definitions[type].kind == kiwi.ENUM

    def options(self, name: str) -> list[str]:
        """Those of a node's field that holds an enum."""
        definition = self.schema.definitions[self._node_fields[name].type] if self.is_enum(name) else None
        return [each.name for each in definition.fields] if definition else []

    def may_match(self, id: str, pattern: re.Pattern[bytes]) -> bool:
        """False is certain. True may be chance, since other values can have the same bytes."""
        number = self._numbers[id]
        return pattern.search(self.data, self._starts[number], self._starts[number + 1]) is not None

    def holding(self, part: bytes) -> Iterator[str]:
        """The nodes among whose bytes these are."""
        at, end = self._starts[0], self._starts[-1]
        while (at := self.data.find(part, at, end)) >= 0:
            number = bisect_right(self._starts, at) - 1
            if number in self._ids:
                yield self._ids[number]
            at = self._starts[number + 1]

    def having(self, name: str) -> Iterable[str]:
        """The nodes that may have this field, also in their overrides and ranges."""
        return self.holding(uint_bytes(self._node_fields[name].id)) if name in self._node_fields else ()

    def unlike(self, other: Message) -> set[str]:
        """The nodes that only one of the two has, or whose bytes differ."""
        data, starts, other_data, other_starts = self.data, self._starts, other.data, other._starts
        numbers = other._numbers
        return (numbers.keys() - self._numbers.keys()) | {
            id
            for id, own in self._numbers.items()
            if (at := numbers.get(id)) is None
            or data[starts[own] : starts[own + 1]] != other_data[other_starts[at] : other_starts[at + 1]]
        }

    @cached_property
    def _ids(self) -> dict[int, str]:
        return {number: id for id, number in self._numbers.items()}

    def spliced(self, changes: Mapping[str, Raw | None]) -> kiwi.Spliced:
        """The list of nodes with these replaced, removed or added at its end. The rest keep their bytes."""
        data, at = memoryview(self.data), self._starts[0]
        parts: list[Raw | memoryview] = []
        count = len(self._starts) - 1
        for id in sorted((id for id in changes if id in self._numbers), key=self._numbers.__getitem__):
            start, end = self.span(id)
            parts += [data[at:start], *filter(None, [changes[id]])]
            count, at = count - (not changes[id]), end
        added = [node for id, node in changes.items() if node and id not in self._numbers]
        return kiwi.Spliced(count + len(added), [*parts, data[at : self._starts[-1]], *added])
