"""The message's flat list of nodes as a tree, and what its references point at."""

from __future__ import annotations

import re
from collections import ChainMap
from collections.abc import Callable, Iterator, Mapping
from copy import copy
from typing import Any, TypeVar

from opencore.document.node_types import ASSETS, ID_PREFIXES, ROOT_ID, SLOT_CONTENT
from opencore.errors import FileError
from opencore_fig import names
from opencore_fig.message import Message
from opencore_fig.raw import Raw, id_of

T = TypeVar("T")

_FOUR_PADDINGS = 4
"""Before this version, one padding served opposite sides."""


def type_of(node: Raw, edition: int) -> str:
    if node.get("styleType") in names.STYLE_TYPES:
        return names.STYLE_TYPES[node["styleType"]]
    type = names.NODE_TYPES.get(node.get("type", ""), "FOREIGN")
    if edition > 1 and node.get("type") == names.VALUE_OVERRIDE:
        return names.VALUE_OVERRIDE
    if edition > 1 and type == "FRAME" and (node.get("isSlotContent") or _is_slot(node)):
        return SLOT_CONTENT if node.get("isSlotContent") else "SLOT"
    if type == "FRAME" and node.get("isStateGroup"):
        return "COMPONENT_SET"
    if type == "FRAME" and node.get("resizeToFit") and node.get("stackMode", "NONE") == "NONE":
        return "GROUP"
    return type


def _is_slot(node: Raw) -> bool:
    references = (each for each in node.get("componentPropRefs", ()) if not each.get("isDeleted"))
    consumed = node.get("parameterConsumptionMap", {}).get("entries", ())
    fields = [
        *(each.get("componentPropNodeField") for each in references),
        *(each.get("variableField") for each in consumed),
    ]
    return "SLOT_CONTENT_ID" in fields


def key_of(node: Raw) -> str:
    """What a library calls the component, style or variable."""
    shared = node.get("sharedStyleMasterData") or node.get("sharedStyleReference") or {}
    symbol = node.get("sharedSymbolReference") or node.get("sharedComponentMasterData") or {}
    return str(node.get("key") or node.get("componentKey") or shared.get("styleKey") or symbol.get("componentKey", ""))


