"""Vector networks, from their blobs or else from a node's outline."""

from __future__ import annotations

from binascii import b2a_base64

from opencore.document import Props, value_of
from opencore.document.kinds import LARGEST
from opencore.geometry import Path, is_packed_network, to_network, unpack_network
from opencore_fig.raw import Raw, size
from opencore_fig.reading.fields import read_fields
from opencore_fig.reading.index import Index

VERTEX_STYLE = ("strokeCap", "strokeJoin", "cornerRadius", "handleMirroring")


def read_network(index: Index, id: str, node: Raw, props: Props) -> Props:
    data = node.get("vectorData", {})
    if blob := index.blob(data.get("vectorNetworkBlob")):
        styles = {raw.get("styleID"): read_fields(index, raw) for raw in data.get("styleOverrideTable", ())}
        if packed := index.remembered(lambda: _packed(blob), blob):
            return (_styled(blob, styles, props) or packed) | _size(data.get("normalizedSize") or node.get("size"))
        index.warn(f"The vector network of {id} is damaged, so its stored outline stands in for it.")
    return _from_outline(index, node) if node.get("fillGeometry") else {}


def _from_outline(index: Index, node: Raw) -> Props:
    from opencore.scene import unpack_path

    paths = [
        Path(unpack_path(index.blob(each.get("commandsBlob"))).commands, each.get("windingRule") == "ODD")
        for each in node["fillGeometry"]
    ]
    bounds = [box for path in paths if (box := path.bounds())]
    if not bounds or max(abs(part) for box in bounds for part in box) > LARGEST / 1e3:
        return {}
    return {"network": to_network(paths)} | _size(node.get("size"))


def _size(vector: Raw | None) -> Props:
    return {"networkSize": [size(vector["x"]), size(vector["y"])]} if vector else {}


def _packed(blob: bytes) -> Props | None:
    """Most vectors of a large file are never looked at, so they stay packed."""
    return {"packedNetwork": b2a_base64(blob, newline=False).decode()} if is_packed_network(blob) else None


def _styled(blob: bytes, styles: dict[int, Props], props: Props) -> Props | None:
    """The network with its styles applied, if they change anything."""
    if not styles:
        return None
    joints = {
        id: {name: style[name] for name in VERTEX_STYLE if name in style and style[name] != value_of(props, name)}
        for id, style in styles.items()
    }
    paints = {
        id: {name: style[name] for name in ("fills", "fillStyleId") if style.get(name, "") != ""}
        for id, style in styles.items()
    }
    return {"network": unpack_network(blob, joints, paints)} if any([*joints.values(), *paints.values()]) else None
