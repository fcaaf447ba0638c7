"""Keeps prototype links and flows working when new layers take the place of old ones."""

from __future__ import annotations

from collections import Counter

from opencore import Node
from opencore.document import Record, relinked

_LINKING = frozenset({"reactions", "flowStartingPoints", "hyperlink", "textRuns", "overridesByPath"})


def successors(old: Node, new: Node) -> dict[str, str]:
    """By their old ids: the new root, and the layers inside it that alone have the name of an old one."""
    before, after = _by_name(old.record), _by_name(new.record)
    return {before[name]: after[name] for name in before.keys() & after.keys()} | {old.id: new.id}


def redirect_links(new: Node, new_ids: dict[str, str]) -> None:
    """Links to a screen come from anywhere on its page, and those to a layer from its own screen."""
    scope = new.record
    while scope.parent is not None and scope.parent.type not in ("PAGE", "SECTION"):
        scope = scope.parent
    if scope is new.record and new.page is not None:
        scope = new.page.record
    # A component that its instances keep alive is still where their links lead.
    gone = {id: new_id for id, new_id in new_ids.items() if id not in new.document.records}
    own = set(new.record.subtree())
    for record in [each for each in scope.subtree() if not _LINKING.isdisjoint(each.props)]:
        new.document.replace_props(record, relinked(record.props, new_ids if record in own else gone))


def _by_name(root: Record) -> dict[str, str]:
    named = [(each.props["name"], each.id) for each in root.subtree() if "name" in each.props]
    counts = Counter(name for name, _ in named)
    return {name: id for name, id in named if counts[name] == 1}
