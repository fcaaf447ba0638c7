"""Where on the pages a change can show, so that only those parts are drawn again."""

from __future__ import annotations

from collections.abc import Iterable

from opencore.document import SIDES, Document, Props, Record, value_of
from opencore.document.node_types import COLLECTION, COMPONENTS, FRAMES, SCENE, SECTIONS
from opencore.geometry import Box, transform_box, union
from opencore.scene import BLUR_REACH, build_scene, reach

Damage = dict[str, list[Box] | None]
"""Boxes by page. None stands for the whole page."""

_MOST_AREAS = 200
_PARENTS = FRAMES | {"GROUP", *SECTIONS}


def areas_of(document: Document, ids: Iterable[str]) -> Damage:
    """What these records, and all that use them, now cover."""
    roots = {_outermost_affected(document, each) for each in _with_users(document, ids)}
    roots = {root for root in roots if roots.isdisjoint(root.ancestors())}
    damage: Damage = {}
    for root in roots:
        page = next(each.id for each in (root, *root.ancestors()) if each.type == "PAGE")
        if root.type == "PAGE" or len(roots) > _MOST_AREAS:
            damage[page] = None
        elif box := _extent(document, root):
            damage[page] = [*(damage.get(page) or ()), box]
    return damage


def merged(first: Damage, second: Damage) -> Damage:
    both: Damage = {}
    for page in first.keys() | second.keys():
        old, new = first.get(page, []), second.get(page, [])
        both[page] = None if old is None or new is None else list({*old, *new})
    return both


def grown(box: Box, by: float) -> Box:
    return (box[0] - by, box[1] - by, box[2] + 2 * by, box[3] + 2 * by)


def _with_users(document: Document, ids: Iterable[str]) -> list[Record]:
    pending = [document.records[id] for id in ids if id in document.records]
    seen = set(pending)
    for record in pending:  # Grows as users are found.
        sources = [record, *(each for each in record.ancestors() if each.type in COMPONENTS)]
        found = [user for source in sources for user in document.users(source.id)]
        if record.type in COLLECTION or record.type == "COMPONENT_SET":
            found += record.children
        pending += (each for each in found if each not in seen)
        seen.update(found)
    return [each for each in pending if each.type in SCENE or each.type == "PAGE"]


def _outermost_affected(document: Document, record: Record) -> Record:
    """A mask changes its siblings, and a child changes its ancestors' shadows, blurs and boolean outlines."""
    root = record.parent if record.parent and document.values(record).get("isMask") else record
    for ancestor in record.ancestors():
        if ancestor.type == "BOOLEAN_OPERATION" or document.values(ancestor).get("effects"):
            root = ancestor
    return root


def _extent(document: Document, record: Record) -> Box | None:
    """A box on the page that holds all that a node draws. It need not look inside a frame that clips."""
    if record.type not in _PARENTS:
        return reach(build_scene(document, [record]).items)
    values = document.values(record)
    own = grown((0, 0, *document.box(record)[2:]), max(value_of(values, side) for side in SIDES))
    children = [] if values.get("clipsContent") else document.children(record)
    inside = (_extent(document, each) for each in children if value_of(document.values(each), "visible"))
    box = union([transform_box(document.absolute_transform(record), own), *filter(None, inside)])
    return box and grown(box, sum(map(_effect_reach, values.get("effects", ()))))


def _effect_reach(effect: Props) -> float:
    radius = max(effect.get("radius", 0), effect.get("startRadius", 0))
    return float(BLUR_REACH * radius + abs(effect.get("spread", 0)) + sum(map(abs, effect.get("offset", {}).values())))
