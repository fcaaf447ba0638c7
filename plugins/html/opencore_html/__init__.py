"""HTML and Tailwind pages as auto-layout frames."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from opencore import Check, Importer, Service, SettingsTable, hookimpl, tools_in

if TYPE_CHECKING:
    from opencore import Registry, Session, Tool
    from opencore_html.capture.browser import Browser


@dataclass(frozen=True)
class HtmlSettings:
    browser: str = ""
    """The program to run. By default, the installed Chrome, Edge or Chromium."""
    sandbox: bool = True
    seconds: float = 60.0
    """For loading and measuring a page at one width."""
    elements: int = 20_000
    resource_bytes: int = 256 << 20
    """For all that one page loads."""
    theme: str = ""
    """The project's Tailwind theme: a CSS file under the root."""


def _browser(registry: Registry) -> Browser:
    from opencore_html.capture.browser import Browser

    return Browser(registry.settings_of(HtmlSettings))


def _check_browser(session: Session) -> str:
    from opencore_html.capture.browser import find_browser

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
    operator_only = ("browser", "sandbox", "seconds", "elements", "resource_bytes")
    return [SettingsTable("html", HtmlSettings, operator_only)]


@hookimpl
def opencore_checks() -> list[Check]:
    return [Check("browser", _check_browser)]
