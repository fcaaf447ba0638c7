"""A frame's fixed children are its last few, by count. These keep the same layers fixed while others come and go."""

from __future__ import annotations

from typing import TYPE_CHECKING

from opencore.document.record import Record

if TYPE_CHECKING:
    from opencore.document.document import Document

_COUNT = "numberOfFixedChildren"


def make_room(document: Document, parent: Record, index: int | None) -> int | None:
    """Where a new child goes: by default under the fixed ones. One that is put above any of them is fixed too."""
    if not (count := _count(parent)):
        return index
    if index is None:
        return len(parent.children) - count
    if index > len(parent.children) - count:
        document.set(parent, {_COUNT: count + 1})
    return index


def move_keeping_fixed(document: Document, record: Record, parent: Record, index: int | None) -> None:
    """`Document.move`, where the record stays on its side of the line between what scrolls and what does not."""
    if record.parent is not parent:
        release(document, record)
    if count := _count(parent):
        others = len(parent.children) - (record.parent is parent)
        index = others if index is None else index
        index = max(index, others - count + 1) if record in parent.children[-count:] else min(index, others - count)
    document.move(record, parent, index)


def release(document: Document, record: Record) -> None:
    """To be called before a record leaves its parent."""
    if record.parent is not None and (count := _count(record.parent)) and record in record.parent.children[-count:]:
        document.set(record.parent, {_COUNT: count - 1})


def _count(parent: Record) -> int:
    count: int = parent.props.get(_COUNT, 0)
    return count and min(count, len(parent.children))
