"""Imports design tokens as variables and styles."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from opencore import Importer, hookimpl, tools_in

if TYPE_CHECKING:
    from opencore import Tool


@hookimpl
def opencore_tools() -> list[Tool[..., Any]]:
    from opencore_tokens import tools

    return tools_in(tools)


@hookimpl
def opencore_importers() -> list[Importer]:
    return [Importer("tokens", (".json", ".tokens", ".css"), "import_tokens", "source")]
