"""What all parts of one save share: the two documents, ids and blobs."""

from __future__ import annotations

import re
from collections.abc import Hashable
from functools import cached_property
from typing import Any

from opencore.document import Document, Record, value_of
from opencore.document.node_types import ID_PREFIXES
from opencore_fig.kiwi.scalars import uint_bytes
from opencore_fig.raw import NO_GUID, Raw, guid_of, id_of
from opencore_fig.reading.original import Original

_GUID = re.compile(r"(0|[1-9]\d{0,9}):(0|[1-9]\d{0,9})", re.ASCII)
_OWN_SESSION = 4_100_000_000
"""Guids that only the file needs come from here: above those of writers and of libraries."""


class Output:
    def __init__(self, document: Document, original: Original, is_zip: bool) -> None:
        self.document, self.before, self.index = document, original.whole(), original.index
        self.components = original.contents.components
        self.deleted = sorted(self.before.records.keys() - document.records.keys())
        self.known = original.schema.field_names("NodeChange")
        """The fields of the file's own version, which decide between old and new spellings."""
        self.is_zip = is_zip
        self.blobs = list(self.index.blobs)
        self.images: dict[str, bytes] = {}
        """Those that new paints use."""
        self.cache: dict[Hashable, Any] = {}
        self._guids: dict[str, Raw] = {}
        self._claimed: set[str] = set()
        self._spares: dict[Hashable, Raw] = {}

    def raw(self, id: str) -> Raw:
        """The stored node of a record, or an empty one where it is new."""
        old = self.before.records.get(id)
        return self.index.nodes.get(stored_id(old), {}) if old else {}

    def guid(self, id: str) -> Raw:
        """A record's guid is its id, unless that is no guid or another node has it."""
        if id not in self._guids:
            record = self.document.records.get(id) or self.before.records.get(id)
            plain = stored_id(record) if record else id
            is_free = plain not in self.index.nodes and plain not in self._claimed
            if record and id not in self.before.records and not is_free:
                self._guids[id] = self.spare_guid(id)
            else:
                self._guids[id] = self.loose_guid(plain)
                self._claimed.update([plain] if record else ())
        return self._guids[id]

    def loose_guid(self, id: str) -> Raw:
        """For a mode or a component property, whose ids may repeat those of nodes."""
        match = _GUID.fullmatch(id)
        return guid_of(id) if match and max(map(int, match.groups())) <= 0xFFFFFFFF else self.spare_guid(id)

    def mode_guid(self, id: str) -> Raw:
        """An extension's mode has its collection's id in front."""
        plain = id.rpartition("/")[2]
        return self.loose_guid(plain) if plain == id or _GUID.fullmatch(plain) else self.spare_guid(("mode", id))

    def link(self, id: str | None) -> Raw:
        """The guid of a link's target, which may be gone. A layer inside an instance has none."""
        return self.guid(id) if id and (id in self.document.records or _GUID.fullmatch(id)) else NO_GUID

    def new_guid(self) -> Raw:
        return self.spare_guid(len(self._spares))

    def spare_guid(self, purpose: Hashable) -> Raw:
        if purpose not in self._spares:
            self._spares[purpose] = {"sessionID": self._spare_session, "localID": len(self._spares) + 1}
        return self._spares[purpose]

    @cached_property
    def _spare_session(self) -> int:
        """One that no earlier save has used."""
        data = self.index.message.data
        return next(each for each in range(_OWN_SESSION, 0xFFFFFFFF) if uint_bytes(each) not in data)

    def renamed(self) -> dict[str, str]:
        """The ids that the file spells otherwise, each as it will be read."""
        spares = ((id, id_of(guid)) for id, guid in self._spares.items() if isinstance(id, str))
        records, plain = self.document.records, dict(spares)
        guids = {id: id_of(guid) for id, guid in self._guids.items() if id in records}
        own = {id: ID_PREFIXES.get(records[id].type, "") + guid for id, guid in guids.items()}
        return {id: new for id, new in (plain | own).items() if id != new}

    def override_key(self, id: str) -> Raw:
        """What paths call a layer of a component."""
        key = self.raw(id).get("overrideKey")
        return key if key and key["sessionID"] != 0xFFFFFFFF else self.guid(id)

    def reference(self, id: str) -> Raw:
        """What comes from a library goes by its key, as in Figma's own files."""
        raw = self.raw(id)
        if raw.get("sourceLibraryKey") and raw.get("key") and raw.get("version"):
            return {"assetRef": {"key": raw["key"], "version": raw["version"]}}
        return {"guid": self.guid(id)}

    def alias(self, id: str | None) -> Raw | None:
        """The `VariableData` for a variable that still exists."""
        variable = self.document.records.get(id or "")
        if variable is None or variable.type != "VARIABLE":
            return None
        type = value_of(variable.props, "resolvedType")
        return {"value": {"alias": self.reference(variable.id)}, "dataType": "ALIAS", "resolvedDataType": type}

    def blob(self, data: bytes) -> int:
        """Blobs keep their indices, because fields that we do not know may hold them."""
        if data not in self._blob_indices:
            self._blob_indices[data] = len(self.blobs)
            self.blobs.append(data)
        return self._blob_indices[data]

    @cached_property
    def _blob_indices(self) -> dict[bytes, int]:
        return {data: at for at, data in enumerate(self.blobs)}


def stored_id(record: Record) -> str:
    return record.id.removeprefix(ID_PREFIXES.get(record.type, ""))
