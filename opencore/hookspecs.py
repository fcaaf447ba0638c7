"""The core's hooks. A plugin may declare more, through `opencore_addhooks`.

A plugin's module is imported on every start, so it keeps heavy imports inside its hooks and loaders.
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

import pluggy

if TYPE_CHECKING:
    from opencore.framework import contributions as given
    from opencore.framework.tool import Tool

API_VERSION = 2
"""A plugin module may set `OPENCORE_API` to the version that it needs."""

hookspec = pluggy.HookspecMarker("opencore")
hookimpl = pluggy.HookimplMarker("opencore")


class Hooks:
    @hookspec(historic=True)
    def opencore_addhooks(self, pluginmanager: pluggy.PluginManager) -> None:
        """Declare hooks of the plugin's own, with `pluginmanager.add_hookspecs`."""

    @hookspec
    def opencore_tools(self) -> Iterable[Tool[..., Any]] | None:
        """Give tool definitions."""

    @hookspec
    def opencore_adapters(self) -> Iterable[given.Adapter] | None:
        """Give ways in."""

    @hookspec
    def opencore_commands(self) -> Iterable[given.Command] | None:
        """Give sub-commands of `opencore`."""

    @hookspec
    def opencore_renderers(self) -> Iterable[given.Renderer] | None:
        """Give export formats."""

    @hookspec
    def opencore_formats(self) -> Iterable[given.Format] | None:
        """Give document readers and writers."""

    @hookspec
    def opencore_importers(self) -> Iterable[given.Importer] | None:
        """Give sources for `opencore import`."""

    @hookspec
    def opencore_services(self) -> Iterable[given.Service] | None:
        """Give services."""

    @hookspec
    def opencore_settings(self) -> Iterable[given.SettingsTable] | None:
        """Give typed tables of settings."""

    @hookspec
    def opencore_checks(self) -> Iterable[given.Check] | None:
        """Give checks for `opencore doctor`."""

    @hookspec(firstresult=True)
    def opencore_authorize(self, request: given.Request) -> given.Refusal | None:
        """Refuse a call, or return None to let it pass."""

    @hookspec
    def opencore_committed(self, commit: given.Commit) -> None:
        """Observe a committed change."""
