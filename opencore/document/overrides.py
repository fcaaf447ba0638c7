"""A write to a layer inside an instance becomes an override on the stored instance around it, its owner."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any, NamedTuple

from opencore.document.declaration import Invalidates
from opencore.document.instances import mirrored_props, source_path
from opencore.document.invalidation import level_of
from opencore.document.layering import overlay
from opencore.document.record import Props, Record
from opencore.document.references import references


class Override(NamedTuple):
    """What the write does to the owner."""

    props: Props
    level: Invalidates
    reindex: bool
    """Whether it names other components, variables or styles now. Finding out anew would read all its overrides."""


def planned(record: Record, layer: Mapping[str, Any]) -> Override | None:
    """None where the write changes nothing."""
    assert record.outer is not None
    props, path = record.outer.owner.props, source_path(record)
    by_path = props.get("overridesByPath", {})
    old = by_path.get(path, {})
    new = dict(old)
    overlay(new, layer)
    if new == old:
        return None
    return Override(
        props | {"overridesByPath": by_path | {path: new}},
        Invalidates.CONTENT if level_of(layer) or "variableModes" in layer else Invalidates.NOTHING,
        set(references(old)) != set(references(new)),
    )


@contextmanager
def keeping_expansion(record: Record, layer: Mapping[str, Any]) -> Iterator[None]:
    """A write to the owner drops its layers. Where only this one changes, put them back, so that a loop is linear."""
    scope = record.outer
    assert scope is not None and record.source is not None
    owner = scope.owner
    top, children = owner.inner, owner.children
    yield
    if top is None or top.has_boxes or top.mirrors.get(record.id) is not record:
        return
    if record.type in ("INSTANCE", "SLOT") or "variableModes" in layer:  # Other layers follow these.
        return
    owner.inner, owner.children = top, children
    top.props = top.props | {"overridesByPath": owner.props["overridesByPath"]}
    top.layers[0].props = owner.props  # Nested scopes share the layer.
    record.props, record.values = mirrored_props(record.source, scope), None
    record.repaint()
