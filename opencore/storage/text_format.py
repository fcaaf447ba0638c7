"""The canonical `.json` form: nodes in tree order, a property a line, so that it diffs well."""

from __future__ import annotations

import base64
import json
import re
import zlib
from collections import Counter
from functools import lru_cache
from itertools import compress
from typing import Any

import orjson

from opencore.document import PROPERTIES, Blobs, Document, Invalidates, Record, Row, kinds, problems
from opencore.document.invalidation import touch
from opencore.document.node_types import ASSETS, SCENE
from opencore.errors import FileError, InvalidValueError, show
from opencore.files import decode_text
from opencore.settings import Limits
from opencore.storage.checksums import Checksums
from opencore.storage.lfs import refuse_lfs_pointer
from opencore.storage.migrations import FORMAT_VERSION, migrate_props

_LONGEST_CACHED = 1000
_CONFLICT_MARKER = re.compile(rb"^<{7} ", re.MULTILINE)
_REMERGE = "Run `opencore git remerge FILE` to merge it by layer, and `opencore git setup` for the merges to come."
_IF_MERGED = "If git merged it as text, run `opencore git remerge FILE`."

_node = kinds.record(
    {"id": kinds.string, "type": kinds.string},
    parent=kinds.optional(kinds.string),
    box=kinds.optional(kinds.list_of(kinds.real, 4)),
    check=kinds.optional(kinds.string),
    props=kinds.map_of(kinds.json_value),
)
_file = kinds.record(
    {"format": kinds.string, "version": kinds.integer(1), "nodes": kinds.list_of(_node)},
    blobs=kinds.map_of(kinds.string),
)


_encode = json.JSONEncoder(ensure_ascii=False, check_circular=False).encode


def _canonical(value: object) -> object:
    """`16.0` and `16` are one value, and are written one way."""
    if isinstance(value, dict):
        return {key: _canonical(value[key]) for key in sorted(value)}
    if isinstance(value, list | tuple):
        return [_canonical(item) for item in value]
    return int(value) if isinstance(value, float) and value.is_integer() and abs(value) < 2**53 else value


def _dump(value: object) -> str:
    compact = orjson.dumps(value)
    return _respelt(compact) if len(compact) <= _LONGEST_CACHED else _encode(_canonical(value))


@lru_cache(maxsize=4096)
def _respelt(compact: bytes) -> str:
    """Most values occur many times."""
    return _encode(_canonical(orjson.loads(compact)))


def _members(pairs: list[str], indent: str) -> str:
    return "{\n" + ",\n".join(f"{indent}  {pair}" for pair in pairs) + f"\n{indent}}}" if pairs else "{}"


def _first_check(record: Record) -> str | None:
    """The `check` of format version 1."""
    if record.type not in SCENE and record.type not in ASSETS:
        return None
    children = [] if record.type == "INSTANCE" else [child.id for child in record.children]
    return f"{zlib.crc32(_dump([record.type, record.props | {'name': ''}, children]).encode()):08x}"


def write(document: Document) -> bytes:
    nodes, checksums = [], Checksums(document)
    for record in (*document.root.subtree(), *document.assets.subtree()):
        props = _members([f"{_dump(name)}: {_dump(value)}" for name, value in sorted(record.props.items())], "    ")
        fields = {"id": record.id, "type": record.type, "parent": record.row().parent, "box": record.box}
        fields["check"] = checksums.of(record)
        head = ", ".join(f'"{name}": {_dump(value)}' for name, value in fields.items() if value is not None)
        nodes.append(f'    {{{head}, "props": {props}}}')
    encoded = ((key, base64.b64encode(document.blobs.get(key) or b"").decode()) for key in document.blobs.all_keys())
    blobs = _members([f'{_dump(key)}: "{data}"' for key, data in encoded], "  ")
    body = ['"format": "opencore"', f'"version": {FORMAT_VERSION}', '"nodes": [\n' + ",\n".join(nodes) + "\n  ]"]
    return (_members([*body, f'"blobs": {blobs}'], "") + "\n").encode()


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    if len(members := dict(pairs)) < len(pairs):
        key = Counter(key for key, _ in pairs).most_common(1)[0][0]
        raise FileError(f"one object has the key {show(key)} twice. Remove one. {_IF_MERGED}")
    return members


