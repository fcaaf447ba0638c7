"""Icons: Lucide, which is bundled, and any Iconify set on demand."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from opencore import Service, Tool, hookimpl, tools_in

if TYPE_CHECKING:
    from opencore import Registry
    from opencore.protocols import IconSets


def _icons(registry: Registry) -> IconSets:
    from opencore_icons.service import Icons

    return Icons(registry)


@hookimpl
def opencore_services() -> list[Service]:
    return [Service("icons", _icons)]


@hookimpl
def opencore_tools() -> list[Tool[..., Any]]:
    from opencore_icons import tools

    return tools_in(tools)
