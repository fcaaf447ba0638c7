"""Which nodes a save changes, and their places in the tree."""

from __future__ import annotations

from collections.abc import Iterator

from opencore.document import Props, Record, is_unread
from opencore.document.node_types import ASSETS, CONTAINERS, ROOT_ID, SLOT_CONTENT, STYLES
from opencore_fig.message import HEAD
from opencore_fig.raw import IDENTITY, Raw, amended, id_of
from opencore_fig.reading.assets import override_nodes, sort_position
from opencore_fig.writing.extensions import write_overrides
from opencore_fig.writing.nodes import write_node
from opencore_fig.writing.output import Output, stored_id
from opencore_fig.writing.positions import between, positions
from opencore_fig.writing.prototypes import child_patches

_NOT_IN_FILE = ("storedText", "storedValues", "foreign")


def affected(out: Output) -> set[Record]:
    """The records that changed, those around them, and all that use one of these, however indirectly."""
    document, before = out.document, out.before.records
    pending: list[Record] = []
    parents: set[str] = set()
    for record in [each for each in document.records.values() if not (is_unread(each) and each.id in before)]:
        old = before.get(record.id)
        parents.update(each.parent.id for each in (record, old) if each and each.parent)
        if old is None or is_changed(record, old):
            pending.append(record)
        if old and _surroundings(record) != _surroundings(old):
            pending += record.subtree()
        elif old and record.type in ("COMPONENT_SET", "VARIABLE_COLLECTION") and record.props != old.props:
            pending += record.children
    for id in out.deleted:
        pending += document.users(id) if before[id].type == "COMPONENT" or before[id].type in ASSETS else []
        parents.update(parent.id for parent in [before[id].parent] if parent)
    rearranged = (document.records[id] for id in parents if id in document.records and id in before)
    pending += [each for each in rearranged if child_ids(each) != child_ids(before[each.id])]
    found: set[Record] = set()
    while pending:
        if (record := pending.pop()) not in found:
            found.add(record)
            pending += [record.parent] if record.parent else []
            if record.type == "COMPONENT" or record.type in ASSETS:
                pending += document.users(record.id)
            if record.contents:  # Their geometry is that of their mirrors in the instance.
                pending += record.subtree()
            elif record.props.get("layoutMode") == "GRID":  # Its tracks may have changed under its children.
                pending += record.stored_children()
    return found


def is_changed(record: Record, old: Record) -> bool:
    if (record.type, record.box) != (old.type, old.box):
        return True
    return record.props is not old.props and _in_file(record.props) != _in_file(old.props)


def _in_file(props: Props) -> Props:
    return {name: value for name, value in props.items() if name not in _NOT_IN_FILE}


def child_ids(record: Record) -> list[str]:
    return [each.id for each in record.stored_children()]


def _surroundings(record: Record) -> tuple[object, ...]:
    """What it passes on to everything below it."""
    return record.parent and record.parent.id, record.props.get("variableModes")


def write_nodes(out: Output, touched: set[Record]) -> dict[str, Raw | None]:
    """By guid: each node that differs from the stored one, and None for each that is deleted."""
    document, written = out.document, {}
    pending = [document.root] if document.root in touched else []
    while pending:
        record = pending.pop()
        written[record.id] = write_node(out, record)
        pending += [each for each in reversed(record.stored_children()) if each in touched]
    records = [document.records[id] for id in written]
    for parent in (each for each in records if each.type in CONTAINERS | {SLOT_CONTENT} and each.type != "INSTANCE"):
        old = out.before.records.get(parent.id)
        if old is None or old.type == "INSTANCE" or child_ids(old) != child_ids(parent):
            _place_children(out, parent, old, written)
        for id, patch in child_patches(out, parent, old).items():
            written[id] = amended(written.get(id) or out.raw(id), patch)
    _place_out_of_sight(out, written, [each.id for each in records if "parentIndex" not in written[each.id]][1:])
    changes: dict[str, Raw | None] = dict.fromkeys(_gone(out))
    if document.assets in touched:
        changes |= _write_assets(out, written, touched)
    for id, raw in written.items():
        if raw is not out.raw(id):
            changes[id_of(raw["guid"])] = (
                raw if out.raw(id) else {name: raw[name] for name in HEAD if name in raw} | raw
            )
    return changes


