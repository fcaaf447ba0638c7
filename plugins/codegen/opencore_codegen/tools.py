"""`export_html`, `get_jsx` and `design_to_tokens`."""

from __future__ import annotations

from functools import partial
from pathlib import Path
from typing import Annotated, Any, Literal

from opencore import FigmaAPI, InvalidValueError, Param, ToolContext, define_tool
from opencore.replies import FittingText
from opencore_codegen.design_context import chosen_layers

OutputPath = Annotated[str | None, Param("Save to this file instead")]


@define_tool(category="codegen", writes_files=True, listed=False)
def export_html(
    figma: FigmaAPI, ctx: ToolContext, id: str, path: OutputPath = None, overwrite: bool = False
) -> dict[str, Any]:
    """A node as a standalone HTML page with CSS. Images and fonts go to design-assets beside it."""
    from opencore_codegen import fitting, notes
    from opencore_codegen.reading.assets import Assets
    from opencore_codegen.reading.reader import Reader
    from opencore_codegen.targets import html as page

    node = chosen_layers(figma, id, "id")[0]
    target = _target(ctx, path, overwrite, ".html", ".htm")
    home = target.parent if target else ctx.workspace.root
    assets = Assets(ctx, str(home / "design-assets"), home)
    reader = Reader(figma, assets)
    root = reader.root(node)
    faces = page.font_faces(figma.document, reader.fonts, assets)
    html = page.page(root, faces)
    ctx.warnings += notes.caveats(reader)
    result = {"id": node.id, "name": node.name, "assetCount": len(assets.written)}
    if target:
        return result | _save(ctx, target, html, overwrite)
    shorter = partial(fitting.within, [root], lambda roots: page.page(roots[0], faces), _html_advice, 0)
    return result | {"html": FittingText(html, shorter), "truncated": False}


def _html_advice(id: str, offset: int) -> str:
    return "give export_html a path to save the whole page"


@define_tool(category="codegen", writes_files=True)
def get_jsx(
    figma: FigmaAPI, ctx: ToolContext, id: str, path: OutputPath = None, overwrite: bool = False
) -> dict[str, Any]:
    """A node or a page as the JSX that render takes, to read or to edit and render again."""
    from opencore_codegen.jsx import source as design_jsx

    node, target = figma.node(id), _target(ctx, path, overwrite, ".jsx", ".tsx")
    trees = design_jsx.read(node)
    jsx = design_jsx.source(trees)
    result = {"id": node.id, "name": node.name, "truncated": False, "totalLength": len(jsx)}
    if target:
        return result | _save(ctx, target, jsx + "\n", overwrite)
    return result | {"jsx": FittingText(jsx, partial(design_jsx.within, trees))}


@define_tool(category="codegen", writes_files=True, listed=False)
def design_to_tokens(
    figma: FigmaAPI,
    ctx: ToolContext,
    format: Annotated[Literal["css", "tailwind", "json"], Param("json: W3C design tokens")] = "css",
    collection: str | None = None,
    type: Literal["COLOR", "FLOAT", "STRING", "BOOLEAN", "TEXT_STYLE", "PAINT_STYLE", "EFFECT_STYLE"] | None = None,
    path: OutputPath = None,
    overwrite: bool = False,
) -> dict[str, Any]:
    """Export variables and styles as design tokens, with their modes and aliases."""
    from opencore_codegen.tokens.export import Tokens

    target = _target(ctx, path, overwrite, ".json" if format == "json" else ".css")
    tokens = Tokens(figma, format, collection, type)
    output, result = tokens.source(), {"tokenCount": len(tokens.chosen)}
    if target:
        return result | _save(ctx, target, output, overwrite)
    return result | {"output": FittingText(output, tokens.within)}


def _target(ctx: ToolContext, path: str | None, overwrite: bool, *extensions: str) -> Path | None:
    if path is None:
        return None
    target = ctx.output_path(path, overwrite=True)
    if target.suffix.lower() not in extensions:
        raise InvalidValueError(f'The file must end in {" or ".join(extensions)}, and "{target.name}" does not.')
    return ctx.output_path(path, overwrite=overwrite)


def _save(ctx: ToolContext, target: Path, text: str, overwrite: bool) -> dict[str, Any]:
    data = text.encode(errors="replace")
    return {"path": ctx.write_file(target, data, overwrite=overwrite), "byteLength": len(data)}
