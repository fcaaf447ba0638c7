"""export_assets."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Annotated, Any, NamedTuple

from opencore import FigmaAPI, Node, Param, ToolContext, ToolError, define_tool
from opencore.document import node_types
from opencore.document.node_types import CANVASES
from opencore.files import confine
from opencore_builtin.export import names

Setting = dict[str, Any]
_SCALABLE = ("SVG", "PDF")


class Asset(NamedTuple):
    node: Node
    setting: Setting
    path: str


@define_tool(category="export", writes_files=True, listed=False)
def export_assets(
    figma: FigmaAPI,
    ctx: ToolContext,
    path: Annotated[str, Param("The folder to write to")],
    ids: Annotated[list[str] | None, Param("Layers or pages. Default: the current page")] = None,
    formats: Annotated[list[str] | None, Param("PNG, JPG, WEBP, SVG or PDF, in place of export settings")] = None,
    scales: Annotated[
        list[Annotated[float, Param(minimum=0.1, maximum=16)]] | None, Param("For pixel formats. Default: 1")
    ] = None,
    overwrite: bool = False,
) -> dict[str, Any]:
    """Write a file for each layer: icons, images, slices. Without formats or scales, by the export settings of
    the layers in `ids` and of all inside them. With them, of each layer in `ids`, or each top-level layer of a page.
    """
    confine(ctx.root, path)
    roots = [figma.node(id) for id in dict.fromkeys(ids)] if ids else [figma.current_page]
    if formats or scales:
        settings = _settings(formats or ["PNG"], scales or [1])
        chosen = {layer: settings for root in roots for layer in _named(root)}
    else:
        chosen = {layer: own for root in roots for layer, own in _marked(root, asked=True)}
    if not chosen:
        lack = "is visible" if formats or scales else "is visible and has export settings"
        raise ToolError(f"No layer there {lack}. Name layers in ids, or give formats.")
    assets = list(_assets(ctx, chosen, path))
    for asset in assets:
        ctx.output_path(asset.path, overwrite=overwrite)
    jobs = ((asset.node.export_scene(asset.setting), asset.setting["format"]) for asset in assets)
    files = []
    for asset, export in zip(assets, figma.draw_all(jobs), strict=True):
        written = ctx.write_file(asset.path, export.data, overwrite=overwrite)
        size = {"width": export.width, "height": export.height, "byteLength": len(export.data)}
        files.append({"id": asset.node.id, "path": written, **size})
        ctx.progress(len(files), len(assets), written)
    return {"count": len(files), "files": files}


def _settings(formats: list[str], scales: list[float]) -> list[Setting]:
    return [
        {"format": format, "constraint": {"type": "SCALE", "value": scale}}
        for format in dict.fromkeys(each.upper().replace("JPEG", "JPG") for each in formats)
        for scale in ([1] if format in _SCALABLE else dict.fromkeys(scales))
    ]


def _named(root: Node) -> Iterator[Node]:
    """A page, a section and a component set stand for what is in them."""
    if root.kind in ("DOCUMENT", *CANVASES, "COMPONENT_SET"):
        yield from (layer for child in root.children if _is_shown(child) for layer in _named(child))
    else:
        yield root


def _marked(node: Node, *, asked: bool = False) -> Iterator[tuple[Node, list[Setting]]]:
    """The layers of an instance are left to its component. A layer that is `asked` for gets at least a PNG."""
    own = node.document.values(node.record).get("exportSettings")
    found = [(node, [each | {"format": each["format"].removesuffix("_STRING")} for each in own])] if own else []
    for child in node.children if node.kind in node_types.CONTAINERS - node_types.INSTANCE else ():
        if child.kind == "INSTANCE" and "exportSettings" not in child.record.props:
            continue
        if _is_shown(child):
            found += _marked(child)
        elif child.record.props.get("exportSettings"):
            node.document.warn(f'"{child.name}" ({child.id}) is hidden, so it was not exported. Name it in ids.')
    yield from found or ([(node, _settings(["PNG"], [1]))] if asked and node.kind in node_types.SCENE else [])


def _is_shown(node: Node) -> bool:
    return node.kind == "PAGE" or bool(node.visible)


def _assets(ctx: ToolContext, chosen: dict[Node, list[Setting]], folder: str) -> Iterator[Asset]:
    stems, paths = names.Unique(), set()
    for node, settings in chosen.items():
        stem = stems(names.stem(node))
        for setting in settings:
            extension = ctx.registry.require("renderers", setting["format"]).extensions[0]
            name = plain = stem + (names.suffix(setting.get("suffix", "")) or _size_suffix(setting))
            while name + extension in paths:
                name = stems(plain)
            paths.add(name + extension)
            yield Asset(node, setting, f"{folder or '.'}/{name}{extension}")


def _size_suffix(setting: Setting) -> str:
    match setting.get("constraint"):
        case {"type": "SCALE", "value": value} if value != 1:
            return f"@{value:g}x"
        case {"type": "WIDTH" | "HEIGHT" as side, "value": value}:
            return f"@{value:g}{side[0].lower()}"
    return ""
