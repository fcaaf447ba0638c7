"""What is outdated among a document's copies, and their update."""

from __future__ import annotations

from collections.abc import Collection, Iterable
from typing import Any

from opencore.document import Record, value_of
from opencore.errors import NotFoundError, show, suggest
from opencore.figma.assets import names_of
from opencore.figma.libraries.changes import changes
from opencore.figma.libraries.link import PUBLISHED, LibraryLink, unit_of
from opencore.figma.libraries.transfer import Transfer, is_used, retire

_MOST_CHANGES = 5


def status(link: LibraryLink) -> dict[str, Any]:
    imported = list(link.imported())
    units = dict.fromkeys(unit_of(original) or original for _, original in imported if original)
    outdated = [_outdated(link, unit, found) for unit in units if (found := list(changes(link, unit)))]
    deleted = _outermost(copy for copy, original in imported if not original)
    return {
        "name": link.name,
        "imported": len({unit_of(copy) for copy, _ in imported}),
        "outdated": outdated,
        "deleted": [_deleted(link, each) for each in deleted if is_used(link.target, each)],
    }


def update(links: Iterable[LibraryLink], library: str | None, assets: Collection[str]) -> dict[str, list[Any]]:
    report: dict[str, list[Any]] = {"updated": [], "deleted": [], "lost": []}
    libraries, known = [], set()
    for link in links:
        libraries.append(link.name)
        if library not in (None, link.name):
            continue
        chosen = []
        for copy, original in link.imported():
            names = {copy.id, copy.props.get("key", ""), *names_of(copy), *(names_of(original) if original else ())}
            known |= names
            if not assets or not names.isdisjoint(assets):
                chosen.append((copy, original))
        transfer = Transfer(link)
        transfer.add((original for _, original in chosen if original), update=True)
        transfer.carry_out()
        gone = [copy for copy, original in chosen if not original and copy.id in link.target.records]
        kept, source = _outermost(retire(link.target, gone)), {"library": link.name}
        report["updated"] += [_outdated(link, unit, found) | source for unit, found in transfer.updated.items()]
        report["deleted"] += [_deleted(link, each) | source for each in kept]
        report["lost"] += transfer.losses
    if not libraries:
        raise NotFoundError("There is no library. Name its file as `libraries` in opencore.toml.")
    if library not in (None, *libraries):
        raise NotFoundError(f"There is no library {show(library)}. There are: {', '.join(libraries)}.")
    for name in sorted(set(assets) - known):
        raise NotFoundError(f"Nothing named {show(name)} was imported.{suggest(name, known)} See get_libraries.")
    return report


def _outermost(copies: Iterable[Record]) -> list[Record]:
    listed = dict.fromkeys(copies)
    return [each for each in listed if each.parent not in listed]


def _outdated(link: LibraryLink, unit: Record, found: list[str]) -> dict[str, Any]:
    more = [f"and {len(found) - _MOST_CHANGES:,} more"] * (len(found) > _MOST_CHANGES)
    facts = {"key": link.key(unit), "name": value_of(unit.props, "name"), "type": unit.type}
    return facts | {"changes": found[:_MOST_CHANGES] + more}


def _deleted(link: LibraryLink, copy: Record) -> dict[str, Any]:
    users = {user.id for each in copy.subtree() if each.type in PUBLISHED for user in link.target.users(each.id)}
    facts = {"id": copy.id, "name": value_of(copy.props, "name"), "type": copy.type}
    return facts | {"users": len(users), "firstUsers": sorted(users)[:_MOST_CHANGES]}
