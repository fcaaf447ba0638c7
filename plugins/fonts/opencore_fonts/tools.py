"""search_fonts."""

from typing import Annotated, Any, Literal

from opencore import Param, define_tool

Category = Literal["sans-serif", "serif", "monospace", "display", "handwriting", "icons"]


@define_tool(category="fonts", mutates=False)
def search_fonts(
    query: Annotated[str, Param("Part of a name")] = "",
    category: Category | None = None,
    script: Annotated[str | None, Param("Such as cyrillic, japanese")] = None,
    limit: Annotated[int, Param(minimum=1, maximum=100)] = 10,
) -> dict[str, Any]:
    """Find Google Fonts families. Just name one in a text: it is fetched on first use."""
    from opencore_fonts.catalogue import search

    found = search(query, category, script)
    return {"count": len(found), "fonts": {each.name: each.summary() for each in found[:limit]}}
