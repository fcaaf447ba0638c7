"""Imports components, styles and variables from the library files in the settings, and keeps them up to date."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator
from functools import cached_property
from typing import TYPE_CHECKING, Any

from opencore.document import Record, kinds, value_of
from opencore.document.node_types import COMPONENTS
from opencore.errors import FileError, NotFoundError, ToolError, show
from opencore.figma.assets import Published, assets_named, is_deleted
from opencore.figma.base import checked
from opencore.figma.lookup import Lookup
from opencore.figma.members import member
from opencore.figma.node import Node

if TYPE_CHECKING:
    from opencore.figma.libraries.link import LibraryLink

_KEY = re.compile("[0-9a-f]{40}")


class Library(Lookup):
    """Its helpers are imported on use, since most calls need no library."""

    @property
    def file_name(self) -> str:
        path = self._ctx.path if self._ctx else None
        return path.stem if path else ""

    @cached_property
    def _imported(self) -> dict[str, str]:
        """Ids by the keys and names that this call has asked the libraries for."""
        return {}

    def library_links(self) -> Iterator[LibraryLink]:
        """One for each library, open until the next is asked for."""
        from opencore.figma.libraries.link import LibraryLink, by_key

        owned, names = set[str](), set()
        for library in self.ctx.libraries():
            if library.file_name in names:
                raise FileError(f"Two libraries are named {show(library.file_name)}, so their keys clash. Rename one.")
            names.add(library.file_name)
            owned |= {key for key, each in by_key(library).items() if not each.props.get("remote")}
        for library in self.ctx.libraries():
            yield LibraryLink(library, self._api, owned)

    def import_by_key(self, key: str, types: Collection[str]) -> Record:
        """The asset with this key: the file's own, an earlier import, or a new copy with all that it uses."""
        from opencore.figma.libraries.link import by_key

        key = checked("import by key", kinds.string, key)
        if (found := self.document.records.get(self._imported.get(key, ""))) and found.type in types:
            return found
        own = by_key(self._api).get(key)
        own = own if own and own.type in types else None
        if own and not own.props.get("remote"):
            return own
        if found := self._import(key, own, types):
            return found
        raise NotFoundError(
            f"No {' or '.join(sorted(types))} has the key {show(key)}, here or in a library. "
            "Keys come from search_design_system, and libraries from the `libraries` setting."
        )

    def library_component(self, wanted: str) -> Record | None:
        """By key or name, unless the document has one of its own by that name."""
        here = assets_named(self.document, COMPONENTS, wanted)
        if not here and _KEY.fullmatch(wanted):
            return self.import_by_key(wanted, COMPONENTS)
        if not all(each.props.get("remote") or is_deleted(each) for each in here):
            return None
        if found := self.document.records.get(self._imported.get(wanted, "")):
            return found
        offers = {key: link.name for link in self._links(bool(here)) for key in link.keys_of_components(wanted)}
        used = {Published(self._api, each).key for each in here}
        offers = {key: name for key, name in offers.items() if key in used} or offers
        if len(offers) > 1:
            keys = ", ".join(f"{key} in {name}" for key, name in list(offers.items())[:10])
            raise ToolError(f"Several components in the libraries are named {show(wanted)}. Use a key: {keys}.")
        for key in offers:
            self._imported[wanted] = (found := self.import_by_key(key, COMPONENTS)).id
        return found

    def _links(self, has_copy: bool) -> Iterator[LibraryLink]:
        """A copy works without its library."""
        try:
            yield from self.library_links() if self._ctx else ()
        except (FileError, NotFoundError) as error:
            if not has_copy:
                raise
            self.document.warn(f"What was imported earlier may be outdated. {error}")

    def _import(self, key: str, own: Record | None, types: Collection[str]) -> Record | None:
        from opencore.figma.libraries.changes import changes
        from opencore.figma.libraries.transfer import Transfer

        for link in self._links(own is not None):
            original = link.originals.get(key)
            if original is None or original.type not in types or not link.is_source(original) or is_deleted(original):
                if own and any(copy is own and not live for copy, live in link.imported()):
                    self.document.warn(f"{_name(own)} was deleted from {link.name}. This is the copy from before.")
                continue
            transfer = Transfer(link)
            transfer.add([original])
            transfer.carry_out()
            if outdated := [each for each in transfer.used if link.is_source(each) and any(changes(link, each))]:
                self.document.warn(
                    f"{link.name} has a newer version of {', '.join(map(_name, outdated[:5]))}. "
                    "This document keeps the one that it has, until you call update_library."
                )
            own = link.copy_of(original)
            break
        if own:
            self._imported[key] = own.id
        return own

    def library_status(self) -> list[dict[str, Any]]:
        """For each library: how much the document has from it, and what of that is outdated or deleted."""
        from opencore.figma.libraries.updates import status

        return [status(link) for link in self.library_links()]

    def update_libraries(self, library: str | None = None, assets: Collection[str] = ()) -> dict[str, list[Any]]:
        """Bring in the changes of one library or all, to these keys, ids or names or to everything."""
        from opencore.figma.libraries.updates import update

        return update(self.library_links(), library, assets)

    @member(js="importComponentByKeyAsync")
    def import_component_by_key(self, key: str) -> Node:
        return self.wrap(self.import_by_key(key, {"COMPONENT"}))

    @member(js="importComponentSetByKeyAsync")
    def import_component_set_by_key(self, key: str) -> Node:
        return self.wrap(self.import_by_key(key, {"COMPONENT_SET"}))


def _name(asset: Record) -> str:
    return show(value_of(asset.props, "name"))
