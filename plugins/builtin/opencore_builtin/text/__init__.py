"""Text: fonts, shaping and line layout with HarfBuzz, and the tools that edit text."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from opencore import Check, OpenCoreError, Service, hookimpl, hookspec, tools_in

if TYPE_CHECKING:
    from collections.abc import Iterable

    from pluggy import PluginManager

    from opencore import Registry, Session, Tool
    from opencore.services import TextEngine
    from opencore_builtin.text.hooks import FontSource


class TextHooks:
    @hookspec
    def opencore_font_sources(self) -> Iterable[FontSource]:  # type: ignore[empty-body]
        """Give font sources."""


def _load_engine(registry: Registry) -> TextEngine:
    from opencore_builtin.text.engine import Engine

    return Engine.load(registry)


@hookimpl
def opencore_addhooks(pluginmanager: PluginManager) -> None:
    pluginmanager.add_hookspecs(TextHooks)


@hookimpl
def opencore_font_sources() -> list[FontSource]:
    from opencore_builtin.text import sources

    return [sources.PROJECT, sources.FONT_DIRS, sources.SYSTEM]


@hookimpl
def opencore_services() -> list[Service]:
    return [Service("text", _load_engine)]


@hookimpl
def opencore_tools() -> list[Tool[..., Any]]:
    from opencore_builtin.text import tools

    return tools_in(tools)


def _check(session: Session) -> str:
    with session.transaction() as figma:
        text = figma.create("TEXT", props={"characters": "OpenCore"})
        if not text.width or figma.document.warnings:
            raise OpenCoreError(" ".join(figma.document.warnings) or "Text has no width. Reinstall opencore-design.")
    return f"shaped text in Inter; {session.call('list_available_fonts').value['count']} available"


@hookimpl
def opencore_checks() -> list[Check]:
    return [Check("fonts", _check)]
