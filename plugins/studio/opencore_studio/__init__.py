"""A live design studio in the browser."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from opencore import Adapter, Command, hookimpl

if TYPE_CHECKING:
    import click

    from opencore import Tool
    from opencore_studio.studio import Studio


def _studio() -> type[Studio]:
    from opencore_studio.studio import Studio

    return Studio


def _command() -> click.Command:
    from opencore_studio.command import studio

    return studio


@hookimpl
def opencore_adapters() -> list[Adapter]:
    return [Adapter("studio", "The studio's page, over any channel that carries JSON", _studio)]


@hookimpl
def opencore_commands() -> list[Command]:
    return [Command("studio", "See and edit a design in the browser, live.", _command)]


@hookimpl
def opencore_tools() -> list[Tool[..., Any]]:
    from opencore_studio.tool import studio_edit

    return [studio_edit]
