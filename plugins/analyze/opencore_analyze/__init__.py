"""Design analysis and lint."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from opencore import Command, Service, SettingsTable, hookimpl, hookspec

if TYPE_CHECKING:
    from collections.abc import Iterable

    import click
    import pluggy

    from opencore import Registry, Tool, protocols
    from opencore_analyze.hooks import LintRule


class LintHooks:
    @hookspec
    def opencore_lint_rules(self) -> Iterable[LintRule]:  # type: ignore[empty-body]
        """Give lint rules."""


def _command() -> click.Command:
    from opencore_analyze.command import lint

    return lint


def _linter(registry: Registry) -> protocols.Linter:
    from opencore_analyze.linter import Linter

    return Linter(registry)


@hookimpl
def opencore_addhooks(pluginmanager: pluggy.PluginManager) -> None:
    pluginmanager.add_hookspecs(LintHooks)


@hookimpl
def opencore_lint_rules() -> list[LintRule]:
    from opencore_analyze.rules import RULES

    return RULES


@hookimpl
def opencore_settings() -> list[SettingsTable]:
    from opencore_analyze.settings import LintSettings

    return [SettingsTable("lint", LintSettings)]


@hookimpl
def opencore_tools() -> list[Tool[..., Any]]:
    from opencore import tools_in
    from opencore_analyze import tools

    return tools_in(tools)


@hookimpl
def opencore_commands() -> list[Command]:
    return [Command("lint", "Check a design for clipped text, low contrast and other faults.", _command)]


@hookimpl
def opencore_services() -> list[Service]:
    return [Service("lint", _linter)]
