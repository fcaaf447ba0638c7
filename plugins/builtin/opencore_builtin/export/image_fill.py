"""import_image and set_image_fill."""

from __future__ import annotations

from base64 import b64decode
from pathlib import PurePath
from typing import Annotated, Any, Literal

from opencore import FigmaAPI, InvalidValueError, Node, Param, ToolContext, define_tool
from opencore.document import node_types


@define_tool(category="create", mutates=True, listed=False)
def import_image(
    figma: FigmaAPI,
    ctx: ToolContext,
    path: Annotated[str, Param("A PNG, JPEG, GIF or WebP file under the root")],
    parent_id: str | None = None,
    x: float = 0,
    y: float = 0,
) -> Node:
    """Place an image file as a layer of its own size."""
    image = figma.create_image(ctx.read_file(path))
    layer = figma.create("RECTANGLE", figma.node(parent_id) if parent_id else None)
    layer.set({"name": PurePath(path).stem, **image.get_size(), "fills": [{"type": "IMAGE", "imageHash": image.hash}]})
    if not layer.in_flow:
        layer.x, layer.y = x, y
    elif x or y:
        figma.document.warn("The parent's auto-layout places the image, so x and y were not used.")
    return layer


@define_tool(category="modify", mutates=True, listed=False)
def set_image_fill(
    figma: FigmaAPI,
    ctx: ToolContext,
    id: str,
    image_data: Annotated[str | None, Param("PNG, JPEG, GIF or WebP, as base64 or a data URL")] = None,
    scale_mode: Literal["FILL", "FIT", "CROP", "TILE"] = "FILL",
    path: Annotated[str | None, Param("An image file under the root, in place of image_data")] = None,
) -> dict[str, Any]:
    """Replace a node's fills with an image."""
    node = figma.node(id, node_types.PAINTED)
    if (path is None) == (image_data is None):
        raise InvalidValueError("Give either path or image_data.")
    image = figma.create_image(_decoded(image_data or "") if path is None else ctx.read_file(path))
    node.fills = [{"type": "IMAGE", "imageHash": image.hash, "scaleMode": scale_mode}]
    return {"id": node.id, "imageHash": image.hash, "scaleMode": scale_mode}


def _decoded(image_data: str) -> bytes:
    text = "".join(image_data.rpartition("base64,")[2].split())
    try:
        return b64decode(text + "=" * (-len(text) % 4), altchars="-_", validate=True)
    except ValueError:
        raise InvalidValueError("image_data is not base64. For a file under the root, give path instead.") from None
