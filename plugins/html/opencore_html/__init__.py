"""HTML and Tailwind pages as auto-layout frames."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from opencore import Check, Importer, Service, SettingsTable, hookimpl, tools_in

if TYPE_CHECKING:
    from opencore import Registry, Session, Tool
    from opencore_html.capture.browser import Browser


def _browser(registry: Registry) -> Browser:
    from opencore_html.capture.browser import Browser
    from opencore_html.settings import HtmlSettings

    return Browser(registry.settings_of(HtmlSettings))


def _check_browser(session: Session) -> str:
    from opencore_html.capture.browser import find_browser
    from opencore_html.settings import HtmlSettings

    return find_browser(session.registry.settings_of(HtmlSettings))


@hookimpl
def opencore_tools() -> list[Tool[..., Any]]:
    from opencore_html import tools

    return tools_in(tools)


@hookimpl
def opencore_importers() -> list[Importer]:
    return [Importer("html", (".html", ".htm"), "import_html", "html")]


@hookimpl
def opencore_services() -> list[Service]:
    return [Service("html_browser", _browser)]


@hookimpl
def opencore_settings() -> list[SettingsTable]:
    from opencore_html.settings import HtmlSettings

    operator_only = ("browser", "sandbox", "seconds", "elements", "resource_bytes")
    return [SettingsTable("html", HtmlSettings, operator_only)]


@hookimpl
def opencore_checks() -> list[Check]:
    return [Check("browser", _check_browser)]
