"""One design can be stored in several ways. Before two sides are compared, each is put the way that the base is."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable

from opencore.document import Row, value_of
from opencore.document.change import alike
from opencore.document.node_types import COMPONENTS, GROUPS
from opencore.document.renaming import Renaming
from opencore.layout.free import constrained_span
from opencore.merging.version import Version

_AXES = (("x", "width", "horizontal"), ("y", "height", "vertical"))
_PROPERTY_USERS = ("propertyDefinitions", "propertyValues", "propertyReferences", "overridesByPath", "slotKey")


def align(base: Version, sides: list[tuple[Version, list[str]]]) -> None:
    """`sides` has each version with the ids that differ in it."""
    (ours, mine), (theirs, other) = sides
    _align_property_keys(base, sides)
    for id in filter(base.rows.__contains__, set(mine) & set(other)):
        for side in (ours, theirs):
            _align_constraints(id, base, side)
    for top in _outermost_groups(ours, mine) & _outermost_groups(theirs, other):
        for side in (ours, theirs):
            for id in reversed(side.subtree(top)):
                if side.rows[id].type in GROUPS and id in base.rows:
                    _align_group(id, base, side)


def _align_property_keys(base: Version, sides: list[tuple[Version, list[str]]]) -> None:
    """Renaming a component property changes its key everywhere. The other side follows."""
    found: list[dict[str, str]] = []
    for side, ids in sides:
        found.append({})
        for id in ids:
            if id in base.rows and id in side.rows and side.rows[id].type in COMPONENTS:
                old, new = (each.rows[id].props.get("propertyDefinitions", {}).keys() for each in (base, side))
                added = {key.partition("#")[2]: key for key in new - old}
                found[-1] |= {key: added[suffix] for key in old - new if (suffix := key.partition("#")[2]) in added}
    keys = {old: new for each in found for old, new in each.items() if all(f.get(old, new) == new for f in found)}
    renaming = Renaming({}, property_keys=keys)
    for version in (base, *(side for side, _ in sides)) if keys else ():
        for id, row in list(version.rows.items()):
            if not row.props.keys().isdisjoint(_PROPERTY_USERS):
                version.rewrite(id, renaming.props(row.props))


def _align_constraints(id: str, base: Version, side: Version) -> None:
    """A constrained layer's box holds at some size of its frame. Take it back to the size that the base has."""
    old, row = base.rows[id], side.rows.get(id)
    if row is None or row.parent != old.parent or side.rows[row.parent or id].type in GROUPS or "linear" in row.props:
        return
    wanted, size = old.props.get("constraintBase"), row.props.get("constraintBase")
    if not (wanted and size) or wanted == size or value_of(row.props, "constraints") != old.props.get("constraints"):
        return
    props = row.props | {"constraintBase": wanted}
    for axis, (start, length, direction) in enumerate(_AXES):
        rule = row.props["constraints"][direction]
        if rule == "SCALE" and not size[axis] * wanted[axis]:
            return
        span = constrained_span(rule, value_of(props, start), value_of(props, length), size[axis], wanted[axis])
        props |= {name: part for name, part in zip((start, length), span, strict=True) if part != value_of(props, name)}
    side.rewrite(id, _snapped(props, old))


def _snapped(props: dict[str, object], old: Row) -> dict[str, object]:
    """Without the rounding errors of getting there."""
    for name in ("x", "y", "width", "height"):
        if name in props and abs(value_of(props, name) - value_of(old.props, name)) < 1e-3:
            del props[name]
            props |= {name: old.props[name]} if name in old.props else {}
    return props


def _outermost_groups(version: Version, ids: Iterable[str]) -> set[str]:
    tops = set()
    for id in ids:
        top = None
        for each in version.lineage(id):
            if version.rows[each].type in GROUPS:
                top = each
            elif each != id:
                break
        tops.add(top)
    return {top for top in tops if top}


def _align_group(id: str, base: Version, side: Version) -> None:
    """A group's origin follows its contents, so that moving one child rewrites the places of all. Take that back."""
    old, row = base.rows[id], side.rows[id]
    children = side.children(id)
    kept = [child for child in children if child in base.rows and base.rows[child].parent == id]
    a, b, c, d = row.props.get("linear") or (1, 0, 0, 1)
    if not kept or not a * d - b * c:
        return
    dx, dy = (value_of(old.props, axis) - value_of(row.props, axis) for axis in "xy")
    homewards = ((d * dx - c * dy) / (a * d - b * c), (a * dy - b * dx) / (a * d - b * c))
    shift = []
    for axis, home in zip("xy", homewards, strict=True):
        moves = [value_of(side.rows[child].props, axis) - value_of(base.rows[child].props, axis) for child in kept]
        counts = Counter(round(move, 3) for move in moves)
        commonest = max(moves, key=lambda move: (counts[round(move, 3)], -abs(move)))
        shift.append(home if any(abs(move - home) < 1e-3 for move in moves) else commonest)
    if alike(shift, [0, 0]):
        return
    _shift(side, base, id, a * shift[0] + c * shift[1], b * shift[0] + d * shift[1])
    for child in children:
        _shift(side, base, child, -shift[0], -shift[1])


def _shift(side: Version, base: Version, id: str, dx: float, dy: float) -> None:
    row = side.rows[id]
    props = row.props | {"x": value_of(row.props, "x") + dx, "y": value_of(row.props, "y") + dy}
    side.rewrite(id, _snapped(props, base.rows.get(id, row)))
