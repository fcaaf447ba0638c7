"""The canonical `.json` form: nodes in tree order, a property a line, so that it diffs well."""

from __future__ import annotations

import base64
import json
import zlib

from opencore.document import PROPERTIES, Blobs, Document, Invalidates, Record, Row, kinds, problems
from opencore.document.invalidation import touch
from opencore.document.node_types import ASSETS, SCENE
from opencore.errors import FileError, InvalidValueError
from opencore.files import decode_text
from opencore.settings import Limits
from opencore.storage.migrations import FORMAT_VERSION, migrate_props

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


def _canonical(value: object) -> object:
    """`16.0` and `16` are one value, and are written one way."""
    if isinstance(value, dict):
        return {key: _canonical(value[key]) for key in sorted(value)}
    if isinstance(value, list | tuple):
        return [_canonical(item) for item in value]
    return int(value) if isinstance(value, float) and value.is_integer() and abs(value) < 2**53 else value


def _dump(value: object) -> str:
    return json.dumps(_canonical(value), ensure_ascii=False)


def _members(pairs: list[str], indent: str) -> str:
    return "{\n" + ",\n".join(f"{indent}  {pair}" for pair in pairs) + f"\n{indent}}}" if pairs else "{}"


def _check(record: Record) -> str | None:
    """Tells whether a node was edited by hand or merged, so that the boxes stored with it no longer hold."""
    if record.type not in SCENE and record.type not in ASSETS:
        return None
    children = [] if record.type == "INSTANCE" else [child.id for child in record.children]
    return f"{zlib.crc32(_dump([record.type, record.props | {'name': ''}, children]).encode()):08x}"


def write(document: Document) -> bytes:
    nodes = []
    for record in (*document.root.subtree(), *document.assets.subtree()):
        props = _members([f"{_dump(name)}: {_dump(value)}" for name, value in sorted(record.props.items())], "    ")
        fields = {"id": record.id, "type": record.type, "parent": record.row().parent, "box": record.box}
        fields["check"] = _check(record)
        head = ", ".join(f'"{name}": {_dump(value)}' for name, value in fields.items() if value is not None)
        nodes.append(f'    {{{head}, "props": {props}}}')
    encoded = ((key, base64.b64encode(document.blobs.get(key) or b"").decode()) for key in document.blobs.all_keys())
    blobs = _members([f'{_dump(key)}: "{data}"' for key, data in encoded], "  ")
    body = ['"format": "opencore"', f'"version": {FORMAT_VERSION}', '"nodes": [\n' + ",\n".join(nodes) + "\n  ]"]
    return (_members([*body, f'"blobs": {blobs}'], "") + "\n").encode()


def read(data: bytes, limits: Limits) -> Document:
    try:
        content = json.loads(decode_text(data, "it"))
    except (ValueError, RecursionError) as error:
        raise FileError(f"it is not valid JSON: {error}.") from None
    if not isinstance(content, dict) or content.get("format") != "opencore":
        raise FileError("it is JSON, but not an OpenCore design. `opencore convert` writes those.")
    if isinstance(content.get("version"), int) and content["version"] > FORMAT_VERSION:
        raise FileError(
            f"it has format version {content['version']}, and this reads {FORMAT_VERSION}. Upgrade OpenCore."
        )
    blobs, rows, edited = Blobs(), {}, []
    try:
        content = _file(content)
        for key, text in content.get("blobs", {}).items():
            blobs.add(base64.b64decode(text, validate=True), key)
    except (InvalidValueError, ValueError) as error:
        raise FileError(f"{error}.") from None
    positions: dict[str | None, int] = {}
    for node in content["nodes"]:
        if node["id"] in rows:
            raise FileError(f"two nodes have the id {node['id']}. Give one of them another.")
        parent, box = node.get("parent"), node.get("box")
        positions[parent] = order = positions.get(parent, -1) + 1
        props = migrate_props(content["version"], node["type"], node.get("props", {}))
        rows[node["id"]] = Row(node["type"], parent, order if parent else 0, props, box and tuple(box))
    document = Document(rows, blobs=blobs)
    document.limits = limits
    for problem in problems(document):
        raise FileError(f"{problem}.")
    for node, record in zip(content["nodes"], document.records.values(), strict=True):
        if (check := _check(record)) is None or check != node.get("check"):
            # People write "16" and "#fff". The records hold one spelling of each value.
            record.props = {k: PROPERTIES[k].kind(v) if k in PROPERTIES else v for k, v in record.props.items()}
            edited.append(record)
    for record in edited:
        touch(document, record, Invalidates.SUBTREE)
    return document
