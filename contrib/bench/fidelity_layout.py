"""How closely our layout reproduces the geometry that Figma stored."""

from __future__ import annotations

from dataclasses import dataclass, field

from opencore import Session
from opencore.document import Document, Record, value_of
from opencore.geometry import Box

TOLERANCE = 0.5


@dataclass
class Tally:
    total: int = 0
    misses: list[str] = field(default_factory=list)

    def __iadd__(self, other: Tally) -> Tally:
        return Tally(self.total + other.total, self.misses + other.misses)

    @property
    def share(self) -> float:
        return 1 - len(self.misses) / self.total if self.total else 1

    def __str__(self) -> str:
        return f"{self.share:.2%} of {self.total:,}"


def _shown(document: Document, record: Record) -> bool:
    return all(value_of(document.values(each), "visible") for each in (record, *record.ancestors()))


def _compare(document: Document, stored: dict[str, Box], placed: set[str]) -> Tally:
    tally = Tally(len(stored))
    for id, want in stored.items():
        record = document.get(id)
        assert record is not None
        have, start = document.box(record), 0 if id in placed else 2
        if any(abs(ours - theirs) > TOLERANCE for ours, theirs in zip(have[start:], want[start:], strict=True)):
            ours, theirs = ([round(part, 2) for part in box] for box in (have, want))
            tally.misses.append(f"{record.type} {id} {document.values(record).get('name')!r}: {ours}, not {theirs}")
    return tally


def layout_score(session: Session) -> Tally:
    """Disturb every visible auto-layout frame outside instances, and check it and its visible children."""
    with session.transaction() as figma, figma.document.editing_imports():
        document = figma.document
        frames = [
            record
            for record in document.root.subtree()
            if record.type != "INSTANCE" and value_of(document.values(record), "layoutMode") != "NONE"
            if _shown(document, record)
        ]
        children = [child for frame in frames for child in frame.children if _shown(document, child)]
        stored = {record.id: document.box(record) for record in frames + children}
        paddings = {frame.id: figma.node(frame.id).padding_left for frame in frames}
        for step in (1, 0):
            for id, padding in paddings.items():
                figma.node(id).padding_left = padding + step
            document.settle()
        return _compare(document, stored, {child.id for child in children})


def instance_score(session: Session) -> Tally:
    """Lay out every visible instance afresh at its size, and check the visible layers inside it."""
    with session.transaction() as figma:
        document = figma.document
        instances = [each for each in document.root.subtree() if each.type == "INSTANCE" and _shown(document, each)]
        stored = {
            layer.id: document.box(layer)
            for instance in instances
            for layer in document.walk(instance)
            if layer is not instance and _shown(document, layer)
        }
        rows = document.rows()
        for instance in instances:
            props = {name: value for name, value in instance.props.items() if name != "storedBoxes"}
            rows[instance.id] = instance.row()._replace(props=props)
        fresh = Document(rows, blobs=document.blobs)
        fresh.services = document.services
        return _compare(fresh, stored, set(stored))
