"""Design to code: React, HTML, JSX and tokens."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from opencore import Service, hookimpl

if TYPE_CHECKING:
    from opencore import Registry, Tool
    from opencore.protocols import CssInspector


def _load_inspector(registry: Registry) -> CssInspector:
    from opencore_codegen.css.inspecting import Inspector

    return Inspector()


@hookimpl
def opencore_services() -> list[Service]:
    return [Service("css", _load_inspector)]


@hookimpl
def opencore_tools() -> list[Tool[..., Any]]:
    from opencore import tools_in
    from opencore_codegen import design_context, tools

    return tools_in(design_context, tools)
