"""Google Fonts on demand, and web fonts."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from opencore import Command, SettingsTable, hookimpl, tools_in

if TYPE_CHECKING:
    import click

    from opencore import Registry, Tool
    from opencore_builtin.text.hooks import FontCatalogue, FontSource


def _catalogue(registry: Registry) -> FontCatalogue:
    from opencore_fonts.google import GoogleFonts

    return GoogleFonts(registry)


def _unpack(data: bytes) -> bytes:
    from opencore_fonts.web_fonts import unpack

    return unpack(data)


def _command() -> click.Command:
    from opencore_fonts.command import fonts

    return fonts


@hookimpl
def opencore_font_sources() -> list[FontSource]:
    from opencore_builtin.text.hooks import FontSource

    return [FontSource("google", catalogue=_catalogue, unpack=_unpack)]


@hookimpl
def opencore_settings() -> list[SettingsTable]:
    from opencore_fonts.settings import FontSettings

    return [SettingsTable("fonts", FontSettings, ("google_url",))]


@hookimpl
def opencore_tools() -> list[Tool[..., Any]]:
    from opencore_fonts import tools

    return tools_in(tools)


@hookimpl
def opencore_commands() -> list[Command]:
    return [Command("fonts", "Search, fetch and list fonts, or copy a design's into the project.", _command)]
