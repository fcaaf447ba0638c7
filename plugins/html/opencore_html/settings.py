"""The table `[plugin.html]`."""

from dataclasses import dataclass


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