def _checked(content: dict[str, Any], like: Document | None) -> tuple[dict[str, Any], set[str]]:
    """Also the ids of the nodes that needed no check, since `like` has them just so."""
    if like is None or not isinstance(nodes := content.get("nodes"), list):
        return _file(content), set()
    are_known = [isinstance(node, dict) and _is_in(like, node) for node in nodes]
    content = _file(
        content | {"nodes": [node for node, is_known in zip(nodes, are_known, strict=True) if not is_known]}
    )
    others = iter(content["nodes"])
    content["nodes"] = [node if is_known else next(others) for node, is_known in zip(nodes, are_known, strict=True)]
    return content, {node["id"] for node in compress(nodes, are_known)}


def _is_in(document: Document, node: dict[str, Any]) -> bool:
    if not isinstance(id := node.get("id"), str) or (row := document.row(id)) is None:
        return False
    stored = [row.type, row.parent, row.props, row.box and list(row.box)]
    return [node.get(name) for name in ("type", "parent", "props", "box")] == stored


def read(data: bytes, limits: Limits, like: Document | None = None) -> Document:
    """What `like`, another version of the design, has too is not checked again, and may have an outdated box."""
    try:
        content = json.loads(decode_text(data, "it"), object_pairs_hook=_without_repeats)
    except (ValueError, RecursionError) as error:
        refuse_lfs_pointer(data, "it")
        if _CONFLICT_MARKER.search(data):
            raise FileError(f"git merged it as text, and left conflict markers. {_REMERGE}") from None
        raise FileError(f"it is not valid JSON: {error}.") from None
    if not isinstance(content, dict) or content.get("format") != "opencore":
        raise FileError("it is JSON, but not an OpenCore design. `opencore convert` writes those.")
    if isinstance(content.get("version"), int) and content["version"] > FORMAT_VERSION:
        raise FileError(
            f"it has format version {content['version']}, and this reads {FORMAT_VERSION}. Upgrade OpenCore."
        )
    blobs, rows, edited = Blobs(), {}, []
    try:
        content, known = _checked(content, like)
        for key, text in content.get("blobs", {}).items():
            blobs.add(base64.b64decode(text, validate=True), key)
    except (InvalidValueError, ValueError) as error:
        raise FileError(f"{error}.") from None
    positions: dict[str | None, int] = {}
    for node in content["nodes"]:
        if node["id"] in rows:
            raise FileError(f"two nodes have the id {node['id']}. Give one of them another. {_IF_MERGED}")
        parent, box = node.get("parent"), node.get("box")
        positions[parent] = order = positions.get(parent, -1) + 1
        props = migrate_props(content["version"], node["type"], node.get("props", {}))
        rows[node["id"]] = Row(node["type"], parent, order if parent else 0, props, box and tuple(box))
    try:
        document = Document(rows, blobs=blobs)
    except FileError as error:
        raise FileError(f"{error}. {_IF_MERGED}") from None
    document.limits = limits
    for problem in problems(document, (record for id, record in document.records.items() if id not in known)):
        raise FileError(f"{problem}. {_IF_MERGED}")
    check_of = _first_check if content["version"] == 1 else Checksums(document).of
    for node, record in zip(content["nodes"], document.records.values(), strict=True):
        if record.id not in known and ((check := check_of(record)) is None or check != node.get("check")):
            # People write "16" and "#fff". The records hold one spelling of each value.
            record.props = {k: PROPERTIES[k].kind(v) if k in PROPERTIES else v for k, v in record.props.items()}
            edited.append(record)
    for record in edited:
        touch(document, record, Invalidates.SUBTREE)
    return document
