"""Follows a write to everything that it outdates: cached values, instances and geometry."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from opencore.document import names
from opencore.document.declaration import PROPERTIES, Invalidates
from opencore.document.extensions import lineage
from opencore.document.node_types import ASSETS, GROUPS, SCENE, SLOT_CONTENT, STYLES
from opencore.document.properties import value_of
from opencore.document.record import Props, Record
from opencore.document.slots import holder_of

if TYPE_CHECKING:
    from opencore.document.document import Document

NOTHING, CONTENT, STROKE, PLACE, CHILDREN, SUBTREE = Invalidates
_MODE_DEPENDENT = frozenset({"componentId", "bindings", "textStyleId", "textRuns"})
_VARIABLES = ASSETS - STYLES
_FOLLOWING_CONTENT = frozenset({"COMPONENT", SLOT_CONTENT, "BOOLEAN_OPERATION"})
"""A change at any depth inside these reaches further."""


def level_of(properties: Iterable[str]) -> Invalidates:
    level = NOTHING
    for name in properties:
        declaration = PROPERTIES.get(name)
        if declaration is not None and declaration.invalidates > level:
            level = declaration.invalidates
    return level


def touch(document: Document, record: Record, level: Invalidates, *, restyled: bool = False) -> None:
    """Outdate `record`, then whatever mirrors or uses it, however indirectly.

    Whether an operand is filled or clipped shapes a boolean, so what is `restyled` outdates those that it reaches.
    """
    if record.type in names.NAMED:
        names.note(document, record)
    elif record.type != "INSTANCE" and _stands_alone(record):  # As most do, and scripts make them by the thousand.
        record.values = None
        record.repaint()
        if level and record.type in SCENE:
            _mark(document.dirty, record, level)
        return
    restyled = restyled and record.type not in _VARIABLES  # A colour never decides what a paint covers.
    pending = [(record, level)]
    reached: dict[Record, int] = {}
    while pending:
        record, level = pending.pop()
        if restyled and not level and in_boolean(record):
            level = CONTENT
        record.values = None
        record.repaint()
        if record.type == "INSTANCE":
            record.inner, record.children = None, []
        if level and record.type in SCENE:
            _mark(document.dirty, record, level)
            _mark_booleans(document.dirty, record)
        if document.has_slot_content and (holder := holder_of(record)) and holder.parent:
            pending.append((holder.parent, min(level, CONTENT)))
        for source, effect in _sources(record, level):
            if reached.get(source, -1) < effect:
                reached[source] = effect
                if effect:
                    document.extents.pop(source.id, None)
                pending.extend((user, effect) for user in document.users(source.id))


def _stands_alone(record: Record | None) -> bool:
    while record is not None and record.type not in _FOLLOWING_CONTENT:
        record = record.parent
    return record is None


def _sources(record: Record, level: Invalidates) -> list[tuple[Record, Invalidates]]:
    """The shared things that change with `record`, and what that does to their users."""
    if record.type in ASSETS:
        members = _variables(record) if record.type == "VARIABLE_COLLECTION" else [record]
        return [(each, PLACE if level and _moves_things(each) else NOTHING) for each in members]
    sources = []
    if record.type == "COMPONENT":
        sources.append((record, min(level, PLACE)))
    elif record.type == "COMPONENT_SET":
        sources += [(variant, NOTHING) for variant in record.children]
    ancestor = record.parent
    while ancestor is not None:
        if ancestor.type == "COMPONENT":
            sources.append((ancestor, min(level, CONTENT)))
        ancestor = ancestor.parent
    return sources


def _variables(collection: Record) -> list[Record]:
    """An extension changes those of the collections that it extends."""
    if "parentCollectionId" not in collection.props or collection.parent is None:
        return collection.children
    return lineage({each.id: each for each in collection.parent.children}, collection)[-1].children


def _moves_things(asset: Record) -> bool:
    return asset.type == "TEXT_STYLE" or value_of(asset.props, "resolvedType") != "COLOR"


def _mark(dirty: dict[str, None], record: Record, level: Invalidates) -> None:
    dirty[record.id] = None
    parent = record.parent
    if parent is not None and level >= STROKE and parent.id not in dirty and _follows_child(parent, record, level):
        dirty[parent.id] = None
    if level >= CHILDREN and record.type != "INSTANCE":
        for each in record.subtree() if level == SUBTREE else (record, *record.children):
            dirty[each.id] = each.settled = None


def _follows_child(parent: Record, child: Record, level: Invalidates) -> bool:
    if parent.props.get("layoutMode") in (None, "NONE") or parent.type in GROUPS:
        return parent.type in GROUPS
    counts_strokes = "strokesIncludedInLayout" in parent.props or "strokesIncludedInLayout" in child.props
    return level > STROKE or counts_strokes or child.type == "INSTANCE"


def _mark_booleans(dirty: dict[str, None], record: Record) -> None:
    """The box of one follows all that is inside it, whatever the size of the frames between."""
    while record.parent is not None and in_boolean(record):
        record = record.parent
        dirty[record.id] = None


def in_boolean(record: Record) -> bool:
    ancestor = record.parent
    while ancestor is not None and ancestor.type != "BOOLEAN_OPERATION":
        ancestor = ancestor.parent
    return ancestor is not None


def modes_above(record: Record | None) -> Props:
    """The variable modes that hold for the stored children of `record`."""
    modes: Props = {}
    while record is not None:
        if "variableModes" in record.props:
            modes = record.props["variableModes"] | modes
        record = record.parent
    return modes


def touch_modes(document: Document, root: Record, old: Props, new: Props, relayout: bool) -> None:
    """Outdate a subtree whose modes went from `old` to `new`."""
    if old == new:
        return
    switched = (document.records.get(id) for id in old.keys() | new.keys() if old.get(id) != new.get(id))
    moves = relayout and any(_moves_things(each) for group in switched if group for each in group.children)
    for record in root.subtree():
        touch(document, record, PLACE if moves and not _MODE_DEPENDENT.isdisjoint(record.props) else NOTHING)
