"""Where layers lie on their page, and whether they show there."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from opencore.document import Document, Props, Record, node_types, source_path, value_of
from opencore.geometry import IDENTITY, Box, Matrix, multiply, transform_box
from opencore_analyze.findings import quoted, short
from opencore_analyze.hooks import Finding, Severity


def shown(paints: Iterable[Props]) -> list[Props]:
    return [each for each in paints if each.get("visible", True) and each.get("opacity", 1) > 0]


def overlap(first: Box, second: Box) -> float:
    across = min(first[0] + first[2], second[0] + second[2]) - max(first[0], second[0])
    down = min(first[1] + first[3], second[1] + second[3]) - max(first[1], second[1])
    return across * down if across > 0 and down > 0 else 0


class Placed:
    """A layer or a page, with what its ancestors make of it. It lasts until the next write."""

    __slots__ = ("bounds", "box", "document", "id", "matrix", "parent", "record", "type", "values", "visible")

    def __init__(self, document: Document, record: Record, parent: Placed | None) -> None:
        self.document, self.record, self.parent = document, record, parent
        self.id, self.type = record.id, record.type
        self.values = values = document.values(record)
        self.box: Box = (0, 0, *document.box(record)[2:])
        """In its own coordinates."""
        self.matrix: Matrix = multiply(parent.matrix, document.transform(record)) if parent else IDENTITY
        self.bounds = transform_box(self.matrix, self.box)
        """Upright, on the page."""
        a, b, c, d, _, _ = self.matrix
        self.visible: bool = parent is None or (
            parent.visible
            and value_of(values, "visible")
            and value_of(values, "opacity") > 0
            and not parent.values.get("sectionContentsHidden")
            and abs(a * d - b * c) > 1e-12
        )

    def __getitem__(self, name: str) -> Any:
        return value_of(self.values, name)

    @property
    def label(self) -> str:
        return f"{quoted(self['name'])} ({self.id})"

    def summary(self) -> dict[str, Any]:
        return {"id": self.id, "name": short(self["name"]), "type": self.type}

    def finding(self, severity: Severity, message: str, fix: str, cause: str = "") -> Finding:
        return Finding(self.id, message, fix, severity, cause)

    def lineage(self) -> Iterator[Placed]:
        """This layer and those around it, without the page."""
        layer = self
        while layer.parent is not None:
            yield layer
            layer = layer.parent

    def ancestors(self) -> Iterator[Placed]:
        return self.parent.lineage() if self.parent else iter(())

    @property
    def upright(self) -> bool:
        return abs(self.matrix[0] * self.matrix[1]) + abs(self.matrix[2] * self.matrix[3]) < 1e-6

    @property
    def clips(self) -> bool:
        return self.type in node_types.FRAMES and value_of(self.values, "clipsContent")

    @property
    def painted(self) -> bool:
        """Whether it draws anything itself."""
        if self.type == "TEXT":
            return bool(self["characters"].strip())
        return bool(shown(self.values.get("fills", ())) or shown(self.values.get("strokes", ())))

    @property
    def lays_out(self) -> bool:
        return bool(value_of(self.values, "layoutMode") != "NONE")

    @property
    def in_flow(self) -> bool:
        return self.parent is not None and self.parent.lays_out and self["layoutPositioning"] != "ABSOLUTE"

    @property
    def children(self) -> Sequence[Record]:
        """Back to front. The operands of a boolean draw nothing of their own."""
        if self.type == "BOOLEAN_OPERATION" or self.type not in node_types.CONTAINERS:
            return ()
        return self.document.children(self.record)

    def owns(self, name: str) -> bool:
        """Whether this property was set here, and does not come from a main component."""
        record = self.record
        if record.source is None or record.outer is None:
            return name in record.props
        inherited = self.document.authored(record.source).get(name)
        override = record.outer.owner.props.get("overridesByPath", {}).get(source_path(record), {})
        return record.outer.scale == 1 and override.get(name, inherited) != inherited


class Survey:
    """Places each layer of a document once."""

    def __init__(self, document: Document) -> None:
        self.document = document
        self._placed: dict[str, Placed] = {}

    def place(self, record: Record) -> Placed:
        placed = self._placed.get(record.id)
        if placed is None:
            parent = None if record.type == "PAGE" or record.parent is None else self.place(record.parent)
            placed = self._placed[record.id] = Placed(self.document, record, parent)
        return placed

    def walk(self, roots: Iterable[Record], *, hidden: bool = False) -> Iterator[Placed]:
        """The layers at and below `roots`, each once, parents first. Its cost follows what is taken from it."""
        seen: set[str] = set()
        stack = [iter(roots)]
        while stack:
            record = next(stack[-1], None)
            if record is None:
                stack.pop()
            elif record.id not in seen:
                seen.add(record.id)
                placed = self.place(record)
                if placed.visible or hidden:
                    stack.append(iter(placed.children))
                    if placed.parent is not None:
                        yield placed
