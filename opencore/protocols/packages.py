"""The `packages` service: public npm packages, fetched once into the user's cache."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple, Protocol

from opencore.errors import ToolError
from opencore.services import ServiceName


class Download(Protocol):
    def __call__(self, address: str, user_agent: str = ...) -> bytes:
        """Get an address, within what is left of the package's limits of size and time."""


class Package(NamedTuple):
    name: str
    version: str = "latest"
    """Or a number, such as `4` or `4.3.5`. Whatever was fetched for it first stays in use."""
    files: tuple[str, ...] = ("*",)
    """Patterns of the paths to keep. `*` also matches slashes."""
    prepare: Callable[[Path], None] | None = None
    """Works on the unpacked folder, once, before anything can see it."""
    without_npm: Callable[[Download, Path], None] | None = None
    """Fills the folder where npm is not installed. The default asks the registry itself."""


class DownloadError(ToolError):
    """A package is not to be had. The message gives the cause."""


class DownloadPendingError(DownloadError):
    """The package will be fetched as soon as this attempt at the call ends, and the call will run again."""


class Packages(Protocol):
    def folder(self, package: Package, *, retry: bool = False) -> Path:
        """The package's files, fetched if need be. Let a `DownloadError` pass, or go on with a stand-in.

        A failure is remembered for some minutes, unless `retry` is given.
        """

    def cached(self, package: Package) -> Path | None:
        """The package's files, if they are here already."""


PACKAGES: ServiceName[Packages] = ServiceName("packages")
