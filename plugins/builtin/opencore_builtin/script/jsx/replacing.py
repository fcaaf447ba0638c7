"""Keeps prototype links, flows and review notes when new layers take the place of old ones."""

from __future__ import annotations

from collections import Counter

from opencore import Node
from opencore.document import PROPERTIES, Record, relinked
from opencore.document.node_types import CANVASES
from opencore.errors import show

_LINKING = frozenset({"reactions", "flowStartingPoints", "hyperlink", "textRuns", "overridesByPath"})
_NOTES_LOG = ("opencore", "notes")
"""The shared plugin data that says who wrote and who resolved each note."""


def successors(old: Node, new: Node) -> dict[str, str]:
    """By their old ids: the new root, and the layers inside it that alone have the name of an old one."""
    before, after = _by_name(old.record), _by_name(new.record)
    return {before[name]: after[name] for name in before.keys() & after.keys()} | {old.id: new.id}


def redirect_links(new: Node, new_ids: dict[str, str]) -> None:
    """Links to a screen come from anywhere on its page, and those to a layer from its own screen."""
    scope = new.record
    while scope.parent is not None and scope.parent.type not in CANVASES:
        scope = scope.parent
    if scope is new.record and new.page is not None:
        scope = new.page.record
    # A component that its instances keep alive is still where their links lead.
    gone = {id: new_id for id, new_id in new_ids.items() if id not in new.document.records}
    own = set(new.record.subtree())
    for record in [each for each in scope.subtree() if not _LINKING.isdisjoint(each.props)]:
        new.document.replace_props(record, relinked(record.props, new_ids if record in own else gone))


def hand_over_notes(old: Node, new: Node, new_ids: dict[str, str]) -> None:
    """A note is often answered by drawing its layer anew. It goes to the successor, or else to the new root."""
    for record in [each for each in old.record.subtree() if "annotations" in each.props or "pluginData" in each.props]:
        source, target = old.figma.wrap(record), new.figma.node(new_ids.get(record.id, new.id))
        notes, log = record.props.get("annotations", []), source.get_shared_plugin_data(*_NOTES_LOG)
        if target.kind not in PROPERTIES["annotations"].types:
            if notes:
                new.document.warn(f"A {target.kind} takes no notes, so those of {show(source.name)} are gone.")
            continue
        if added := [each for each in notes if each not in target.value("annotations")]:
            target.store({"annotations": [*target.value("annotations"), *added]})
        if log:
            target.set_shared_plugin_data(*_NOTES_LOG, _joined(target.get_shared_plugin_data(*_NOTES_LOG), log))


def _joined(first: str, second: str) -> str:
    """Two JSON arrays as one."""
    return second if first in ("", "[]", second) else first if second == "[]" else f"{first[:-1]}, {second[1:]}"


def _by_name(root: Record) -> dict[str, str]:
    named = [(each.props["name"], each.id) for each in root.subtree() if "name" in each.props]
    counts = Counter(name for name, _ in named)
    return {name: id for name, id in named if counts[name] == 1}
