"""Prototypes and review notes."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from opencore import Command, hookimpl

if TYPE_CHECKING:
    import click

    from opencore import Tool
    from opencore_analyze.hooks import LintRule
    from opencore_builtin.script.hooks import JsxProp


def _command() -> click.Command:
    from opencore_prototype.command import prototype

    return prototype


@hookimpl
def opencore_tools() -> list[Tool[..., Any]]:
    from opencore import tools_in
    from opencore_prototype import notes, tools

    return [*tools_in(tools), *tools_in(notes)]


@hookimpl
def opencore_commands() -> list[Command]:
    return [Command("prototype", "Write a flow as one HTML file that plays offline.", _command)]


@hookimpl(optionalhook=True)
def opencore_jsx_props() -> list[JsxProp]:
    from opencore_prototype.jsx import PROPS

    return PROPS


@hookimpl(optionalhook=True)
def opencore_lint_rules() -> list[LintRule]:
    from opencore_prototype.rules import rules

    return rules()
