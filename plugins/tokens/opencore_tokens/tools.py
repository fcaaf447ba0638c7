"""import_tokens."""

from typing import Annotated, Any

from opencore import FigmaAPI, Param, ToolContext, define_tool


@define_tool(category="variables", mutates=True, destructive=True, listed=False)
def import_tokens(
    figma: FigmaAPI,
    ctx: ToolContext,
    source: Annotated[str, Param("The path of a .json or .css file or of a folder, or the text itself", format="json")],
    collection: Annotated[str | None, Param("For a source with one collection")] = None,
    mode: Annotated[str | None, Param("The mode to fill, for a source with one")] = None,
) -> dict[str, Any]:
    """Import design tokens as variables, modes, aliases and styles: W3C JSON, Tokens Studio, CSS custom properties
    or a Tailwind @theme. Importing again updates in place."""
    from opencore_tokens.importing import run_import

    return run_import(figma, ctx, source, collection, mode)