class Index:
    def __init__(self, message: Message, version: int, edition: int) -> None:
        self._read: dict[tuple[int, ...], tuple[Any, ...]] = {}
        self.message, self.edition = message, edition
        self.nodes: Mapping[str, Raw] = message
        self.warnings: dict[str, None] = {}
        self.blobs: list[bytes] = [bytes(memoryview(blob["bytes"])) for blob in message.fields.get("blobs", ())]
        if message.types.get(ROOT_ID) != "DOCUMENT":
            raise FileError("it holds no document. Export the file from Figma again.")
        self.types = _types(message, edition)
        self.parents, self.positions = message.parents, message.positions
        self.parents.pop(ROOT_ID, None)
        self.children: dict[str, list[str]] = {}
        for id, parent in self.parents.items():
            self.children.setdefault(parent, []).append(id)
        for siblings in self.children.values():
            siblings.sort(key=self.positions.__getitem__)
        self.assets = [id for id, type in self.types.items() if type in ASSETS]
        self.owners: dict[str, tuple[str, str]] = {}
        """For each frame of slot content, its instance and its `slotKey`."""
        self.value_overrides = [id for id, type in self.types.items() if type == names.VALUE_OVERRIDE]
        self._written: Mapping[str, Raw] = {}
        self._patterns: dict[tuple[str, bytes], re.Pattern[bytes]] = {}
        self.mirrors_padding = version < _FOUR_PADDINGS
        self.images: dict[str, int | None] = {}
        """The hashes that the paints read so far use, each with the blob that holds it in a bare canvas."""
        self.has_image: Callable[[str], bool] = lambda hash: True
        self.medium = "the file"
        """What warnings call it."""
        self._by_key: dict[str, dict[str, list[str]]] = {}

    def amended(self, changes: Mapping[str, Raw | None], blobs: list[bytes]) -> Index:
        """The index of the message that has these nodes replaced, added or removed."""
        twin, written = copy(self), {id: node for id, node in changes.items() if node}
        twin.nodes, twin.blobs = ChainMap(written, self.nodes), blobs  # type: ignore[arg-type]
        twin.warnings, twin.images, twin._read, twin._by_key = {}, {}, {}, {}
        twin.types, twin.parents, twin.positions = dict(self.types), dict(self.parents), dict(self.positions)
        arrivals: dict[str, list[str]] = {self.parents[id]: [] for id in changes if id in self.parents}
        for id, node in changes.items():
            if node is None:
                del twin.types[id]
                continue
            twin.types[id] = type_of(node, self.edition)
            if place := node.get("parentIndex"):
                twin.parents[id], twin.positions[id] = id_of(place["guid"]), place["position"]
                arrivals.setdefault(twin.parents[id], []).append(id)
        twin.children = dict(self.children)
        for parent, new in arrivals.items():
            staying = [id for id in self.children.get(parent, ()) if id not in changes]
            twin.children[parent] = sorted(staying + new, key=twin.positions.__getitem__)
        twin.assets = [id for id in dict.fromkeys([*self.assets, *written]) if twin.types.get(id) in ASSETS]
        twin.value_overrides = [id for id, type in twin.types.items() if type == names.VALUE_OVERRIDE]
        twin._written, twin.owners = written, dict(self.owners)
        return twin

    def may_have(self, id: str, name: str, value: bytes = b"") -> bool:
        """Whether a node may have a field whose bytes begin as the pattern `value` says. It stays undecoded."""
        if (name, value) not in self._patterns:
            self._patterns[name, value] = self.message.pattern({name: value})
        return id in self._written or self.message.may_match(id, self._patterns[name, value])

    def field(self, id: str, name: str) -> Any:
        """A field that few nodes have."""
        return self.nodes[id].get(name) if self.may_have(id, name) else None

    def holder(self, id: str) -> str | None:
        """The parent of its record."""
        return self.owners[id][0] if id in self.owners else self.parents.get(id)

    def lacks(self, kind: object) -> bool:
        """Whether this edition leaves a kind of paint, effect, property or layout unread."""
        return self.edition == 1 and kind in names.SECOND_EDITION_KINDS

    def stored_id(self, id: str) -> str:
        """The guid in the id of a record."""
        return id if id in self.types else id.partition(":")[2]

    def record_id(self, id: str) -> str:
        return ID_PREFIXES.get(self.types[id], "") + id

    def warn(self, message: str) -> None:
        self.warnings[message] = None

    def remembered(self, read: Callable[[], T], *raws: object) -> T:
        """Reads decoded values once, however many nodes share them."""
        key = tuple(map(id, raws))
        if key not in self._read:
            self._read[key] = (read(), *raws)
        result: T = self._read[key][0]
        return result

    def blob(self, index: int | None) -> bytes:
        return self.blobs[index] if isinstance(index, int) and 0 <= index < len(self.blobs) else b""

    def descendants(self, id: str) -> Iterator[str]:
        pending, seen = [id], {id}
        while pending:
            for child in self.children.get(pending.pop(), ()):
                if child not in seen:
                    seen.add(child)
                    pending.append(child)
                    yield child

    def target(self, reference: Raw | None, type: str) -> str | None:
        """Our id for a guid, a `{guid}` or an `{assetRef}`, if it names a record of this type."""
        if not reference:
            return None
        if asset := reference.get("assetRef"):
            versions = self._versions(type, asset.get("key"))[::-1]
            exact = (id for id in versions if self.nodes[id].get("version") == asset.get("version"))
            id = next(exact, versions[0]) if versions else ""
        else:
            id = id_of(reference.get("guid", reference))
        return ID_PREFIXES.get(type, "") + id if self.types.get(id) == type else None

    def _versions(self, type: str, key: str) -> list[str]:
        if type not in self._by_key:
            by_key: dict[str, list[str]] = {}
            for id in self.assets if type in ASSETS else self.types:
                if self.types[id] == type and (own := key_of(self.nodes[id])):
                    by_key.setdefault(own, []).append(id)
            self._by_key[type] = by_key
        return self._by_key[type].get(key, [])

    def collections(self, reference: Raw | None) -> list[str]:
        """A file may hold several versions of one library collection, and a mode is set for them all."""
        id = self.target(reference, "VARIABLE_COLLECTION")
        if id is None:
            return []
        versions = self._versions("VARIABLE_COLLECTION", key_of(self.nodes[self.stored_id(id)]))
        return list(dict.fromkeys([id, *map(self.record_id, versions)]))

    def alias(self, data: Raw | None) -> Raw | None:
        """The alias that a `VariableData` holds."""
        id = data and self.target(data.get("value", {}).get("alias"), "VARIABLE")
        return {"type": "VARIABLE_ALIAS", "id": id} if id else None


def _types(message: Message, edition: int) -> dict[str, str]:
    """Only the nodes whose bytes could make them a style or a rare kind of frame are decoded."""
    style, resizing = {"styleType": b"[\1-\6]"}, {"resizeToFit": b"\1"}
    rare = style | {"isStateGroup": b"\1", "isSlotContent": b"\1", "componentPropRefs": b""}
    rare["parameterConsumptionMap"] = rb"(?s:.{0,2000}?)\x03\x28"
    any_style, any_kind = message.pattern(style), message.pattern(rare | resizing)
    group = message.pattern({"frameMaskDisabled": b"[\0\1]" + message.pattern(resizing).pattern})
    no_group = message.pattern(rare | {"stackMode": b"[^\0]"})
    plain, may_match, parents = names.NODE_TYPES.get, message.may_match, message.parents
    types = {id: plain(type, "FOREIGN") for id, type in message.types.items()}
    pages = {None, *(id for id, type in types.items() if type in ("PAGE", "DOCUMENT"))}
    for id, type in message.types.items():
        if type != "FRAME":  # Styles lie directly on a page.
            if type == names.VALUE_OVERRIDE or (parents.get(id) in pages and may_match(id, any_style)):
                types[id] = type_of(message[id], edition)
        elif may_match(id, any_kind):  # Two fields in a row, as Figma writes them, do not occur by chance.
            is_group = may_match(id, group) and not may_match(id, no_group)
            types[id] = "GROUP" if is_group else type_of(message[id], edition)
    return types
