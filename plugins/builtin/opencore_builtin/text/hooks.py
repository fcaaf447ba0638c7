"""What plugins give in `opencore_font_sources`."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

from opencore.services import FontOffer

if TYPE_CHECKING:
    from opencore import Registry

NAMES_FILE = "font-names.json"
"""Names the fonts beside it, in place of what they call themselves: `{file: {"family", "style", "axes"}}`.

For a variable font, `style` is `Regular` or `Italic`, and `axes` holds the values that its styles share.
"""


class FontCatalogue(Protocol):
    """Families that can be fetched when they are needed."""

    def offers(self) -> Iterable[FontOffer]: ...

    def offer(self, family: str) -> FontOffer | None:
        """The family, under this or another spelling."""

    def cached(self, offer: FontOffer, variable: bool) -> Path | None:
        """The folder of the family's static or variable files, if they are here already."""

    def fetch(self, offer: FontOffer, variable: bool) -> Path:
        """That folder, or a `DownloadError`, as the `packages` service gives them."""

    def families_for(self, character: str) -> list[str]:
        """Families that may have a glyph for it, the likeliest first."""


@dataclass(frozen=True)
class FontSource:
    """Gives any of the three. Folders come before catalogues, and nothing replaces the bundled Inter."""

    name: str
    folders: Callable[[Registry, Path | None], Iterable[Path]] | None = None
    """Gets the workspace's root too. They are searched with their subfolders, and watched for changes."""
    catalogue: Callable[[Registry], FontCatalogue] | None = None
    unpack: Callable[[bytes], bytes] | None = None
    """Turns a WOFF or WOFF2 file of any source into a TTF or OTF one. It raises `ValueError` for a damaged one."""
