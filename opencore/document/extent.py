"""How large and how deep a document is with its instances expanded, without expanding them."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from opencore.document.record import Props, Record
from opencore.errors import LimitError, ToolError

if TYPE_CHECKING:
    from opencore.document.document import Document


def components_in(document: Document, props: Props) -> Iterator[Record]:
    """The components that an instance shows: its own, and those swapped into it."""
    layers = (props, *props.get("overridesByPath", {}).values())
    named = {layer["componentId"] for layer in layers if "componentId" in layer}
    named.update(value for layer in layers for value in layer.get("propertyValues", {}).values() if type(value) is str)
    return (document.records[id] for id in named if id in document.components)


def extent(document: Document, record: Record) -> tuple[int, int]:
    """An upper bound of the nodes below `record`, and of the levels that they take."""
    if record.id in document.extents:
        return document.extents[record.id]
    is_component = record.type == "COMPONENT"
    if is_component:
        document.extents[record.id] = (0, 0)  # Ends the walk in a damaged file with a cycle.
    if record.type == "INSTANCE":
        parts = [extent(document, each) for each in (*components_in(document, record.props), *record.contents)]
    else:
        below = (extent(document, child) for child in record.children)
        parts = [(count + 1, height + 1) for count, height in below]
    result = (sum(count for count, _ in parts), max((height for _, height in parts), default=0))
    if is_component:
        document.extents[record.id] = result
    return result


def check_depth(document: Document, parent: Record, height: int) -> None:
    """Refuse a child of `parent` that has `height` levels below it, where that is too deep."""
    depth, record = height, parent.parent
    while record is not None:
        depth, record = depth + 1, record.parent
    if depth > document.limits.tree_depth:
        raise LimitError(
            f"Layers would be nested {depth} deep, and the limit is {document.limits.tree_depth}. "
            "Flatten the structure, or raise limits.tree_depth."
        )


def check_count(document: Document, count: int) -> None:
    if count > document.limits.nodes:
        raise LimitError(
            f"The document would hold {count:,} nodes with its instances expanded, and the limit is "
            f"{document.limits.nodes:,}. Nest fewer instances, split the file, or raise limits.nodes."
        )


def check_expansion(document: Document, instances: Iterable[Record] | None = None) -> None:
    """Refuse a document that would be too large, or where `instances`, or else any, would be too deep."""
    if instances is None:
        instances = [record for record in document.records.values() if record.type == "INSTANCE"]
        mirrored = sum(extent(document, instance)[0] for instance in instances)
    else:
        mirrored = sum(
            users * extent(document, document.records[id])[0]
            for id in document.components
            if (users := document.user_count(id, unread=False))
        )
    check_count(document, len(document.records) + mirrored)
    for instance in instances:
        if instance.parent is not None:
            check_depth(document, instance.parent, extent(document, instance)[1])


def check_no_cycle(document: Document, host: Record, content: Iterable[Record]) -> None:
    """Refuse to put `content` into `host` where a component would then contain itself."""
    around = {each for each in (host, *host.ancestors()) if each.type == "COMPONENT"}
    pending, seen = list(content) if around else [], set()
    while pending:
        root = pending.pop()
        if root in around:
            raise ToolError(
                f'The component "{root.props.get("name", "")}" ({root.id}) would contain an instance of '
                "itself. Use another component, or detach the instance first."
            )
        if root not in seen:
            seen.add(root)
            for record in root.subtree():
                if record.type == "INSTANCE":
                    pending.extend(components_in(document, record.props))
