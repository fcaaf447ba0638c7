"""`upload_assets` and `download_assets`, with files under the root in place of addresses."""

from __future__ import annotations

import re
from functools import partial
from hashlib import sha256
from typing import Annotated, Any, Literal

from opencore import FigmaAPI, InvalidValueError, Node, Param, ToolContext, ToolError
from opencore.document import value_of
from opencore.files import confine
from opencore.protocols import IMAGES
from opencore_figma_tools.common import FileKey, NodeId, check_file, chosen_nodes, figma_tool

_tool = partial(figma_tool, category="figma-skills", listed=False)
_GAP = 40


@_tool(mutates=True)
def upload_assets(
    figma: FigmaAPI,
    ctx: ToolContext,
    paths: Annotated[list[str] | None, Param("Images under the root. Nothing is posted to an address")] = None,
    file_key: FileKey = None,
    node_id: Annotated[str | None, Param("Gets the image as its fill", name="nodeId")] = None,
    scale_mode: Annotated[Literal["FILL", "FIT", "CROP", "TILE"], Param(name="scaleMode")] = "FILL",
    count: int | None = None,
) -> dict[str, Any]:
    """Put image files into the design: one as a node's fill, or each as a new layer. Gives each imageHash."""
    check_file(ctx, file_key)
    if not paths:
        raise InvalidValueError('There are no upload addresses here. Give the files as paths, such as ["hero.png"].')
    if count not in (None, len(paths)) or (node_id and len(paths) > 1):
        raise InvalidValueError(f"There are {len(paths)} paths. A node takes one, and count must be their number.")
    assets = []
    for path in paths:
        id = node_id
        if not id:
            right = max((each.x + each.width + _GAP for each in figma.current_page.children), default=0)
            id = ctx.call("import_image", {"path": path, "x": right})["id"]
        fill = ctx.call("set_image_fill", {"id": id, "path": path, "scale_mode": scale_mode})
        assets.append({"path": path, "nodeId": fill["id"], "imageHash": fill["imageHash"]})
    return {"assets": assets}


@_tool(writes_files=True)
def download_assets(
    figma: FigmaAPI,
    ctx: ToolContext,
    file_key: FileKey = None,
    node_id: NodeId = None,
    format: Annotated[
        Literal["PNG", "JPG", "SVG", "PDF"], Param("For a node with no export settings", name="defaultFormat")
    ] = "PNG",
    scale: Annotated[float, Param(name="defaultScale", minimum=0.01, maximum=16)] = 1,
    folder: Annotated[str, Param(name="dirForAssetWrites")] = "design-assets",
) -> dict[str, Any]:
    """Write a node's exports, and the original images in it, as files under the root."""
    check_file(ctx, file_key)
    nodes = chosen_nodes(figma, node_id)
    if not nodes:
        raise ToolError("Nothing is selected. Give a layer as nodeId.")
    exports = []
    for node in nodes:
        for setting in node.value("exportSettings") or [
            {"format": format, "constraint": {"type": "SCALE", "value": scale}}
        ]:
            kind = setting["format"].removesuffix("_STRING")
            picture = figma.draw(node.export_scene(setting), kind)
            path = _write(ctx, folder, node.name, picture.data, kind.lower())
            exports.append({"nodeId": node.id, "path": path, "width": picture.width, "height": picture.height})
    return {"exports": exports, "rawImages": _originals(figma, ctx, nodes, folder)}


def _originals(figma: FigmaAPI, ctx: ToolContext, nodes: list[Node], folder: str) -> list[dict[str, Any]]:
    document, codecs, found = figma.document, ctx.service(IMAGES), dict[str, dict[str, Any]]()
    for record in (each for node in nodes for each in document.walk(node.record)):
        values = document.values(record)
        for hash in (each.get("imageHash") for name in ("fills", "strokes") for each in value_of(values, name)):
            if not hash or hash in found:
                continue
            if not (header := codecs.header(data := document.blobs.get(hash) or b"")):
                document.warn(f"The file lacks the image of {record.id}.")
                continue
            type, width, height = header
            extension = type.partition("/")[2].replace("jpeg", "jpg")
            path = _write(ctx, folder, value_of(values, "name"), codecs.without_metadata(data), extension)
            found[hash] = {"nodeId": record.id, "imageHash": hash, "path": path, "width": width, "height": height}
    return list(found.values())


def _write(ctx: ToolContext, folder: str, name: str, data: bytes, extension: str) -> str:
    """Named by its content, so that asking twice writes once."""
    stem = "-".join(re.findall(r"[^\W_]+", name.lower()))[:40] or "image"
    path = confine(ctx.root, folder) / f"{stem}-{sha256(data).hexdigest()[:8]}.{extension}"
    if path.is_file() and ctx.read_file(path) == data:
        return path.relative_to(ctx.root).as_posix()
    if path.exists():
        raise ToolError(f"{path.name} has been edited, and is kept. Give another dirForAssetWrites.")
    return ctx.write_file(path, data)
