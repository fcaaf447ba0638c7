"""`get_libraries` and `update_library`."""

from __future__ import annotations

from pathlib import PurePath
from typing import Annotated, Any

from opencore import FigmaAPI, Param, ToolContext, define_tool
from opencore.paging import Offset

_PAGE = 20


@define_tool(category="libraries", mutates=False, listed=False, toolsets=["figma-skills"], document_parameter="fileKey")
def get_libraries(
    figma: FigmaAPI,
    file_key: Annotated[str | None, Param("The design's path. Default: the open one", name="fileKey")] = None,
    offset: Offset = 0,
) -> dict[str, Any]:
    """The libraries that the design uses, with what is outdated or deleted in each, and those that it could use. \
A libraryKey feeds search_design_system and update_library."""
    libraries = [{"libraryKey": each["name"], **each} for each in figma.library_status()]
    unused = [{key: each[key] for key in ("libraryKey", "name")} for each in libraries if not each["imported"]]
    return {
        "libraries_added_to_file": [each for each in libraries if each["imported"]],
        "libraries_available_to_add": unused[offset : offset + _PAGE],
        "libraries_available_to_add_next_offset": offset + _PAGE if len(unused) > offset + _PAGE else None,
    }


@define_tool(category="libraries", mutates=True, listed=False)
def update_library(
    figma: FigmaAPI,
    ctx: ToolContext,
    library: Annotated[str | None, Param("A libraryKey. Default: all")] = None,
    assets: Annotated[list[str] | None, Param("Keys, ids or names. Default: all")] = None,
    preview: Annotated[bool, Param("Tell what would happen, and change nothing")] = False,
) -> dict[str, Any]:
    """Bring the libraries' changes into the design. Instances keep their overrides, and what a library has deleted \
keeps working."""
    files = {path.name: path.stem for path in map(PurePath, ctx.registry.settings.libraries)}
    with figma.document.savepoint() as start:
        report = figma.update_libraries(library and files.get(library, library), assets or ())
        if preview:
            figma.document.roll_back(start)
    count = len(report["updated"])
    ctx.description = f"Updated {count:,} asset{'s' * (count != 1)} from {library or 'the libraries'}"
    return report
