"""Tools that export pictures and place images."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from opencore import Importer, hookimpl

if TYPE_CHECKING:
    from opencore import Tool


@hookimpl
def opencore_tools() -> list[Tool[..., Any]]:
    from opencore import tools_in
    from opencore_builtin.export import assets, image_fill, tools

    return tools_in(tools, assets, image_fill)


@hookimpl
def opencore_importers() -> list[Importer]:
    refused_by_name = (".heic", ".heif", ".avif")
    return [Importer("image", (".png", ".jpg", ".jpeg", ".gif", ".webp", *refused_by_name), "import_image")]
