"""`get_jsx` and `design_to_tokens`."""

from __future__ import annotations

from functools import partial
from pathlib import Path
from typing import Annotated, Any, Literal

from opencore import FigmaAPI, InvalidValueError, Param, ToolContext, define_tool
from opencore.replies import FittingText

OutputPath = Annotated[str | None, Param("Save to this file instead")]


@define_tool(category="codegen", writes_files=True)
def get_jsx(
    figma: FigmaAPI, ctx: ToolContext, id: str, path: OutputPath = None, overwrite: bool = False
) -> dict[str, Any]:
    """A node or a page as the JSX that render takes, to read or to edit and render again."""
    from opencore_codegen.jsx import source as design_jsx

    node, target = figma.node(id), output_file(ctx, path, overwrite, ".jsx", ".tsx")
    trees = design_jsx.read(node)
    jsx = design_jsx.source(trees)
    result = {"id": node.id, "name": node.name, "truncated": False, "totalLength": len(jsx)}
    if target:
        return result | save(ctx, target, jsx + "\n", overwrite)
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

    target = output_file(ctx, path, overwrite, ".json" if format == "json" else ".css")
    tokens = Tokens(figma, format, collection, type)
    output, result = tokens.source(), {"tokenCount": len(tokens.chosen)}
    if target:
        return result | save(ctx, target, output, overwrite)
    return result | {"output": FittingText(output, tokens.within)}


def output_file(ctx: ToolContext, path: str | None, overwrite: bool, *extensions: str) -> Path | None:
    if path is None:
        return None
    target = ctx.output_path(path, overwrite=True)
    if target.suffix.lower() not in extensions:
        raise InvalidValueError(f'The file must end in {" or ".join(extensions)}, and "{target.name}" does not.')
    return ctx.output_path(path, overwrite=overwrite)


def save(ctx: ToolContext, target: Path, text: str, overwrite: bool) -> dict[str, Any]:
    data = text.encode(errors="replace")
    return {"path": ctx.write_file(target, data, overwrite=overwrite), "byteLength": len(data)}
