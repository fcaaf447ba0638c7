"""Tells what is outdated among the assets from libraries, and updates them."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from opencore import hookimpl

if TYPE_CHECKING:
    from opencore import Tool


@hookimpl
def opencore_tools() -> list[Tool[..., Any]]:
    from opencore import tools_in
    from opencore_builtin.libraries import tools

    return tools_in(tools)