def _gone(out: Output) -> list[str]:
    """The deleted nodes, and below them those that have no record, such as a style's preview."""
    index = out.index
    pending = [stored_id(out.before.records[id]) for id in out.deleted]
    extensions = (id for id in out.deleted if out.before.records[id].type == "VARIABLE_COLLECTION")
    gone = dict.fromkeys([*pending, *(node for id in extensions for node in override_nodes(index, id).values())])
    while pending:
        children = index.children.get(pending.pop(), ())
        unread = [id for id in children if index.record_id(id) not in out.before.records and id not in gone]
        gone |= dict.fromkeys(unread)
        pending += unread
    return list(gone)


def _place_children(out: Output, parent: Record, old: Record | None, written: dict[str, Raw]) -> None:
    stored = {id: out.index.positions[id] for id in child_ids(old)} if old and old.type != "INSTANCE" else {}
    ids = child_ids(parent)
    for id, position in zip(ids, positions(ids, stored), strict=True):
        if position != stored.get(id):
            place = {"guid": out.guid(parent.id), "position": position}
            written[id] = amended(written.get(id) or out.raw(id), {"parentIndex": place})


def _write_assets(out: Output, written: dict[str, Raw], touched: set[Record]) -> dict[str, Raw | None]:
    """They are nodes of a hidden page, ordered by a field of their own. Returns changed nodes that have no record."""
    records = list(out.document.assets.subtree())[1:]
    for record in records:
        raw = write_node(out, record) if record in touched else out.raw(record.id)
        if record.type == "VARIABLE" and record.parent and record.id not in out.before.records:
            raw = raw | {"variableSetID": out.reference(record.parent.id)}
        written[record.id] = raw
    for siblings, old in _asset_lists(out):
        stored = {each.id: sort_position(out.raw(each.id)) for each in old}
        ids = [each.id for each in siblings]
        for id, position in zip(ids, positions(ids, stored), strict=True):
            if position != stored.get(id):
                written[id] = written[id] | {"sortPosition": position}
    homeless = [each.id for each in records if each.id not in out.before.records]
    changes: dict[str, Raw | None] = {}
    for collection in (each for each in records if each.type == "VARIABLE_COLLECTION" and each in touched):
        amendments, added = write_overrides(out, collection)
        changes |= amendments
        written |= {id_of(raw["guid"]): raw for raw in added}
        homeless += [id_of(raw["guid"]) for raw in added]
    _place_out_of_sight(out, written, homeless)
    return changes


def _place_out_of_sight(out: Output, written: dict[str, Raw], ids: list[str]) -> None:
    """Put these nodes last on the hidden page."""
    if not ids:
        return
    page = _hidden_page(out, written)
    places = [at["position"] for each in written.values() if (at := each.get("parentIndex")) and at["guid"] == page]
    last = max([*places, *(out.index.positions[id] for id in out.index.children.get(id_of(page), ()))], default="")
    for id, position in zip(ids, between(last, None, len(ids)) or positions(ids, {}), strict=True):
        written[id] = written[id] | {"parentIndex": {"guid": page, "position": position}}


def _asset_lists(out: Output) -> Iterator[tuple[list[Record], list[Record]]]:
    """Each list of assets that Figma orders by itself: as it is, and as it was."""
    now, before = out.document.assets.children, out.before.assets.children
    for type in sorted(STYLES | {"VARIABLE_COLLECTION"}):
        yield [each for each in now if each.type == type], [each for each in before if each.type == type]
    for collection in now:
        old = out.before.records.get(collection.id)
        yield collection.children, old.children if old else []


def _hidden_page(out: Output, written: dict[str, Raw]) -> Raw:
    pages = out.document.root.children
    if page := next((each for each in pages if each.props.get("internal")), None):
        return out.guid(page.id)
    if "" not in written:
        last = (written.get(pages[-1].id) or out.raw(pages[-1].id))["parentIndex"]["position"]
        place = {"guid": out.guid(ROOT_ID), "position": (between(last, None, 1) or [f"{last}!"])[0]}
        head = {"guid": out.spare_guid(("hidden page",)), "phase": "CREATED", "parentIndex": place, "type": "CANVAS"}
        look = {"name": "Internal Only Canvas", "visible": False, "opacity": 1, "transform": IDENTITY}
        written[""] = head | look | {"internalOnly": True}
    return dict(written[""]["guid"])
