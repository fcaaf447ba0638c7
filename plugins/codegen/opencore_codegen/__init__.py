"""Design to code: React, Vue, HTML, JSX and tokens, with Code Connect."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from opencore import Service, SettingsTable, hookimpl, hookspec

if TYPE_CHECKING:
    from collections.abc import Iterable

    import pluggy

    from opencore import Registry, Tool
    from opencore.protocols import CssInspector
    from opencore_codegen.hooks import CodeTarget


class CodegenHooks:
    @hookspec
    def opencore_code_targets(self) -> Iterable[CodeTarget]:  # type: ignore[empty-body]
        """Give targets for `get_design_context` and `export_code`."""


def _load_inspector(registry: Registry) -> CssInspector:
    from opencore_codegen.css.inspecting import Inspector

    return Inspector()


@hookimpl
def opencore_addhooks(pluginmanager: pluggy.PluginManager) -> None:
    pluginmanager.add_hookspecs(CodegenHooks)


@hookimpl
def opencore_code_targets() -> list[CodeTarget]:
    from opencore_codegen.targets import html, react, vue

    return [react.TARGET, vue.TARGET, html.TARGET]


@hookimpl
def opencore_settings() -> list[SettingsTable]:
    from opencore_codegen.settings import CodegenSettings

    return [SettingsTable("codegen", CodegenSettings)]


@hookimpl
def opencore_services() -> list[Service]:
    return [Service("css", _load_inspector)]


@hookimpl
def opencore_tools() -> list[Tool[..., Any]]:
    from opencore import tools_in
    from opencore_codegen import design_context, exporting, tools
    from opencore_codegen.connect import tools as connect_tools

    return tools_in(design_context, exporting, tools, connect_tools)
