"""The table `[plugin.fonts]`."""

from dataclasses import dataclass


@dataclass(frozen=True)
class FontSettings:
    google_url: str = "https://fonts.googleapis.com"
    """Asked only where npm is not installed."""
